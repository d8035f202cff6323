//go:build unix

package main

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"time"

	"reprise/systems/learn/shard"
	"reprise/systems/learn/vec"
)

// A kernel is a dense product that each core repeats on operands of its own. Its result
// is its share of the peak that bounds it.
type kernel struct {
	name             string
	m, k, n, repeats int // an m×k by a k×n matrix
	bytes            int // of a number
	fromMemory       bool
	call             func(k kernel) func()
}

func init() {
	for _, k := range []kernel{
		// WSABIE's projection of a window of words.
		{name: "matmul", m: 24, k: 128, n: 512, repeats: 20000, bytes: 4, call: func(k kernel) func() {
			c, a, b := vec.NewMatrix32(k.m, k.n), small32(k.m, k.k), small32(k.k, k.n)
			return func() { vec.MatMul32(c, a, b) }
		}},
		// A step of the CRF's forward pass, with 48 labels.
		{name: "lattice", m: 1, k: 48, n: 48, repeats: 3000000, bytes: 8, call: func(k kernel) func() {
			y, table, x := make([]float64, k.n), slices.Repeat([]float64{0.01}, k.k*k.n), slices.Repeat([]float64{0.01}, k.k)
			return func() { vec.Combine(y, table, k.k, x, 1) }
		}},
		// Scores against a table of vectors that fits no cache.
		{name: "matvec", m: 1 << 19, k: 128, n: 1, repeats: 40, bytes: 4, fromMemory: true, call: func(k kernel) func() {
			y, a, x := make([]float32, k.m), small32(k.m, k.k), small32(1, k.k)
			return func() { vec.MatVec32(y, a, x.Data) }
		}},
	} {
		register(Case{
			Name: "kernel-" + k.name, Peer: "OpenBLAS", Script: "kernels.py", Prepare: k.writePeaks, Ours: k.measure,
			Args: []string{fmt.Sprint(k.m), fmt.Sprint(k.k), fmt.Sprint(k.n), fmt.Sprint(k.repeats), fmt.Sprint(k.bytes)},
		})
	}
}

func small32(rows, cols int) vec.Matrix32 {
	return vec.Matrix32{Rows: rows, Cols: cols, Data: slices.Repeat([]float32{0.01}, rows*cols)}
}

func (k kernel) measure(j Job) (Measure, error) {
	calls, repeats := make([]func(), j.Cores), j.Scaled(k.repeats)
	for i := range calls {
		calls[i] = k.call(k)
	}
	m, err := j.Time(func() error {
		shard.Each(j.Cores, j.Cores, func(_, core int) {
			for range repeats {
				calls[core]()
			}
		})
		return nil
	})
	perSecond := float64(j.Cores*repeats) / m.Seconds / 1e9
	rate, unit := perSecond*float64(2*k.m*k.k*k.n), "GFLOP/s"
	m.Quality = fmt.Sprintf("%.1f %s", rate, unit)
	if k.fromMemory {
		rate, unit = perSecond*float64(k.m*k.k*k.bytes), "GB/s from memory"
	}
	peaks, readErr := readNumbers[float32](j.Path("peaks.bin"))
	if readErr == nil && peaks[j.Cores] > 0 {
		m.Quality += fmt.Sprintf("; %.0f%% of the peak of %.1f %s", 100*rate/float64(peaks[j.Cores]), peaks[j.Cores], unit)
	}
	return m, cmp.Or(err, readErr)
}

// writePeaks measures the peak for each number of cores.
func (k kernel) writePeaks(j Job) error {
	peaks := make([]float32, 1+j.Cores)
	for cores := 1; cores <= j.Cores; cores++ {
		if k.fromMemory {
			peaks[cores] = float32(memoryPeak(cores))
		} else {
			peaks[cores] = float32(arithmeticPeak(cores) * 4 / float64(k.bytes))
		}
	}
	return writeNumbers(j.Path("peaks.bin"), peaks)
}

// bestRate returns the most billions of units a second in several tries, in each of
// which every core does so many.
func bestRate(cores int, units float64, work func(core int)) (best float64) {
	for range 10 {
		start := time.Now()
		shard.Each(cores, cores, func(_, core int) { work(core) })
		best = max(best, float64(cores)*units/float64(time.Since(start).Nanoseconds()))
	}
	return best
}

// memoryPeak is the rate at which the cores search large arrays for a byte.
func memoryPeak(cores int) float64 {
	const size = 256 << 20
	arrays := make([][]byte, cores)
	for i := range arrays {
		arrays[i] = bytes.Repeat([]byte{1}, size)
	}
	return bestRate(cores, size, func(core int) {
		if bytes.IndexByte(arrays[core], 0) >= 0 {
			panic("a byte has changed")
		}
	})
}
