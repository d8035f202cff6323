package crf

import (
	"errors"
	"math"

	"reprise/systems/learn/vec"
)

// A Tagger applies a model. It is not safe for concurrent use; see [Tagger.Fork].
type Tagger struct {
	lattice
	packer  packer
	best    []int32
	changed []float64 // the transitions' scores at a position with attributes
}

// NewTagger prepares a model for tagging.
func NewTagger(m *Model) *Tagger {
	l := newLayout(m, func(int) bool { return true })
	l.load(1)
	return &Tagger{layout: l}
}

// Fork returns a tagger for another goroutine, which shares the prepared model.
func (t *Tagger) Fork() *Tagger { return &Tagger{layout: t.layout} }

// Tag empties chains. It calls visit for each position in order, with its label
// on the most probable path and the marginal probability of every label; visit
// must not keep the slice. The attributes must be ones that training saw.
func (t *Tagger) Tag(chains *Chains, visit func(label int32, marginals []float64)) error {
	for _, b := range chains.take() {
		t.pack(b, &t.packer)
		t.begin(b)
		t.best = t.best[:0]
		b.eachChain(func(start, end int) { t.viterbi(b, start, end) })
		if logZ := t.sweep(b, 0, nil); !(logZ < math.Inf(1)) {
			return errors.New("the scores are too extreme to give probabilities; regularise the model, or look for outlying feature values")
		}
		for i, label := range t.best {
			visit(label, t.row(t.beta, i)[:t.Labels])
		}
		chains.spare = append(chains.spare, b)
	}
	return nil
}

// viterbi appends a chain's best labels. The forward pass keeps only the best
// scores, in alpha, and the way back finds again which label gave each. Of equal
// scores the lower label wins.
func (t *Tagger) viterbi(b *batch, start, end int) {
	copy(t.row(t.alpha, start), t.row(t.gamma, start))
	for i := start + 1; i < end; i++ {
		best, before := t.row(t.alpha, i), t.row(t.alpha, i-1)[:t.Labels]
		if t.sparse != nil && len(b.lists[Transition].at(i)) == 0 {
			t.sparse.maxPlus(best, t.scores, before)
		} else {
			vec.MaxPlus(best, t.transitions(b, i), before)
		}
		vec.AddToRows(best, []int32{0}, t.row(t.gamma, i))
	}
	t.best = append(t.best, make([]int32, end-start)...)
	for i := end - 1; i >= start; i-- {
		var into []float64
		if i < end-1 {
			into = t.transitions(b, i+1)[t.best[i+1]:]
		}
		top, best := math.Inf(-1), 0
		for label, score := range t.row(t.alpha, i)[:t.Labels] {
			if into != nil {
				score += into[label*t.width]
			}
			if score > top {
				top, best = score, label
			}
		}
		t.best[i] = int32(best)
	}
}

// transitions returns the scores of the transitions into a position.
func (t *Tagger) transitions(b *batch, position int) []float64 {
	attributes, table := b.lists[Transition].at(position), t.Tables[Transition]
	if len(attributes) == 0 {
		return t.scores
	}
	t.changed = append(t.changed[:0], t.scores...)
	for _, a := range attributes {
		for i := table[a]; i < table[a+1]; i++ {
			t.changed[t.Keys[i].Previous()*t.width+t.Keys[i].Label()] += t.Weights[i]
		}
	}
	return t.changed
}
