package loglinear

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"reprise/systems/learn/lbfgs"
	"reprise/systems/learn/vec"
)

// A dense is the problem in which all examples have the same many candidates, and every
// feature has a weight for each. L-BFGS would spend its time on the history of those
// millions of weights. Dual ascent (see [objective.ascend]) has no history, and here it
// works on one table of float32.
type dense struct {
	Options
	candidates []int32
	examples   []denseExample
	weights    vec.Matrix32 // a row for each feature, padded to whole registers

	ones, row    []float32
	scores, mask []float64
}

type denseExample struct {
	features []int32
	gold     int32
	square   float32   // ‖x‖²
	dual     []float32 // y − α
}

// register is how many float32 the kernels take at once.
const register = 8

func (s *Set) isDense(o Options) bool {
	if !o.AllCandidates || o.L1 > 0 || o.L2 < leastL2 || len(s.groups) != 1 || s.blocks > 0 {
		return false
	}
	return len(s.groups[0].candidates) >= register && slices.IsSorted(s.groups[0].candidates)
}

// newDense leaves the set as it is.
func newDense(set *Set, o Options) *dense {
	candidates := set.groups[0].candidates
	width := (len(candidates) + register - 1) / register * register
	d := &dense{
		Options: o, candidates: candidates, weights: vec.NewMatrix32(set.features, width),
		row: make([]float32, width), scores: make([]float64, width), mask: make([]float64, width),
	}
	for c := range candidates {
		d.mask[c] = 1
	}
	duals, zeros := vec.NewMatrix32(set.examples, len(candidates)), make([]int32, set.features)
	for _, p := range split(set) {
		p.measure(zeros)
		for i, gold := range p.gold {
			features, _ := p.each(i)
			d.examples = append(d.examples, denseExample{features, gold, p.squares[i], duals.Row(len(d.examples))})
			for len(d.ones) < len(features) {
				d.ones = append(d.ones, 1)
			}
		}
	}
	return d
}

// patience is how many passes may go by while the duality gap halves.
const patience = 5

// solve runs until the duality gap, which bounds the distance to the least objective, is
// within the tolerance. The gap and the objective are summed during a pass, and so are
// estimates. It returns no model if the gap closes too slowly, as it can under a weak penalty.
func (d *dense) solve() (*Model, lbfgs.Result, error) {
	random := rand.New(rand.NewPCG(1, 1))
	var result lbfgs.Result
	var gaps []float64
	for result.Stop == "" {
		var loss, gap float64
		for _, i := range random.Perm(len(d.examples)) {
			ownLoss, ownGap := d.visit(&d.examples[i])
			loss, gap = loss+ownLoss, gap+ownGap
		}
		result.Objective = loss + float64(d.L2*d.square())
		result.Iterations++
		gaps = append(gaps, gap)
		if d.Trace != nil {
			if err := d.Trace(result.Objective); err != nil {
				return nil, result, err
			}
		}
		switch {
		case gap <= cmp.Or(d.Tolerance, defaultTolerance)*result.Objective:
			result.Stop = lbfgs.Converged
		case result.Iterations == d.MaxIterations:
			result.Stop = lbfgs.Limit
		case len(gaps) > patience && gap > gaps[len(gaps)-1-patience]/2:
			return nil, result, nil
		}
	}
	return d.model(), result, nil
}

const defaultTolerance = 1e-5

// visit takes one step. It returns the example's loss and its part of the duality gap,
// both from before the step. That part is the divergence of p from α, which is about χ/2.
func (d *dense) visit(x *denseExample) (loss, gap float64) {
	k, ones := len(d.candidates), d.ones[:len(x.features)]
	row, scores := d.row, d.scores[:len(d.row)]
	clear(row)
	vec.SumRows32(row, d.weights, x.features, ones)
	for c, score := range row {
		scores[c] = float64(score)
	}
	right, sum := residuals(scores, d.mask, k, x.gold)
	chi := dualStep(scores[:k], x.dual, x.gold, float64(x.square), d.L2)
	if chi > 0 {
		for c, change := range scores {
			row[c] = float32(change)
		}
		vec.AxpyRows32(d.weights, x.features, 1, ones, row)
	}
	return vec.Log(sum) - right, chi / 2
}

// square returns ‖w‖².
func (d *dense) square() (sum float64) {
	for f := range d.weights.Rows {
		sum += float64(vec.Dot32(d.weights.Row(f), d.weights.Row(f)))
	}
	return sum
}

// model takes over the table, and closes up its padding.
func (d *dense) model() *Model {
	k := len(d.candidates)
	m := &Model{Features: Pairs{Starts: make([]int32, d.weights.Rows+1), Labels: slices.Repeat(d.candidates, d.weights.Rows)}}
	m.FeatureWeights = d.weights.Data[:0]
	for f := range d.weights.Rows {
		m.FeatureWeights = append(m.FeatureWeights, d.weights.Row(f)[:k]...)
		m.Features.Starts[f+1] = int32(len(m.FeatureWeights))
	}
	return m
}
