package loglinear

import (
	"math"

	"reprise/systems/learn/vec"
)

// trust is the share of the data's curvature that the preconditioner believes. All
// of it would spread the many eigenvalues that the penalty alone sets, and double
// the iterations.
const trust = 0.003

// scale returns 1/√(2·l2 + trust·h) for each variable, where h is the second
// derivative of the negative log-likelihood at w. Without a penalty it is nil.
func (f *objective) scale(w []float64) []float32 {
	if f.l2 < leastL2 {
		return nil
	}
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
		scale[i] = float32(1 / math.Sqrt(float64(2*f.l2)+float64(trust*h[i])))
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
