package loglinear

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
)

// drawTwo gives the candidates against their order, and leaves some IDs unused.
func drawTwo(seed uint64, n, features int) []example {
	examples := draw(seed, n, features, 0)
	for i := range examples {
		x := &examples[i]
		x.candidates = []int32{9, 4}
		x.gold = x.candidates[(int(x.gold)+len(x.Features)/3)%3%2]
	}
	return examples
}

func TestTwoLabelsGradient(t *testing.T) {
	for _, all := range []bool{false, true} {
		f := newTwoLabels(setOf(drawTwo(1, 700, 400)), Options{L2: 0.3, AllCandidates: all, Workers: 2})
		d, gradient, unused := make([]float64, f.variables()), make([]float64, f.variables()), make([]float64, f.variables())
		for i := range d {
			d[i] = 3 * math.Sin(float64(i))
		}
		f.evaluate(d, gradient)
		want := fd.Gradient(nil, func(d []float64) float64 { return f.evaluate(d, unused) }, d, &fd.Settings{Formula: fd.Central, Step: 1e-4})
		if !floats.EqualApprox(gradient, want, 1e-6) {
			t.Errorf("all candidates %v: the gradient differs from finite differences by %g", all, floats.Distance(gradient, want, math.Inf(1)))
		}
	}
}

func TestTwoLabelsGiveTheModelOfTheGeneralObjective(t *testing.T) {
	examples := drawTwo(2, 1500, 600)
	for _, o := range []Options{{L2: 0.5}, {L2: 0.5, AllCandidates: true}, {L1: 0.4, L2: 0.2}, {L1: 0.4, L2: 0.2, AllCandidates: true}} {
		o.Tolerance = 1e-12
		got, gotObjective := train(t, examples, o)
		var wantObjective float64
		o.Trace = func(value float64) error { wantObjective = value; return nil }
		want, _, err := minimise(newObjective(setOf(examples), o), o)
		if err != nil {
			t.Fatal(err)
		}
		near := func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-3 }
		if !reflect.DeepEqual(got.Features, want.Features) || !slices.EqualFunc(got.FeatureWeights, want.FeatureWeights, near) {
			t.Errorf("%+v: the weights differ", o)
		}
		if !(math.Abs(gotObjective-wantObjective) <= 1e-8*wantObjective) {
			t.Errorf("%+v: objective %v, want %v", o, gotObjective, wantObjective)
		}
	}
}

func TestTwoLabelsDualAscentFindsTheMinimum(t *testing.T) {
	examples, o := drawTwo(3, 1500, 300), Options{L2: 0.5, Tolerance: 1e-10}
	_, want := train(t, examples, o)
	f := newTwoLabels(setOf(examples), o)
	d := make([]float64, f.variables())
	f.ascend(d, 1000)
	if got := f.evaluate(d, make([]float64, len(d))); !(math.Abs(got-want) <= 1e-5*want) {
		t.Errorf("objective %v, want %v", got, want)
	}
}

func TestWorkersChangeNoBitOfTwoLabels(t *testing.T) {
	examples := drawTwo(4, 9000, 500)
	one, _ := train(t, examples, Options{L2: 0.1, MaxIterations: 15, Workers: 1})
	five, _ := train(t, examples, Options{L2: 0.1, MaxIterations: 15, Workers: 5})
	if !reflect.DeepEqual(one, five) {
		t.Error("the models differ")
	}
}
