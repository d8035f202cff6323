package network

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

func randomVector(random *rand.Rand, width int) []float32 {
	vector := make([]float32, width)
	for d := range vector {
		vector[d] = float32(random.NormFloat64() / math.Sqrt(float64(width)))
	}
	return vector
}

func TestGradientMatchesFiniteDifferences(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	vectors := [][]float32{randomVector(random, 5), randomVector(random, 5), randomVector(random, 5)}
	batch := []Group{{func() [][]float32 { return vectors }, []Example{
		{Slots: []int32{0, 1, 2}, Features: []int32{0, 1}, Candidates: []int32{0, 2}, Gold: 2},
		{Slots: []int32{0, 2, 2}, Features: []int32{1, Absent}, Candidates: []int32{3, 1, 0}, Gold: 1},
		{Slots: []int32{Absent, 1, 0}, Candidates: []int32{3}, Gold: 3},
	}}}
	tr := newTrainer(Shape{Width: 5, Slots: 3, Pairs: 1, Features: 2, Labels: 4, Hidden: 16}, Options{AllLabels: 0.5})
	all := append(slices.Clone(tr.projections), tr.embeddings, tr.outputs)
	for _, w := range all {
		copy(w.values.Data, randomVector(random, len(w.values.Data)))
		for i := range w.values.Data {
			w.values.Data[i] *= 3
		}
	}
	tr.differentiate(batch)
	var gradients [][]float32
	for _, w := range all {
		gradients = append(gradients, slices.Clone(w.gradient.Data))
	}
	for k, w := range all {
		if slices.Max(gradients[k]) == 0 {
			t.Errorf("matrix %d has no gradient", k)
		}
		for i, value := range w.values.Data {
			const h = 1e-3
			w.values.Data[i] = value + h
			above := tr.differentiate(batch)
			w.values.Data[i] = value - h
			below := tr.differentiate(batch)
			w.values.Data[i] = value
			if want := (above - below) / (2 * h); !(math.Abs(want-float64(gradients[k][i])) < 3e-3) {
				t.Errorf("matrix %d, weight %d: gradient %g, finite difference %g", k, i, gradients[k][i], want)
			}
		}
	}
}

// No linear model can tell whether the first values of two vectors have the same sign.
func TestLearnsWhatDependsOnTwoVectors(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	groups := make([]Group, 1200)
	for i := range groups {
		vectors := [][]float32{randomVector(random, 4), randomVector(random, 4)}
		x := Example{Slots: []int32{0, 1}, Candidates: []int32{0, 1}}
		if vectors[0][0]*vectors[1][0] > 0 {
			x.Gold = 1
		}
		groups[i] = Group{func() [][]float32 { return vectors }, []Example{x}}
	}
	train := func(seed uint64) *Model {
		shape := Shape{Width: 4, Slots: 2, Pairs: 1, Labels: 2, Hidden: 16}
		m, err := Train(groups[:1000], shape, Options{Epochs: 10, Batch: 16, Rate: 0.01, Dropout: 0.05, Seed: seed})
		if err != nil {
			t.Fatal(err)
		}
		return m
	}
	m, right := train(1), 0
	for _, g := range groups[1000:] {
		if scores, gold := m.Scores(g)[0], g.Examples[0].Gold; scores[gold] > scores[1-gold] {
			right++
		}
	}
	if right < 180 {
		t.Errorf("%d of 200 held-out examples are right", right)
	}
	if !reflect.DeepEqual(m, train(1)) || reflect.DeepEqual(m, train(2)) {
		t.Error("the model must depend on the seed, and on nothing else")
	}
}
