package vec

import (
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func random32(r *rand.Rand, n int) []float32 {
	skew := r.IntN(8) // every alignment
	x := make([]float32, n+skew)[skew:]
	for i := range x {
		x[i] = float32(r.IntN(1<<24)-1<<23) / (1 << 23)
	}
	return x
}

func randomMatrix32(r *rand.Rand, rows, cols int) Matrix32 {
	return Matrix32{rows, cols, random32(r, rows*cols)}
}

// TestKernels32 holds the kernels in use to their definitions in plain Go, bit
// for bit, and those to one checksum on every architecture.
func TestKernels32(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	checksum := crc32.NewIEEE()
	for cols := range 150 {
		same := func(kernel string, got, want []float32) {
			t.Helper()
			if !slices.Equal(got, want) {
				t.Fatalf("%s with %d columns:\n got %v\nwant %v", kernel, cols, got, want)
			}
			fmt.Fprint(checksum, got)
		}
		n := 1 + r.IntN(13)
		a, wide, tall := randomMatrix32(r, n, cols), random32(r, cols), random32(r, n)

		exact := 0.0
		for j, v := range a.Row(0) {
			exact += float64(v) * float64(wide[j])
		}
		if got := Dot32(a.Row(0), wide); !(math.Abs(float64(got)-exact) <= 1e-5) {
			t.Fatalf("Dot32 with %d columns = %v, want %v", cols, got, exact)
		}
		same("Dot32", []float32{Dot32(a.Row(0), wide)}, []float32{dot32Plain(a.Row(0), wide)})

		got, want := slices.Clone(wide), slices.Clone(wide)
		Axpy32(0.3, a.Row(0), got)
		Scale32(1.7, got)
		for j := range want {
			want[j] = 1.7 * (want[j] + float32(0.3*a.Row(0)[j]))
		}
		same("Axpy32 and Scale32", got, want)

		list := make([]int32, n)
		for i := range list {
			list[i] = r.Int32N(int32(n))
		}
		for _, rows := range [][]int32{nil, list} {
			dots, sum, updated := slices.Clone(tall), slices.Clone(wide), Matrix32{n, cols, slices.Clone(a.Data)}
			if rows == nil {
				MatVec32(dots, a, wide)
				MatTVec32(sum, a, tall)
				axpyRows32(updated, nil, 0.3, tall, wide)
			} else {
				DotRows32(dots, a, rows, wide)
				SumRows32(sum, a, rows, tall)
				AxpyRows32(updated, rows, 0.3, tall, wide)
			}
			wantDots, wantSum, wantUpdated := slices.Clone(tall), slices.Clone(wide), Matrix32{n, cols, slices.Clone(a.Data)}
			for i := range n {
				wantDots[i] += dot32Plain(a.listed(rows, i), wide)
				axpy32Plain(tall[i], a.listed(rows, i), wantSum)
				axpy32Plain(0.3*tall[i], wide, wantUpdated.listed(rows, i))
			}
			same("MatVec32", dots, wantDots)
			same("MatTVec32", sum, wantSum)
			same("AxpyRows32", updated.Data, wantUpdated.Data)
		}

		depth := r.IntN(150)
		left, right, transposed := randomMatrix32(r, n, depth), randomMatrix32(r, depth, cols), NewMatrix32(depth, n)
		Transpose32(transposed, left)
		product, productT := Matrix32{n, cols, slices.Clone(a.Data)}, Matrix32{n, cols, slices.Clone(a.Data)}
		MatMul32(product, left, right)
		MatTMul32(productT, transposed, right)
		for i := range n {
			for j := range cols {
				for k := range depth {
					a.Row(i)[j] += float32(left.Row(i)[k] * right.Row(k)[j])
				}
			}
		}
		same("MatMul32", product.Data, a.Data)
		same("MatTMul32", productT.Data, a.Data)
	}
	if got := checksum.Sum32(); got != 0x42d80720 {
		t.Errorf("checksum = %#x, with AVX2: %t", got, useAVX2)
	}
}

func TestBadShapes32Panic(t *testing.T) {
	a, two, three := NewMatrix32(2, 3), make([]float32, 2), make([]float32, 3)
	for name, call := range map[string]func(){
		"lengths":      func() { Dot32(two, three) },
		"orientation":  func() { MatVec32(three, a, two) },
		"short data":   func() { MatVec32(two, Matrix32{2, 3, three}, three) },
		"high row":     func() { DotRows32(two, a, []int32{0, 2}, three) },
		"negative row": func() { AxpyRows32(a, []int32{-1, 0}, 1, two, three) },
		"product":      func() { MatMul32(a, a, a) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("no panic")
				}
			}()
			call()
		})
	}
}

func BenchmarkKernels32(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 2))
	a, wide, tall := randomMatrix32(r, 128, 512), random32(r, 512), random32(r, 128)
	batch, product := randomMatrix32(r, 128, 128), NewMatrix32(128, 512)
	for _, kernel := range []struct {
		name     string
		products int
		call     func()
	}{
		{"Dot", 512, func() { Dot32(a.Row(0), wide) }},
		{"Axpy", 512, func() { Axpy32(1e-9, wide, a.Row(0)) }},
		{"MatVec", 128 * 512, func() { MatVec32(product.Data[:128], a, wide) }},
		{"MatTVec", 128 * 512, func() { MatTVec32(product.Row(0), a, tall) }},
		{"MatMul", 128 * 128 * 512, func() { MatMul32(product, batch, a) }},
		{"MatTMul", 128 * 128 * 512, func() { MatTMul32(product, batch, a) }},
	} {
		b.Run(kernel.name, func(b *testing.B) {
			for b.Loop() {
				kernel.call()
			}
			b.ReportMetric(2*float64(kernel.products)*float64(b.N)/float64(b.Elapsed().Nanoseconds()), "GFLOP/s")
		})
	}
}
