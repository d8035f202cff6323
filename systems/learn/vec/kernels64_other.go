//go:build !amd64 || purego

package vec

// These let the calls that useAVX2 guards compile.

func expAVX2([]float64)                                                            { panic(noAVX2) }
func sumRowsAVX2(_, _ []float64, _ []int32) bool                                   { panic(noAVX2) }
func addScaledRowsAVX2(_, _ []float64, _ []int32, _ []float32) bool                { panic(noAVX2) }
func combineAVX2(_, _ []float64, _ int, _ []float64, _ int)                        { panic(noAVX2) }
func maxPlusAVX2(_, _ []float64, _ int, _ []float64, _ int)                        { panic(noAVX2) }
func addToRowsAVX2([]float64, []int32, []float64) bool                             { panic(noAVX2) }
func addScaledToRowsAVX2([]float64, []int32, []float32, []float64, []float64) bool { panic(noAVX2) }
func multiplyAVX2(_, _, _ []float64, _, _ float64) float64                         { panic(noAVX2) }
func subtractMaximaAVX2([]float64, int) float64                                    { panic(noAVX2) }
func dotsMixedAVX2(_ []float32, _, _ []float64) (_, _ float64)                     { panic(noAVX2) }
func axpyMixedAVX2(float64, []float32, []float64)                                  { panic(noAVX2) }
