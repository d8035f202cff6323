package loglinear

import (
	"math"
	"slices"
	"testing"

	"reprise/systems/learn/lbfgs"
)

func TestDenseAscentFindsTheMinimumOrGivesUp(t *testing.T) {
	examples := draw(3, 400, 200, 0)
	candidates := []int32{0, 1, 2, 3, 5, 8, 9, 10, 11, 12, 20}
	for i := range examples {
		x := &examples[i]
		x.candidates, x.gold = candidates, candidates[int(x.gold)%len(candidates)]
	}
	for l2, quick := range map[float64]bool{5: true, 1: true, 0.01: false} {
		o := Options{L2: l2, AllCandidates: true, Tolerance: 1e-8}
		if model, _, _ := newDense(setOf(examples), o).solve(); (model != nil) != quick {
			t.Errorf("l2 %v: the dual should be quick: %v", l2, quick)
		}
		got, result, err := Train(setOf(examples), o)
		if err != nil || result.Stop == lbfgs.Limit {
			t.Fatal(result, err)
		}
		want, least, err := minimise(newObjective(setOf(examples), o), o)
		if err != nil || !(math.Abs(result.Objective-least.Objective) < 1e-4*least.Objective) {
			t.Errorf("l2 %v: the objective is %v, and L-BFGS has %v, %v", l2, result.Objective, least.Objective, err)
		}
		near := func(a, b float64) bool { return math.Abs(a-b) < 2e-3 }
		for _, x := range examples {
			a, b := got.LogProbabilities(nil, x.Input, candidates), want.LogProbabilities(nil, x.Input, candidates)
			if !slices.EqualFunc(a, b, near) {
				t.Fatalf("l2 %v: got %v, and L-BFGS has %v", l2, a, b)
			}
		}
	}
}
