package svm

import (
	"context"
	"slices"

	"reprise/systems/learn/feature"
	"reprise/systems/learn/shard"
	"reprise/systems/learn/vec"
)

// An Example has any number of labels.
type Example struct {
	Vector
	Labels []int32
}

// Options are the settings of [Train].
type Options struct {
	C         float64 // the weight of the loss; above zero
	Tolerance float64 // a label is done after a pass in which no step changed its example's gradient by more
	MaxPasses int
	Workers   int // the model does not depend on it
}

// Train fits a model by dual coordinate descent (Hsieh et al. 2008), and reports whether
// every label converged.
//
// Labels are fitted in groups, so that the vector kernels serve them all in one visit to
// an example. A label's weights do not depend on which others are in its group.
func Train(ctx context.Context, examples []Example, features, labels int, o Options) (m *Model, converged bool, err error) {
	p := newProblem(examples, features, o)
	size := p.groupSize(labels)
	columns := make([]feature.Column, labels)
	finished := make([]bool, shard.Count(labels, size))
	shard.Ranges(o.Workers, labels, size, func(_, start, end int) {
		g := newGroup(p, start, end)
		finished[start/size] = g.descend(ctx)
		g.collect(columns[start:end])
	})
	if ctx.Err() != nil {
		return nil, false, ctx.Err()
	}
	return &Model{Labels: labels, Weights: feature.NewWeights(columns, features)}, !slices.Contains(finished, false), nil
}

// A problem is the dual, which has a variable α ≥ 0 for each example and label. A
// label's weights are w = Σ α·y·x, and its gradient by α is y·w·x − 1 + α/(2C).
type problem struct {
	Options
	examples   []Example
	features   int
	ridge      float32   // 1/(2C)
	curvatures []float32 // for each example, the second derivative ‖x‖² + 1/(2C)
}

func newProblem(examples []Example, features int, o Options) *problem {
	p := &problem{Options: o, examples: examples, features: features, ridge: float32(1 / (2 * o.C))}
	p.curvatures = make([]float32, len(examples))
	for i, x := range examples {
		p.curvatures[i] = vec.Dot32(x.Values, x.Values) + p.ridge
	}
	return p
}

const (
	register    = 8       // how many float32 the kernels take at once
	widestGroup = 64      // wider groups gain nothing
	groupBudget = 1 << 25 // how many numbers a group wider than a register may hold
)

// groupSize spreads the labels evenly over the workers, in whole registers.
func (p *problem) groupSize(labels int) int {
	workers := max(1, p.Workers)
	widest := min(widestGroup, max(register, groupBudget/(p.features+len(p.examples))))
	groups := workers * shard.Count(labels, workers*widest)
	return register * shard.Count(labels, register*groups)
}
