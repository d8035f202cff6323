// This program, with rows64.go, writes the float64 kernels. Each does what its
// plain twin does, operation for operation.
package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	ConstraintExpr("!purego")
	exp()
	gather("sumRowsAVX2", false)
	gather("addScaledRowsAVX2", true)
	product("combineAVX2", 0, VMULPD, VADDPD)
	product("maxPlusAVX2", math.Inf(-1), VADDPD, VMAXPD)
	scatter("addToRowsAVX2", false)
	scatter("addScaledToRowsAVX2", true)
	multiply()
	subtractMaxima()
	dotsMixed()
	axpyMixed()
	Generate()
}

type instruction func(...Op)

var constants = map[uint64]Mem{}

// bits returns four copies of a pattern in memory.
func bits(pattern uint64) Mem {
	if _, ok := constants[pattern]; !ok {
		constants[pattern] = GLOBL(fmt.Sprintf("four%016x", pattern), RODATA|NOPTR)
		for lane := range 4 {
			DATA(8*lane, U64(pattern))
		}
	}
	return constants[pattern]
}

func constant(v float64) Mem { return bits(math.Float64bits(v)) }

// apply returns a new register with a op b.
func apply(op instruction, a, b Op) reg.VecVirtual {
	result := YMM()
	op(b, a, result)
	return result
}

func add(a, b Op) reg.VecVirtual { return apply(VADDPD, a, b) }
func sub(a, b Op) reg.VecVirtual { return apply(VSUBPD, a, b) }
func mul(a, b Op) reg.VecVirtual { return apply(VMULPD, a, b) }

func load(m Mem) reg.VecVirtual {
	v := YMM()
	VMOVUPD(m, v)
	return v
}

func zero() reg.VecVirtual {
	v := YMM()
	VXORPD(v, v, v)
	return v
}

func broadcast(parameter string) reg.VecVirtual {
	address, _ := Param(parameter).Resolve()
	v := YMM()
	VBROADCASTSD(address.Addr, v)
	return v
}

func base(parameter string) reg.Register   { return Load(Param(parameter).Base(), GP64()) }
func length(parameter string) reg.Register { return Load(Param(parameter).Len(), GP64()) }

// across folds the lanes of v as (0 op 2) op (1 op 3), into the lowest.
func across(op instruction, v reg.VecVirtual) reg.VecVirtual {
	low, high := XMM(), XMM()
	VEXTRACTF128(U8(1), v, high)
	op(high, v.AsX(), low)
	VUNPCKHPD(low, low, high)
	op(high, low, low)
	return low
}

// loop runs body for i = 0, step, … below n.
func loop(name string, n reg.Register, step uint8, body func(i reg.Register)) {
	i := GP64()
	XORQ(i, i)
	TESTQ(n, n)
	JZ(LabelRef(name + "Done"))
	Label(name)
	body(i)
	ADDQ(U8(step), i)
	CMPQ(i, n)
	JB(LabelRef(name))
	Label(name + "Done")
}

func at(pointer, i reg.Register, size uint8) Mem { return Mem{Base: pointer, Index: i, Scale: size} }

// leave returns the lowest lane of each result.
func leave(results ...reg.VecVirtual) {
	for i, r := range results {
		address, _ := ReturnIndex(i).Resolve()
		VMOVSD(r, address.Addr)
	}
	VZEROUPPER()
	RET()
}

