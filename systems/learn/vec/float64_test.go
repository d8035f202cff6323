package vec

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func normals(r *rand.Rand, n int) []float64 {
	x := make([]float64, n)
	for i := range x {
		x[i] = r.NormFloat64()
	}
	return x
}

func TestExpAndLog(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	x := []float64{0, 1, -708, -708.1, 709.7, 709.9, 1e300, math.Inf(1), math.Inf(-1), math.NaN(), -1e300, 1e-300}
	for range 50_001 {
		x = append(x, math.Ldexp(r.Float64()-0.5, r.IntN(20)-9))
	}
	all := slices.Clone(x)
	ExpAll(all)
	for i, v := range x {
		got := Exp(v)
		if got != all[i] && (v == v || all[i] == all[i]) {
			t.Fatalf("ExpAll(%v) = %v, but Exp gives %v", v, all[i], got)
		}
		if math.Abs(v) > 708 || v != v {
			continue
		}
		if want := math.Exp(v); !(math.Abs(got-want) <= 5e-16*want) {
			t.Fatalf("Exp(%v) = %v, want %v", v, got, want)
		}
		if log, want := Log(got), math.Log(got); !(math.Abs(log-want) <= 5e-16*math.Abs(want)) {
			t.Fatalf("Log(%v) = %v, want %v", got, log, want)
		}
	}
	inf := math.Inf(1)
	got := []float64{Exp(0), Exp(-709), Exp(709.9), Exp(inf), Log(1), Log(0), Log(inf)}
	if want := []float64{1, 0, inf, inf, 0, -inf, inf}; !slices.Equal(got, want) || !math.IsNaN(Log(-1)) {
		t.Errorf("special values: %v, want %v", got, want)
	}
}

// The kernels are compared bit for bit with their definitions, so running this
// with either set of kernels shows that the two agree.
func TestRowKernels64(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	const n = 5
	rows, values := []int32{4, 0, 2, 4}, []float32{0.3, -2, 7, 1e-3}
	grids := []float64{Grid(1e6), 0, Grid(1e9), 0, Grid(100)}
	for w := 4; w <= 100; w += 4 {
		table, x, y := normals(r, n*w), normals(r, 2*n), normals(r, w)
		check := func(name string, from []float64, kernel func([]float64), element func(j int, v float64) float64) {
			got := slices.Clone(from)
			kernel(got)
			for j, v := range from {
				if want := element(j, v); got[j] != want {
					t.Fatalf("%s, width %d: element %d is %v, want %v", name, w, j, got[j], want)
				}
			}
		}
		fold := func(count int, v float64, next func(v float64, k int) float64) float64 {
			for k := range count {
				v = next(v, k)
			}
			return v
		}
		check("SumRows", y, func(y []float64) { SumRows(y, table, rows) }, func(j int, _ float64) float64 {
			return fold(len(rows), 0, func(v float64, k int) float64 { return v + table[int(rows[k])*w+j] })
		})
		check("AddScaledRows", y, func(y []float64) { AddScaledRows(y, table, rows, values) }, func(j int, v float64) float64 {
			return fold(len(rows), v, func(v float64, k int) float64 { return v + float64(float64(values[k])*table[int(rows[k])*w+j]) })
		})
		check("Combine", y, func(y []float64) { Combine(y, table, n, x, 2) }, func(j int, _ float64) float64 {
			return fold(n, 0, func(v float64, i int) float64 { return v + float64(x[2*i]*table[i*w+j]) })
		})
		check("MaxPlus", y, func(y []float64) { MaxPlus(y, table, x[:n]) }, func(j int, _ float64) float64 {
			return fold(n, math.Inf(-1), func(v float64, i int) float64 { return max(v, x[i]+table[i*w+j]) })
		})
		scattered := func(term func(k, j int) float64) func(int, float64) float64 {
			return func(j int, v float64) float64 {
				for k, row := range rows {
					if int(row) == j/w {
						v += term(k, j%w)
					}
				}
				return v
			}
		}
		check("AddToRows", table, func(a []float64) { AddToRows(a, rows, y) }, scattered(func(_, j int) float64 { return y[j] }))
		check("AddScaledToRows", table, func(a []float64) { AddScaledToRows(a, rows, values, y, grids) },
			scattered(func(k, j int) float64 { return Round(float64(values[k])*y[j], grids[rows[k]]) }))

		var sum float64
		var lanes [4]float64
		check("Multiply", y, func(y []float64) { sum = Multiply(y, y, table, 0.7, 0) }, func(j int, v float64) float64 {
			lanes[j%4] += float64(v * table[j] * 0.7)
			return v * table[j] * 0.7
		})
		if want := (lanes[0] + lanes[2]) + (lanes[1] + lanes[3]); sum != want {
			t.Fatalf("Multiply sums to %v, want %v", sum, want)
		}
		top := func(i int) float64 { return slices.Max(table[i*w:][:w]) }
		check("SubtractMaxima", table, func(a []float64) { sum = SubtractMaxima(a, w) }, func(j int, v float64) float64 { return v - top(j/w) })
		if want := fold(n, 0, func(v float64, i int) float64 { return v + top(i) }); sum != want {
			t.Fatalf("the maxima sum to %v, want %v", sum, want)
		}
	}
}

func TestMixedKernels(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for n := range 40 {
		a, b, h := normals(r, n), normals(r, n), random32(r, n)
		ha, hb := DotsMixed(h, a, b)
		y := slices.Clone(a)
		AxpyMixed(0.3, h, y)
		var wantA, wantB float64
		for i, v := range h {
			wantA, wantB = wantA+float64(v)*a[i], wantB+float64(v)*b[i]
			if want := a[i] + float64(0.3*float64(v)); y[i] != want {
				t.Fatalf("AxpyMixed gives %v, want %v", y[i], want)
			}
		}
		if !(math.Abs(ha-wantA)+math.Abs(hb-wantB) <= 1e-12) || n%8 == 0 && ha != dotMixedPlain(h, a) {
			t.Fatalf("DotsMixed of %d gives %v, %v, want %v, %v", n, ha, hb, wantA, wantB)
		}
	}
}

func TestSumsOnAGridIgnoreOrder(t *testing.T) {
	x, grid := normals(rand.New(rand.NewPCG(7, 8)), 1000), Grid(1000)
	var forward, backward, unrounded float64
	for i, v := range x {
		forward, backward, unrounded = forward+Round(v, grid), backward+Round(x[len(x)-1-i], grid), unrounded+v
	}
	if forward != backward || !(math.Abs(forward-unrounded) <= 1e-9) {
		t.Errorf("sums %v and %v, unrounded %v", forward, backward, unrounded)
	}
}

func TestRowsOutsideTheTablePanic(t *testing.T) {
	for _, row := range []int32{-1, 2} {
		for name, call := range map[string]func(){
			"SumRows":   func() { SumRows(make([]float64, 4), make([]float64, 8), []int32{row}) },
			"AddToRows": func() { AddToRows(make([]float64, 8), []int32{row}, make([]float64, 4)) },
		} {
			func() {
				defer func() { _ = recover() }()
				call()
				t.Errorf("%s accepts row %d", name, row)
			}()
		}
	}
}
