package svm

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"reprise/systems/learn/feature"
	"reprise/systems/learn/shard"
	"reprise/systems/learn/vec"
)

// A group solves the problem for some consecutive labels.
type group struct {
	*problem
	first   int
	labels  []label
	weights vec.Matrix32 // a row for each feature, and a column for each label
	alphas  vec.Matrix32 // a row for each example
	row     []float32    // as wide as the weights
}

// A label is the state of one label's descent.
type label struct {
	y     float32 // for the example at hand
	open  float32 // 1 until the label has converged, and then 0
	worst uint32  // the bits of the largest change in this pass, which order as the numbers do
}

func newGroup(p *problem, start, end int) *group {
	width := register * shard.Count(end-start, register)
	return &group{
		problem: p, first: start, labels: slices.Repeat([]label{{y: -1, open: 1}}, end-start),
		weights: vec.NewMatrix32(p.features, width), alphas: vec.NewMatrix32(len(p.examples), end-start), row: make([]float32, width),
	}
}

// descend reports whether all the labels converged.
func (g *group) descend(ctx context.Context) bool {
	random := rand.New(rand.NewPCG(1, 1))
	for pass := 0; pass < g.MaxPasses && ctx.Err() == nil; pass++ {
		for _, i := range random.Perm(len(g.examples)) {
			g.visit(i)
		}
		converged := true
		for k := range g.labels {
			l := &g.labels[k]
			if float64(math.Float32frombits(l.worst)) <= g.Tolerance {
				l.open = 0
			}
			l.worst = 0
			converged = converged && l.open == 0
		}
		if converged {
			return true
		}
	}
	return false
}

// setY sets y for the labels that an example has.
func (g *group) setY(x *Example, y float32) {
	for _, number := range x.Labels {
		if k := int(number) - g.first; k >= 0 && k < len(g.labels) {
			g.labels[k].y = y
		}
	}
}

// visit minimises the dual over one example's α. The loop has no branch, since the
// processor could not foresee which α stay at zero.
func (g *group) visit(i int) {
	x, curvature, ridge := &g.examples[i], g.curvatures[i], g.ridge
	clear(g.row)
	vec.SumRows32(g.row, g.weights, x.Features, x.Values)
	g.setY(x, 1)
	labels, step := g.labels, 1/curvature
	alphas, row := g.alphas.Row(i)[:len(labels)], g.row[:len(labels)] // from each score to its change of α·y
	for k, alpha := range alphas {
		l := &labels[k]
		gradient := float32(l.y*row[k]) - 1 + float32(ridge*alpha)
		alphas[k] = positivePart(alpha - float32(gradient*step*l.open))
		change := alphas[k] - alpha
		row[k] = l.y * change
		l.worst = max(l.worst, math.Float32bits(change*curvature)&^signBit)
	}
	g.setY(x, -1)
	vec.AxpyRows32(g.weights, x.Features, 1, x.Values, g.row)
}

const signBit = 1 << 31

// positivePart is max(0, v), which is slower because it must look for NaN.
func positivePart(v float32) float32 {
	return math.Float32frombits(uint32(max(0, int32(math.Float32bits(v)))))
}

// collect gives each label's column its weights. It sums them anew, because an α that
// rose and fell back to zero has left rounding errors where the weights are zero.
func (g *group) collect(columns []feature.Column) {
	clear(g.weights.Data)
	for i := range g.examples {
		x := &g.examples[i]
		g.setY(x, 1)
		for k, alpha := range g.alphas.Row(i) {
			g.row[k] = g.labels[k].y * alpha
		}
		g.setY(x, -1)
		vec.AxpyRows32(g.weights, x.Features, 1, x.Values, g.row)
	}
	for f := range g.features {
		for k, w := range g.weights.Row(f)[:len(columns)] {
			if w != 0 {
				c := &columns[k]
				c.Features, c.Values = append(c.Features, int32(f)), append(c.Values, w)
			}
		}
	}
}