func exp() {
	const ln2High, shifter = 0x1.62e42feep-1, 0x1.8p52
	TEXT("expAVX2", NOSPLIT, "func(x []float64)")
	Pragma("noescape")
	pointer := base("x")
	limit, shift := load(constant(710)), load(constant(shifter))
	loop("each", length("x"), 4, func(i reg.Register) {
		x := apply(VMINPD, limit, at(pointer, i, 8))
		small := YMM()
		VCMPPD(U8(1), constant(-708), x, small)
		shifted := add(mul(x, constant(math.Log2E)), shift)
		k := sub(shifted, shift)
		r := sub(sub(x, mul(k, constant(ln2High))), mul(k, constant(math.Ln2-ln2High)))
		r2 := mul(r, r)
		r4 := mul(r2, r2)
		cubic := func(a, b, c, d float64) reg.VecVirtual {
			return add(add(mul(r, constant(1/b)), constant(1/a)), mul(r2, add(mul(r, constant(1/d)), constant(1/c))))
		}
		low, mid, top := cubic(2, 6, 24, 120), cubic(720, 5040, 40320, 362880), cubic(3628800, 39916800, 479001600, 6227020800)
		p := add(add(mul(r2, add(low, mul(r4, add(mid, mul(r4, top))))), r), constant(1))
		half := apply(VPADDQ, shifted, bits(1022))
		VPSLLQ(U8(52), half, half)
		VMOVUPD(apply(VANDNPD, small, mul(add(p, p), half)), at(pointer, i, 8))
	})
	leave()
}

func multiply() {
	TEXT("multiplyAVX2", NOSPLIT, "func(y, a, b []float64, scale, grid float64) float64")
	Pragma("noescape")
	y, a, b := base("y"), base("a"), base("b")
	scale, grid, sum := broadcast("scale"), broadcast("grid"), zero()
	loop("each", length("y"), 4, func(i reg.Register) {
		v := sub(add(mul(mul(load(at(a, i, 8)), at(b, i, 8)), scale), grid), grid)
		VMOVUPD(v, at(y, i, 8))
		VADDPD(v, sum, sum)
	})
	leave(across(VADDPD, sum))
}

func subtractMaxima() {
	TEXT("subtractMaximaAVX2", NOSPLIT, "func(table []float64, width int) float64")
	Pragma("noescape")
	row, left, width := base("table"), length("table"), Load(Param("width"), GP64())
	sum := XMM()
	VXORPD(sum, sum, sum)
	Label("row")
	SUBQ(width, left)
	JB(LabelRef("done"))
	top := load(Mem{Base: row})
	loop("find", width, 4, func(i reg.Register) { VMAXPD(at(row, i, 8), top, top) })
	greatest := across(VMAXPD, top)
	VADDSD(greatest, sum, sum)
	VBROADCASTSD(greatest, top)
	loop("subtract", width, 4, func(i reg.Register) { VMOVUPD(sub(load(at(row, i, 8)), top), at(row, i, 8)) })
	LEAQ(at(row, width, 8), row)
	JMP(LabelRef("row"))
	Label("done")
	leave(sum)
}

func widen(m Mem) reg.VecVirtual {
	v := YMM()
	VCVTPS2PD(m, v)
	return v
}

func dotsMixed() {
	TEXT("dotsMixedAVX2", NOSPLIT, "func(h []float32, a, b []float64) (ha, hb float64)")
	Pragma("noescape")
	h, others := base("h"), []reg.Register{base("a"), base("b")}
	sums := [2][2]reg.VecVirtual{{zero(), zero()}, {zero(), zero()}}
	loop("each", length("h"), 8, func(i reg.Register) {
		for half := range 2 {
			v := widen(at(h, i, 4).Offset(16 * half))
			for k, other := range others {
				VADDPD(mul(v, at(other, i, 8).Offset(32*half)), sums[k][half], sums[k][half])
			}
		}
	})
	leave(across(VADDPD, add(sums[0][0], sums[0][1])), across(VADDPD, add(sums[1][0], sums[1][1])))
}

func axpyMixed() {
	TEXT("axpyMixedAVX2", NOSPLIT, "func(alpha float64, h []float32, y []float64)")
	Pragma("noescape")
	alpha, h, y := broadcast("alpha"), base("h"), base("y")
	loop("each", length("h"), 8, func(i reg.Register) {
		for half := range 2 {
			target := at(y, i, 8).Offset(32 * half)
			VMOVUPD(add(mul(alpha, widen(at(h, i, 4).Offset(16*half))), target), target)
		}
	})
	leave()
}
