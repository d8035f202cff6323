// Package svm is a linear support vector machine that sets each label against the rest.
//
// For each label, [Train] finds the weights w that minimise
//
//	‖w‖²/2 + C · Σ max(0, 1 − y·w·x)², over the examples x
//
// where y is 1 if the example has the label, and −1 if not. That is the objective of
// LIBLINEAR's default and of scikit-learn's LinearSVC. There is no bias: give every
// example a feature for it.
package svm

import (
	"reprise/systems/learn/feature"
	"reprise/systems/learn/vec"
)

// A Vector lists distinct features, with a value for each.
type Vector struct {
	Features []int32
	Values   []float32
}

// A Model is what [Train] learns. It can be stored with encoding/gob, and is safe
// for concurrent use.
type Model struct {
	Labels  int
	Weights feature.Weights // those that are not zero
}

// Scores returns w·x for each label.
func (m *Model) Scores(x Vector) []float32 {
	scores := make([]float32, m.Labels)
	for k, f := range x.Features {
		labels, weights := m.Weights.Of(f)
		if len(labels) == m.Labels {
			vec.Axpy32(x.Values[k], weights, scores)
			continue
		}
		for i, label := range labels {
			scores[label] += float32(x.Values[k] * weights[i])
		}
	}
	return scores
}
