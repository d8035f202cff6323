package crf

import (
	"math"
	"slices"

	"reprise/systems/learn/vec"
)

// A lattice is one worker's space for the forward-backward algorithm over a
// batch. With e the exponentiated scores, M the transitions, and ⊙ the product
// of elements:
//
//	α[t] = (α[t-1]·M) ⊙ e[t] / Σα[t-1]        Z = Π Σα[t]
//	γ[t] = β[t] ⊙ e[t] / Σα[t-1]              β[t-1] = M·γ[t]
//
// so that p(y[t] = j) = α[t][j]·β[t][j] and p(y[t-1] = i, y[t] = j) =
// α[t-1][i]·M[i][j]·γ[t][j]. Dividing by the sum of the step before keeps the
// division out of the way of the products.
type lattice struct {
	*layout

	// These have a row for each position.
	gamma []float64 // the scores, then e, then γ, which is zero where a chain starts
	alpha []float64
	beta  []float64 // β, then the marginals

	inverse []float64 // 1/Σα[t]

	// Copies of M and its transpose, which transition attributes change for a step.
	ownForward, ownBackward []float64
}

func resize(s []float64, n int) []float64 { return slices.Grow(s[:0], n)[:n] }

// begin makes room for a batch and scores its positions.
func (l *lattice) begin(b *batch) {
	n := b.positions()
	l.gamma, l.alpha, l.beta = resize(l.gamma, n*l.width), resize(l.alpha, n*l.width), resize(l.beta, n*l.width)
	l.inverse = resize(l.inverse, n)
	l.score(l.gamma, b)
}

// sweep turns the scores into marginals, rounded to the grid, and returns the
// sum of the chains' log Z, or +Inf if the weights are too extreme to tell. It
// calls visit, if not nil, at each position that has transition attributes,
// while ownBackward is that position's matrix, which visit must restore.
func (l *lattice) sweep(b *batch, grid float64, visit func(t int)) float64 {
	logZ := vec.SubtractMaxima(l.gamma, l.width) + float64(float64(b.positions()-len(b.chains))*l.top)
	vec.ExpAll(l.gamma)
	if len(b.lists[Transition].ids) > 0 {
		l.ownForward, l.ownBackward = append(l.ownForward[:0], l.forward...), append(l.ownBackward[:0], l.backward...)
	}
	b.eachChain(func(start, end int) {
		logZ += l.sweepForward(b, start, end)
		l.sweepBackward(b, start, end, grid, visit)
	})
	return logZ
}

func (l *lattice) sweepForward(b *batch, start, end int) (logZ float64) {
	const tiny, huge = 0x1p-400, 0x1p400
	transitions := &b.lists[Transition]
	var previous []float64
	z, scale := 1.0, 1.0
	for t := start; t < end; t++ {
		alpha := l.row(l.alpha, t)
		switch {
		case t == start:
			fill(alpha, 1)
		case transitions.ends[t] == transitions.ends[t-1] && l.sparse != nil:
			l.sparse.forward(alpha, previous)
		case transitions.ends[t] == transitions.ends[t-1]:
			vec.Combine(alpha, l.forward, l.Labels, previous, 1)
		default:
			l.condition(l.ownForward, l.forwardCells, transitions.at(t))
			vec.Combine(alpha, l.ownForward, l.Labels, previous, 1)
			l.restore(l.ownForward, l.forward, l.forwardCells, transitions.at(t))
		}
		sum := vec.Multiply(alpha, alpha, l.row(l.gamma, t), scale, 0)
		if !(sum > tiny && sum < huge) {
			return math.Inf(1)
		}
		previous, scale = alpha, 1/sum
		l.inverse[t] = scale
		z *= sum
		if z < tiny || z > huge {
			logZ, z = logZ+vec.Log(z), 1
		}
	}
	return logZ + vec.Log(z)
}

func (l *lattice) sweepBackward(b *batch, start, end int, grid float64, visit func(t int)) {
	transitions := &b.lists[Transition]
	beta := l.row(l.beta, end-1)
	fill(beta, l.inverse[end-1])
	for t := end - 1; t > start; t-- {
		gamma, before := l.row(l.gamma, t), l.row(l.beta, t-1)
		vec.Multiply(gamma, gamma, beta, l.inverse[t-1], 0)
		switch {
		case transitions.ends[t] == transitions.ends[t-1] && l.sparse != nil:
			l.sparse.backward(before, gamma)
		case transitions.ends[t] == transitions.ends[t-1]:
			vec.Combine(before, l.backward, l.Labels, gamma, 1)
		default:
			l.condition(l.ownBackward, l.backwardCells, transitions.at(t))
			vec.Combine(before, l.ownBackward, l.Labels, gamma, 1)
			if visit != nil {
				visit(t)
			} else {
				l.restore(l.ownBackward, l.backward, l.backwardCells, transitions.at(t))
			}
		}
		beta = before
	}
	clear(l.row(l.gamma, start))
	marginals := l.beta[start*l.width : end*l.width]
	vec.Multiply(marginals, marginals, l.alpha[start*l.width:], 1, grid)
}

// condition multiplies the factors of some transition attributes into a matrix.
func (l *lattice) condition(matrix []float64, cells, attributes []int32) {
	for _, a := range attributes {
		start, end := l.factorsOf(a)
		factors := l.factors[start:end]
		for k, cell := range cells[start:end] {
			matrix[cell] *= factors[k]
		}
	}
}

// restore undoes condition.
func (l *lattice) restore(matrix, plain []float64, cells, attributes []int32) {
	plain = plain[:len(matrix)]
	for _, a := range attributes {
		start, end := l.factorsOf(a)
		for _, cell := range cells[start:end] {
			matrix[cell] = plain[cell]
		}
	}
}

func fill(s []float64, v float64) {
	for i := range s {
		s[i] = v
	}
}
