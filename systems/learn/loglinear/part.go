package loglinear

import (
	"cmp"
	"iter"
	"slices"

	"reprise/systems/learn/vec"
)

// A part is a run of examples with the same candidates, and the unit of parallel
// work. It copies the weights that it needs into a small table, so that its inner
// loops stay in the cache and never meet a label that is not a candidate.
//
// The table starts with dense rows, which have a cell for every candidate and are
// summed by vector kernels. A feature with few weights, or few uses, has just one
// cell for each weight after them.
type part struct {
	candidates []int32
	gold       []int32
	features   []int32   // for each example, its dense rows and then its later cells
	ends       []int32   // for each example, the end of its dense rows and the end of the rest
	squares    []float32 // for each example, the squared norm of its features
	blocks     []blockUse
	first      int32 // the number of the first example in its group, by which blocks go
	slot       int   // where its candidates start in the objective's scores

	ids []int32 // the part's distinct features; until layOut, features index this

	width, rows int     // of the dense rows
	denseCells  []int32 // the cells of the dense rows that have weights
	positions   []int32 // the candidate of each later cell
	pairs       []int32 // the weight in each of denseCells, then in each later cell
}

// split cuts the groups into parts whose size depends on the data alone, and
// returns them with the largest first.
func split(s *Set) []*part {
	size := min(max(s.examples/8, 256), 16384)
	var parts []*part
	for _, g := range s.groups {
		n, from, blocks := (len(g.gold)+size-1)/size, 0, g.blocks
		for k := range n {
			first, end := k*len(g.gold)/n, (k+1)*len(g.gold)/n
			p := &part{candidates: g.candidates, gold: g.gold[first:end], features: g.features[from:g.ends[end-1]], first: int32(first)}
			p.ends = make([]int32, 0, 2*(end-first))
			for _, e := range g.ends[first:end] {
				p.ends = append(p.ends, int32(e-from), int32(e-from))
			}
			cut, _ := slices.BinarySearchFunc(blocks, int32(end), func(u blockUse, end int32) int { return cmp.Compare(u.example, end) })
			p.blocks, blocks, from = blocks[:cut], blocks[cut:], g.ends[end-1]
			parts = append(parts, p)
		}
	}
	slices.SortStableFunc(parts, func(a, b *part) int { return cmp.Compare(len(b.features), len(a.features)) })
	return parts
}

// each returns the features of example i: its dense rows, and the rest.
func (p *part) each(i int) (dense, rest []int32) {
	from := int32(0)
	if i > 0 {
		from = p.ends[2*i-1]
	}
	return p.features[from:p.ends[2*i]], p.features[p.ends[2*i]:p.ends[2*i+1]]
}

// localise renumbers the part's features from 0. It is lent a zero for each
// feature of the set.
func (p *part) localise(local []int32) {
	for i, f := range p.features {
		if local[f] == 0 {
			p.ids = append(p.ids, f)
			local[f] = int32(len(p.ids))
		}
		p.features[i] = local[f] - 1
	}
	for _, f := range p.ids {
		local[f] = 0
	}
}

// met returns the pairs of a localised part: those with an example's gold label,
// or with any of its candidates.
func (p *part) met(anyCandidate bool) (features, blocks iter.Seq[pair]) {
	if !anyCandidate {
		features, blocks := p.metWithGold()
		return slices.Values(features), slices.Values(blocks)
	}
	var used []int32
	for _, use := range p.blocks {
		used = append(used, use.block)
	}
	return everyPair(p.ids, p.candidates), everyPair(used, p.candidates)
}

func everyPair(rows, labels []int32) iter.Seq[pair] {
	return func(yield func(pair) bool) {
		for _, row := range rows {
			for _, label := range labels {
				if !yield(pair{row, label}) {
					return
				}
			}
		}
	}
}

func (p *part) metWithGold() (features, blocks []pair) {
	features = make([]pair, 0, 2*len(p.ids))
	order := make([]int, len(p.gold))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(p.gold[a], p.gold[b]) })
	last := make([]int32, len(p.ids)) // one more than the last position that each feature met
	for _, i := range order {
		all, _ := p.each(i)
		for _, f := range all {
			if last[f] <= p.gold[i] {
				last[f], features = p.gold[i]+1, append(features, pair{p.ids[f], p.candidates[p.gold[i]]})
			}
		}
	}
	for _, use := range p.blocks {
		blocks = append(blocks, pair{use.block, p.candidates[p.gold[use.example-p.first]]})
	}
	return features, blocks
}

