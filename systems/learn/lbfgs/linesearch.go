package lbfgs

import (
	"math"

	"reprise/systems/learn/vec"
)

// Wolfe's constants of sufficient decrease and of curvature.
const decrease, curvature = 1e-4, 0.9

const maxTrials = 30

// lineSearch starts at the full step, whose L1 norm is given, and looks for one
// that meets Wolfe's conditions; with an L1 penalty, only the first. If there is
// none, it puts x back.
func (s *search) lineSearch(slope, norm float64) (moved bool, err error) {
	step, short, long := 1.0, 0.0, math.Inf(1)
	for trial := 1; slope < 0 && trial <= maxTrials; trial++ {
		if trial > 1 {
			norm = s.sum(func(_, start, end int) float64 { return s.move(step, start, end) })
		}
		value := s.evaluate(norm)
		promised := float64(step * slope)
		switch gain := value - s.Objective; {
		case math.IsNaN(value):
			return false, ErrNotFinite
		case gain > decrease*promised && short > 0:
			long, step = step, (short+step)/2
		case gain > decrease*promised:
			// The minimum of the parabola through what is known.
			long, step = step, step*min(0.5, max(0.1, promised/(2*(promised-gain))))
		case s.L1 == 0 && trial < maxTrials/2 && s.slope() < curvature*slope:
			short, step = step, min(4*step, (step+long)/2)
		default:
			s.Objective = value
			return true, nil
		}
	}
	copy(s.x, s.origin)
	return false, nil
}

// move sets a shard of x to a point along the direction, and returns its L1 norm
// if that is penalised. A variable then stops at zero rather than cross it.
func (s *search) move(step float64, start, end int) (norm float64) {
	x, origin := s.x[start:end], s.origin[start:end]
	copy(x, origin)
	vec.AxpyMixed(step, s.pending.s[start:end], x)
	if s.L1 == 0 {
		return 0
	}
	for i, from := range origin {
		if from*x[i] < 0 {
			x[i] = 0
		}
		norm += math.Abs(x[i])
	}
	return norm
}

// slope returns the derivative along the direction at x.
func (s *search) slope() float64 {
	return s.sum(func(_, start, end int) float64 {
		g := s.gradient[start:end]
		slope, _ := vec.DotsMixed(s.pending.s[start:end], g, g)
		return slope
	})
}

func (s *search) evaluate(norm float64) float64 {
	s.Evaluations++
	return s.f(s.x, s.gradient) + float64(s.L1*norm)
}
