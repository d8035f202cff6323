package vec

const badShape = "vec: shapes disagree"

// Dot32 returns x·y.
func Dot32(x, y []float32) float32 {
	if len(x) != len(y) {
		panic(badShape)
	}
	if useAVX2 {
		return dot32AVX2(x, y)
	}
	return dot32Plain(x, y)
}

// Axpy32 computes y += alpha·x.
func Axpy32(alpha float32, x, y []float32) {
	if len(x) != len(y) {
		panic(badShape)
	}
	if useAVX2 {
		axpy32AVX2(alpha, x, y)
		return
	}
	axpy32Plain(alpha, x, y)
}

// Scale32 computes x *= alpha.
func Scale32(alpha float32, x []float32) {
	if useAVX2 {
		scale32AVX2(alpha, x)
		return
	}
	scale32Plain(alpha, x)
}

// dot32Plain adds in the order of four registers of eight lanes. Leftover groups
// of eight go to the first register, and the last few products to the total.
func dot32Plain(x, y []float32) float32 {
	y = y[:len(x)]
	var lanes [32]float32
	for ; len(x) >= 32; x, y = x[32:], y[32:] {
		for k := 0; k < 32; k += 8 {
			addProducts8((*[8]float32)(lanes[k:]), (*[8]float32)(x[k:]), (*[8]float32)(y[k:]))
		}
	}
	for ; len(x) >= 8; x, y = x[8:], y[8:] {
		addProducts8((*[8]float32)(lanes[:]), (*[8]float32)(x), (*[8]float32)(y))
	}
	for width := 16; width > 0; width /= 2 {
		for k := range width {
			lanes[k] += lanes[k+width]
		}
	}
	sum := lanes[0]
	for i := range x {
		sum += float32(x[i] * y[i])
	}
	return sum
}

func addProducts8(sum, x, y *[8]float32) {
	sum[0] += float32(x[0] * y[0])
	sum[1] += float32(x[1] * y[1])
	sum[2] += float32(x[2] * y[2])
	sum[3] += float32(x[3] * y[3])
	sum[4] += float32(x[4] * y[4])
	sum[5] += float32(x[5] * y[5])
	sum[6] += float32(x[6] * y[6])
	sum[7] += float32(x[7] * y[7])
}

func axpy32Plain(alpha float32, x, y []float32) {
	for ; len(x) >= 4 && len(y) >= 4; x, y = x[4:], y[4:] {
		y[0] += float32(alpha * x[0])
		y[1] += float32(alpha * x[1])
		y[2] += float32(alpha * x[2])
		y[3] += float32(alpha * x[3])
	}
	for i := range x {
		y[i] += float32(alpha * x[i])
	}
}

func scale32Plain(alpha float32, x []float32) {
	for i := range x {
		x[i] = float32(alpha * x[i])
	}
}