// measure sets the squares, before layOut. It is lent a zero for each feature.
func (p *part) measure(uses []int32) {
	p.squares = make([]float32, len(p.gold))
	for i := range p.gold {
		all, _ := p.each(i)
		square := 0
		for _, f := range all {
			square, uses[f] = square+2*int(uses[f])+1, uses[f]+1
		}
		for _, f := range all {
			uses[f] = 0
		}
		p.squares[i] = float32(square)
	}
}

// layOut arranges the table of a localised part, and points its examples into it.
func (p *part) layOut(pairs *Pairs) {
	uses := make([]int32, len(p.ids))
	p.measure(uses)
	for _, f := range p.features {
		uses[f]++
	}
	p.width = vec.Width(len(p.candidates))
	sorted := byLabel(nil, p.candidates)
	// A feature is a dense row, or else a run of later cells.
	type layout struct{ row, from, to int32 }
	layouts, size := make([]layout, len(p.ids)), 0
	var found, positions []int32
	later := make([]int32, 0, 2*len(p.ids))
	p.positions = make([]int32, 0, 2*len(p.ids))
	for f, id := range p.ids {
		found, positions = found[:0], positions[:0]
		pairs.meet(id, sorted, func(pair, position int32) {
			found, positions = append(found, pair), append(positions, position)
		})
		if n := len(found); n > 1 && 8*n >= p.width && n*int(uses[f]) > p.width {
			layouts[f], size = layout{row: int32(p.rows)}, size+int(uses[f])
			for _, position := range positions {
				p.denseCells = append(p.denseCells, int32(p.rows*p.width)+position)
			}
			p.pairs, p.rows = append(p.pairs, found...), p.rows+1
		} else {
			layouts[f], size = layout{-1, int32(len(later)), int32(len(later) + n)}, size+n*int(uses[f])
			later, p.positions = append(later, found...), append(p.positions, positions...)
		}
	}
	p.pairs, p.positions, p.ids = slices.Concat(p.pairs, later), slices.Clone(p.positions), nil

	// Each cell is listed, since a loop over a feature's cells would end where the
	// processor does not foresee it.
	features, ends := make([]int32, 0, size), make([]int32, 0, len(p.ends))
	var cells []int32
	for i := range p.gold {
		all, _ := p.each(i)
		for _, f := range all {
			l := layouts[f]
			if l.row >= 0 {
				features = append(features, l.row)
			}
			for cell := l.from; cell < l.to; cell++ {
				cells = append(cells, cell)
			}
		}
		ends = append(ends, int32(len(features)), int32(len(features)+len(cells)))
		features, cells = append(features, cells...), cells[:0]
	}
	p.features, p.ends = features, ends
}

func (p *part) cells() int { return p.rows*p.width + len(p.positions) }

// gather fills the table with the part's weights.
func (p *part) gather(table, weights []float64) {
	dense, later := table[:p.rows*p.width], table[p.rows*p.width:]
	clear(dense)
	for k, cell := range p.denseCells {
		dense[cell] = weights[p.pairs[k]]
	}
	for cell, pair := range p.pairs[len(p.denseCells):] {
		later[cell] = weights[pair]
	}
}

// scatter adds a table to the whole gradient.
func (p *part) scatter(gradient, table []float64) {
	for k, cell := range p.denseCells {
		gradient[p.pairs[k]] += table[cell]
	}
	later := table[p.rows*p.width:]
	for cell, pair := range p.pairs[len(p.denseCells):] {
		gradient[pair] += later[cell]
	}
}

// score sets the score of each candidate of example i from a table of weights.
func (p *part) score(scores, table []float64, i int) {
	dense, rest := p.each(i)
	split, positions := p.rows*p.width, p.positions
	vec.SumRows(scores, table[:split], dense)
	later := table[split:][:len(positions)]
	for _, cell := range rest {
		scores[positions[cell]] += later[cell]
	}
}

// add adds a value for each candidate to the cells of example i.
func (p *part) add(table, values []float64, i int) {
	dense, rest := p.each(i)
	split, positions := p.rows*p.width, p.positions
	vec.AddToRows(table[:split], dense, values)
	later := table[split:][:len(positions)]
	for _, cell := range rest {
		later[cell] += values[positions[cell]]
	}
}

// store copies a table back to the weights.
func (p *part) store(weights, table []float64) {
	for k, cell := range p.denseCells {
		weights[p.pairs[k]] = table[cell]
	}
	later := table[p.rows*p.width:]
	for cell, pair := range p.pairs[len(p.denseCells):] {
		weights[pair] = later[cell]
	}
}
