//go:build unix && !amd64

package main

// arithmeticPeak is not measured where the kernels are plain Go.
func arithmeticPeak(int) float64 { return 0 }
