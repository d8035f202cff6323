package trial

import (
	"errors"
	"fmt"
	"slices"

	"reprise/data"
)

// A Cut keeps one fold, or all the others.
type Cut struct {
	Folds, Fold int // Fold counts from 1
	ByDocument  bool
	Seed        int
	HeldOut     bool
	// AtMost lets data that is too small for Folds be cut by sentence, or into fewer folds.
	AtMost bool
}

func (c Cut) apply(sentences []data.Sentence) ([]data.Sentence, error) {
	groups := c.groups(sentences)
	if c.AtMost && len(groups) < c.Folds {
		c.ByDocument = false
		groups = c.groups(sentences)
		c.Folds = min(c.Folds, len(groups))
	}
	switch {
	case c.Folds < 2:
		return nil, errors.New("the training data is too small to set a part aside for early stopping")
	case len(groups) < c.Folds:
		return nil, fmt.Errorf(`%d different documents or sentences cannot fill %d folds; under [cross_validation], lower folds or set by = "sentence"`,
			len(groups), c.Folds)
	}
	var kept []data.Sentence
	for i, fold := range c.deal(groups, strata(sentences)) {
		if inFold := fold+1 == c.Fold; inFold == c.HeldOut {
			kept = append(kept, sentences[i])
		}
	}
	return kept, nil
}

// wordsOf is equal for sentences of the same words.
func wordsOf(s *data.Sentence) string { return string(appendWords(make([]byte, 0, 256), s)) }

func appendWords(text []byte, s *data.Sentence) []byte {
	for i, form := range s.Forms {
		if i > 0 {
			text = append(text, ' ')
		}
		text = append(text, form...)
	}
	return text
}

// groups returns the sets of sentences that must share a fold: documents, and equal texts.
//
// Two documents with a sentence in common become one group. But a sentence such as
// "Thank you." would chain most documents together, so once a group is a quarter of a
// fold, only the repeated sentence joins it.
func (c Cut) groups(sentences []data.Sentence) [][]int {
	sets := newPartition(len(sentences))
	if c.ByDocument {
		for i, first := range firstWithSame(sentences, func(s *data.Sentence) string { return s.Document }) {
			sets.join(first, i)
		}
	}
	firstEqual := firstWithSame(sentences, wordsOf)
	for i, first := range firstEqual {
		if sets.size(first)+sets.size(i) <= len(sentences)/(4*c.Folds) {
			sets.join(first, i)
		}
	}
	var groups [][]int
	numbers := map[int]int{} // of each set's group
	for i, first := range firstEqual {
		number, ok := numbers[sets.root(first)]
		if !ok {
			number = len(groups)
			numbers[sets.root(first)] = number
			groups = append(groups, nil)
		}
		groups[number] = append(groups[number], i)
	}
	return groups
}

// firstWithSame gives each sentence the first sentence that has the same key. An empty
// key is the same as no other.
func firstWithSame(sentences []data.Sentence, keyOf func(*data.Sentence) string) []int {
	firsts, byKey := make([]int, len(sentences)), map[string]int{}
	for i := range sentences {
		key := keyOf(&sentences[i])
		if _, seen := byKey[key]; !seen || key == "" {
			byKey[key] = i
		}
		firsts[i] = byKey[key]
	}
	return firsts
}

// strata numbers the sentences by their labels. If any has several answers, or none,
// they are all in one stratum.
func strata(sentences []data.Sentence) []int {
	if slices.ContainsFunc(sentences, func(s data.Sentence) bool { return len(s.Answers) != 1 }) {
		return make([]int, len(sentences))
	}
	return firstWithSame(sentences, func(s *data.Sentence) string { return "=" + s.Answers[0].Label })
}

// deal returns the fold of each sentence, from 0. It takes the groups in shuffled order,
// and gives each to the fold that has the fewest sentences of the group's strata. Of folds
// that tie, the smallest wins.
func (c Cut) deal(groups [][]int, stratum []int) []int {
	folds, sizes := make([]int, len(stratum)), make([]int, c.Folds)
	counts := map[int][]int{} // for each stratum, its sentences in each fold
	alike := make([]int, c.Folds)
	for _, g := range shuffled(len(groups), c.Seed) {
		clear(alike)
		for _, i := range groups[g] {
			if counts[stratum[i]] == nil {
				counts[stratum[i]] = make([]int, c.Folds)
			}
			for fold, n := range counts[stratum[i]] {
				alike[fold] += n
			}
		}
		best := 0
		for fold := range alike {
			if alike[fold] < alike[best] || alike[fold] == alike[best] && sizes[fold] < sizes[best] {
				best = fold
			}
		}
		for _, i := range groups[g] {
			folds[i] = best
			counts[stratum[i]][best]++
			sizes[best]++
		}
	}
	return folds
}

// A partition holds disjoint sets of the numbers from 0. Each entry is a number's parent
// or, for the root of a set, minus the set's size.
type partition []int

func newPartition(n int) partition { return slices.Repeat(partition{-1}, n) }

func (p partition) root(i int) int {
	for p[i] >= 0 {
		i = p[i]
	}
	return i
}

func (p partition) size(i int) int { return -p[p.root(i)] }

func (p partition) join(a, b int) {
	if p.size(a) < p.size(b) {
		a, b = b, a
	}
	larger, smaller := p.root(a), p.root(b)
	if larger != smaller {
		p[larger] += p[smaller]
		p[smaller] = larger
	}
}
