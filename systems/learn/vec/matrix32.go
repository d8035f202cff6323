package vec

// A Matrix32 is a dense matrix, stored row after row.
type Matrix32 struct {
	Rows, Cols int
	Data       []float32
}

// NewMatrix32 returns a matrix of zeros.
func NewMatrix32(rows, cols int) Matrix32 {
	return Matrix32{rows, cols, make([]float32, rows*cols)}
}

// Row returns row i, which shares the matrix's memory.
func (a Matrix32) Row(i int) []float32 {
	return a.Data[i*a.Cols : (i+1)*a.Cols : (i+1)*a.Cols]
}

// Slice returns the rows from start up to end, which share the matrix's memory.
func (a Matrix32) Slice(start, end int) Matrix32 {
	return Matrix32{end - start, a.Cols, a.Data[start*a.Cols : end*a.Cols]}
}

// MatVec32 computes y += A·x, with the bits of [Dot32] on each row.
func MatVec32(y []float32, a Matrix32, x []float32) {
	a.check(len(y), len(x))
	dotRows32(y, a, nil, x)
}

// MatTVec32 computes y += Aᵀ·x, with the bits of [Axpy32] on each row in turn.
func MatTVec32(y []float32, a Matrix32, x []float32) {
	a.check(len(x), len(y))
	sumRows32(y, a, nil, x)
}

// DotRows32 is [MatVec32] on the listed rows: y[i] += A[rows[i]]·x.
func DotRows32(y []float32, a Matrix32, rows []int32, x []float32) {
	a.checkRows(rows, len(y), len(x))
	dotRows32(y, a, rows, x)
}

// SumRows32 is [MatTVec32] on the listed rows: y += Σ x[i]·A[rows[i]].
func SumRows32(y []float32, a Matrix32, rows []int32, x []float32) {
	a.checkRows(rows, len(x), len(y))
	sumRows32(y, a, rows, x)
}

// AxpyRows32 adds a multiple of y to the listed rows: A[rows[i]] += (alpha·x[i])·y.
// A row may be listed more than once.
func AxpyRows32(a Matrix32, rows []int32, alpha float32, x, y []float32) {
	a.checkRows(rows, len(x), len(y))
	axpyRows32(a, rows, alpha, x, y)
}

// check stands in for the bounds checks that assembly lacks.
func (a Matrix32) check(rows, cols int) {
	if rows != a.Rows || cols != a.Cols || len(a.Data) < rows*cols {
		panic(badShape)
	}
}

func (a Matrix32) checkRows(rows []int32, n, cols int) {
	a.check(a.Rows, cols)
	if n != len(rows) {
		panic(badShape)
	}
	for _, r := range rows {
		if uint(r) >= uint(a.Rows) {
			panic("vec: row out of range")
		}
	}
}

// listed returns the ith of the listed rows. In the kernels below, no list
// stands for every row.
func (a Matrix32) listed(rows []int32, i int) []float32 {
	if rows != nil {
		i = int(rows[i])
	}
	return a.Row(i)
}

func dotRows32(y []float32, a Matrix32, rows []int32, x []float32) {
	if useAVX2 {
		dotRows32AVX2(y, a.Data, rows, x)
		return
	}
	for i := range y {
		y[i] += dot32Plain(a.listed(rows, i), x)
	}
}

func sumRows32(y []float32, a Matrix32, rows []int32, x []float32) {
	if useAVX2 {
		sumRows32AVX2(y, a.Data, rows, x)
		return
	}
	for i := range x {
		axpy32Plain(x[i], a.listed(rows, i), y)
	}
}

func axpyRows32(a Matrix32, rows []int32, alpha float32, x, y []float32) {
	if useAVX2 {
		axpyRows32AVX2(a.Data, rows, alpha, x, y)
		return
	}
	for i := range x {
		axpy32Plain(alpha*x[i], y, a.listed(rows, i))
	}
}
