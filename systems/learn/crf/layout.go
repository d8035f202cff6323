package crf

import (
	"math"
	"slices"

	"reprise/systems/learn/shard"
	"reprise/systems/learn/vec"
)

// A layout holds a model's weights in the form that the lattice reads.
type layout struct {
	*Model
	width int // of a row: the labels, and padding

	rowOf     []int32 // each binary attribute's row of dense, or -1
	denseOf   []int32 // each row's attribute
	maxSparse int     // the most weights that an attribute without a row has

	dense, real []float64    // a row for each attribute
	scores      []float64    // of the plain transitions, by previous label and label
	top         float64      // the greatest of those
	forward     []float64    // exp(scores - top)
	backward    []float64    // its transpose
	sparse      *sparsePairs // the same, if that form is quicker

	// For each weight of the transition attributes: its exp, and its place in
	// forward and in backward.
	factors                     []float64
	forwardCells, backwardCells []int32
}

// newLayout gives a dense row to the attributes that have enough weights to be
// quicker that way. Each load fills the rows anew, so in training an attribute
// must also be frequent.
func newLayout(m *Model, frequent func(attribute int) bool) *layout {
	l := &layout{Model: m, width: vec.Width(m.Labels)}
	table := m.Tables[Binary]
	l.rowOf = make([]int32, table.attributes())
	for a := range l.rowOf {
		if n := int(table[a+1] - table[a]); n >= max(2, l.width/6) && frequent(a) {
			l.rowOf[a] = int32(len(l.denseOf))
			l.denseOf = append(l.denseOf, int32(a))
		} else {
			l.rowOf[a], l.maxSparse = -1, max(l.maxSparse, n)
		}
	}
	l.dense, l.real = l.rows(len(l.denseOf)), l.rows(m.Tables[Real].attributes())
	l.scores, l.forward, l.backward = l.rows(m.Labels), l.rows(m.Labels), l.rows(m.Labels)
	l.Each(Transition, func(_ int32, key Key, _ float64) {
		l.forwardCells = append(l.forwardCells, int32(key.Previous()*l.width+key.Label()))
		l.backwardCells = append(l.backwardCells, int32(key.Label()*l.width+key.Previous()))
	})
	return l
}

func (l *layout) rows(n int) []float64 { return make([]float64, n*l.width) }

func (l *layout) row(table []float64, i int) []float64 { return table[i*l.width : (i+1)*l.width] }

// factorsOf returns the bounds of a transition attribute's factors.
func (l *layout) factorsOf(attribute int32) (start, end int32) {
	table := l.Tables[Transition]
	return table[attribute] - table[0], table[attribute+1] - table[0]
}

// eachRow visits the dense rows of both kinds, with the bounds of their weights.
func (l *layout) eachRow(workers int, visit func(kind Kind, row int, start, end int32)) {
	shard.Ranges(workers, len(l.denseOf)+l.Tables[Real].attributes(), 4096, func(_, start, end int) {
		for row := start; row < end; row++ {
			if a := row - len(l.denseOf); a >= 0 {
				visit(Real, a, l.Tables[Real][a], l.Tables[Real][a+1])
			} else {
				visit(Binary, row, l.Tables[Binary][l.denseOf[row]], l.Tables[Binary][l.denseOf[row]+1])
			}
		}
	})
}

// load brings the tables up to date with the model's weights.
func (l *layout) load(workers int) {
	tables := [...][]float64{Binary: l.dense, Real: l.real}
	l.eachRow(workers, func(kind Kind, i int, start, end int32) {
		row, weights := l.row(tables[kind], i), l.Weights[start:end]
		for k, key := range l.Keys[start:end] {
			row[key] = weights[k]
		}
	})

	l.Each(Plain, func(_ int32, key Key, weight float64) { l.scores[key.Previous()*l.width+key.Label()] = weight })
	l.top = slices.Max(l.scores)
	for i := range l.Labels {
		row := l.row(l.forward, i)[:l.Labels]
		for j := range row {
			row[j] = l.scores[i*l.width+j] - l.top
		}
		vec.ExpAll(row)
		for j, v := range row {
			l.backward[j*l.width+i] = v
		}
	}
	l.sparse = newSparsePairs(l)

	table := l.Tables[Transition]
	l.factors = append(l.factors[:0], l.Weights[table[0]:table[table.attributes()]]...)
	vec.ExpAll(l.factors)
}

// maxSingles is the most weights of an attribute that are listed one by one,
// which takes more memory and saves a look at their keys.
const maxSingles = 4

// A packer is one worker's space for [layout.pack].
type packer struct {
	rest   []occurrence   // the attributes without a row, with their number as the weight
	groups [][]occurrence // by number of weights
}

// pack parts a batch's binary attributes into dense and sparse, in place.
func (l *layout) pack(b *batch, p *packer) {
	if p.groups == nil {
		p.groups = make([][]occurrence, l.maxSparse+1)
	}
	list, table, groups := &b.lists[Binary], l.Tables[Binary], p.groups
	// These loops all but do without branches, which would be mispredicted and
	// would keep the CPU from waiting for many cache misses at once.
	rest := slices.Grow(p.rest[:0], len(list.ids))[:len(list.ids)]
	ids, rowOf := list.ids, l.rowOf
	start, dense, sparse := int32(0), int32(0), int32(0)
	for t, end := range list.ends {
		for _, a := range ids[start:end] {
			row := rowOf[a]
			ids[dense], rest[sparse] = row, occurrence{int32(t * l.width), a}
			dense, sparse = dense+1+row>>31, sparse-row>>31
		}
		start, list.ends[t] = end, dense
	}
	singles, count := slices.Grow(groups[0][:0], maxSingles*int(sparse))[:maxSingles*sparse], 0
	for _, o := range rest[:sparse] {
		first := table[o.weight]
		n := table[o.weight+1] - first
		if n > maxSingles {
			groups[n] = append(groups[n], occurrence{o.row, first})
			continue
		}
		*(*[maxSingles]occurrence)(singles[count:]) = [...]occurrence{{o.row, first}, {o.row, first + 1}, {o.row, first + 2}, {o.row, first + 3}}
		count += int(n)
	}
	for k, single := range singles[:count] {
		singles[k].row += int32(l.Keys[single.weight])
	}
	list.ids, groups[0], p.rest = ids[:dense], singles[:count], rest
	b.sortRuns(groups)
}

// score fills a row for each position with the scores of its labels. The padding
// gets -Inf, and so a probability of zero.
func (l *layout) score(scores []float64, b *batch) {
	reals, impossible := &b.lists[Real], math.Inf(-1)
	for t := range b.positions() {
		row := l.row(scores, t)
		vec.SumRows(row, l.dense, b.lists[Binary].at(t))
		if start, end := reals.bounds(t); start < end {
			vec.AddScaledRows(row, l.real, reals.ids[start:end], b.values[start:end])
		}
		for j := l.Labels; j < len(row); j++ {
			row[j] = impossible
		}
	}
	keys, weights, start := l.Keys, l.Weights, int32(0)
	for _, o := range b.singles {
		scores[o.row] += weights[o.weight]
	}
	for _, r := range b.runs {
		for _, o := range b.sparse[start:r.end] {
			for i := o.weight; i < o.weight+r.weights; i++ {
				scores[o.row+int32(keys[i])] += weights[i]
			}
		}
		start = r.end
	}
}
