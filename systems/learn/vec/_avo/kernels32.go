// This program writes the float32 kernels; run it with go generate. The plain
// twins in the package define what each must compute, and in what order.
package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func main() {
	ConstraintExpr("!purego")
	dot()
	axpy()
	scale()
	dotRows()
	sumRows()
	axpyRows()
	tile()
	pack()
	Generate()
}

func function(name, signature string) {
	TEXT(name, NOSPLIT, signature)
	Pragma("noescape")
}

func leave() {
	VZEROUPPER()
	RET()
}

func base(slice string) Register   { return Load(Param(slice).Base(), GP64()) }
func length(slice string) Register { return Load(Param(slice).Len(), GP64()) }

func zero() Register {
	i := GP64()
	XORQ(i, i)
	return i
}

func broadcast(param string) VecVirtual {
	v := YMM()
	VBROADCASTSS(Load(Param(param), XMM()), v)
	return v
}

// at addresses element i+offset of a slice.
func at(slice, i Register, offset int) Mem {
	return Mem{Base: slice, Index: i, Scale: 4, Disp: 4 * offset}
}

var loops int

// loop runs body and advances i by step, while a whole step fits below n.
func loop(i, n Register, step int, body func()) {
	loops++
	top, done := fmt.Sprint("loop", loops), fmt.Sprint("done", loops)
	last := GP64()
	LEAQ(Mem{Base: n, Disp: -step}, last)
	CMPQ(i, last)
	JG(LabelRef(done))
	Label(top)
	body()
	ADDQ(Imm(uint64(step)), i)
	CMPQ(i, last)
	JLE(LabelRef(top))
	Label(done)
}

// sweep covers n elements with the given number of registers at a time, then
// with half as many and so on, and then element by element.
func sweep(n Register, registers int, wide func(i Register, registers int), single func(i Register)) {
	i := zero()
	for ; registers > 0; registers /= 2 {
		loop(i, n, 8*registers, func() { wide(i, registers) })
	}
	loop(i, n, 1, func() { single(i) })
}

// addProduct rounds the product before it adds it, as a fused instruction would not.
func addProduct(a Op, b, sum Register) {
	product := YMM()
	VMULPS(a, b, product)
	VADDPS(product, sum, sum)
}

func addSingleProduct(a Op, b, sum Register) {
	product := XMM()
	VMULSS(a, b, product)
	VADDSS(product, sum, sum)
}

func emitDot(x, y, n Register) Register {
	sums := []VecVirtual{YMM(), YMM(), YMM(), YMM()}
	for _, sum := range sums {
		VXORPS(sum, sum, sum)
	}
	i := zero()
	for _, registers := range []int{4, 1} {
		loop(i, n, 8*registers, func() {
			for r := range registers {
				v := YMM()
				VMOVUPS(at(x, i, 8*r), v)
				addProduct(at(y, i, 8*r), v, sums[r])
			}
		})
	}
	VADDPS(sums[2], sums[0], sums[0])
	VADDPS(sums[3], sums[1], sums[1])
	VADDPS(sums[1], sums[0], sums[0])
	total, upper := sums[0].AsX(), XMM()
	VEXTRACTF128(Imm(1), sums[0], upper)
	VADDPS(upper, total, total)
	VMOVHLPS(total, total, upper)
	VADDPS(upper, total, total)
	VMOVSHDUP(total, upper)
	VADDSS(upper, total, total)
	loop(i, n, 1, func() {
		v := XMM()
		VMOVSS(at(x, i, 0), v)
		addSingleProduct(at(y, i, 0), v, total)
	})
	return total
}

func emitAxpy(alpha VecVirtual, x, y, n Register) {
	sweep(n, 4, func(i Register, registers int) {
		for r := range registers {
			v := YMM()
			VMULPS(at(x, i, 8*r), alpha, v)
			VADDPS(at(y, i, 8*r), v, v)
			VMOVUPS(v, at(y, i, 8*r))
		}
	}, func(i Register) {
		v := XMM()
		VMULSS(at(x, i, 0), alpha.AsX(), v)
		VADDSS(at(y, i, 0), v, v)
		VMOVSS(v, at(y, i, 0))
	})
}

// eachRow runs body on count rows of a: those that rows lists, or the first
// ones if it is nil.
func eachRow(a, rows, count, cols Register, body func(k, row Register)) {
	k := zero()
	loop(k, count, 1, func() {
		row, unlisted := GP64(), fmt.Sprint("unlisted", loops)
		MOVQ(k, row)
		TESTQ(rows, rows)
		JZ(LabelRef(unlisted))
		MOVLQSX(at(rows, k, 0), row)
		Label(unlisted)
		IMULQ(cols, row)
		LEAQ(at(a, row, 0), row)
		body(k, row)
	})
}

func dot() {
	function("dot32AVX2", "func(x, y []float32) float32")
	total := emitDot(base("x"), base("y"), length("x"))
	VZEROUPPER()
	Store(total, ReturnIndex(0))
	RET()
}

func axpy() {
	function("axpy32AVX2", "func(alpha float32, x, y []float32)")
	emitAxpy(broadcast("alpha"), base("x"), base("y"), length("x"))
	leave()
}

