//go:build unix

package main

import "golang.org/x/sys/cpu"

// fusedProducts does twelve independent multiply-adds of eight float32 lanes, n times.
func fusedProducts(n int)

// arithmeticPeak returns the GFLOP/s of float32 that AVX2 reaches in registers alone.
func arithmeticPeak(cores int) float64 {
	const n = 20_000_000
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return 0
	}
	return bestRate(cores, n*12*8*2, func(int) { fusedProducts(n) })
}
