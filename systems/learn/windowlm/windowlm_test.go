package windowlm

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"reprise/systems/learn/unigram"
	"reprise/systems/learn/unigram/unigramtest"
	"reprise/systems/learn/vec"
)

var small = Options{Dimensions: 12, Hidden: []int{32, 20}, Before: 2, After: 1, Epochs: 4, Negatives: 3, Batch: 100, Rate: 0.5, Seed: 1, Workers: 1}

func TestGradientFollowsFiniteDifferences(t *testing.T) {
	options := Options{Dimensions: 3, Hidden: []int{17, 6, 5}, Before: 1, After: 1, Negatives: 2, Batch: 6}
	b := batch{contexts: []int32{0, 1, 4, 2, 5, 0, 3, 3, 1, 4}, candidates: []int32{2, 0, 1, 1, 1, 3, 3, 2, 2, 0, 1, 3, 2, 3, 0}}
	build := func() (*network, [][]float32) {
		random := rand.New(rand.NewPCG(1, 2))
		n := newNetwork(4, options, random)
		parameters := [][]float32{n.input.Data, n.output.Data, n.outputBias}
		for _, l := range n.layers {
			parameters = append(parameters, l.weights.Data, l.bias)
		}
		for _, group := range parameters {
			for i := range group {
				group[i] = 1.6 * (random.Float32() - 0.45)
			}
		}
		for _, l := range n.layers {
			vec.Transpose32(l.transposed, l.weights)
		}
		return n, parameters
	}
	stepped, after := build()
	stepped.propagate(b)
	stepped.update(b, 1, 1)

	const h = 1e-3
	n, parameters := build()
	for g, group := range parameters {
		if slices.Equal(group, after[g]) {
			t.Errorf("group %d has no gradient", g)
		}
		for i, x := range group {
			group[i] = x + h
			above := n.propagate(b)
			group[i] = x - h
			want := (above - n.propagate(b)) / (2 * h)
			group[i] = x
			if got := float64(x - after[g][i]); !(math.Abs(got-want) <= 0.003) {
				t.Errorf("gradient %d of group %d = %v, want %v", i, g, got, want)
			}
		}
	}
}

func TestWindow(t *testing.T) {
	n := newNetwork(3, small, rand.New(rand.NewPCG(1, 2)))
	if got := n.appendWindow(nil, []int32{2, 1, unigram.Rare}, 1); !slices.Equal(got, []int32{3, 2, 4}) {
		t.Errorf("window = %v, want the edge, word 2 and the rare word", got)
	}
}

// The checksum holds on every architecture and with either kind of kernel.
func TestFindsClassesWithAnyWorkers(t *testing.T) {
	text, options := unigramtest.Text(2000), small
	for options.Workers = 1; options.Workers <= 3; options.Workers++ {
		model, err := Train(text, options)
		if err != nil {
			t.Fatal(err)
		}
		if n := unigramtest.Misplaced(model.Words); n > 0 || !(model.Loss[3] <= 0.2) {
			t.Errorf("%d words are misplaced; loss %v", n, model.Loss)
		}
		if sum := unigramtest.Checksum(model.Words); sum != 0xaf608071 {
			t.Errorf("checksum with %d workers = %#x", options.Workers, sum)
		}
	}
}
