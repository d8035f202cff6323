package vec

import "math"

//go:generate go run -modfile=_avo/avo.mod _avo/kernels64.go _avo/rows64.go -pkg vec -out kernels64_amd64.s -stubs kernels64_amd64.go

// The kernels of this file work on tables: flat slices of rows that are as wide
// as the vector beside them. The width is a multiple of four; see [Width].

// Width returns the width of a row that holds n values.
func Width(n int) int { return (n + 3) &^ 3 }

const badShape64 = "vec: a width is no multiple of four, lengths disagree, or a row lies outside its table"

func need64(ok bool) {
	if !ok {
		panic(badShape64)
	}
}

// SumRows sets y to the sum of the chosen rows.
func SumRows(y, table []float64, rows []int32) {
	if useAVX2 {
		need64(sumRowsAVX2(y, table, rows))
		return
	}
	sumRowsPlain(y, table, rows)
}

// AddScaledRows adds to y each chosen row times its value.
func AddScaledRows(y, table []float64, rows []int32, values []float32) {
	values = values[:len(rows)]
	if useAVX2 {
		need64(addScaledRowsAVX2(y, table, rows, values))
		return
	}
	for k, row := range rows {
		axpyPlain(float64(values[k]), table[int(row)*len(y):], y)
	}
}

// Combine sets y to the sum of x[i·stride] times row i, over the first n rows.
func Combine(y, table []float64, n int, x []float64, stride int) {
	need64(len(y)&3 == 0 && n > 0 && stride >= 0 && len(table) >= n*len(y) && len(x) > (n-1)*stride)
	if useAVX2 {
		combineAVX2(y, table, n, x, stride)
		return
	}
	clear(y)
	for i := range n {
		axpyPlain(x[i*stride], table[i*len(y):], y)
	}
}

// MaxPlus sets y[j] to the greatest x[i] + table[i][j].
func MaxPlus(y, table, x []float64) {
	need64(len(y)&3 == 0 && len(table) >= len(x)*len(y))
	if useAVX2 {
		maxPlusAVX2(y, table, len(x), x, 1)
		return
	}
	for j := range y {
		y[j] = math.Inf(-1)
	}
	for i, xi := range x {
		for j, t := range table[i*len(y):][:len(y)] {
			y[j] = greater(y[j], xi+t)
		}
	}
}

// AddToRows adds x to each chosen row.
func AddToRows(table []float64, rows []int32, x []float64) {
	if useAVX2 {
		need64(addToRowsAVX2(table, rows, x))
		return
	}
	for _, row := range rows {
		axpyPlain(1, x, table[int(row)*len(x):][:len(x)])
	}
}

// AddScaledToRows adds to each chosen row its value times x, rounded to that
// row's [Grid].
func AddScaledToRows(table []float64, rows []int32, values []float32, x []float64, grids []float64) {
	need64(len(values) >= len(rows) && len(grids)*len(x) >= len(table))
	if useAVX2 {
		need64(addScaledToRowsAVX2(table, rows, values, x, grids))
		return
	}
	for k, row := range rows {
		y := table[int(row)*len(x):][:len(x)]
		for j, xj := range x {
			y[j] += Round(float64(values[k])*xj, grids[row])
		}
	}
}

// Multiply sets y[j] to a[j]·b[j]·scale, rounded to the grid, and returns their
// sum. y may be a or b.
func Multiply(y, a, b []float64, scale, grid float64) float64 {
	need64(len(y)&3 == 0 && len(a) >= len(y) && len(b) >= len(y))
	if useAVX2 {
		return multiplyAVX2(y, a, b, scale, grid)
	}
	var sums [4]float64
	for j := range y {
		y[j] = Round(a[j]*b[j]*scale, grid)
		sums[j&3] += y[j]
	}
	return (sums[0] + sums[2]) + (sums[1] + sums[3])
}

// SubtractMaxima subtracts from each row its greatest element, and returns the
// sum of those.
func SubtractMaxima(table []float64, width int) (sum float64) {
	need64(width > 0 && width&3 == 0 && len(table)%width == 0)
	if useAVX2 {
		return subtractMaximaAVX2(table, width)
	}
	for ; len(table) > 0; table = table[width:] {
		lanes := [4]float64(table)
		for j, v := range table[:width] {
			lanes[j&3] = greater(lanes[j&3], v)
		}
		top := greater(greater(lanes[0], lanes[2]), greater(lanes[1], lanes[3]))
		for j := range table[:width] {
			table[j] -= top
		}
		sum += top
	}
	return sum
}

// greater treats ties and NaN as the CPU's instruction does, unlike max.
func greater(a, b float64) float64 {
	if a > b {
		return a
	}
	return b
}

func sumRowsPlain(y, table []float64, rows []int32) {
	clear(y)
	for _, row := range rows {
		axpyPlain(1, table[int(row)*len(y):], y)
	}
}

func axpyPlain(a float64, x, y []float64) {
	need64(len(y)&3 == 0 && len(x) >= len(y))
	for ; len(y) >= 4 && len(x) >= 4; x, y = x[4:], y[4:] {
		y[0] += float64(a * x[0])
		y[1] += float64(a * x[1])
		y[2] += float64(a * x[2])
		y[3] += float64(a * x[3])
	}
}
