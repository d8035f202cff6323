// Package loglinear is a multinomial log-linear (maximum entropy) classifier in
// which each example has its own candidate labels:
//
//	p(y | x) = exp s(x, y) / Σ exp s(x, c), over the candidates c of x
//	s(x, y)  = Σ w[f, y] over the features f of x  +  Σ v·W[b, y] over its blocks (b, v)
//
// [Train] minimises the summed negative log-likelihood + L1·‖w‖₁ + L2·‖w‖². Only
// the (feature, label) and (block, label) pairs met in training have weights.
// There is no bias: give every example a feature for it. Labels share a weight
// by having the same number, so a role that many frames have is one label, and a
// feature that should not be shared has the frame in its name.
//
//	var features, labels feature.Index
//	var set loglinear.Set
//	set.Add(feature.Input{Features: ids}, candidates, labels.AddString(gold))
//	model, result, err := loglinear.Train(&set, loglinear.Options{L2: 1})
//	logP := model.LogProbabilities(nil, input, candidates)
package loglinear

import (
	"math"
	"slices"

	"reprise/systems/learn/feature"
	"reprise/systems/learn/vec"
)

// A Model is what [Train] learns. It can be stored with encoding/gob, and is safe
// for concurrent use.
type Model struct {
	Features, Blocks Pairs
	Width            int // of a block

	FeatureWeights feature.Floats // one for each pair
	BlockWeights   feature.Floats // Width for each pair
}

// Size returns the number of weights.
func (m *Model) Size() int { return len(m.FeatureWeights) + len(m.BlockWeights) }

// Scores returns s(x, c) for each candidate, in the memory of dst if it is large
// enough. Features, blocks and labels without weights count for nothing; that
// includes the -1 of [feature.Index.Find].
func (m *Model) Scores(dst []float64, x feature.Input, candidates []int32) []float64 {
	scores := slices.Grow(dst[:0], len(candidates))[:len(candidates)]
	clear(scores)
	var memory [64]candidateAt
	sorted := byLabel(memory[:0], candidates)
	for _, f := range x.Features {
		m.Features.meet(f, sorted, func(pair, position int32) {
			scores[position] += float64(m.FeatureWeights[pair])
		})
	}
	for _, b := range x.Blocks {
		m.Blocks.meet(b.ID, sorted, func(pair, position int32) {
			scores[position] += float64(vec.Dot32(b.Vector, m.BlockWeights[int(pair)*m.Width:][:m.Width]))
		})
	}
	return scores
}

// LogProbabilities is [Model.Scores] for log p(c | x).
func (m *Model) LogProbabilities(dst []float64, x feature.Input, candidates []int32) []float64 {
	scores := m.Scores(dst, x, candidates)
	Normalise(scores)
	return scores
}

// Best returns the position of the likeliest candidate, the first of equals, and
// its probability. There must be a candidate.
func (m *Model) Best(x feature.Input, candidates []int32) (position int, probability float64) {
	logP := m.LogProbabilities(nil, x, candidates)
	best := slices.Max(logP)
	return slices.Index(logP, best), vec.Exp(best)
}

// Normalise turns scores into log-probabilities.
func Normalise(scores []float64) {
	top, sum := math.Inf(-1), 0.0
	for _, s := range scores {
		top = max(top, s)
	}
	for _, s := range scores {
		sum += vec.Exp(s - top)
	}
	logSum := vec.Log(sum)
	for i := range scores {
		scores[i] = scores[i] - top - logSum
	}
}

// Weights returns the weights of the features, without those of the blocks.
func (m *Model) Weights() feature.Weights {
	return feature.Weights{Starts: m.Features.Starts, Labels: m.Features.Labels, Values: m.FeatureWeights}
}

// Heaviest is [feature.Weights.Heaviest].
func (m *Model) Heaviest(n int) []feature.Weight { return m.Weights().Heaviest(n) }
