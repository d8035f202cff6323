package crf

import (
	"context"
	"math"
	"slices"

	"reprise/systems/learn/shard"
	"reprise/systems/learn/vec"
)

// An objective is the smooth part of what training minimises.
type objective struct {
	*layout
	ctx     context.Context
	l2      float64
	batches []*batch
	labels  []int32

	observed  []float64 // how often each weight of a transition fires on the gold labels
	grid      float64
	realGrids []float64
	tallies   []*tally // by worker
}

// A tally is one worker's share of the gradient.
type tally struct {
	lattice
	gradient []float64           // by weight; the first worker's is the result itself
	rows     [Real + 1][]float64 // by dense row
	pairs    []float64           // Σ α[t-1][i]·γ[t][j] over a batch, for each plain transition
	allPairs []float64           // the same for every i and j, unless the pairs are sparse
	excess   []float64           // what transition attributes add to the pairs' marginals, transposed
}

func newObjective(ctx context.Context, c *census, batches []*batch, labels []int32, settings Settings) *objective {
	o := &objective{ctx: ctx, l2: settings.L2, batches: batches, labels: labels}
	o.layout = newLayout(c.Model, func(a int) bool { return c.mass[Binary][a] >= 48 })
	o.observed = slices.Clone(c.squares[c.Tables[Transition][0]:])
	o.grid = vec.Grid(2 * max(float64(len(labels)), greatest(c.mass[Binary]), greatest(c.mass[Transition])))
	for _, mass := range c.mass[Real] {
		o.realGrids = append(o.realGrids, vec.Grid(2*mass))
	}

	// A worker needs work enough to pay for its copy of the gradient.
	work := len(labels) * (50 + o.Labels*o.width/8)
	o.tallies = make([]*tally, max(1, min(settings.Workers, len(batches)/4, work/(1+len(o.Weights)/2))))
	for i := range o.tallies {
		t := &tally{layout: o.layout}
		t.rows = [...][]float64{Binary: make([]float64, len(o.dense)), Real: make([]float64, len(o.real))}
		if i > 0 {
			t.gradient = make([]float64, len(o.Weights))
		}
		if o.Tables[Transition].attributes() > 0 {
			t.excess = o.rows(o.Labels)
		}
		o.tallies[i] = t
	}
	packers := make([]packer, len(o.tallies))
	shard.Each(len(packers), len(batches), func(worker, i int) { o.pack(batches[i], &packers[worker]) })
	return o
}

func greatest(s []float64) float64 {
	if len(s) == 0 {
		return 0
	}
	return slices.Max(s)
}

// evaluate is an lbfgs.Function. Once the context has ended it returns NaN.
func (o *objective) evaluate(weights, gradient []float64) float64 {
	workers := len(o.tallies)
	o.Weights, o.tallies[0].gradient = weights, gradient
	o.load(workers)
	clear(gradient)

	// Neighbouring batches share weights, so a worker takes several at once.
	loss := shard.Sum(workers, len(o.batches), 1+len(o.batches)/256, func(worker, start, end int) (loss float64) {
		if o.ctx.Err() != nil {
			return math.NaN()
		}
		for _, b := range o.batches[start:end] {
			loss += o.add(o.tallies[worker], b)
		}
		return loss
	})

	o.eachRow(workers, func(kind Kind, i int, start, end int32) {
		sums := gradient[start:end]
		for _, t := range o.tallies {
			row := o.row(t.rows[kind], i)
			for k, key := range o.Keys[start:end] {
				sums[k] += row[key]
			}
			clear(row)
		}
	})
	first := len(gradient) - len(o.observed)
	for i, count := range o.observed {
		gradient[first+i] -= count
		loss -= float64(count * weights[first+i])
	}
	squares := shard.Sum(workers, len(weights), 8192, func(_, start, end int) (squares float64) {
		sums := gradient[start:end]
		for _, t := range o.tallies[1:] {
			for i, v := range t.gradient[start:end] {
				sums[i] += v
			}
			clear(t.gradient[start:end])
		}
		twice := 2 * o.l2
		for i, w := range weights[start:end] {
			sums[i] += float64(twice * w)
			squares += float64(w * w)
		}
		return squares
	})
	return loss + float64(o.l2*squares)
}

