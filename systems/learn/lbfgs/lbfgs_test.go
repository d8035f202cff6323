package lbfgs

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/optimize/functions"
)

func TestKnownMinima(t *testing.T) {
	type problem interface {
		Func(x []float64) float64
		Grad(gradient, x []float64)
	}
	for name, c := range map[string]struct {
		problem
		start, want []float64
	}{
		"Rosenbrock": {functions.ExtendedRosenbrock{}, []float64{-1.2, 1, -1.2, 1, 3}, []float64{1, 1, 1, 1, 1}},
		"Beale":      {functions.Beale{}, []float64{1, 1}, []float64{3, 0.5}},
		"Wood":       {functions.Wood{}, []float64{-3, -1, -3, -1}, []float64{1, 1, 1, 1}},
	} {
		result, err := Minimize(func(x, g []float64) float64 { c.Grad(g, x); return c.Func(x) }, c.start, Settings{Delta: 1e-12})
		if err != nil || result.Stop != Converged || result.Evaluations > 200 {
			t.Errorf("%s: %+v, %v", name, result, err)
		}
		if !slices.EqualFunc(c.start, c.want, func(a, b float64) bool { return math.Abs(a-b) < 1e-3 }) {
			t.Errorf("%s: ends at %v, want %v", name, c.start, c.want)
		}
	}
}

// coupled returns ½ Σ cᵢ(xᵢ-tᵢ)² + ½ Σ (xᵢ-xᵢ₋₁)², and the scale that suits it.
func coupled(n int) (Function, []float32) {
	r := rand.New(rand.NewPCG(1, 2))
	c, target, scale := make([]float64, n), make([]float64, n), make([]float32, n)
	for i := range c {
		c[i], target[i] = math.Exp(4*r.Float64()), r.NormFloat64()
		scale[i] = float32(1 / math.Sqrt(c[i]+2))
	}
	return func(x, g []float64) (value float64) {
		for i := range x {
			d := x[i] - target[i]
			value, g[i] = value+c[i]*d*d/2, c[i]*d
			if i > 0 {
				d = x[i] - x[i-1]
				value, g[i], g[i-1] = value+d*d/2, g[i]+d, g[i-1]-d
			}
		}
		return value
	}, scale
}

func TestMinimumMeetsTheOptimalityConditions(t *testing.T) {
	const n = 2500
	f, scale := coupled(n)
	for _, settings := range []Settings{{}, {Scale: scale}, {L1: 2}, {L1: 2, Scale: scale}} {
		settings.Delta = 1e-14
		x, g := make([]float64, n), make([]float64, n)
		result, err := Minimize(f, x, settings)
		if want := f(x, g) + settings.L1*norm1(x); err != nil || !(math.Abs(result.Objective-want) <= 1e-9*want) {
			t.Fatalf("%+v, %v; the objective at x is %v", result, err, want)
		}
		for i, v := range x {
			if v == 0 && !(math.Abs(g[i]) <= settings.L1+1e-3) || v != 0 && !(math.Abs(g[i]+math.Copysign(settings.L1, v)) <= 1e-3) {
				t.Fatalf("l1 %v: x[%d] = %v has gradient %v", settings.L1, i, v, g[i])
			}
		}
	}
}

func TestWorkersChangeNothing(t *testing.T) {
	const n = 50 * block
	f, _ := coupled(n)
	for _, l1 := range []float64{0, 1} {
		one, three := make([]float64, n), make([]float64, n)
		a, _ := Minimize(f, one, Settings{L1: l1, MaxIterations: 12, Workers: 1})
		b, _ := Minimize(f, three, Settings{L1: l1, MaxIterations: 12, Workers: 3})
		if a != b || a.Stop != Limit || a.Iterations != 12 || !slices.Equal(one, three) {
			t.Errorf("one worker gives %+v, three %+v", a, b)
		}
	}
}

func TestEndings(t *testing.T) {
	f, _ := coupled(10)
	stop := errors.New("stop")
	if r, err := Minimize(f, make([]float64, 10), Settings{Trace: func(float64) error { return stop }}); !errors.Is(err, stop) || r.Iterations != 1 {
		t.Errorf("an aborted search gives %+v, %v", r, err)
	}
	beyond := func(value float64) Function {
		return func(x, g []float64) float64 {
			if g[0] = 2 * (x[0] - 0.25); x[0] > 0.5 {
				return value
			}
			return (x[0] - 0.25) * (x[0] - 0.25)
		}
	}
	if _, err := Minimize(beyond(math.NaN()), []float64{0}, Settings{}); !errors.Is(err, ErrNotFinite) {
		t.Errorf("NaN gives %v", err)
	}
	x := []float64{0}
	if _, err := Minimize(beyond(math.Inf(1)), x, Settings{}); err != nil || !(math.Abs(x[0]-0.25) <= 1e-5) {
		t.Errorf("an infinite wall gives %v, %v", x, err)
	}
	x[0] = 1
	uphill := func(x, g []float64) float64 { g[0] = -1; return x[0] }
	if r, err := Minimize(uphill, x, Settings{}); err != nil || r.Stop != Stalled || x[0] != 1 {
		t.Errorf("a false gradient gives %+v at %v, %v", r, x, err)
	}
	if r, err := Minimize(func(_, _ []float64) float64 { return 0 }, nil, Settings{}); err != nil || r.Stop != Converged {
		t.Errorf("no variables give %+v, %v", r, err)
	}
}
