package arceager

import (
	"math/rand/v2"
	"slices"
)

// Options control training.
type Options struct {
	Beam, Epochs int
	Extended     bool    // add cluster and context features to Zhang and Nivre's
	Resume       bool    // after an early update, go on from the gold state
	Margin       float64 // by how much the gold derivation must beat those that leave it
	Prune        float64 // drop averaged weights that are no further from 0
	Seed         uint64  // orders the sentences

	// Epoch, if set, is told the updates per sentence after each epoch.
	Epoch func(updates float64)
	// Stop, if set, is asked before each sentence, and ends training with its error.
	Stop func() error
}

// An example is a sentence and the actions that build its tree.
type example struct {
	tokens []token
	gold   []action
}

// Train learns a parser with the structured perceptron. Trees with crossing arcs
// or several roots are first made projective, with one root.
func Train(sentences []Sentence, o Options) (*Parser, error) {
	sentences = slices.Clone(sentences)
	for i := range sentences {
		s := &sentences[i]
		s.Heads, s.Relations = derivable(s.Heads, s.Relations)
	}
	p := &Parser{Arcs: collectArcs(sentences), Beam: o.Beam, Extended: o.Extended}
	examples := make([]example, len(sentences))
	for i := range sentences {
		s := &sentences[i]
		examples[i] = example{encode(nil, s), p.Arcs.oracle(s.Heads, s.Relations)}
	}

	t := trainer{search: newSearch(&p.Arcs, newWeights(p.Arcs.actions(), 0), o.Beam, o.Extended), resume: o.Resume}
	t.margin = float32(o.Margin)
	random := rand.New(rand.NewPCG(o.Seed, 0))
	for range o.Epochs {
		random.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
		updates := 0
		for _, e := range examples {
			if o.Stop != nil {
				if err := o.Stop(); err != nil {
					return nil, err
				}
			}
			updates += t.learn(e)
			t.date++
		}
		if o.Epoch != nil {
			o.Epoch(float64(updates) / float64(len(examples)))
		}
	}
	p.Rows = t.average(t.date, o.Prune)
	return p, nil
}

type trainer struct {
	*search
	resume bool
	date   float64 // the number of sentences seen
}

// learn parses an example, and updates as soon as the gold derivation falls off
// the beam (Collins and Roark 2004), or if it does not come first in the end. It
// returns the number of updates.
func (t *trainer) learn(e example) (updates int) {
	t.start(e.tokens)
	gold := int32(0)
	for _, a := range e.gold {
		t.gold = candidate{from: gold, action: a}
		t.advance()
		if k := slices.IndexFunc(t.candidates, func(c candidate) bool { return c.from == gold && c.action == a }); k >= 0 {
			gold = t.beam[k]
			continue
		}
		gold = t.apply(gold, a, 0)
		t.update(gold, t.beam[0])
		if updates++; !t.resume {
			return updates
		}
		t.restart(gold)
	}
	if gold != t.beam[0] {
		t.update(gold, t.beam[0])
		updates++
	}
	return updates
}

// update rewards and penalises two derivations of equal length, from where they part.
func (t *trainer) update(gold, predicted int32) {
	for gold != predicted {
		gold, predicted = t.credit(gold, +1), t.credit(predicted, -1)
	}
}

// credit changes the weights of the action that led to a state, and returns the
// state before.
func (t *trainer) credit(at int32, change float32) int32 {
	s := &t.states[at]
	v := t.view(&t.states[s.previous])
	t.keys = t.keys[:0]
	for g := range groups {
		t.keys = t.appendFeatures(t.keys, g, v)
	}
	t.handle.add(t.keys, s.action, change, t.date)
	return s.previous
}
