package svm

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

const features = 60

// draw returns examples with up to two labels, which lean on their features.
func draw(seed uint64, labels int) []Example {
	r := rand.New(rand.NewPCG(seed, 0))
	examples := make([]Example, 200)
	for i := range examples {
		x := &examples[i]
		for _, f := range r.Perm(features)[:2+r.IntN(6)] {
			x.Features, x.Values = append(x.Features, int32(f)), append(x.Values, r.Float32())
		}
		for _, f := range x.Features[:r.IntN(3)] {
			x.Labels = append(x.Labels, f%int32(labels))
		}
	}
	return examples
}

// The objective is smooth and convex, so its minimum is where its gradient is zero.
func TestTheGradientOfTheObjectiveVanishes(t *testing.T) {
	for seed, labels := range []int{1, 2, 9, 70} {
		examples, c := draw(uint64(seed), labels), 0.5+float64(seed)
		m, converged, err := Train(t.Context(), examples, features, labels, Options{C: c, Tolerance: 1e-5, MaxPasses: 1000})
		if err != nil || !converged {
			t.Fatal(converged, err)
		}
		for label := range labels {
			gradient := make([]float64, features)
			for f := range gradient {
				gradient[f] = float64(m.Scores(Vector{[]int32{int32(f)}, []float32{1}})[label])
			}
			for _, x := range examples {
				y := -1.0
				if slices.Contains(x.Labels, int32(label)) {
					y = 1
				}
				shortfall := max(0, 1-y*float64(m.Scores(x.Vector)[label]))
				for k, f := range x.Features {
					gradient[f] -= 2 * c * shortfall * y * float64(x.Values[k])
				}
			}
			if slices.ContainsFunc(gradient, func(g float64) bool { return !(math.Abs(g) < 2e-3) }) {
				t.Fatalf("label %d of %d has the gradient %v", label, labels, gradient)
			}
		}
	}
}

func TestTheModelDoesNotDependOnTheWorkers(t *testing.T) {
	const labels = 70
	examples := draw(1, labels)
	var first *Model
	for _, workers := range []int{1, 2, 3, 16} {
		m, _, err := Train(t.Context(), examples, features, labels, Options{C: 1, Tolerance: 0.1, MaxPasses: 100, Workers: workers})
		if first == nil {
			first = m
		}
		if err != nil || !reflect.DeepEqual(m, first) {
			t.Errorf("%d workers give another model, or the error %v", workers, err)
		}
	}
}

func TestTrainingCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := Train(ctx, draw(1, 3), features, 3, Options{C: 1, MaxPasses: math.MaxInt}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
