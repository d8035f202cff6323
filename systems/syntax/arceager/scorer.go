package arceager

import (
	"slices"

	"reprise/systems/learn/vec"
)

const (
	memoSlots = 256  // for each group
	memoRows  = 1024 // past so many sums, the memo starts again
)

// A scorer gives the scores of all actions in the states of a beam. It remembers the
// summed weights of each group of features that it has lately met.
type scorer struct {
	extractor
	handle

	sums vec.Matrix32
	memo [groups][memoSlots]remembered
	era  uint64 // is part of every signature, so a new era empties the memo

	rows   [][groups]int32 // for each state of the beam, its rows of sums
	keys   []uint64        // the features of the groups that the memo lacks
	ends   []int           // of each such group's keys
	scores []float32
}

type remembered struct {
	signature uint64
	row       int32
}

func newScorer(w *weights, extended bool) scorer {
	return scorer{
		extended: extended, weights: w,
		sums: vec.Matrix32{Cols: w.dense.Cols}, scores: make([]float32, w.dense.Cols),
	}
}

// forget must be called when the sentence or the weights have changed.
func (s *scorer) forget() {
	s.era = mix(s.era + prime)
	s.sums = s.sums.Slice(0, 0)
}

// prepare sums the groups of a beam's states. It looks up all their features together,
// so that the processor waits for the memory only a few times.
func (s *scorer) prepare(c *chart, beam []int32) {
	if s.sums.Rows > memoRows {
		s.forget()
	}
	s.rows, s.keys, s.ends = s.rows[:0], s.keys[:0], s.ends[:0]
	known := s.sums.Rows
	for _, state := range beam {
		v := c.view(&c.states[state])
		var rows [groups]int32
		for g, signature := range v.signatures() {
			signature = mix(signature ^ s.era)
			slot := &s.memo[g][signature%memoSlots]
			if slot.signature != signature {
				*slot = remembered{signature, int32(known + len(s.ends))}
				s.keys = s.appendFeatures(s.keys, group(g), v)
				s.ends = append(s.ends, len(s.keys))
			}
			rows[g] = slot.row
		}
		s.rows = append(s.rows, rows)
	}
	s.sums.Data = slices.Grow(s.sums.Data, len(s.ends)*s.sums.Cols)
	s.sums = s.sums.Slice(0, known+len(s.ends))

	found, start := s.lookUp(s.keys), 0
	for k, end := range s.ends {
		s.sum(s.sums.Row(known+k), found[start:end])
		start = end
	}
}

// score returns the score of each action in the kth state of the beam, until the next call.
func (s *scorer) score(k int) []float32 {
	clear(s.scores)
	vec.SumRows32(s.scores, s.sums, s.rows[k][:], ones[:groups])
	return s.scores
}
