package crf

import (
	"slices"

	"reprise/systems/learn/vec"
)

// sparsePairs are the plain transitions of a model with many labels, of which few pairs
// were seen. Every other pair has the score 0, and so M is one number plus a sparse
// matrix. A position then costs the number of pairs, and not the square of the labels.
type sparsePairs struct {
	labels   int
	keys     []Key // in order
	starts   []int // of the keys of each previous label
	weights  []float64
	heaviest []float64 // the greatest weight after each previous label, or 0
	unseen   float64   // M for a pair without a weight
	excess   []float64 // M less unseen, for each pair
}

const (
	manyLabels   = 128
	cellsPerPair = 16 // the dense kernels do about so many cells in the time of one pair
	// leastWeight keeps M far enough above zero for unseen + excess to hold nine digits of it.
	leastWeight = -15
)

// newSparsePairs returns nil if a loaded layout is better served by its dense matrices.
func newSparsePairs(l *layout) *sparsePairs {
	table := l.Tables[Plain]
	s := &sparsePairs{labels: l.Labels, keys: l.Keys[table[0]:table[1]], weights: l.Weights[table[0]:table[1]], unseen: vec.Exp(-l.top)}
	tooLow := func(weight float64) bool { return weight < leastWeight }
	if l.Labels < manyLabels || cellsPerPair*len(s.keys) > l.Labels*l.Labels || slices.ContainsFunc(s.weights, tooLow) {
		return nil
	}
	s.heaviest = make([]float64, l.Labels)
	for k, key := range s.keys {
		s.heaviest[key.Previous()] = max(s.heaviest[key.Previous()], s.weights[k])
		s.excess = append(s.excess, l.forward[key.Previous()*l.width+key.Label()]-s.unseen)
	}
	for i := range int32(l.Labels) + 1 {
		start, _ := slices.BinarySearch(s.keys, pairKey(i, 0))
		s.starts = append(s.starts, start)
	}
	return s
}

// spread sets y to what x gives each label if no pair has a weight.
func (s *sparsePairs) spread(y, x []float64) {
	sum := 0.0
	for _, v := range x[:s.labels] {
		sum += v
	}
	fill(y[:s.labels], sum*s.unseen)
	clear(y[s.labels:])
}

// forward sets y to x·M.
func (s *sparsePairs) forward(y, x []float64) {
	s.spread(y, x)
	for k, key := range s.keys {
		y[key.Label()] += float64(x[key.Previous()] * s.excess[k])
	}
}

// backward sets y to M·x.
func (s *sparsePairs) backward(y, x []float64) {
	s.spread(y, x)
	for i := range s.labels {
		sum, excess := y[i], s.excess[s.starts[i]:s.starts[i+1]]
		for k, key := range s.keys[s.starts[i]:s.starts[i+1]] {
			sum += float64(x[key.Label()] * excess[k])
		}
		y[i] = sum
	}
}

// maxPlus is [vec.MaxPlus] on the dense scores of these pairs. It starts from the best
// row, which gives every label a score, and then takes only the rows that can beat the least
// of those scores. Few rows can, since most labels are very unlikely.
func (s *sparsePairs) maxPlus(y, scores, x []float64) {
	best := 0
	for i, score := range x {
		if score > x[best] {
			best = i
		}
	}
	vec.MaxPlus(y, scores[best*len(y):], x[best:best+1])
	least := y[0]
	for _, score := range y[:s.labels] {
		if score < least {
			least = score
		}
	}
	for i, before := range x {
		switch {
		case before > least: // a pair without a weight may win
			for j, score := range scores[i*len(y):][:s.labels] {
				if before+score > y[j] {
					y[j] = before + score
				}
			}
		case before+s.heaviest[i] > least:
			for k := s.starts[i]; k < s.starts[i+1]; k++ {
				if j := s.keys[k].Label(); before+s.weights[k] > y[j] {
					y[j] = before + s.weights[k]
				}
			}
		}
	}
}