func scale() {
	function("scale32AVX2", "func(alpha float32, x []float32)")
	alpha, x := broadcast("alpha"), base("x")
	sweep(length("x"), 4, func(i Register, registers int) {
		for r := range registers {
			v := YMM()
			VMULPS(at(x, i, 8*r), alpha, v)
			VMOVUPS(v, at(x, i, 8*r))
		}
	}, func(i Register) {
		v := XMM()
		VMULSS(at(x, i, 0), alpha.AsX(), v)
		VMOVSS(v, at(x, i, 0))
	})
	leave()
}

func dotRows() {
	function("dotRows32AVX2", "func(y, a []float32, rows []int32, x []float32)")
	x, y, cols := base("x"), base("y"), length("x")
	eachRow(base("a"), base("rows"), length("y"), cols, func(k, row Register) {
		total := emitDot(row, x, cols)
		VADDSS(at(y, k, 0), total, total)
		VMOVSS(total, at(y, k, 0))
	})
	leave()
}

// sumRows keeps a strip of y in registers while it runs down the rows.
func sumRows() {
	function("sumRows32AVX2", "func(y, a []float32, rows []int32, x []float32)")
	x, y, a, rows, count, cols := base("x"), base("y"), base("a"), base("rows"), length("x"), length("y")
	sweep(cols, 8, func(j Register, registers int) {
		sums := make([]Register, registers)
		for r := range sums {
			sums[r] = YMM()
			VMOVUPS(at(y, j, 8*r), sums[r])
		}
		eachRow(a, rows, count, cols, func(k, row Register) {
			weight := YMM()
			VBROADCASTSS(at(x, k, 0), weight)
			for r, sum := range sums {
				addProduct(at(row, j, 8*r), weight, sum)
			}
		})
		for r, sum := range sums {
			VMOVUPS(sum, at(y, j, 8*r))
		}
	}, func(j Register) {
		sum := XMM()
		VMOVSS(at(y, j, 0), sum)
		eachRow(a, rows, count, cols, func(k, row Register) {
			weight := XMM()
			VMOVSS(at(x, k, 0), weight)
			addSingleProduct(at(row, j, 0), weight, sum)
		})
		VMOVSS(sum, at(y, j, 0))
	})
	leave()
}

func axpyRows() {
	function("axpyRows32AVX2", "func(a []float32, rows []int32, alpha float32, x, y []float32)")
	alpha, x, y, cols := broadcast("alpha"), base("x"), base("y"), length("y")
	eachRow(base("a"), base("rows"), length("x"), cols, func(k, row Register) {
		weight := YMM()
		VBROADCASTSS(at(x, k, 0), weight)
		VMULPS(alpha, weight, weight)
		emitAxpy(weight, y, row, cols)
	})
	leave()
}

// tile adds to 4×16 elements of c the product of 4×depth of a and a packed
// strip b of depth×16. Rows lie too far apart for the processor to foresee the
// tiles to come, so it asks the cache for them.
func tile() {
	function("tile32AVX2", "func(c, a, b *float32, cols, depth, aRowStride, aDepthStride int)")
	load := func(param string) Register { return Load(Param(param), GP64()) }
	fourRows := func(first, stride Register) [4]Register {
		rows := [4]Register{first}
		for r := 1; r < 4; r++ {
			rows[r] = GP64()
			LEAQ(at(rows[r-1], stride, 0), rows[r])
		}
		return rows
	}
	c := fourRows(load("c"), load("cols"))
	a := fourRows(load("a"), load("aRowStride"))
	b, stride, offset := load("b"), load("aDepthStride"), zero()

	var sums [4][2]Register
	for r := range sums {
		for half := range 2 {
			sums[r][half] = YMM()
			VMOVUPS(Mem{Base: c[r], Disp: 32 * half}, sums[r][half])
		}
		PREFETCHT1(Mem{Base: c[r], Disp: 128})
	}
	done, depth := zero(), load("depth")
	for _, steps := range []int{4, 1} {
		loop(done, depth, steps, func() {
			for k := range steps {
				left, right := YMM(), YMM()
				VMOVUPS(Mem{Base: b, Disp: 64 * k}, left)
				VMOVUPS(Mem{Base: b, Disp: 64*k + 32}, right)
				for r := range sums {
					weight := YMM()
					VBROADCASTSS(at(a[r], offset, 0), weight)
					addProduct(left, weight, sums[r][0])
					addProduct(right, weight, sums[r][1])
				}
				ADDQ(stride, offset)
			}
			ADDQ(U32(64*steps), b)
		})
	}
	for r := range sums {
		for half := range 2 {
			VMOVUPS(sums[r][half], Mem{Base: c[r], Disp: 32 * half})
		}
	}
	leave()
}

// pack copies 16 columns of depth rows together, and asks the cache for those of
// the strips to come.
func pack() {
	function("pack32AVX2", "func(strip, b *float32, cols, depth int)")
	load := func(param string) Register { return Load(Param(param), GP64()) }
	strip, b, cols := load("strip"), load("b"), load("cols")
	loop(zero(), load("depth"), 1, func() {
		for half := range 2 {
			v := YMM()
			VMOVUPS(Mem{Base: b, Disp: 32 * half}, v)
			VMOVUPS(v, Mem{Base: strip, Disp: 32 * half})
		}
		PREFETCHT1(Mem{Base: b, Disp: 128})
		ADDQ(Imm(64), strip)
		LEAQ(at(b, cols, 0), b)
	})
	leave()
}
