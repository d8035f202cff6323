package reading

import (
	"fmt"
	"slices"
	"strings"

	"reprise/data"
	"reprise/data/plainframes"
	"reprise/systems/step"
)

// UnitList reads a user's list of lexical units, in lower case and sorted. At
// least one must be a unit of the corpus.
type UnitList struct {
	File  data.File
	Train step.Step[*data.Dataset]
}

// Compute implements [step.Computer].
func (r UnitList) Compute(env *step.Env) ([]string, error) {
	names, err := plainframes.ReadUnits(r.File)
	if err != nil {
		return nil, err
	}
	for i := range names {
		names[i] = strings.ToLower(names[i])
	}
	slices.Sort(names)
	c, err := r.Train.Get(env)
	if err != nil {
		return nil, err
	}
	if names = slices.Compact(names); len(unknownUnits(names, c)) == len(names) {
		return nil, r.File.Errorf(0, "none of these %d units is in the lexicon or the training data; write each as a lemma and a part of speech, as in buy.v", len(names))
	}
	return names, nil
}

// unknownUnits returns the names that are in neither the lexicon nor the training split.
func unknownUnits(names []string, train *data.Dataset) []string {
	known := map[string]bool{}
	for _, frame := range train.Lexicon.Frames {
		for _, unit := range frame.Units {
			known[strings.ToLower(unit.Name)] = true
		}
	}
	for _, s := range train.Sentences {
		for _, item := range s.Items {
			known[strings.ToLower(item.Type)] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return known[name] })
}

// Restrict keeps only the listed units in the lexicon and the training split, as
// §5.4 of Hermann et al. (2014) does. The others' targets in dev and test become
// unseen, and no model learns from them when it is refitted.
type Restrict struct {
	Split   step.Step[*data.Dataset]
	IsTrain bool
	Units   step.Step[[]string]
}

// Compute implements [step.Computer].
func (r Restrict) Compute(env *step.Env) (*data.Dataset, error) {
	whole, err := r.Split.Get(env)
	if err != nil {
		return nil, err
	}
	names, err := r.Units.Get(env)
	if err != nil {
		return nil, err
	}
	listed := func(unit string) bool {
		_, ok := slices.BinarySearch(names, strings.ToLower(unit))
		return ok
	}

	c := *whole
	c.Lexicon = &data.Lexicon{Frames: slices.Clone(whole.Lexicon.Frames)}
	for i, frame := range c.Lexicon.Frames {
		c.Lexicon.Frames[i].Units = slices.DeleteFunc(slices.Clone(frame.Units), func(u data.Unit) bool { return !listed(u.Name) })
	}
	if !r.IsTrain {
		c.Sentences = EditItems(c.Sentences, func(item *data.Item) {
			if !listed(item.Type) {
				item.Unseen, item.Categories = true, with(item.Categories, Unseen)
			}
		})
		return &c, nil
	}
	c.Sentences = slices.Clone(whole.Sentences)
	dropped := 0
	for i, s := range whole.Sentences {
		kept := &c.Sentences[i]
		kept.Items, kept.Answers = nil, nil
		for k, item := range s.Items {
			if listed(item.Type) {
				kept.Items, kept.Answers = append(kept.Items, item), append(kept.Answers, s.Answers[k])
			}
		}
		dropped += len(s.Items) - len(kept.Items)
	}

	note := fmt.Sprintf("The lexicon is cut to a list of %d units, which drops %d training targets.", len(names), dropped)
	if unknown := unknownUnits(names, whole); len(unknown) > 0 {
		note += fmt.Sprintf(" Neither the lexicon nor the training split has %d of them, such as %s.", len(unknown), unknown[0])
	}
	env.Notef("%s", note)
	return &c, nil
}
