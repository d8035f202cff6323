package reading

import (
	"slices"

	"reprise/data"
)

// The categories of a target. They are those of its lexical unit, and are fixed
// by the training split and the whole lexicon, whatever a model is fitted on.
const (
	Ambiguous           = "ambiguous"             // has several frames in the lexicon or the training split
	AmbiguousInTraining = "ambiguous_in_training" // has several in the training split
	Rare                = "rare"                  // occurs at most rareCount times in the training split
	RareAmbiguous       = "rare_ambiguous"        // both rare and ambiguous

	// Unseen marks the units that the SEMAFOR lexicon lacks: those that are neither
	// exemplified nor met in an earlier split. With the full lexicon, the task takes
	// the mark off every unit that the lexicon has.
	Unseen = "unseen"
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

// categorise returns the corpus with the categories of its targets. Seen says
// which entries of the lexicon count as seen without occurring in the text.
func categorise(corpus *data.Corpus, seen func(data.Unit) bool) *data.Corpus {
	units := map[string]evidence{}
	for _, frame := range corpus.Lexicon.Frames {
		for _, unit := range frame.Units {
			e := units[unit.Name]
			e.frames, e.seen = with(e.frames, frame.Name), e.seen || seen(unit)
			units[unit.Name] = e
		}
	}
	for _, s := range corpus.Train {
		for i, item := range s.Items {
			e, frame := units[item.Type], s.Answers[i].Label
			units[item.Type] = evidence{with(e.frames, frame), with(e.trained, frame), e.count + 1, true}
		}
	}
	mark := func(item *data.Item) { item.Categories = units[item.Type].categories() }
	c := *corpus
	c.Train, c.Dev = EditItems(c.Train, mark), EditItems(c.Dev, mark)
	for _, s := range c.Dev {
		for _, item := range s.Items {
			e := units[item.Type]
			e.seen = true
			units[item.Type] = e
		}
	}
	c.Test = EditItems(c.Test, mark)
	return &c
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
