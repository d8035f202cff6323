package feature

import "slices"

// Weights are those of a linear model in which a feature may have a weight for only some
// of the labels. The entries of feature f are those from Starts[f] up to Starts[f+1],
// in the order of their labels.
type Weights struct {
	Starts []int32
	Labels []int32
	Values Floats
}

// A Column holds the weights of one label.
type Column struct {
	Features []int32
	Values   []float32
}

// NewWeights joins the columns of the labels, whose features are below the given number.
func NewWeights(columns []Column, features int) Weights {
	starts := make([]int32, features+1)
	for _, column := range columns {
		for _, f := range column.Features {
			starts[f+1]++
		}
	}
	for f := range features {
		starts[f+1] += starts[f]
	}
	w := Weights{Starts: starts, Labels: make([]int32, starts[features]), Values: make(Floats, starts[features])}
	next := slices.Clone(starts)
	for label, column := range columns {
		for k, f := range column.Features {
			w.Labels[next[f]], w.Values[next[f]] = int32(label), column.Values[k]
			next[f]++
		}
	}
	return w
}

// Of returns the labels for which a feature has weights, and those weights.
func (w Weights) Of(feature int32) ([]int32, []float32) {
	from, to := w.Starts[feature], w.Starts[feature+1]
	return w.Labels[from:to], w.Values[from:to]
}

// A Weight is that of one feature for one label.
type Weight struct {
	Label, Feature int32
	Value          float64
}

// Heaviest returns the n largest positive weights of each label, by label and then from
// the largest down. Of equal weights, the earlier feature comes first.
func (w Weights) Heaviest(n int) []Weight {
	var byLabel [][]Weight
	for f := range int32(len(w.Starts) - 1) {
		labels, values := w.Of(f)
		for i, label := range labels {
			value := float64(values[i])
			if value <= 0 {
				continue
			}
			for int(label) >= len(byLabel) {
				byLabel = append(byLabel, nil)
			}
			top := byLabel[label]
			at := len(top)
			for at > 0 && top[at-1].Value < value {
				at--
			}
			if at < n {
				byLabel[label] = slices.Insert(top[:min(len(top), n-1)], at, Weight{label, f, value})
			}
		}
	}
	return slices.Concat(byLabel...)
}
