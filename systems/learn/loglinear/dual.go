package loglinear

import "math/rand/v2"

// ascend moves w from zero towards the minimum by passes of stochastic dual
// coordinate ascent (Shalev-Shwartz and Zhang 2013). It needs a positive l2, and
// does nothing if there are blocks.
//
// The dual gives each example a distribution α over its candidates, which starts
// at the gold label y, and w = Σ (y − α)·x / (2·l2). A visit moves α towards the
// model's p. That fits the rare features, which L-BFGS is slowest to reach.
func (f *objective) ascend(w []float64, passes int) {
	if f.terms != nil {
		return
	}
	random, s, duals := rand.New(rand.NewPCG(1, 1)), &f.scratch[0], newDuals(f.parts)
	for range passes {
		for _, n := range random.Perm(len(f.parts)) {
			p := f.parts[n]
			k := len(p.candidates)
			s.load(p, w)
			for _, i := range random.Perm(len(p.gold)) {
				p.score(s.scores, s.weights, i)
				residuals(s.scores, s.mask, k, p.gold[i])
				if dualStep(s.scores[:k], duals[n][i*k:][:k], p.gold[i], float64(p.squares[i]), f.l2) > 0 {
					p.add(s.weights, s.scores, i)
				}
			}
			p.store(w, s.weights)
		}
	}
}

// newDuals returns y − α at the start, for each candidate of each example of each part.
func newDuals(parts []*part) [][]float32 {
	duals := make([][]float32, len(parts))
	for n, p := range parts {
		duals[n] = make([]float32, len(p.candidates)*len(p.gold))
	}
	return duals
}

// dualStep moves α along u = p − α, and turns the residuals p − y into the change
// of each of the example's weights. Along u the entropy of α has a curvature of
// about χ = Σ u²/((p+α)/2), and the penalty at most q = ‖x‖²·‖u‖²/(2·l2), so
// the step is χ/(χ+q). It returns χ, or zero if there is next to nothing to change.
func dualStep(residuals []float64, dual []float32, gold int32, xSquare, l2 float64) (chi float64) {
	var square float64
	for c, r := range residuals {
		u, twiceMid := r+float64(dual[c]), r-float64(dual[c])
		if c == int(gold) {
			twiceMid += 2
		}
		residuals[c] = u
		square += float64(u * u)
		chi += 2 * u * u / (max(twiceMid, 0) + 1e-12)
	}
	if square < 1e-12 {
		return 0
	}
	step := chi / (chi + xSquare*square/(2*l2))
	change := -step / (2 * l2)
	for c, u := range residuals {
		dual[c] -= float32(step * u)
		residuals[c] = change * u
	}
	return chi
}
