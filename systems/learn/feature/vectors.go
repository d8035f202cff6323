package feature

import (
	"encoding/binary"
	"errors"
	"hash/maphash"
	"math"
	"slices"
)

// Floats are stored as their bits. Gob would take half as much space again, and
// ten times as long.
type Floats []float32

// MarshalBinary implements [encoding.BinaryMarshaler].
func (f Floats) MarshalBinary() ([]byte, error) { return f.appendBits(nil), nil }

func (f Floats) appendBits(out []byte) []byte {
	out = slices.Grow(out, 4*len(f))
	for _, v := range f {
		out = binary.LittleEndian.AppendUint32(out, math.Float32bits(v))
	}
	return out
}

// UnmarshalBinary implements [encoding.BinaryUnmarshaler].
func (f *Floats) UnmarshalBinary(in []byte) error {
	if len(in)%4 != 0 {
		return errors.New("the stored weights are damaged")
	}
	*f = make(Floats, len(in)/4)
	for i := range *f {
		(*f)[i] = math.Float32frombits(binary.LittleEndian.Uint32(in[4*i:]))
	}
	return nil
}

// Vectors holds the distinct vectors of many blocks, most of which repeat a
// word. The zero value is empty and ready.
type Vectors struct {
	Width  int
	Values Floats

	numbers map[uint64]int32 `cache:"-"` // by hash; the next free hash if that one is taken
	bits    []byte           `cache:"-"`
}

// Add returns the number of a vector, which is new if its values are.
func (t *Vectors) Add(vector []float32) int32 {
	if t.numbers == nil {
		t.Width, t.numbers = len(vector), map[uint64]int32{}
	}
	if len(vector) != t.Width || t.Width == 0 {
		panic("feature: blocks must be equally long and not empty")
	}
	t.bits = Floats(vector).appendBits(t.bits[:0])
	for hash := maphash.Bytes(seed, t.bits); ; hash++ {
		id, taken := t.numbers[hash]
		if !taken {
			id = int32(len(t.numbers))
			t.numbers[hash], t.Values = id, append(t.Values, vector...)
		}
		if !taken || slices.Equal(t.At(id), vector) {
			return id
		}
	}
}

// At returns the vector with the given number.
func (t *Vectors) At(id int32) []float32 { return t.Values[int(id)*t.Width:][:t.Width] }
