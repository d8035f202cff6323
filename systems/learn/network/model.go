// Package network is a classifier with one hidden layer, over dense vectors and sparse
// features, in which each example has its own candidate labels:
//
//	h       = max(0, Σ x[i]·P[i] over the slots i  +  Σ E[f] over the features f)
//	s(x, y) = h·W[y] + b[y]
//
// A slot is a part that a vector plays, such as the first token of a span. Examples come in
// groups that share their vectors, as the spans of a sentence do, and a vector is projected
// once for each slot that it fills. So a further example costs no product with P.
//
// The last slots may form pairs, which add (x[i]·P[i]) ⊙ (x[j]·P[j]) in place of their sum.
// A sum can hardly tell whether two words belong together, and a product can.
//
// The same examples, options and seed give the same bits on every machine.
package network

import (
	"reprise/systems/learn/feature"
	"reprise/systems/learn/vec"
)

// Absent marks a slot that no vector fills, and a feature or label without weights.
const Absent = -1

// A Group is examples with the vectors that they share.
type Group struct {
	// Vectors is called in each epoch, so that not all vectors need be in memory. They
	// should have a length of about 1.
	Vectors  func() [][]float32
	Examples []Example
}

// An Example chooses one of its candidates.
type Example struct {
	Slots      []int32 // for each slot, the number of one of the group's vectors
	Features   []int32
	Candidates []int32
	Gold       int32 // in training, one of the candidates
}

// A Shape gives the sizes of a network.
type Shape struct {
	Width            int // of a vector
	Slots, Pairs     int // the last 2·Pairs of the slots are multiplied in pairs
	Features, Labels int
	Hidden           int // best a multiple of 16
}

// A Model is what [Train] learns. It can be stored with encoding/gob, and is safe for
// concurrent use.
type Model struct {
	Shape
	Projections []feature.Floats // for each slot, Width rows
	Embeddings  feature.Floats   // a row for each feature
	Outputs     feature.Floats   // a row for each label
}

// Size returns the number of weights.
func (m *Model) Size() int { return (m.Slots*m.Width + m.Features + m.Labels) * m.Hidden }

func (m *Model) matrix(weights feature.Floats) vec.Matrix32 {
	return vec.Matrix32{Rows: len(weights) / m.Hidden, Cols: m.Hidden, Data: weights}
}

// Scores returns s(x, c) for each example of a group and each of its candidates. A
// candidate that is [Absent] scores like a label that training never met.
func (m *Model) Scores(g Group) [][]float64 {
	p := newPass(m)
	p.project([]Group{g}, nil)
	scores := make([][]float64, len(g.Examples))
	outputs := m.matrix(m.Outputs)
	for i, x := range g.Examples {
		p.activate(i, x.Features)
		scores[i] = make([]float64, len(x.Candidates))
		for c, label := range x.Candidates {
			if label != Absent {
				scores[i][c] = float64(vec.Dot32(outputs.Row(int(label)), p.hidden))
			}
		}
	}
	return scores
}
