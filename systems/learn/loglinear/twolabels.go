package loglinear

import (
	"math"
	"math/rand/v2"
	"slices"

	"reprise/systems/learn/shard"
	"reprise/systems/learn/vec"
)

// A twoLabels is the objective of examples that all have the same two candidates and
// no blocks. The likelihood then depends only on d = w[f, second] − w[f, first]. A
// feature's k weights, one or two, cost least if they share d equally, and so the
// variables are the d alone, under the penalty l2·d²/k.
type twoLabels struct {
	l2         float64
	workers    int
	candidates []int32
	parts      []*part

	met     [][2]int32 // how often each feature occurs with each gold label
	all     bool       // a feature has both weights, whichever labels it met
	weights []uint8    // k, for each feature
	grid    float64    // residuals are rounded to it, so that their sums have no order
	sums    [][]float64
}

func (s *Set) hasTwoLabels() bool {
	return len(s.groups) == 1 && len(s.groups[0].candidates) == 2 && s.blocks == 0
}

// newTwoLabels takes over the set's memory.
func newTwoLabels(set *Set, o Options) *twoLabels {
	uses := len(set.groups[0].features)
	b := &twoLabels{
		l2: o.L2, candidates: set.groups[0].candidates, parts: split(set), all: o.AllCandidates,
		met: make([][2]int32, set.features), weights: make([]uint8, set.features), grid: vec.Grid(float64(uses)),
		// Each worker's gradient costs a pass over the features.
		workers: max(1, min(o.Workers, uses/(1+2*set.features))),
	}
	b.sums = make([][]float64, b.workers)
	shard.Each(o.Workers, 2, func(_, job int) { [...]func(){b.count, b.measure}[job]() })
	*set = Set{}
	return b
}

func (b *twoLabels) count() {
	for _, p := range b.parts {
		for i, gold := range p.gold {
			features, _ := p.each(i)
			for _, f := range features {
				b.met[f][gold&1]++
			}
		}
	}
	for f := range b.met {
		for position := range b.candidates {
			if b.has(f, position) {
				b.weights[f]++
			}
		}
	}
}

// has reports whether a feature has a weight for a candidate.
func (b *twoLabels) has(f, position int) bool {
	return b.met[f][position] > 0 || b.all && b.met[f][1-position] > 0
}

func (b *twoLabels) measure() {
	zeros := make([]int32, len(b.met))
	for _, p := range b.parts {
		p.measure(zeros)
	}
}

func (b *twoLabels) variables() int { return len(b.met) }

// penalty is the second derivative of a variable's penalty.
func (b *twoLabels) penalty(f int) float64 { return 2 * b.l2 * [...]float64{1, 1, 0.5}[b.weights[f]] }

func (b *twoLabels) scale() []float32 {
	scale := make([]float32, len(b.met))
	for f, met := range b.met {
		// At zero either label has p = ½, and each use a curvature of ¼.
		scale[f] = scaleOf(b.penalty(f), float64(met[0]+met[1])/4)
	}
	return scale
}

// margin returns by how much an example's gold label outscores the other.
func margin(d []float64, features []int32, gold int32) float64 {
	var even, odd float64 // two sums, since each addition waits for the last
	for ; len(features) > 1; features = features[2:] {
		even, odd = even+d[features[0]], odd+d[features[1]]
	}
	if len(features) > 0 {
		even += d[features[0]]
	}
	return float64(2*gold-1) * (even + odd)
}

// doubt returns the probability of the wrong label, given e = exp −|margin|.
func doubt(margin, e float64) float64 {
	if margin < 0 {
		return 1 / (1 + e)
	}
	return e / (1 + e)
}

// evaluate is an [lbfgs.Function].
func (b *twoLabels) evaluate(d, gradient []float64) float64 {
	loss := shard.Sum(b.workers, len(b.parts), 1, func(worker, i, _ int) float64 {
		if b.sums[worker] == nil {
			b.sums[worker] = make([]float64, len(d))
		}
		return b.visit(b.parts[i], d, b.sums[worker])
	})
	return loss + shard.Sum(b.workers, len(d), 1<<15, func(_, start, end int) (penalty float64) {
		for f := start; f < end; f++ {
			sum := 0.0
			for _, sums := range b.sums {
				if sums != nil {
					sum, sums[f] = sum+sums[f], 0
				}
			}
			slope := float64(b.penalty(f) * d[f])
			gradient[f], penalty = sum+slope, penalty+float64(slope*d[f]/2)
		}
		return penalty
	})
}

// visit returns a part's negative log-likelihood, and adds its derivatives to sums.
// It works on a batch at a time, which lets the processor overlap the examples.
func (b *twoLabels) visit(p *part, d, sums []float64) (loss float64) {
	const batch = 256 // few enough for their normalisers, each at most 2, to be multiplied
	var margins, exps [batch]float64
	for first := 0; first < len(p.gold); first += batch {
		golds := p.gold[first:min(first+batch, len(p.gold))]
		for k, gold := range golds {
			features, _ := p.each(first + k)
			margins[k] = margin(d, features, gold)
			exps[k] = -math.Abs(margins[k])
		}
		vec.ExpAll(exps[:len(golds)])
		normalisers := 1.0
		for k, gold := range golds {
			loss, normalisers = loss-min(margins[k], 0), normalisers*(1+exps[k])
			residual := vec.Round(float64(1-2*gold)*doubt(margins[k], exps[k]), b.grid)
			features, _ := p.each(first + k)
			for _, f := range features {
				sums[f] += residual
			}
		}
		loss += vec.Log(normalisers)
	}
	return loss
}

// ascend is [objective.ascend] for two labels. A step is so short that its time would
// go to waiting for memory, and so neighbouring examples are visited together.
func (b *twoLabels) ascend(d []float64, passes int) {
	const together = 8
	random, duals := rand.New(rand.NewPCG(1, 1)), newDuals(b.parts)
	for range passes {
		for _, n := range random.Perm(len(b.parts)) {
			p := b.parts[n]
			for _, run := range random.Perm(shard.Count(len(p.gold), together)) {
				for i := run * together; i < min((run+1)*together, len(p.gold)); i++ {
					b.step(d, p, i, duals[n][2*i:][:2])
				}
			}
		}
	}
}

func (b *twoLabels) step(d []float64, p *part, i int, dual []float32) {
	features, _ := p.each(i)
	m := margin(d, features, p.gold[i])
	second := float64(float64(1-2*p.gold[i]) * doubt(m, vec.Exp(-math.Abs(m))))
	changes := [2]float64{-second, second}
	if dualStep(changes[:], dual, p.gold[i], float64(p.squares[i]), b.l2) > 0 {
		by, weights := [4]float64{1: changes[1], 2: 2 * changes[1]}, b.weights[:len(d)]
		for _, f := range features {
			d[f] += by[weights[f]&3]
		}
	}
}

func (b *twoLabels) model(d []float64) *Model {
	m := &Model{Features: Pairs{Starts: make([]int32, 1, len(d)+1)}}
	m.Features.Labels, m.FeatureWeights = slices.Grow(m.Features.Labels, 2*len(d)), slices.Grow(m.FeatureWeights, 2*len(d))
	sorted := byLabel(nil, b.candidates)
	for f, difference := range d {
		for _, p := range sorted {
			if b.has(f, int(p.position)) {
				m.Features.Labels = append(m.Features.Labels, p.label)
				m.FeatureWeights = append(m.FeatureWeights, float32(float64(2*p.position-1)*difference/float64(b.weights[f])))
			}
		}
		m.Features.Starts = append(m.Features.Starts, int32(len(m.FeatureWeights)))
	}
	return m
}
