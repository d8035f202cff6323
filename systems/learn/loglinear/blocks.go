package loglinear

import (
	"reprise/systems/learn/feature"
	"reprise/systems/learn/shard"
	"reprise/systems/learn/vec"
)

// blockTerms are the products of the examples' vectors with the weights of the
// (block, label) pairs. They are listed by pair, so that one pass over the
// weights computes them and one over the gradient takes them back.
type blockTerms struct {
	vectors  *feature.Vectors
	starts   []int // of each pair's terms
	terms    []term
	products []float64
}

// A term adds to one score: that of one candidate of one example.
type term struct{ slot, vector int32 }

const pairsPerShard = 256

func newBlockTerms(pairs *Pairs, parts []*part, vectors *feature.Vectors) *blockTerms {
	each := func(visit func(pair int32, t term)) {
		for _, p := range parts {
			sorted := byLabel(nil, p.candidates)
			for _, use := range p.blocks {
				slot := int32(p.slot + int(use.example-p.first)*len(p.candidates))
				pairs.meet(use.block, sorted, func(pair, position int32) { visit(pair, term{slot + position, use.vector}) })
			}
		}
	}
	next := make([]int, len(pairs.Labels)+2)
	each(func(pair int32, _ term) { next[pair+2]++ })
	for i := 1; i < len(next); i++ {
		next[i] += next[i-1]
	}
	terms := make([]term, next[len(next)-1])
	each(func(pair int32, t term) {
		terms[next[pair+1]] = t
		next[pair+1]++
	})
	return &blockTerms{vectors, next[:len(next)-1], terms, make([]float64, len(terms))}
}

// eachPair calls do with each pair's part of a vector of all block weights, and
// the bounds of its terms.
func (b *blockTerms) eachPair(workers int, all []float64, do func(row []float64, from, to int)) {
	width := b.vectors.Width
	shard.Ranges(workers, len(b.starts)-1, pairsPerShard, func(_, start, end int) {
		for pair := start; pair < end; pair++ {
			do(all[pair*width:][:width], b.starts[pair], b.starts[pair+1])
		}
	})
}

// score sets each slot to the sum of its terms.
func (b *blockTerms) score(workers int, slots, weights []float64) {
	b.eachPair(workers, weights, func(row []float64, from, to int) {
		for t := from; t < to; t++ {
			b.products[t], _ = vec.DotsMixed(b.vectors.At(b.terms[t].vector), row, row)
		}
	})
	clear(slots)
	for t, term := range b.terms {
		slots[term.slot] += b.products[t]
	}
}

// differentiate adds to the gradient, given the derivative by each slot's score.
func (b *blockTerms) differentiate(workers int, gradient, slots []float64) {
	b.eachPair(workers, gradient, func(row []float64, from, to int) {
		for _, term := range b.terms[from:to] {
			vec.AxpyMixed(slots[term.slot], b.vectors.At(term.vector), row)
		}
	})
}
