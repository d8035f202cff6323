// Package lbfgs minimises a smooth function, plus an L1 penalty if there is one,
// by limited-memory BFGS (Nocedal 1980) or its orthant-wise form, OWL-QN (Andrew
// and Gao 2007).
//
// It is built for millions of variables, where the cost is the traffic to
// memory. The history is stored in float32, and the two-loop recursion runs on
// its inner products (Chen, Wang and Zhou 2014), so an iteration reads the
// history twice. With six memories, a variable takes 64 bytes beside its own.
// The result has the same bits whatever the number of workers.
package lbfgs

import (
	"cmp"
	"errors"
	"math"
)

// A Function returns its value at x and overwrites gradient with its gradient.
// It may return +Inf where x is too far out, and a shorter step is then tried.
type Function func(x, gradient []float64) float64

// Settings are those of [Minimize]. The zero value stops as CRFsuite does.
type Settings struct {
	L1            float64 // the weight of ‖x‖₁, which the function leaves out
	MaxIterations int     // zero for no limit
	Memory        int     // the number of past steps that are kept; zero for 6
	Workers       int

	// The search has converged when ‖g‖/max(1, ‖x‖) ≤ Epsilon, or when the
	// objective has fallen by less than Delta, relatively, over ten iterations.
	// Zero stands for 1e-5.
	Epsilon, Delta float64

	// Scale, if not nil, is a positive guess at 1/√(∂²f/∂xᵢ²), up to a common
	// factor. It changes the path to the minimum and not the minimum.
	Scale []float32

	// Trace, if not nil, is told the objective after each iteration. Its error
	// ends the search.
	Trace func(objective float64) error
}

// A Stop is the reason why a search ended.
type Stop string

// The reasons.
const (
	Converged Stop = "converged"
	Limit     Stop = "reached the limit of iterations"
	Stalled   Stop = "found no lower point within rounding error"
)

// A Result describes the point that [Minimize] leaves in x.
type Result struct {
	Objective   float64 // with the L1 penalty
	Iterations  int
	Evaluations int
	Stop        Stop
}

// WarnIfUnconverged calls warnf with a sentence if the search stopped at its limit
// of iterations. The sentence starts with the model's name, such as "The CRF".
func (r Result) WarnIfUnconverged(model string, warnf func(format string, args ...any)) {
	if r.Stop == Limit {
		warnf("%s stopped at its limit of iterations (%d), before it converged.", model, r.Iterations)
	}
}

// ErrNotFinite is returned if the function or its gradient is NaN, or is
// infinite at a point that cannot be avoided.
var ErrNotFinite = errors.New("the objective or its gradient is not a finite number; look for extreme feature values, or regularise more")

const period = 10

// Minimize starts from x and leaves the minimum in it.
func Minimize(f Function, x []float64, settings Settings) (Result, error) {
	s := newSearch(f, x, settings)
	epsilon, delta := cmp.Or(s.Epsilon, 1e-5), cmp.Or(s.Delta, 1e-5)
	s.Objective = s.evaluate(s.sum(func(_, start, end int) float64 { return norm1(x[start:end]) }))

	var past [period]float64
	for {
		gradientNorm, xNorm := s.observe()
		if !finite(s.Objective) || !finite(gradientNorm) {
			return s.Result, ErrNotFinite
		}
		before := &past[s.Iterations%period]
		switch {
		case gradientNorm <= epsilon*max(1, xNorm),
			s.Iterations >= period && *before-s.Objective < delta*math.Abs(s.Objective):
			s.Stop = Converged
			return s.Result, nil
		case s.MaxIterations > 0 && s.Iterations == s.MaxIterations:
			s.Stop = Limit
			return s.Result, nil
		}
		*before = s.Objective

		if moved, err := s.advance(); err != nil || !moved {
			s.Stop = Stalled
			return s.Result, err
		}
		s.Iterations++
		if s.Trace != nil {
			if err := s.Trace(s.Objective); err != nil {
				return s.Result, err
			}
		}
	}
}

// advance moves x to a lower point. If the history gives a direction that leads
// to none, it is forgotten and steepest descent has a try.
func (s *search) advance() (moved bool, err error) {
	for {
		fresh := len(s.history) == 0
		if moved, err = s.lineSearch(s.direct()); moved || err != nil || fresh {
			return moved, err
		}
		s.spare = append(append(s.spare, s.history...), s.pending)
		s.history, s.pending = nil, nil
		s.f(s.x, s.gradient)
		s.Evaluations++
		s.observe()
	}
}

func finite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }

func norm1(x []float64) (sum float64) {
	for _, v := range x {
		sum += math.Abs(v)
	}
	return sum
}
