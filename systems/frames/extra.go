package frames

import (
	"slices"

	"reprise/data"
	"reprise/systems/step"
	"reprise/systems/words"
)

// heldOutExamples drops the examples that are, or nearly are, sentences of the
// evaluation corpus.
type heldOutExamples struct {
	examples   step.Step[[]data.Sentence]
	evaluation step.Step[[][]string]
}

func (h heldOutExamples) Compute(env *step.Env) ([]data.Sentence, error) {
	examples, err := h.examples.Get(env)
	if err != nil {
		return nil, err
	}
	text, err := h.evaluation.Get(env)
	if err != nil {
		return nil, err
	}
	overlap := words.NewOverlap(text)
	kept := slices.DeleteFunc(slices.Clone(examples), func(s data.Sentence) bool { return overlap.Contains(s.Forms) })
	env.Notef("Of %d annotated example sentences, %d are dropped as sentences of the evaluation corpus or nearly so.", len(examples), len(examples)-len(kept))
	return kept, nil
}

// extra says what a model learns from besides the training data. All of it is
// about units that even the SEMAFOR lexicon has, so that one fitted model serves
// both lexicons and knows nothing of an unseen unit.
type extra struct {
	members  bool // each entry of the lexicon, as a sentence of its lemma alone
	examples step.Step[[]data.Sentence]
	perEntry int  // the most examples of one unit in one frame
	rivalled bool // only those of units with several frames
}

// lessons returns the extra targets, which have no trees.
func (x extra) lessons(env *step.Env, train *data.Dataset, v *Inventory) ([]lesson, error) {
	seen := make([]bool, v.Units.Len())
	for l := range lessons(train) {
		seen[v.unit(l.item)] = true
	}
	for _, frame := range train.Lexicon.Frames {
		for _, unit := range frame.Units {
			if unit.Exemplified {
				seen[v.Units.FindString(unit.Name)] = true
			}
		}
	}
	var chosen []lesson
	if x.members {
		chosen = members(v, seen)
	}
	if !x.examples.IsSet() {
		return chosen, nil
	}
	examples, err := x.examples.Get(env)
	if err != nil {
		return nil, err
	}
	var entries [][]lesson
	index := map[[2]int32]int{}
	for l := range lessons(&data.Dataset{Sentences: examples}) {
		unit, frame := v.unit(l.item), v.frame(l.answer.Label)
		if unit < 0 || !seen[unit] || !slices.Contains(v.UnitFrames[unit], frame) || x.rivalled && len(v.UnitFrames[unit]) < 2 {
			continue
		}
		at, ok := index[[2]int32{unit, frame}]
		if !ok {
			at, entries = len(entries), append(entries, nil)
			index[[2]int32{unit, frame}] = at
		}
		entries[at] = append(entries[at], l)
	}
	// An entry's examples are sorted by their syntax, so a sample is spread over them all.
	before := len(chosen)
	for _, entry := range entries {
		n := min(len(entry), x.perEntry)
		for k := range n {
			chosen = append(chosen, entry[k*len(entry)/n])
		}
	}
	env.Notef("It also learns from %d annotated examples of %d entries of the lexicon.", len(chosen)-before, len(entries))
	return chosen, nil
}

func members(v *Inventory, seen []bool) []lesson {
	var found []lesson
	for unit, frames := range v.UnitFrames {
		name := v.Units.Name(int32(unit))
		lemma, _ := splitUnit(name)
		if !seen[unit] || len(lemma) == 0 {
			continue
		}
		s, item := &data.Sentence{Forms: lemma}, &data.Item{Span: data.Span{{End: len(lemma)}}, Type: name}
		for _, frame := range frames {
			found = append(found, lesson{s, item, &data.Answer{Label: v.Frames[frame]}})
		}
	}
	return found
}
