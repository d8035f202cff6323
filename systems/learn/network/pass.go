package network

import (
	"math"
	"slices"

	"reprise/systems/learn/vec"
)

// A pass computes the hidden layer for the examples of some groups. Examples are numbered
// through all the groups.
type pass struct {
	*Model
	slots  []slot
	hidden []float32 // of the last example; its first unit is always 1, for the bias
}

// A slot holds the distinct vectors that fill it.
type slot struct {
	inputs, projected vec.Matrix32
	rows              []int32 // for each example; row 0 is zeros, for an absent vector
}

func newPass(m *Model) *pass {
	return &pass{Model: m, slots: make([]slot, m.Slots), hidden: make([]float32, m.Hidden)}
}

// zeros returns a matrix of zeros, in the memory of an old one if that is large enough.
func zeros(old vec.Matrix32, rows, cols int) vec.Matrix32 {
	values := slices.Grow(old.Data[:0], rows*cols)[:rows*cols]
	clear(values)
	return vec.Matrix32{Rows: rows, Cols: cols, Data: values}
}

// project fills the slots. The function drop, if there is one, changes each input.
func (p *pass) project(groups []Group, drop func(input []float32)) {
	for i := range p.slots {
		s := &p.slots[i]
		s.inputs, s.rows = zeros(s.inputs, 1, p.Width), s.rows[:0]
	}
	for _, g := range groups {
		vectors := g.Vectors()
		rowOf := make([]int32, len(vectors))
		for i := range p.slots {
			clear(rowOf)
			s := &p.slots[i]
			for _, x := range g.Examples {
				row := int32(0)
				if v := x.Slots[i]; v != Absent && vectors[v] != nil {
					if rowOf[v] == 0 {
						rowOf[v] = s.add(vectors[v], drop)
					}
					row = rowOf[v]
				}
				s.rows = append(s.rows, row)
			}
		}
	}
	for i := range p.slots {
		s := &p.slots[i]
		s.projected = zeros(s.projected, s.inputs.Rows, p.Hidden)
		vec.MatMul32(s.projected, s.inputs, p.matrix(p.Projections[i]))
	}
}

// add returns the row of a new input, which is scaled so that its values are of about size 1.
func (s *slot) add(vector []float32, drop func([]float32)) int32 {
	row := s.inputs.Rows
	s.inputs.Rows, s.inputs.Data = row+1, append(s.inputs.Data, vector...)
	vec.Scale32(float32(math.Sqrt(float64(len(vector)))), s.inputs.Row(row))
	if drop != nil {
		drop(s.inputs.Row(row))
	}
	return int32(row)
}

// of returns the projection of the vector that fills the slot in an example.
func (s *slot) of(example int) []float32 { return s.projected.Row(int(s.rows[example])) }

// summed returns the number of the slots that are in no pair.
func (s Shape) summed() int { return s.Slots - 2*s.Pairs }

// activate computes an example's hidden layer.
func (p *pass) activate(example int, features []int32) {
	clear(p.hidden)
	for i := range p.summed() {
		vec.Axpy32(1, p.slots[i].of(example), p.hidden)
	}
	for i := p.summed(); i < p.Slots; i += 2 {
		addProducts(p.hidden, p.slots[i].of(example), p.slots[i+1].of(example))
	}
	embeddings := p.matrix(p.Embeddings)
	for _, f := range features {
		if f != Absent {
			vec.Axpy32(1, embeddings.Row(int(f)), p.hidden)
		}
	}
	for k, value := range p.hidden {
		// The mask is max(0, value) without a branch, which would be mispredicted half the time.
		bits := math.Float32bits(value)
		p.hidden[k] = math.Float32frombits(bits &^ uint32(int32(bits)>>31))
	}
	p.hidden[0] = 1
}

// addProducts computes sum += a ⊙ b.
func addProducts(sum, a, b []float32) {
	a, b = a[:len(sum)], b[:len(sum)]
	for k := range sum {
		sum[k] += float32(a[k] * b[k])
	}
}
