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
	Features []int32 // each has the value 1
	Labels   []int32
}

// TrainPerLabel fits a logistic regression for each of the labels, one against the
// rest. In the model, a label's score is the logarithm of its odds; see [Sigmoid].
// Without AllCandidates, a label has weights only for the features of the examples
// that have it.
//
// Labels are fitted side by side, so Trace may be called from several goroutines.
// The result is that of the label that took the most iterations.
func TrainPerLabel(examples []MultiLabelExample, features, labels int, o Options) (*Model, lbfgs.Result, error) {
	fits := make([]labelFit, labels)
	shard.Each(o.Workers, labels, func(_, label int) {
		fits[label] = fitLabel(examples, features, int32(label), o)
	})
	var slowest lbfgs.Result
	for _, fit := range fits {
		if fit.err != nil {
			return nil, fit.result, fit.err
		}
		if fit.result.Iterations > slowest.Iterations || fit.result.Stop == lbfgs.Limit {
			slowest = fit.result
		}
	}
	return gather(fits, features), slowest, nil
}

// Sigmoid turns the logarithm of odds into a probability.
func Sigmoid(score float64) float64 {
	return doubt(-score, vec.Exp(min(score, -score)))
}

// A labelFit is the regression of one label.
type labelFit struct {
	features []int32 // those that have a weight
	weights  []float32
	result   lbfgs.Result
	err      error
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
				numbers[f] = int32(len(fit.features))
				fit.features = append(fit.features, f)
			}
		}
	}
	const absent, present = 0, 1
	var set Set
	var input feature.Input
	for _, x := range examples {
		input.Features = input.Features[:0]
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
	fit.weights = make([]float32, len(fit.features))
	for k := range fit.weights {
		fit.weights[k] = model.FeatureWeights[2*k+present] - model.FeatureWeights[2*k+absent]
	}
	return fit
}

// gather puts the labels' weights into one model.
func gather(fits []labelFit, features int) *Model {
	starts := make([]int32, features+1)
	for _, fit := range fits {
		for _, f := range fit.features {
			starts[f+1]++
		}
	}
	for f := range features {
		starts[f+1] += starts[f]
	}
	size := starts[features]
	m := &Model{Features: Pairs{Starts: starts, Labels: make([]int32, size)}, FeatureWeights: make(feature.Floats, size)}
	next := slices.Clone(starts)
	for label, fit := range fits {
		for k, f := range fit.features {
			m.Features.Labels[next[f]], m.FeatureWeights[next[f]] = int32(label), fit.weights[k]
			next[f]++
		}
	}
	return m
}
