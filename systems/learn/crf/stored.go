package crf

import (
	"encoding/binary"
	"errors"
	"math"
)

// MarshalBinary writes what gob would take several times as long to read: the
// numbers of labels and of weights, the tables as differences, the keys, and the
// weights' bits.
func (m *Model) MarshalBinary() ([]byte, error) {
	out := make([]byte, 0, 10*len(m.Weights)+len(m.Tables[Binary]))
	out = binary.AppendUvarint(binary.AppendUvarint(out, uint64(m.Labels)), uint64(len(m.Weights)))
	for _, table := range m.Tables {
		out = binary.AppendUvarint(out, uint64(len(table)))
		before := int32(0)
		for _, start := range table {
			out, before = binary.AppendUvarint(out, uint64(start-before)), start
		}
	}
	for _, key := range m.Keys {
		out = binary.AppendUvarint(out, uint64(key))
	}
	for _, w := range m.Weights {
		out = binary.LittleEndian.AppendUint64(out, math.Float64bits(w))
	}
	return out, nil
}

// UnmarshalBinary reads what MarshalBinary wrote.
func (m *Model) UnmarshalBinary(in []byte) error {
	damaged := false
	next := func() uint64 {
		n, size := binary.Uvarint(in)
		damaged, in = damaged || size <= 0, in[max(size, 0):]
		return n
	}
	m.Labels = int(next())
	weights := min(next(), uint64(len(in)))
	for kind := range m.Tables {
		table, start := make(Table, min(next(), uint64(len(in)))), int32(0)
		for i := range table {
			start += int32(next())
			table[i] = start
		}
		m.Tables[kind] = table
	}
	m.Keys, m.Weights = make([]Key, weights), make([]float64, weights)
	for i := range m.Keys {
		m.Keys[i] = Key(next())
	}
	if damaged || len(in) != 8*len(m.Weights) {
		return errors.New("the stored CRF is damaged")
	}
	for i := range m.Weights {
		m.Weights[i] = math.Float64frombits(binary.LittleEndian.Uint64(in[8*i:]))
	}
	return nil
}
