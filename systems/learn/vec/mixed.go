package vec

// The kernels of this file compute in float64 with a vector that is stored in
// float32, which halves the memory that a long one takes.

// DotsMixed returns h·a and h·b.
func DotsMixed(h []float32, a, b []float64) (ha, hb float64) {
	need64(len(a) == len(h) && len(b) == len(h))
	whole := len(h) &^ 7
	if useAVX2 {
		ha, hb = dotsMixedAVX2(h[:whole], a, b)
	} else {
		ha, hb = dotMixedPlain(h[:whole], a), dotMixedPlain(h[:whole], b)
	}
	for i := whole; i < len(h); i++ {
		ha += float64(float64(h[i]) * a[i])
		hb += float64(float64(h[i]) * b[i])
	}
	return ha, hb
}

// AxpyMixed adds alpha·h to y.
func AxpyMixed(alpha float64, h []float32, y []float64) {
	need64(len(y) == len(h))
	if useAVX2 {
		whole := len(h) &^ 7
		axpyMixedAVX2(alpha, h[:whole], y)
		h, y = h[whole:], y[whole:]
	}
	for i, v := range h {
		y[i] += float64(alpha * float64(v))
	}
}

func dotMixedPlain(h []float32, a []float64) float64 {
	var s [8]float64
	for i, v := range h {
		s[i&7] += float64(float64(v) * a[i])
	}
	return ((s[0] + s[4]) + (s[2] + s[6])) + ((s[1] + s[5]) + (s[3] + s[7]))
}
