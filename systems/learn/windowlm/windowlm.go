// Package windowlm learns word vectors as the input layer of a feed-forward
// language model, as Hermann et al. (2014, §5.3) do after Bengio et al. (2003).
//
// The vectors of the words in a window are joined and passed through hidden
// layers of hard tanh units, giving h. The score of a word w for the gap
// in the window is s(w) = u[w]·h + b[w]. It is never normalised: the loss only
// asks that the right word outscore each of a few random words n,
//
//	Σ max(0, 1 − s(w) + s(n))
//
// and minibatch stochastic gradient descent lowers it. Workers first take
// different windows, and then different weights, so the result does not depend on
// how many there are.
package windowlm

import (
	"math"
	"math/rand/v2"
	"slices"

	"reprise/systems/learn/unigram"
	"reprise/systems/learn/vec"
)

// Options are the settings of training.
type Options struct {
	Dimensions    int
	Hidden        []int // at least one layer
	Before, After int   // context words on each side; at least one in all
	Epochs        int
	Negatives     int
	Batch         int
	Rate          float64 // falls linearly to zero
	Subsample     float64 // thins out the words to predict, not their contexts
	Seed          uint64
	Workers       int

	// Progress is told the share that is done after each minibatch; an error from
	// it stops the training. It may be nil.
	Progress func(done float64) error
}

// A Model is the result of training.
type Model struct {
	Words vec.Matrix32
	Loss  []float64 // of each epoch, per random word
}

// paceOffset keeps the steps of the rarest words within bounds.
const paceOffset = 20

// layerPace multiplies the step of the hidden layers, along their mean gradient.
const layerPace = 0.1

// A windowCentre is the token of the text that a window is built around.
type windowCentre struct{ sentence, token int32 }

// Train learns a vector for each word of the text.
func Train(text unigram.Text, options Options) (*Model, error) {
	random := rand.New(rand.NewPCG(options.Seed, 0))
	words := len(text.Counts)
	net := newNetwork(words, options, random)
	// A word that is met n times takes steps in proportion to 1/√n, as it would in
	// the end under AdaGrad. At any one rate, either the common words never settle
	// or the rare ones never move.
	for w, count := range text.Counts {
		net.pace[w] = float32(1 / math.Sqrt(float64(count+paceOffset)))
	}
	net.pace[words], net.pace[words+1] = slices.Min(net.pace[:words]), slices.Min(net.pace[:words])
	thinning, noise := unigram.Thinning(text.Counts, options.Subsample), unigram.NewNoise(text.Counts, 0, 1)

	model := &Model{Words: net.input.Slice(0, words)}
	var windows []windowCentre
	var b batch
	for epoch := range options.Epochs {
		windows = windows[:0]
		for s, sentence := range text.Sentences {
			for i, w := range sentence {
				if w != unigram.Rare && random.Uint32() <= thinning[w] {
					windows = append(windows, windowCentre{int32(s), int32(i)})
				}
			}
		}
		random.Shuffle(len(windows), func(i, j int) { windows[i], windows[j] = windows[j], windows[i] })

		loss := 0.0
		for start := 0; start < len(windows); start += options.Batch {
			b.contexts, b.candidates = b.contexts[:0], b.candidates[:0]
			for _, p := range windows[start:min(len(windows), start+options.Batch)] {
				sentence := text.Sentences[p.sentence]
				b.contexts = net.appendWindow(b.contexts, sentence, int(p.token))
				b.candidates = append(b.candidates, sentence[p.token])
				for range options.Negatives {
					b.candidates = append(b.candidates, noise.Draw(random.Uint64()))
				}
			}
			done := (float64(epoch) + float64(start)/float64(len(windows))) / float64(options.Epochs)
			loss += net.propagate(b)
			rate := float32(options.Rate * (1 - done))
			net.update(b, rate, rate*layerPace/float32(options.Batch))
			if options.Progress != nil {
				if err := options.Progress(done); err != nil {
					return nil, err
				}
			}
		}
		model.Loss = append(model.Loss, loss/float64(max(1, len(windows)*options.Negatives)))
	}
	return model, nil
}

// appendWindow appends the input rows of the words around token i.
func (n *network) appendWindow(rows, sentence []int32, i int) []int32 {
	edge, rare := int32(n.input.Rows-2), int32(n.input.Rows-1)
	for j := i - n.Before; j <= i+n.After; j++ {
		switch {
		case j == i:
		case j < 0 || j >= len(sentence):
			rows = append(rows, edge)
		case sentence[j] == unigram.Rare:
			rows = append(rows, rare)
		default:
			rows = append(rows, sentence[j])
		}
	}
	return rows
}
