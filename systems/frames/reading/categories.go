package reading

import (
	"cmp"
	"slices"

	"reprise/data"
	"reprise/data/framenet"
	"reprise/systems/step"
)

// The categories of a target. They are those of its lexical unit, and are fixed
// by the training split and the whole lexicon, whatever a model is fitted on. Under
// cross-validation, the fold's training data takes the training split's place.
const (
	Ambiguous           = "ambiguous"             // has several frames in the lexicon or the training split
	AmbiguousInTraining = "ambiguous_in_training" // has several in the training split
	Rare                = "rare"                  // occurs at most rareCount times in the training split
	RareAmbiguous       = "rare_ambiguous"        // both rare and ambiguous

	// Unseen marks the units that the SEMAFOR lexicon lacks: those that are neither
	// exemplified nor met in an earlier split. With the full lexicon, the task takes
	// the mark off every unit that the lexicon has.
	Unseen = "unseen"

	// UnseenByDas is a fixed list of targets, which the reader of FrameNet 1.5 marks.
	UnseenByDas = framenet.UnseenByDas
)

// rareCount is from §5.6 of Hermann et al. (2014).
const rareCount = 11

func exemplified(u data.Unit) bool { return u.Exemplified }
func everyUnit(data.Unit) bool     { return true }

// evidence is what is known of one lexical unit.
type evidence struct {
	frames, trained []string
	count           int // in the training split
	seen            bool
}

func (e evidence) categories() []string {
	var names []string
	add := func(name string, holds bool) {
		if holds {
			names = append(names, name)
		}
	}
	add(Ambiguous, len(e.frames) > 1)
	add(AmbiguousInTraining, len(e.trained) > 1)
	add(Rare, e.count <= rareCount)
	add(RareAmbiguous, e.count <= rareCount && len(e.frames) > 1)
	add(Unseen, !e.seen)
	return names
}

// A census holds the evidence on each lexical unit.
type census map[string]evidence

// newCensus counts a lexicon and training sentences. Seen says which entries of the
// lexicon count as seen without occurring in the text.
func newCensus(lexicon *data.Lexicon, train []data.Sentence, seen func(data.Unit) bool) census {
	units := census{}
	for _, frame := range lexicon.Frames {
		for _, unit := range frame.Units {
			e := units[unit.Name]
			e.frames, e.seen = with(e.frames, frame.Name), e.seen || seen(unit)
			units[unit.Name] = e
		}
	}
	for _, s := range train {
		for i, item := range s.Items {
			e, frame := units[item.Type], s.Answers[i].Label
			units[item.Type] = evidence{with(e.frames, frame), with(e.trained, frame), e.count + 1, true}
		}
	}
	return units
}

// see counts the units of some sentences as seen.
func (units census) see(sentences []data.Sentence) {
	for _, s := range sentences {
		for _, item := range s.Items {
			e := units[item.Type]
			e.seen = true
			units[item.Type] = e
		}
	}
}

// mark returns the sentences with the categories of their targets.
func (units census) mark(sentences []data.Sentence) []data.Sentence {
	return EditItems(sentences, func(item *data.Item) {
		e := units[item.Type]
		e.seen = e.seen && !item.Unseen
		listedByDas := slices.Contains(item.Categories, UnseenByDas)
		item.Categories = e.categories()
		if listedByDas {
			item.Categories = append(item.Categories, UnseenByDas)
		}
	})
}

// categorise returns the corpus with the categories of its targets.
func categorise(corpus *data.Corpus, seen func(data.Unit) bool) *data.Corpus {
	units := newCensus(corpus.Lexicon, corpus.Train, seen)
	c := *corpus
	c.Train, c.Dev = units.mark(c.Train), units.mark(c.Dev)
	units.see(c.Dev)
	for _, test := range corpus.Tests {
		c.Set(test.Name, units.mark(test.Sentences))
	}
	return &c
}

// Categorise gives sentences the categories that some training data gives them.
type Categorise struct {
	Sentences, Training step.Step[*data.Dataset]
	Lexicon             step.Step[*data.Dataset] // any split that has the whole lexicon
	Dev                 step.Step[*data.Dataset] // if set, its units count as seen
	PropBank            bool                     // every entry of the lexicon counts as seen
}

// Compute implements [step.Computer].
func (c Categorise) Compute(env *step.Env) (*data.Dataset, error) {
	sentences, errSentences := c.Sentences.Get(env)
	training, errTraining := c.Training.Get(env)
	whole, errLexicon := c.Lexicon.Get(env)
	if err := cmp.Or(errSentences, errTraining, errLexicon); err != nil {
		return nil, err
	}
	seen := exemplified
	if c.PropBank {
		seen = everyUnit
	}
	units := newCensus(whole.Lexicon, training.Sentences, seen)
	if c.Dev.IsSet() {
		dev, err := c.Dev.Get(env)
		if err != nil {
			return nil, err
		}
		units.see(dev.Sentences)
	}
	return sentences.With(units.mark(sentences.Sentences)), nil
}

// with returns a list that holds the name, and leaves the given one as it is.
func with(names []string, name string) []string {
	if slices.Contains(names, name) {
		return names
	}
	return append(slices.Clip(names), name)
}

// EditItems returns a copy of the sentences in which edit has changed each item.
func EditItems(sentences []data.Sentence, edit func(*data.Item)) []data.Sentence {
	sentences = slices.Clone(sentences)
	for i := range sentences {
		items := slices.Clone(sentences[i].Items)
		for k := range items {
			edit(&items[k])
		}
		sentences[i].Items = items
	}
	return sentences
}
