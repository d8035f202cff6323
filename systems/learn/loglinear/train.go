package loglinear

import (
	"cmp"

	"reprise/systems/learn/feature"
	"reprise/systems/learn/lbfgs"
)

// Options are the settings of [Train].
type Options struct {
	L1, L2 float64

	// AllCandidates gives a feature or block a weight for every candidate of the
	// examples that have it, and not only for their gold labels. That is the model
	// with a weight for every pair, since the others would stay at zero.
	AllCandidates bool

	MaxIterations int     // zero for no limit
	Tolerance     float64 // stop once ten iterations lower the objective by less than this share; zero for 1e-5
	Workers       int     // the model does not depend on it

	// Trace, if set, is told the objective after each iteration. An error stops training.
	Trace func(objective float64) error
}

const (
	// dualPasses come within about a hundredth of the minimum. They run on one core.
	dualPasses = 10
	// leastL2 is the weakest penalty that the dual and the preconditioner rely on.
	leastL2 = 1e-6
)

// Train fits a model by L-BFGS, or by OWL-QN if L1 is positive. Without blocks or
// L1, it starts from ten passes of dual ascent, or MaxIterations if that is fewer.
// It empties the set, whose memory it works in.
func Train(set *Set, o Options) (*Model, error) {
	f := newObjective(set, o)
	w := make([]float64, f.variables())
	scale := f.scale(w)
	if o.L1 == 0 && o.L2 >= leastL2 && f.terms == nil {
		f.ascend(w, min(dualPasses, cmp.Or(o.MaxIterations, dualPasses)))
	}
	_, err := lbfgs.Minimize(f.evaluate, w, lbfgs.Settings{
		L1: o.L1, MaxIterations: o.MaxIterations, Delta: o.Tolerance, Workers: o.Workers, Trace: o.Trace, Scale: scale,
	})
	if err != nil {
		return nil, err
	}
	weights := make(feature.Floats, len(w))
	for i, v := range w {
		weights[i] = float32(v)
	}
	n := len(f.features.Labels)
	return &Model{Features: f.features, Blocks: f.blocks, Width: f.width, FeatureWeights: weights[:n], BlockWeights: weights[n:]}, nil
}
