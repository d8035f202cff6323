package loglinear

import (
	"cmp"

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
	Tolerance     float64 // stop once ten iterations, or the duality gap, come to less than this share of the objective; zero for 1e-5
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

// A problem is an objective, in variables of its own choosing.
type problem interface {
	variables() int
	evaluate(w, gradient []float64) float64
	scale() []float32
	ascend(w []float64, passes int)
	model(w []float64) *Model
}

// Train fits a model by L-BFGS, or by OWL-QN if L1 is positive. Without blocks or
// L1, it starts from ten passes of dual ascent, or MaxIterations if that is fewer.
// Where every feature has a weight for each of many labels, dual ascent goes on to the
// end if it is quick. Train may empty the set, whose memory it works in. The result
// says whether it converged.
func Train(set *Set, o Options) (*Model, lbfgs.Result, error) {
	if set.hasTwoLabels() {
		return minimise(newTwoLabels(set, o), o)
	}
	if set.isDense(o) {
		if model, result, err := newDense(set, o).solve(); model != nil || err != nil {
			return model, result, err
		}
	}
	return minimise(newObjective(set, o), o)
}

func minimise(f problem, o Options) (*Model, lbfgs.Result, error) {
	w := make([]float64, f.variables())
	settings := lbfgs.Settings{L1: o.L1, MaxIterations: o.MaxIterations, Delta: o.Tolerance, Workers: o.Workers, Trace: o.Trace}
	if o.L2 >= leastL2 {
		settings.Scale = f.scale()
		if o.L1 == 0 {
			f.ascend(w, min(dualPasses, cmp.Or(o.MaxIterations, dualPasses)))
		}
	}
	result, err := lbfgs.Minimize(f.evaluate, w, settings)
	if err != nil {
		return nil, result, err
	}
	return f.model(w), result, nil
}
