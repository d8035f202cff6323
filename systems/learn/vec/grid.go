package vec

import "math"

// Grid returns a grid for [Round]: the multiples of a power of two below
// bound·2⁻⁴⁹, written as a number so large that adding it drops the lower bits.
//
// Sums of points of the grid are exact so long as the terms' magnitudes add up
// to at most bound. They are then the same in any order, so workers can take
// shards as they come and keep one total each.
func Grid(bound float64) float64 {
	_, exponent := math.Frexp(bound)
	return math.Ldexp(1.5, exponent+2)
}

// Round returns the point of a [Grid] that is nearest to x. A grid of zero
// rounds nothing.
func Round(x, grid float64) float64 { return float64(float64(x)+grid) - grid }
