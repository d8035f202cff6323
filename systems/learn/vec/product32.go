package vec

// The assembly keeps a tile of the product in registers while it runs down
// tileDepth rows of B, few enough to stay in the first-level cache.
const (
	tileRows  = 4
	tileCols  = 16
	tileDepth = 64
)

// MatMul32 computes C += A·B. Each element gains its products one by one, in
// order, so the bits do not depend on how the rows of C are divided among calls.
// It is fastest when C has a multiple of 4 rows and of 16 columns.
func MatMul32(c, a, b Matrix32) {
	a.check(c.Rows, b.Rows)
	product32(c, a.Data, a.Cols, 1, b)
}

// MatTMul32 computes C += Aᵀ·B, in the manner of [MatMul32].
func MatTMul32(c, a, b Matrix32) {
	a.check(b.Rows, c.Rows)
	product32(c, a.Data, 1, a.Cols, b)
}

// Transpose32 sets T to Aᵀ.
func Transpose32(t, a Matrix32) {
	t.check(a.Cols, a.Rows)
	i := 0
	for ; i+4 <= a.Rows; i += 4 {
		r0, r1, r2, r3 := a.Row(i), a.Row(i+1), a.Row(i+2), a.Row(i+3)
		for j := range r0 {
			to := (*[4]float32)(t.Data[j*t.Cols+i:])
			to[0], to[1], to[2], to[3] = r0[j], r1[j], r2[j], r3[j]
		}
	}
	for ; i < a.Rows; i++ {
		for j, v := range a.Row(i) {
			t.Data[j*t.Cols+i] = v
		}
	}
}

// product32 finds element (i, k) of the left factor at a[i*rowStride+k*depthStride].
func product32(c Matrix32, a []float32, rowStride, depthStride int, b Matrix32) {
	c.check(c.Rows, b.Cols)
	b.check(b.Rows, c.Cols)
	tiledRows, tiledCols := 0, 0
	if useAVX2 {
		tiledRows, tiledCols = c.Rows-c.Rows%tileRows, c.Cols-c.Cols%tileCols
		// A strip of B is copied together: where it lies, rows that are a power
		// of two apart would evict each other from the cache.
		var strip [tileDepth * tileCols]float32
		for k := 0; k < b.Rows && tiledRows > 0; k += tileDepth {
			depth := min(tileDepth, b.Rows-k)
			for j := 0; j < tiledCols; j += tileCols {
				pack32AVX2(&strip[0], &b.Data[k*b.Cols+j], b.Cols, depth)
				for i := 0; i < tiledRows; i += tileRows {
					tile32AVX2(&c.Data[i*c.Cols+j], &a[i*rowStride+k*depthStride], &strip[0], c.Cols, depth, rowStride, depthStride)
				}
			}
		}
	}
	for i := range c.Rows {
		from := 0
		if i < tiledRows {
			from = tiledCols
		}
		for k := 0; k < b.Rows && from < c.Cols; k++ {
			Axpy32(a[i*rowStride+k*depthStride], b.Row(k)[from:], c.Row(i)[from:])
		}
	}
}
