// Package wsabie learns to place inputs and labels in one space, with the WARP
// loss of Weston, Bengio and Usunier, "WSABIE: Scaling Up to Large Vocabulary
// Image Annotation" (2011), as Hermann et al. (2014, §3.2) use it:
//
//	s(x, y) = M(x)·Y[y]
//	M(x)    = Σ M[f] over the features f of x  +  Σ vᵀ·M[b] over its blocks (b, v)
//
// M has a matrix for each block, and would take half a gigabyte for FrameNet's
// dependency paths. It is never stored. It starts at zero, and a step on example
// i adds the outer product of xᵢ with some vector δ. So M = Σ xᵢ ⊗ A[i], where
// A[i] sums the example's steps, and a [Model] holds A and the examples. While
// it trains, each part of M takes the form that is cheapest for it. All forms
// compute what plain stochastic gradient descent would, up to rounding.
package wsabie

import (
	"slices"

	"reprise/systems/learn/feature"
	"reprise/systems/learn/vec"
)

// A Model is what [Train] learns. It can be stored with encoding/gob, and is safe
// for concurrent use.
type Model struct {
	Dimensions int
	Labels     feature.Floats // Y, a row for each label
	Steps      feature.Floats // A, a row for each example that took a step
	Examples   Columns        // those examples
}

// Size returns the number of weights in M and Y.
func (m *Model) Size() int {
	rows := 0
	for _, examples := range m.Examples.Features {
		rows += min(1, len(examples))
	}
	for _, uses := range m.Examples.Blocks {
		rows += min(1, len(uses)) * m.Examples.Vectors.Width
	}
	return rows*m.Dimensions + len(m.Labels)
}

// Embed returns M(x) for each input, as a row. It builds the parts of M that the
// inputs need, so it is best given many at once. A row does not depend on the
// other inputs.
func (m *Model) Embed(inputs []feature.Input) vec.Matrix32 {
	asked, steps := columnsOf(inputs), matrix(m.Steps, m.Dimensions)
	embedded := vec.NewMatrix32(len(inputs), m.Dimensions)

	row := make([]float32, m.Dimensions)
	for f := range min(len(asked.Features), len(m.Examples.Features)) {
		if len(asked.Features[f]) == 0 {
			continue
		}
		clear(row)
		for _, i := range m.Examples.Features[f] {
			vec.Axpy32(1, steps.Row(int(i)), row)
		}
		for _, i := range asked.Features[f] {
			vec.Axpy32(1, row, embedded.Row(int(i)))
		}
	}

	const batch = 64
	width := m.Examples.Vectors.Width
	weights := vec.NewMatrix32(width, m.Dimensions)
	x, rows := vec.NewMatrix32(batch, width), vec.NewMatrix32(batch, m.Dimensions)
	for b := range min(len(asked.Blocks), len(m.Examples.Blocks)) {
		if len(asked.Blocks[b]) == 0 || len(m.Examples.Blocks[b]) == 0 {
			continue
		}
		clear(weights.Data)
		for uses := range slices.Chunk(m.Examples.Blocks[b], batch) {
			for k, use := range uses {
				copy(x.Row(k), m.Examples.Vectors.At(use.Vector))
				copy(rows.Row(k), steps.Row(int(use.Example)))
			}
			vec.MatTMul32(weights, x.Slice(0, len(uses)), rows.Slice(0, len(uses)))
		}
		for uses := range slices.Chunk(asked.Blocks[b], batch) {
			for k, use := range uses {
				copy(x.Row(k), asked.Vectors.At(use.Vector))
				clear(rows.Row(k))
			}
			vec.MatMul32(rows.Slice(0, len(uses)), x.Slice(0, len(uses)), weights)
			for k, use := range uses {
				vec.Axpy32(1, rows.Row(k), embedded.Row(int(use.Example)))
			}
		}
	}
	return embedded
}

// Scores returns s(x, c) for each candidate, given a row of [Model.Embed].
func (m *Model) Scores(embedded []float32, candidates []int32) []float64 {
	scores, labels := make([]float64, len(candidates)), matrix(m.Labels, m.Dimensions)
	for i, label := range candidates {
		scores[i] = float64(vec.Dot32(labels.Row(int(label)), embedded))
	}
	return scores
}

func matrix(values []float32, cols int) vec.Matrix32 {
	return vec.Matrix32{Rows: len(values) / max(1, cols), Cols: cols, Data: values}
}
