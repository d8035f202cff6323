package loglinear

import (
	"encoding/binary"
	"slices"

	"reprise/systems/learn/feature"
	"reprise/systems/learn/vec"
)

// A Set collects training examples, at four bytes a feature. The zero Set is
// empty and ready. Training is fastest when many examples have the same
// candidates in the same order.
type Set struct {
	groups  []*group
	last    *group
	lists   feature.Index // numbers the lists of candidates
	key     []byte
	vectors feature.Vectors

	examples         int
	features, blocks int // one more than the largest ID
}

// A group holds the examples that have the same candidates.
type group struct {
	candidates []int32
	gold       []int32 // positions among the candidates
	features   []int32
	ends       []int // of each example's features
	blocks     []blockUse
}

type blockUse struct{ example, block, vector int32 }

// Add copies an example into the set. The candidates are distinct, not negative,
// and include the gold label. Negative features are skipped. An example with a
// single candidate can teach nothing, and is not kept.
func (s *Set) Add(x feature.Input, candidates []int32, gold int32) {
	position := slices.Index(candidates, gold)
	if position < 0 {
		panic("loglinear: the gold label is not a candidate")
	}
	if len(candidates) == 1 {
		return
	}
	g := s.group(candidates)
	g.features, g.gold, g.ends = vec.Reserve(g.features, len(x.Features)), vec.Reserve(g.gold, 1), vec.Reserve(g.ends, 1)
	features, most := g.features, int32(-1)
	for _, f := range x.Features {
		if f >= 0 {
			features, most = append(features, f), max(most, f)
		}
	}
	g.features, s.features = features, max(s.features, int(most)+1)
	for _, b := range x.Blocks {
		g.blocks = append(g.blocks, blockUse{int32(len(g.gold)), b.ID, s.vectors.Add(b.Vector)})
		s.blocks = max(s.blocks, int(b.ID)+1)
	}
	g.gold, g.ends = append(g.gold, int32(position)), append(g.ends, len(g.features))
	s.examples++
}

// Len returns the number of examples that were kept.
func (s *Set) Len() int { return s.examples }

func (s *Set) group(candidates []int32) *group {
	if s.last != nil && slices.Equal(s.last.candidates, candidates) {
		return s.last
	}
	s.key = s.key[:0]
	for _, c := range candidates {
		s.key = binary.LittleEndian.AppendUint32(s.key, uint32(c))
	}
	id := s.lists.Add(s.key)
	if int(id) == len(s.groups) {
		if sorted := slices.Compact(slices.Sorted(slices.Values(candidates))); sorted[0] < 0 || len(sorted) < len(candidates) {
			panic("loglinear: a candidate is negative or listed twice")
		}
		s.groups = append(s.groups, &group{candidates: slices.Clone(candidates)})
	}
	s.last = s.groups[id]
	return s.last
}
