package wsabie

import (
	"math"

	"reprise/systems/learn/vec"
)

// A block is the matrix M[b] of one block while it trains.
//
// A block that meets fewer distinct vectors than a vector has values is kept in
// dual form, M[b] = Σ v ⊗ W[v], with a row for each of them. Reading it then
// takes their Gram matrix, and a step touches one row.
//
// Multiplying one vector by a matrix is bound by memory, and M fits no cache. But
// the order of an epoch is known in advance, so a block multiplies the vectors of
// its next few uses at once, and puts off the steps until that window ends. Each
// use makes up for the steps put off before it by adding Σ (v·vⱼ)·δⱼ.
type block struct {
	vectors vec.Matrix32 // every vector that the block may meet; Use.Vector is a row
	gram    vec.Matrix32 // empty unless the form is dual
	weights vec.Matrix32

	queue  []int32      // the vectors of the epoch's uses, from the window's first on
	window vec.Matrix32 // the steps put off, then the products that are yet to be read
	size   int          // of the window
	read   int          // uses of the window so far
	putOff []int32      // the vector of each step put off
}

// newBlock returns the block for the given uses, and renumbers their vectors if
// it is dual.
func newBlock(uses []Use, all vec.Matrix32, dimensions int) *block {
	b := &block{vectors: all}
	rows := all.Cols
	if local := distinctVectors(uses, all.Cols); local != nil {
		rows = len(local)
		b.vectors, b.gram = vec.NewMatrix32(rows, all.Cols), vec.NewMatrix32(rows, rows)
		for i, use := range uses {
			uses[i].Vector = local[use.Vector]
			copy(b.vectors.Row(int(uses[i].Vector)), all.Row(int(use.Vector)))
		}
		for r := range rows {
			vec.MatVec32(b.gram.Row(r), b.vectors, b.vectors.Row(r))
		}
	}
	b.weights = vec.NewMatrix32(rows, dimensions)
	// A use costs rows/size for its share of the matrix and about size/4 for the
	// steps put off, which is least at 2·√rows. Products run on four rows at once.
	size := 4 * int(math.Ceil(math.Sqrt(float64(rows))/2))
	b.window = vec.NewMatrix32(min(size, len(uses)), dimensions)
	return b
}

// distinctVectors numbers the vectors of the uses, unless there are limit or more.
func distinctVectors(uses []Use, limit int) map[int32]int32 {
	local := map[int32]int32{}
	for _, use := range uses {
		if _, ok := local[use.Vector]; !ok {
			local[use.Vector] = int32(len(local))
		}
		if len(local) >= limit {
			return nil
		}
	}
	return local
}

func (b *block) dual() bool { return b.gram.Rows > 0 }

// addTo adds vᵀ·M[b] to z, for the next vector v of the queue.
func (b *block) addTo(z []float32, scratch *scratch) {
	if b.read == b.size {
		b.closeWindow(scratch)
		b.openWindow(scratch)
	}
	vec.Axpy32(1, b.window.Row(b.read), z)
	if n := len(b.putOff); n > 0 {
		overlaps := scratch.matrix(1, n).Data
		clear(overlaps)
		vec.DotRows32(overlaps, b.vectors, b.putOff, b.vectors.Row(int(b.queue[b.read])))
		vec.MatTVec32(z, b.window.Slice(0, n), overlaps)
	}
	b.read++
}

// step adds v ⊗ δ to M[b], for the vector v that was last read.
func (b *block) step(delta []float32) {
	copy(b.window.Row(len(b.putOff)), delta)
	b.putOff = append(b.putOff, b.queue[b.read-1])
}

func (b *block) openWindow(scratch *scratch) {
	b.size = min(b.window.Rows, len(b.queue))
	factors := b.vectors
	if b.dual() {
		factors = b.gram
	}
	products := b.window.Slice(0, b.size)
	clear(products.Data)
	vec.MatMul32(products, scratch.gather(factors, b.queue[:b.size]), b.weights)
}

func (b *block) closeWindow(scratch *scratch) {
	if b.dual() {
		for k, v := range b.putOff {
			vec.Axpy32(1, b.window.Row(k), b.weights.Row(int(v)))
		}
	} else if n := len(b.putOff); n > 0 {
		vec.MatTMul32(b.weights, scratch.gather(b.vectors, b.putOff), b.window.Slice(0, n))
	}
	b.queue, b.size, b.read, b.putOff = b.queue[b.size:], 0, 0, b.putOff[:0]
}

// scratch is memory for one small matrix at a time.
type scratch []float32

func (s *scratch) matrix(rows, cols int) vec.Matrix32 {
	if len(*s) < rows*cols {
		*s = make(scratch, rows*cols)
	}
	return vec.Matrix32{Rows: rows, Cols: cols, Data: (*s)[:rows*cols]}
}

func (s *scratch) gather(from vec.Matrix32, rows []int32) vec.Matrix32 {
	to := s.matrix(len(rows), from.Cols)
	for k, r := range rows {
		copy(to.Row(k), from.Row(int(r)))
	}
	return to
}
