package loglinear

import (
	"math"

	"reprise/systems/learn/vec"
)

// trust is the share of the data's curvature that the preconditioner believes. All
// of it would spread the many eigenvalues that the penalty alone sets, and double
// the iterations.
const trust = 0.003

// scaleOf returns the scale of a variable, given the second derivatives of its
// penalty and of the negative log-likelihood.
func scaleOf(penalty, data float64) float32 {
	return float32(1 / math.Sqrt(float64(penalty)+float64(trust*data)))
}

// scale returns the scale of each variable, at zero.
func (f *objective) scale() []float32 {
	w := make([]float64, f.variables())
	h, n := make([]float64, len(w)), len(f.features.Labels)
	if f.terms != nil {
		f.terms.score(f.workers, f.slots, w[n:])
	}
	f.sweep(w[:n], h[:n], true)
	if f.terms != nil {
		f.terms.curvature(f.workers, h[n:], f.slots)
	}
	scale := make([]float32, len(w))
	for i := range scale {
		scale[i] = scaleOf(2*f.l2, h[i])
	}
	return scale
}

// curvatures turns residuals into the second derivatives, p(c)·(1 − p(c)).
func curvatures(residuals []float64) {
	for c, r := range residuals {
		residuals[c] = math.Abs(r) * (1 - math.Abs(r))
	}
}

// curvature sets each weight of a pair to the mean second derivative of them all,
// given that of each slot's score.
func (b *blockTerms) curvature(workers int, h, slots []float64) {
	b.eachPair(workers, h, func(row []float64, from, to int) {
		sum := 0.0
		for _, term := range b.terms[from:to] {
			v := b.vectors.At(term.vector)
			sum += float64(slots[term.slot] * float64(vec.Dot32(v, v)))
		}
		for i := range row {
			row[i] = sum / float64(len(row))
		}
	})
}
