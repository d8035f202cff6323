package loglinear

import (
	"iter"
	"slices"

	"reprise/systems/learn/feature"
	"reprise/systems/learn/shard"
	"reprise/systems/learn/vec"
)

// An objective is the summed negative log-likelihood + l2·‖w‖². Its variables
// are the weights of the feature pairs, and then those of the block pairs.
type objective struct {
	l2      float64
	workers int

	features, blocks Pairs
	width            int
	parts            []*part
	terms            *blockTerms // nil without blocks
	slots            []float64   // for each candidate of each example, its blocks' score and then its residual

	scratch []scratch // by worker
}

// scratch holds a part's table of weights, its table of derivatives, and an
// example's scores.
type scratch struct{ weights, gradient, scores, mask []float64 }

// newObjective takes over the set's memory.
func newObjective(set *Set, o Options) *objective {
	f := &objective{l2: o.L2, workers: max(1, o.Workers), width: set.vectors.Width, parts: split(set)}
	f.scratch = make([]scratch, f.workers)

	features, blocks := make([]iter.Seq[pair], len(f.parts)), make([]iter.Seq[pair], len(f.parts))
	local := make([][]int32, f.workers)
	shard.Each(f.workers, len(f.parts), func(worker, i int) {
		if local[worker] == nil {
			local[worker] = make([]int32, set.features)
		}
		f.parts[i].localise(local[worker])
		features[i], blocks[i] = f.parts[i].met(o.AllCandidates)
	})
	f.features, f.blocks = newPairs(set.features, features), newPairs(set.blocks, blocks)
	vectors := set.vectors
	*set = Set{}
	shard.Each(f.workers, len(f.parts), func(_, i int) { f.parts[i].layOut(&f.features) })

	if len(f.blocks.Labels) > 0 {
		slots := 0
		for _, p := range f.parts {
			p.slot, slots = slots, slots+len(p.gold)*len(p.candidates)
		}
		f.terms, f.slots = newBlockTerms(&f.blocks, f.parts, &vectors), make([]float64, slots)
	}
	return f
}

func (f *objective) variables() int { return len(f.features.Labels) + len(f.blocks.Labels)*f.width }

func (f *objective) model(w []float64) *Model {
	weights := make(feature.Floats, len(w))
	for i, v := range w {
		weights[i] = float32(v)
	}
	n := len(f.features.Labels)
	return &Model{Features: f.features, Blocks: f.blocks, Width: f.width, FeatureWeights: weights[:n], BlockWeights: weights[n:]}
}

// evaluate is an [lbfgs.Function].
func (f *objective) evaluate(w, gradient []float64) float64 {
	value := f.l2 * shard.Sum(f.workers, len(w), 1<<15, func(_, start, end int) (square float64) {
		g, twice := gradient[start:end], 2*f.l2
		for i, v := range w[start:end] {
			g[i], square = twice*v, square+float64(v*v)
		}
		return square
	})
	n := len(f.features.Labels)
	if f.terms != nil {
		f.terms.score(f.workers, f.slots, w[n:])
	}
	value = float64(value) + f.sweep(w[:n], gradient[:n], false)
	if f.terms != nil {
		f.terms.differentiate(f.workers, gradient[n:], f.slots)
	}
	return value
}

// sweep returns the negative log-likelihood, and adds its first or second
// derivatives to the gradient. The parts are computed at once, but take turns to
// add what they found, so that the sums have one order.
func (f *objective) sweep(w, gradient []float64, second bool) (loss float64) {
	done := make([]chan struct{}, len(f.parts))
	for i := range done {
		done[i] = make(chan struct{})
	}
	shard.Each(f.workers, len(f.parts), func(worker, i int) {
		defer close(done[i])
		p, s := f.parts[i], &f.scratch[worker]
		s.load(p, w)
		s.gradient = resize(s.gradient, p.cells())
		clear(s.gradient)
		own := f.visit(p, s, second)
		if i > 0 {
			<-done[i-1]
		}
		p.scatter(gradient, s.gradient)
		loss += own
	})
	return loss
}

// load readies the scratch space for a part.
func (s *scratch) load(p *part, w []float64) {
	s.weights, s.scores, s.mask = resize(s.weights, p.cells()), resize(s.scores, p.width), resize(s.mask, p.width)
	p.gather(s.weights, w)
	clear(s.mask)
	for c := range p.candidates {
		s.mask[c] = 1
	}
}

func resize(s []float64, n int) []float64 { return slices.Grow(s[:0], n)[:n] }

// visit returns a part's negative log-likelihood, and adds its derivatives to
// the table.
func (f *objective) visit(p *part, s *scratch, second bool) (loss float64) {
	k, scores := len(p.candidates), s.scores
	sums := 1.0 // the product of the normalisers whose logarithm is yet to be taken
	for i, gold := range p.gold {
		p.score(scores, s.weights, i)
		var slots []float64
		if f.terms != nil {
			slots = f.slots[p.slot+i*k:][:k]
			for c, score := range slots {
				scores[c] += score
			}
		}
		right, sum := residuals(scores, s.mask, k, gold)
		loss -= right
		sums *= sum
		if sums > 1e200 {
			loss, sums = loss+vec.Log(sums), 1
		}
		if second {
			curvatures(scores)
		}
		copy(slots, scores)
		p.add(s.gradient, scores, i)
	}
	return loss + vec.Log(sums)
}

// residuals turns the first k scores into p(c) − [c is gold], the derivative of
// −log p(gold) = log sum − right. The rest are padding, and become zero, since
// the mask is 1 for just the first k.
func residuals(scores, mask []float64, k int, gold int32) (right, sum float64) {
	for c := k; c < len(scores); c++ {
		scores[c] = scores[0]
	}
	vec.SubtractMaxima(scores, len(scores))
	right = scores[gold]
	vec.ExpAll(scores)
	sum = vec.Multiply(scores, scores, mask, 1, 0)
	vec.Multiply(scores, scores, mask, 1/sum, 0)
	scores[gold]--
	return right, sum
}
