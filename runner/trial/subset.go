// Package trial holds the steps that the runner adds to those of the systems:
// choosing the sentences to fit on and to score, scoring, and counting a corpus.
package trial

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"reprise/data"
	"reprise/systems/step"
)

// Code is the source of this package, which is part of every result's key.
//
//go:embed *.go
var Code embed.FS

// A Subset is some of a corpus's sentences, in the corpus's order.
type Subset struct {
	Corpus step.Step[*data.Corpus]
	Splits []string
	Cuts   []Cut // each applies to what the one before leaves
	Sample Sample
}

// A Cut keeps one fold, or all the others.
type Cut struct {
	Folds, Fold int // Fold counts from 1
	ByDocument  bool
	Seed        int
	HeldOut     bool
}

// A Sample keeps a share of the sentences. With one seed, a smaller share is a
// subset of a larger one. The zero Sample keeps all.
type Sample struct {
	Share float64
	Seed  int
}

// Compute implements [step.Computer].
func (s Subset) Compute(env *step.Env) (*data.Dataset, error) {
	corpus, err := s.Corpus.Get(env)
	if err != nil {
		return nil, err
	}
	sentences := slices.Clip(corpus.Split(s.Splits[0]))
	for _, name := range s.Splits[1:] {
		sentences = slices.Concat(sentences, corpus.Split(name))
	}
	for _, cut := range s.Cuts {
		if sentences, err = cut.apply(sentences); err != nil {
			return nil, err
		}
	}
	if len(sentences) == 0 {
		return nil, fmt.Errorf("the corpus has no sentence in %s", s.Splits[0])
	}
	if s.Sample.Share > 0 {
		sentences = s.Sample.apply(sentences)
	}
	return corpus.With(sentences), nil
}

// apply deals the groups in shuffled order, each to the fold that has the fewest
// sentences so far.
func (c Cut) apply(sentences []data.Sentence) ([]data.Sentence, error) {
	var groups [][]int
	byDocument := map[string]int{}
	for i := range sentences {
		document := sentences[i].Document
		g, ok := byDocument[document]
		if !ok || !c.ByDocument || document == "" {
			g = len(groups)
			byDocument[document], groups = g, append(groups, nil)
		}
		groups[g] = append(groups[g], i)
	}
	if len(groups) < c.Folds {
		return nil, fmt.Errorf(`%d documents or sentences cannot fill %d folds; under [cross_validation], lower folds or set by = "sentence"`, len(groups), c.Folds)
	}
	keep, sizes := make([]bool, len(sentences)), make([]int, c.Folds)
	for _, g := range shuffled(len(groups), c.Seed) {
		fold := slices.Index(sizes, slices.Min(sizes))
		sizes[fold] += len(groups[g])
		for _, i := range groups[g] {
			keep[i] = (fold+1 == c.Fold) == c.HeldOut
		}
	}
	return filter(sentences, keep), nil
}

func (s Sample) apply(sentences []data.Sentence) []data.Sentence {
	keep := make([]bool, len(sentences))
	n := max(1, int(math.Round(s.Share*float64(len(sentences)))))
	for _, i := range shuffled(len(sentences), s.Seed)[:n] {
		keep[i] = true
	}
	return filter(sentences, keep)
}

func filter(sentences []data.Sentence, keep []bool) []data.Sentence {
	n := 0
	for _, kept := range keep {
		if kept {
			n++
		}
	}
	kept := make([]data.Sentence, 0, n)
	for i := range sentences {
		if keep[i] {
			kept = append(kept, sentences[i])
		}
	}
	return kept
}

// shuffled orders 0..n-1 by a hash, which unlike a library's shuffle can never change.
// The caller must not change the order.
func shuffled(n, seed int) []int {
	if last := lastShuffle.Load(); last != nil && len(last.order) == n && last.seed == seed {
		return last.order
	}
	order, hashes := make([]int, n), make([][sha256.Size]byte, n)
	for i := range order {
		order[i], hashes[i] = i, sha256.Sum256(fmt.Appendf(nil, "%d %d", seed, i))
	}
	slices.SortFunc(order, func(a, b int) int { return bytes.Compare(hashes[a][:], hashes[b][:]) })
	lastShuffle.Store(&shuffle{seed, order})
	return order
}

type shuffle struct {
	seed  int
	order []int
}

// lastShuffle serves all the folds, or all the shares, of one corpus.
var lastShuffle atomic.Pointer[shuffle]