// add adds a batch to a tally and returns its loss. Both leave out the gold
// transitions, which are the same in every evaluation.
func (o *objective) add(t *tally, b *batch) (loss float64) {
	gold := o.labels[b.first:][:b.positions()]
	t.begin(b)
	for i, label := range gold {
		loss -= t.gamma[i*o.width+int(label)]
	}
	loss += t.sweep(b, o.grid, func(i int) { t.addConditioned(b.lists[Transition].at(i), i, o.grid) })
	t.addPlain(len(gold), o.grid)

	errors, reals := t.beta, &b.lists[Real]
	for i, label := range gold {
		errors[i*o.width+int(label)]--
	}
	for i := range gold {
		row := o.row(errors, i)
		vec.AddToRows(t.rows[Binary], b.lists[Binary].at(i), row)
		if start, end := reals.bounds(i); start < end {
			vec.AddScaledToRows(t.rows[Real], reals.ids[start:end], b.values[start:end], row, o.realGrids)
		}
	}
	keys, gradient, start := o.Keys, t.gradient, int32(0)
	for _, s := range b.singles {
		gradient[s.weight] += errors[s.row]
	}
	for _, r := range b.runs {
		for _, s := range b.sparse[start:r.end] {
			for i := s.weight; i < s.weight+r.weights; i++ {
				gradient[i] += errors[s.row+int32(keys[i])]
			}
		}
		start = r.end
	}
	return loss
}

// addPlain adds the expected counts of the plain transitions of n positions.
func (t *tally) addPlain(n int, grid float64) {
	const tile = 2 * batchSize // positions whose γ stay in the cache from label to label
	table := t.Tables[Plain]
	for start := 1; start < n; start += tile {
		t.sumPairs(start, min(n, start+tile))
		for k := table[0]; k < table[1]; k++ {
			i, j := t.Keys[k].Previous(), t.Keys[k].Label()
			expected := float64(t.pairs[k-table[0]] * t.forward[i*t.width+j])
			if t.excess != nil {
				expected += t.excess[j*t.width+i]
				t.excess[j*t.width+i] = 0
			}
			t.gradient[k] += vec.Round(expected, grid)
		}
	}
}

// sumPairs sets pairs for some positions.
func (t *tally) sumPairs(start, end int) {
	table := t.Tables[Plain]
	keys := t.Keys[table[0]:table[1]]
	t.pairs = resize(t.pairs, len(keys))
	if t.sparse != nil {
		clear(t.pairs)
		for position := start; position < end; position++ {
			alpha, gamma := t.row(t.alpha, position-1), t.row(t.gamma, position)
			for k, key := range keys {
				t.pairs[k] += float64(alpha[key.Previous()] * gamma[key.Label()])
			}
		}
		return
	}
	t.allPairs = resize(t.allPairs, t.Labels*t.width)
	for i := range t.Labels {
		vec.Combine(t.row(t.allPairs, i), t.gamma[start*t.width:], end-start, t.alpha[(start-1)*t.width+i:], t.width)
	}
	for k, key := range keys {
		t.pairs[k] = t.allPairs[key.Previous()*t.width+key.Label()]
	}
}

// addConditioned adds the expected counts of a position's transition attributes.
// Any pair of labels that they have is a plain transition too, whose count
// addPlain takes from the unconditioned matrix, so the difference is noted.
func (t *tally) addConditioned(attributes []int32, position int, grid float64) {
	alpha, gamma := t.row(t.alpha, position-1), t.row(t.gamma, position)
	for _, a := range attributes {
		first := t.Tables[Transition][a]
		start, end := t.factorsOf(a)
		addMarginals(t.gradient[first:], t.Keys[first:], t.backwardCells[start:end], alpha, gamma, t.ownBackward, grid)
	}
	for _, a := range attributes {
		start, end := t.factorsOf(a)
		moveExcess(t.excess, t.Keys[t.Tables[Transition][a]:], t.backwardCells[start:end], alpha, gamma, t.ownBackward, t.backward)
	}
}

func addMarginals(sums []float64, keys []Key, cells []int32, alpha, gamma, own []float64, grid float64) {
	sums, keys = sums[:len(cells)], keys[:len(cells)]
	for k, cell := range cells {
		sums[k] += vec.Round(alpha[keys[k].Previous()]*gamma[keys[k].Label()]*own[cell], grid)
	}
}

// moveExcess restores own as it goes, so a second attribute with the same pair
// adds nothing.
func moveExcess(excess []float64, keys []Key, cells []int32, alpha, gamma, own, plain []float64) {
	keys, excess, plain = keys[:len(cells)], excess[:len(own)], plain[:len(own)]
	for k, cell := range cells {
		excess[cell] += float64(alpha[keys[k].Previous()] * gamma[keys[k].Label()] * (own[cell] - plain[cell]))
		own[cell] = plain[cell]
	}
}
