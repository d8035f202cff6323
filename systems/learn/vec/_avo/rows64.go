package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// tiles walks across the columns of a vector and a table in tiles of up to eight
// registers, in which body holds its part of the vector while it visits the rows.
func tiles(vector, table, rowBytes reg.Register, body func(name string, registers []reg.VecVirtual)) {
	const most = 8
	left := GP64()
	MOVQ(rowBytes, left)
	Label("tile")
	for n := 1; n < most; n++ {
		CMPQ(left, U32(32*n))
		JE(LabelRef(fmt.Sprint("tile", n)))
	}
	TESTQ(left, left)
	JZ(LabelRef("done"))
	for n := most; n > 0; n-- {
		Label(fmt.Sprint("tile", n))
		registers := make([]reg.VecVirtual, n)
		for k := range registers {
			registers[k] = YMM()
		}
		body(fmt.Sprint("rows", n), registers)
		if n < most {
			JMP(LabelRef("done"))
			continue
		}
		ADDQ(U32(32*most), vector)
		ADDQ(U32(32*most), table)
		SUBQ(U32(32*most), left)
		JMP(LabelRef("tile"))
	}
	Label("done")
}

func part(pointer reg.Register, k int) Mem { return Mem{Base: pointer, Disp: 32 * k} }

func bytes(parameter string) reg.Register {
	n := length(parameter)
	SHLQ(U8(3), n)
	return n
}

// A chooser reads the list of chosen rows. A kernel that has one returns false
// if the width is wrong or a row lies outside the table.
type chooser struct{ rows, count, values, table, rowBytes, lastRow reg.Register }

func newChooser(vector string, scaled bool) chooser {
	c := chooser{rows: base("rows"), count: length("rows"), table: base("table"), rowBytes: bytes(vector), lastRow: bytes("table")}
	if scaled {
		c.values = base("values")
	}
	SUBQ(c.rowBytes, c.lastRow)
	TESTQ(U32(31), c.rowBytes)
	JNZ(LabelRef("fault"))
	return c
}

// each hands body the address of each chosen row, its number and its value.
func (c chooser) each(name string, body func(row, number reg.Register, value reg.VecVirtual)) {
	loop(name, c.count, 1, func(i reg.Register) {
		number, row := GP64(), GP64()
		MOVL(at(c.rows, i, 4), number.As32())
		MOVQ(number, row)
		IMULQ(c.rowBytes, row)
		CMPQ(row, c.lastRow)
		JG(LabelRef("fault"))
		ADDQ(c.table, row)
		var value reg.VecVirtual
		if c.values != nil {
			value = YMM()
			VBROADCASTSS(at(c.values, i, 4), value.AsX())
			VCVTPS2PD(value.AsX(), value)
		}
		body(row, number, value)
	})
}

func (chooser) leave() {
	result, _ := ReturnIndex(0).Resolve()
	MOVB(U8(1), result.Addr)
	leave()
	Label("fault")
	MOVB(U8(0), result.Addr)
	leave()
}

func gather(name string, scaled bool) {
	signature := "func(y, table []float64, rows []int32) bool"
	if scaled {
		signature = "func(y, table []float64, rows []int32, values []float32) bool"
	}
	TEXT(name, NOSPLIT, signature)
	Pragma("noescape")
	y, c := base("y"), newChooser("y", scaled)
	tiles(y, c.table, c.rowBytes, func(name string, sums []reg.VecVirtual) {
		for k, sum := range sums {
			if scaled {
				VMOVUPD(part(y, k), sum)
			} else {
				VXORPD(sum, sum, sum)
			}
		}
		c.each(name, func(row, _ reg.Register, value reg.VecVirtual) {
			for k, sum := range sums {
				var term Op = part(row, k)
				if scaled {
					term = mul(value, term)
				}
				VADDPD(term, sum, sum)
			}
		})
		for k, sum := range sums {
			VMOVUPD(sum, part(y, k))
		}
	})
	c.leave()
}

func scatter(name string, scaled bool) {
	signature := "func(table []float64, rows []int32, x []float64) bool"
	if scaled {
		signature = "func(table []float64, rows []int32, values []float32, x, grids []float64) bool"
	}
	TEXT(name, NOSPLIT, signature)
	Pragma("noescape")
	var grids reg.Register
	if scaled {
		grids = base("grids")
	}
	x, c := base("x"), newChooser("x", scaled)
	tiles(x, c.table, c.rowBytes, func(name string, terms []reg.VecVirtual) {
		for k, term := range terms {
			VMOVUPD(part(x, k), term)
		}
		c.each(name, func(row, number reg.Register, value reg.VecVirtual) {
			grid := YMM()
			if scaled {
				VBROADCASTSD(at(grids, number, 8), grid)
			}
			for k, term := range terms {
				if scaled {
					term = sub(add(mul(value, term), grid), grid)
				}
				VMOVUPD(add(term, part(row, k)), part(row, k))
			}
		})
	})
	c.leave()
}

// product multiplies a vector by a table in the semiring of times and plus.
func product(name string, identity float64, times, plus instruction) {
	TEXT(name, NOSPLIT, "func(y, table []float64, n int, x []float64, stride int)")
	Pragma("noescape")
	y, table, x, rowBytes := base("y"), base("table"), base("x"), bytes("y")
	n, stride := Load(Param("n"), GP64()), Load(Param("stride"), GP64())
	start := load(constant(identity))
	tiles(y, table, rowBytes, func(name string, sums []reg.VecVirtual) {
		for _, sum := range sums {
			VMOVAPD(start, sum)
		}
		row, element := GP64(), GP64()
		MOVQ(table, row)
		MOVQ(x, element)
		loop(name, n, 1, func(reg.Register) {
			value := YMM()
			VBROADCASTSD(Mem{Base: element}, value)
			for k, sum := range sums {
				plus(apply(times, value, part(row, k)), sum, sum)
			}
			ADDQ(rowBytes, row)
			LEAQ(at(element, stride, 8), element)
		})
		for k, sum := range sums {
			VMOVUPD(sum, part(y, k))
		}
	})
	leave()
}
