package crf

import (
	"math"
	"slices"

	"reprise/systems/learn/vec"
)

// sparsePairs are the plain transitions of a model with many labels, of which few pairs
// were seen. Every other pair has the score 0, and so M is one number plus a sparse
// matrix. A position then costs the number of pairs, and not the square of the labels.
type sparsePairs struct {
	labels  int
	keys    []Key
	weights []float64
	unseen  float64   // M for a pair without a weight
	excess  []float64 // M less unseen, for each pair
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
	for _, key := range s.keys {
		s.excess = append(s.excess, l.forward[key.Previous()*l.width+key.Label()]-s.unseen)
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
	for k, key := range s.keys {
		y[key.Previous()] += float64(x[key.Label()] * s.excess[k])
	}
}

// maxPlus is [vec.MaxPlus] on the dense scores of these pairs. After the pairs, it takes
// the rows from the best down, until a pair without a weight can no longer win.
func (s *sparsePairs) maxPlus(y, scores, x []float64) {
	width := len(y)
	y, x = y[:s.labels], slices.Clone(x)
	fill(y, math.Inf(-1))
	for k, key := range s.keys {
		y[key.Label()] = max(y[key.Label()], x[key.Previous()]+s.weights[k])
	}
	for top := slices.Max(x); top > slices.Min(y); top = slices.Max(x) {
		i := slices.Index(x, top)
		for j, score := range scores[i*width:][:len(y)] {
			y[j] = max(y[j], top+score)
		}
		x[i] = math.Inf(-1)
	}
}
