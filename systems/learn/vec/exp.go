package vec

import "math"

// ln 2 in two parts, the first so short that its product with an exponent is exact.
const (
	ln2High = 0x1.62e42feep-1
	ln2Low  = math.Ln2 - ln2High
)

// Exp is zero below expMin, which keeps subnormal numbers out, and overflows
// before expMax.
const expMin, expMax = -708, 710

// Adding shifter rounds a number to an integer, which it leaves in the low bits.
const shifter = 0x1.8p52

// Exp returns eˣ to within two units in the last place, with the same bits on
// every CPU, which math.Exp does not promise. It is zero for x < -708.
func Exp(x float64) float64 {
	switch {
	case x != x:
		return x
	case x < expMin:
		return 0
	case x > expMax:
		x = expMax
	}
	// eˣ = 2ᵏ·eʳ with |r| ≤ ½ ln 2.
	shifted := float64(x*math.Log2E) + shifter
	k := shifted - shifter
	r := x - float64(k*ln2High) - float64(k*ln2Low)

	// Taylor's series to r¹³, grouped so that the products overlap in time.
	r2 := float64(r * r)
	r4 := float64(r2 * r2)
	low := float64(r*(1./6)) + 1./2 + float64(r2*(float64(r*(1./120))+1./24))
	mid := float64(r*(1./5040)) + 1./720 + float64(r2*(float64(r*(1./362880))+1./40320))
	top := float64(r*(1./39916800)) + 1./3628800 + float64(r2*(float64(r*(1./6227020800))+1./479001600))
	p := float64(r2*(low+float64(r4*(mid+float64(r4*top))))) + r + 1

	// 2ᵏ⁻¹, since k can be 1024.
	half := math.Float64frombits((math.Float64bits(shifted) + 1022) << 52)
	return float64((p + p) * half)
}

// ExpAll replaces each element of x with its [Exp].
func ExpAll(x []float64) {
	if useAVX2 {
		whole := len(x) &^ 3
		expAVX2(x[:whole])
		x = x[whole:]
	}
	for i, v := range x {
		x[i] = Exp(v)
	}
}

// Log returns the natural logarithm to within two units in the last place, with
// the same bits on every CPU.
func Log(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case !(x > 0):
		return math.NaN()
	case x > math.MaxFloat64:
		return x
	}
	m, exponent := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, exponent = m+m, exponent-1
	}
	// With s = f/(2+f), ln(1+f) = 2 artanh s = 2s + s·tail = f - s·(f - tail).
	f := m - 1
	s := f / (2 + f)
	z := float64(s * s)
	tail := 0.0
	for _, c := range [...]float64{2. / 21, 2. / 19, 2. / 17, 2. / 15, 2. / 13, 2. / 11, 2. / 9, 2. / 7, 2. / 5, 2. / 3} {
		tail = float64(z * (c + tail))
	}
	k := float64(exponent)
	return float64(k*ln2High) + (f - (float64(s*(f-tail)) - float64(k*ln2Low)))
}
