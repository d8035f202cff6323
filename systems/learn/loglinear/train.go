package loglinear

import (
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

// Train fits a model by L-BFGS, or by OWL-QN if L1 is positive. It empties the
// set, whose memory it works in.
func Train(set *Set, o Options) (*Model, error) {
	f := newObjective(set, o)
	w := make([]float64, f.variables())
	_, err := lbfgs.Minimize(f.evaluate, w, lbfgs.Settings{
		L1: o.L1, MaxIterations: o.MaxIterations, Delta: o.Tolerance, Workers: o.Workers, Trace: o.Trace,
		Scale: f.scale(w),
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
