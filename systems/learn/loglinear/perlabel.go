package loglinear

import (
	"slices"

	"reprise/systems/learn/feature"
	"reprise/systems/learn/lbfgs"
	"reprise/systems/learn/shard"
	"reprise/systems/learn/vec"
)

// A MultiLabelExample has any number of labels.
type MultiLabelExample struct {
	feature.Input
	Labels []int32
}

// TrainPerLabel fits a logistic regression for each of the labels, one against the
// rest. In the model, a label's score is the logarithm of its odds; see [Sigmoid].
// Without AllCandidates, a label has weights only for the features of the examples
// that have it. Blocks must be numbered without gaps.
//
// Labels are fitted side by side, so Trace may be called from several goroutines.
// The result is that of the label that took the most iterations.
func TrainPerLabel(examples []MultiLabelExample, features, labels int, o Options) (*Model, lbfgs.Result, error) {
	fits := make([]labelFit, labels)
	shard.Each(o.Workers, labels, func(_, label int) {
		fits[label] = fitLabel(examples, features, int32(label), o)
	})
	var slowest lbfgs.Result
	columns := make([]feature.Column, labels)
	for label, fit := range fits {
		columns[label] = fit.Column
		if fit.err != nil {
			return nil, fit.result, fit.err
		}
		if fit.result.Iterations > slowest.Iterations || fit.result.Stop == lbfgs.Limit {
			slowest = fit.result
		}
	}
	w := feature.NewWeights(columns, features)
	m := &Model{Features: Pairs{w.Starts, w.Labels}, FeatureWeights: w.Values}
	m.gatherBlocks(fits)
	return m, slowest, nil
}

// gatherBlocks gives every block its weights for every label.
func (m *Model) gatherBlocks(fits []labelFit) {
	if len(fits) == 0 || len(fits[0].blocks) == 0 {
		return
	}
	m.Blocks.Starts = []int32{0}
	for block := range fits[0].blocks {
		for label, fit := range fits {
			m.Blocks.Labels = append(m.Blocks.Labels, int32(label))
			m.BlockWeights = append(m.BlockWeights, fit.blocks[block]...)
			m.Width = len(fit.blocks[block])
		}
		m.Blocks.Starts = append(m.Blocks.Starts, int32(len(m.Blocks.Labels)))
	}
}

// Sigmoid turns the logarithm of odds into a probability.
func Sigmoid(score float64) float64 {
	return doubt(-score, vec.Exp(min(score, -score)))
}

// A labelFit is the regression of one label.
type labelFit struct {
	feature.Column
	blocks [][]float32 // the weights of each block
	result lbfgs.Result
	err    error
}

func fitLabel(examples []MultiLabelExample, features int, label int32, o Options) (fit labelFit) {
	// The features that get a weight are numbered anew, and Add skips the others.
	numbers := slices.Repeat([]int32{-1}, features)
	for _, x := range examples {
		if !o.AllCandidates && !slices.Contains(x.Labels, label) {
			continue
		}
		for _, f := range x.Features {
			if numbers[f] < 0 {
				numbers[f] = int32(len(fit.Features))
				fit.Features = append(fit.Features, f)
			}
		}
	}
	const absent, present = 0, 1
	var set Set
	var input feature.Input
	for _, x := range examples {
		input.Features, input.Blocks = input.Features[:0], x.Blocks
		for _, f := range x.Features {
			input.Features = append(input.Features, numbers[f])
		}
		gold := int32(absent)
		if slices.Contains(x.Labels, label) {
			gold = present
		}
		set.Add(input, []int32{absent, present}, gold)
	}

	// A weight d is fitted as the pair −d/2 and d/2, whose squares sum to half of d².
	o.L2, o.AllCandidates, o.Workers = 2*o.L2, true, 1
	var model *Model
	model, fit.result, fit.err = Train(&set, o)
	if fit.err != nil {
		return fit
	}
	fit.Values = make([]float32, len(fit.Features))
	for k := range fit.Values {
		fit.Values[k] = model.FeatureWeights[2*k+present] - model.FeatureWeights[2*k+absent]
	}
	for k := range model.Blocks.rows() {
		pair := vec.Matrix32{Rows: 2, Cols: model.Width, Data: model.BlockWeights[2*k*model.Width:]}
		vec.Axpy32(-1, pair.Row(absent), pair.Row(present))
		fit.blocks = append(fit.blocks, pair.Row(present))
	}
	return fit
}
