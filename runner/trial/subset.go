// Package trial holds the steps that the runner adds to those of the systems:
// choosing the sentences to fit on and to score, scoring, and counting a corpus.
package trial

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"reprise/data"
	"reprise/systems/step"
)

// Code is the source of this package, which is part of every result's key.
//
//go:embed *.go
var Code embed.FS

// A Subset is some of the sentences of one or more datasets, in their order.
type Subset struct {
	Of     []step.Step[*data.Dataset]
	Cuts   []Cut // each applies to what the one before leaves
	Sample Sample
}

// A Sample keeps a share of the sentences, or a number of them. With one seed, a smaller
// sample is a subset of a larger one. The zero Sample keeps all.
type Sample struct {
	Share float64
	Size  int
	Seed  int
}

// Compute implements [step.Computer].
func (s Subset) Compute(env *step.Env) (subset *data.Dataset, err error) {
	var sentences []data.Sentence
	for _, part := range s.Of {
		if subset, err = part.Get(env); err != nil {
			return nil, err
		}
		if sentences == nil {
			sentences = slices.Clip(subset.Sentences) // shared, until another part is appended
		} else {
			sentences = append(sentences, subset.Sentences...)
		}
	}
	for _, cut := range s.Cuts {
		if sentences, err = cut.apply(sentences); err != nil {
			return nil, err
		}
	}
	if len(sentences) == 0 {
		return nil, errors.New("the split has no sentence")
	}
	if s.Sample != (Sample{}) {
		sentences, err = s.Sample.apply(sentences)
	}
	return subset.With(sentences), err
}

func (s Sample) apply(sentences []data.Sentence) ([]data.Sentence, error) {
	size := max(1, s.Size, int(math.Round(s.Share*float64(len(sentences)))))
	if size > len(sentences) {
		return nil, fmt.Errorf("the curve asks for %d examples, but the training data has only %d", size, len(sentences))
	}
	chosen := shuffled(len(sentences), s.Seed)[:size]
	slices.Sort(chosen)
	kept := make([]data.Sentence, size)
	for k, i := range chosen {
		kept[k] = sentences[i]
	}
	return kept, nil
}

// shuffled orders 0..n-1 by a hash, which unlike a library's shuffle can never change.
func shuffled(n, seed int) []int {
	order, hashes := make([]int, n), make([][sha256.Size]byte, n)
	prefix := fmt.Appendf(make([]byte, 0, 64), "%d ", seed)
	for i := range order {
		order[i] = i
		hashes[i] = sha256.Sum256(strconv.AppendInt(prefix, int64(i), 10))
	}
	slices.SortFunc(order, func(a, b int) int { return bytes.Compare(hashes[a][:], hashes[b][:]) })
	return order
}
