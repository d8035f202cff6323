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
	entries  bool // each entry of the lexicon, as a sentence of its lemma alone
	examples step.Step[[]data.Sentence]
	perEntry int // the most examples of one unit in one frame
}

// targets returns the extra targets, which have no trees.
func (x extra) targets(env *step.Env, train *data.Dataset, v *Inventory) ([]trainingTarget, error) {
	seen := make([]bool, v.Units.Len())
	for target := range trainingTargets(train) {
		seen[v.unit(target.item)] = true
	}
	for _, frame := range train.Lexicon.Frames {
		for _, unit := range frame.Units {
			if unit.Exemplified {
				seen[v.Units.FindString(unit.Name)] = true
			}
		}
	}
	var chosen []trainingTarget
	if x.entries {
		chosen = entries(v, seen)
	}
	if !x.examples.IsSet() {
		return chosen, nil
	}
	examples, err := x.examples.Get(env)
	if err != nil {
		return nil, err
	}
	sample := x.sample(examples, v, seen)
	env.Notef("It also learns from %d annotated examples.", len(sample))
	return append(chosen, sample...), nil
}

// sample chooses among the examples of units that have examples in several frames.
// They compete among those frames only: that the lexicographers gave a frame no
// example is no evidence against it.
func (x extra) sample(examples []data.Sentence, v *Inventory, seen []bool) []trainingTarget {
	byEntry := map[[2]int32][]trainingTarget{}
	for target := range trainingTargets(&data.Dataset{Sentences: examples}) {
		entry := [2]int32{v.unit(target.item), v.frame(target.answer.Label)}
		byEntry[entry] = append(byEntry[entry], target)
	}
	var chosen []trainingTarget
	for unit, frames := range v.UnitFrames {
		competing := slices.DeleteFunc(slices.Clone(frames), func(frame int32) bool { return byEntry[[2]int32{int32(unit), frame}] == nil })
		if !seen[unit] || len(competing) < 2 {
			continue
		}
		for _, frame := range competing {
			// An entry's examples are sorted by their syntax, so the choice is spread over them all.
			all := byEntry[[2]int32{int32(unit), frame}]
			n := min(len(all), x.perEntry)
			for k := range n {
				target := all[k*len(all)/n]
				target.competing = competing
				chosen = append(chosen, target)
			}
		}
	}
	return chosen
}

func entries(v *Inventory, seen []bool) []trainingTarget {
	var found []trainingTarget
	for unit, frames := range v.UnitFrames {
		name := v.Units.Name(int32(unit))
		lemma, _ := splitUnit(name)
		if !seen[unit] || len(lemma) == 0 {
			continue
		}
		s, item := &data.Sentence{Forms: lemma}, &data.Item{Span: data.Span{{End: len(lemma)}}, Type: name}
		for _, frame := range frames {
			found = append(found, trainingTarget{sentence: s, item: item, answer: &data.Answer{Label: v.Frames[frame]}, competing: []int32{frame}})
		}
	}
	return found
}
