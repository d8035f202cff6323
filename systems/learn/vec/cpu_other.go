//go:build !amd64 || purego

package vec

const useAVX2 = false

// These let the calls that useAVX2 guards compile.

func dot32AVX2(x, y []float32) float32                                        { panic(noAVX2) }
func axpy32AVX2(alpha float32, x, y []float32)                                { panic(noAVX2) }
func scale32AVX2(alpha float32, x []float32)                                  { panic(noAVX2) }
func dotRows32AVX2(y, a []float32, rows []int32, x []float32)                 { panic(noAVX2) }
func sumRows32AVX2(y, a []float32, rows []int32, x []float32)                 { panic(noAVX2) }
func axpyRows32AVX2(a []float32, rows []int32, alpha float32, x, y []float32) { panic(noAVX2) }
func tile32AVX2(c, a, b *float32, cols, depth, aRowStride, aDepthStride int)  { panic(noAVX2) }
func pack32AVX2(strip, b *float32, cols, depth int)                           { panic(noAVX2) }

const noAVX2 = "vec: this build has no AVX2 kernels"
