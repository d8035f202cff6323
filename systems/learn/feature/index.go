package feature

import (
	"encoding/binary"
	"errors"
	"hash/maphash"
	"math/bits"
)

// An Index numbers names from 0 in the order in which they are first added. The
// zero Index is empty and ready. It holds no pointers, so millions of names cost
// the garbage collector nothing. Only Add and AddString change it; everything
// else is safe for concurrent use.
type Index struct {
	text  []byte   // the names, end to end
	ends  []int    // where each name ends in text
	table []uint64 // open addressing: the hash's upper half, then the number + 1

	longest int
}

// The seed moves names about the table, but never changes their numbers.
var seed = maphash.MakeSeed()

const lowerHalf = 1<<32 - 1

// Len returns the number of names.
func (x *Index) Len() int { return len(x.ends) }

// Longest returns the length of the longest name.
func (x *Index) Longest() int { return x.longest }

// Name returns the name with the given number.
func (x *Index) Name(id int32) string { return string(x.bytes(id)) }

func (x *Index) bytes(id int32) []byte {
	start := 0
	if id > 0 {
		start = x.ends[id-1]
	}
	return x.text[start:x.ends[id]]
}

// Add returns the number of a name, which is new if the name is. It copies the name.
func (x *Index) Add(name []byte) int32 {
	if 2*len(x.ends) >= len(x.table) {
		x.resize(max(16, 2*len(x.table)))
	}
	hash := maphash.Bytes(seed, name) >> 32
	slot := x.probe(hash, name)
	if *slot == 0 {
		x.text = append(x.text, name...)
		x.ends, x.longest = append(x.ends, len(x.text)), max(x.longest, len(name))
		*slot = hash<<32 | uint64(len(x.ends))
	}
	return int32(*slot&lowerHalf) - 1
}

// Find returns the number of a name, and -1 if it was never added.
func (x *Index) Find(name []byte) int32 {
	if len(x.table) == 0 {
		return -1
	}
	return int32(*x.probe(maphash.Bytes(seed, name)>>32, name)&lowerHalf) - 1
}

// AddString is [Index.Add] for a string.
func (x *Index) AddString(name string) int32 { return x.Add([]byte(name)) }

// FindString is [Index.Find] for a string.
func (x *Index) FindString(name string) int32 { return x.Find([]byte(name)) }

// probe returns the slot that holds the name, or the empty one where it belongs.
func (x *Index) probe(hash uint64, name []byte) *uint64 {
	mask := uint64(len(x.table) - 1)
	for i := hash & mask; ; i = (i + 1) & mask {
		slot := &x.table[i]
		if *slot == 0 || *slot>>32 == hash && string(x.bytes(int32(*slot&lowerHalf)-1)) == string(name) {
			return slot
		}
	}
}

// resize moves the names to a table whose size is a power of two.
func (x *Index) resize(size int) {
	old := x.table
	x.table = make([]uint64, size)
	mask := uint64(len(x.table) - 1)
	for _, entry := range old {
		if entry == 0 {
			continue
		}
		i := entry >> 32 & mask
		for x.table[i] != 0 {
			i = (i + 1) & mask
		}
		x.table[i] = entry
	}
}

// MarshalBinary writes the number of names, and then each name after its length.
func (x Index) MarshalBinary() ([]byte, error) {
	out := make([]byte, 0, binary.MaxVarintLen64+len(x.text)+len(x.ends)+len(x.text)/128)
	out = binary.AppendUvarint(out, uint64(len(x.ends)))
	for id := range int32(len(x.ends)) {
		name := x.bytes(id)
		out = append(binary.AppendUvarint(out, uint64(len(name))), name...)
	}
	return out, nil
}

// UnmarshalBinary reads what MarshalBinary wrote.
func (x *Index) UnmarshalBinary(in []byte) error {
	damaged := errors.New("the stored feature names are damaged")
	count, n := binary.Uvarint(in)
	if n <= 0 || count > uint64(len(in)) {
		return damaged
	}
	*x = Index{text: make([]byte, 0, len(in)), ends: make([]int, 0, count)}
	x.resize(2 << bits.Len64(count))
	for in = in[n:]; len(in) > 0; {
		size, n := binary.Uvarint(in)
		if n <= 0 || size > uint64(len(in)-n) {
			return damaged
		}
		x.Add(in[n : n+int(size)])
		in = in[n+int(size):]
	}
	return nil
}
