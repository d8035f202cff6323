package template

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"slices"

	"reprise/systems/learn/feature"
)

// A Dictionary numbers what training saw.
type Dictionary struct {
	Values []feature.Index // of each view

	// A conjunction is numbered from the left: a rule's first table numbers the
	// pair of its first two values, the next pairs that number with the third
	// value, and so on. The last table gives the attribute.
	Tables [][]Pairs
	// A rule of one value needs none: this holds each value's attribute, plus one.
	Direct [][]int32

	// A real rule's table gives a k that stands for the attributes from Starts[k]
	// up to Starts[k+1], one for each dimension.
	Starts []int32
}

func newDictionary(p *program) Dictionary {
	d := Dictionary{Values: make([]feature.Index, p.views), Direct: make([][]int32, len(p.rules)), Starts: []int32{0}}
	for _, r := range p.rules {
		d.Tables = append(d.Tables, make([]Pairs, max(0, len(r.reads)-1)))
	}
	return d
}

// Pairs maps pairs of numbers to numbers, by open addressing. Tagging spends much
// of its time here: a look-up misses the cache once, and the table is stored in
// its order, so loading a model hashes nothing.
type Pairs struct {
	Slots []int32 // three each: the pair, and its number plus one
	Len   int32
}

// MarshalBinary writes the full slots alone, each after the number of empty ones before it.
func (p Pairs) MarshalBinary() ([]byte, error) {
	out, empty := binary.AppendUvarint(make([]byte, 0, 13*p.Len+8), uint64(len(p.Slots))), uint64(0)
	for slot := range slices.Chunk(p.Slots, 3) {
		if empty++; slot[2] != 0 {
			out, empty = binary.AppendUvarint(out, empty-1), 0
			for _, n := range slot {
				out = binary.LittleEndian.AppendUint32(out, uint32(n))
			}
		}
	}
	return out, nil
}

// UnmarshalBinary reads what MarshalBinary wrote.
func (p *Pairs) UnmarshalBinary(in []byte) error {
	damaged := errors.New("the stored features are damaged")
	size, n := binary.Uvarint(in)
	if n <= 0 || size > 3*64+uint64(len(in)) { // a table that has grown is a quarter full
		return damaged
	}
	*p, in = Pairs{Slots: make([]int32, size)}, in[n:]
	for rest := p.Slots; len(in) > 0; p.Len++ {
		empty, n := binary.Uvarint(in)
		if n <= 0 || len(in) < n+12 || empty >= uint64(len(rest)/3) {
			return damaged
		}
		for i := range 3 {
			rest[3*int(empty)+i] = int32(binary.LittleEndian.Uint32(in[n+4*i:]))
		}
		rest, in = rest[3*empty+3:], in[n+12:]
	}
	return nil
}

// home returns where the search for a pair begins.
func (p *Pairs) home(a, b int32) int {
	const golden = 0x9e3779b97f4a7c15
	hash := (uint64(a)<<32 | uint64(b)) * golden
	slot, _ := bits.Mul64((hash^hash>>32)*golden, uint64(len(p.Slots)/3))
	return 3 * int(slot)
}

// fetch brings the slots of some pairs into the cache. No branch depends on what
// it reads, so the CPU waits for all of them at once. The result means nothing,
// but must be kept for the reads to be.
func (p *Pairs) fetch(a, b []int32) (sum int32) {
	const cached = 1 << 14
	if len(p.Slots) > cached {
		for i := range a {
			sum += p.Slots[p.home(a[i], b[i])+2]
		}
	}
	return sum
}

// slot returns the slot that holds the pair, or the empty one where it belongs.
func (p *Pairs) slot(a, b int32) *[3]int32 {
	for i := p.home(a, b); ; i += 3 {
		if i == len(p.Slots) {
			i = 0
		}
		if s := (*[3]int32)(p.Slots[i:]); s[0] == a && s[1] == b || s[2] == 0 {
			return s
		}
	}
}

// find returns the number of a pair, or absent.
func (p *Pairs) find(a, b int32) int32 {
	if p.Len == 0 {
		return absent
	}
	return p.slot(a, b)[2] - 1
}

// add numbers a pair that is absent.
func (p *Pairs) add(a, b, number int32) {
	if p.Len++; 6*int(p.Len) > len(p.Slots) {
		old := p.Slots
		p.Slots = make([]int32, max(3*64, 2*len(old)))
		for ; len(old) > 0; old = old[3:] {
			if old[2] != 0 {
				*p.slot(old[0], old[1]) = [3]int32(old)
			}
		}
	}
	*p.slot(a, b) = [3]int32{a, b, number + 1}
}
