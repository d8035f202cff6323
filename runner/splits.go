package runner

import (
	"cmp"
	"errors"
	"slices"

	"reprise/data"
	"reprise/experiments"
	"reprise/systems/task"
)

// A scoring is a split on which a variant is scored.
type scoring struct {
	split    string
	wanted   bool // the filter asks for it
	declared bool // it scores the system as declared, and not only as a study's baseline
}

// scoringsOf returns where a cell is scored, by the name of the study. The system as
// declared has the empty name, and is also scored wherever a study needs it as a baseline.
func (p *Plan) scoringsOf(cell *experiments.Cell, corpus task.Corpus, wanted bool) map[string][]scoring {
	scorings := map[string][]scoring{}
	add := func(study string, s scoring) {
		for _, s.split = range expand(s.split, corpus) {
			if _, has := corpus.Split(s.split); data.IsTest(s.split) && !has && !s.wanted {
				continue
			}
			scorings[study] = withScoring(scorings[study], s)
			scorings[""] = withScoring(scorings[""], s)
		}
	}
	for _, split := range p.declaredSplits(corpus) {
		add("", scoring{split: split, wanted: wanted && p.Filter.Split == "", declared: true})
	}
	if p.Filter.Split != "" {
		add("", scoring{split: p.Filter.Split, wanted: wanted, declared: true})
	}
	for _, study := range p.Experiment.Studies {
		if !slices.Contains(study.Systems, cell.System.Name) {
			continue
		}
		own := cmp.Or(study.Split, p.exploringSplit(corpus))
		asked := cmp.Or(p.Filter.Split, own)
		if asked == experiments.Dev && own == experiments.CV {
			asked = own
		}
		p.studySplit[study.Name] = asked
		add(study.Name, scoring{split: own})
		add(study.Name, scoring{split: asked, wanted: wanted})
	}
	return scorings
}

// expand returns each of the corpus's test sets for "test", and any other split as it is.
func expand(split string, corpus task.Corpus) []string {
	if tests := corpus.Tests(); split == experiments.Test && tests != nil {
		return tests
	}
	return []string{split}
}

func withScoring(scorings []scoring, s scoring) []scoring {
	i := slices.IndexFunc(scorings, func(old scoring) bool { return old.split == s.split })
	if i < 0 {
		return append(scorings, s)
	}
	scorings[i].wanted = scorings[i].wanted || s.wanted
	scorings[i].declared = scorings[i].declared || s.declared
	return scorings
}

// faultyUnscoredTest returns the key and the fault of a test file that keeps the corpus from
// being read, if the plan does not score that file. The fault is otherwise nil.
func (p *Plan) faultyUnscoredTest(values experiments.Settings, corpus task.Corpus) (key string, fault *data.Error) {
	if !errors.As(corpus.Read.Node().Unreadable, &fault) {
		return "", nil
	}
	for _, test := range corpus.Tests() {
		if values[test].Text != "" && values[test].Path() == fault.Path && !p.scoresTest(test) {
			return test, fault
		}
	}
	return "", nil
}

// scoresTest reports whether the command line, or else the file, asks for a test set.
func (p *Plan) scoresTest(name string) bool {
	asked := []string{p.Filter.Split}
	if p.Filter.Split == "" {
		if p.Experiment.Splits == nil {
			return true
		}
		asked = slices.Clone(p.Experiment.Splits)
		for _, study := range p.Experiment.Studies {
			asked = append(asked, study.Split)
		}
	}
	return slices.Contains(asked, experiments.Test) || slices.Contains(asked, name)
}

// splitRank puts dev first and the test sets last.
func splitRank(split string) int {
	if data.IsTest(split) {
		return 2
	}
	return slices.Index([]string{experiments.Dev, experiments.CV}, split)
}

// declaredSplits returns where the systems are scored unless the command line says
// otherwise. By default dev is scored when it needs no fit of its own.
func (p *Plan) declaredSplits(corpus task.Corpus) []string {
	switch e := p.Experiment; {
	case e.Splits != nil:
		return e.Splits
	case corpus.Tests() == nil:
		return []string{p.exploringSplit(corpus)}
	case corpus.HasDev() && !e.Select.Refit:
		return []string{experiments.Dev, experiments.Test}
	}
	return []string{experiments.Test}
}

// exploringSplit returns where studies are scored unless they ask for another split.
func (p *Plan) exploringSplit(corpus task.Corpus) string {
	declared := p.Experiment.Splits
	if !corpus.HasDev() || slices.Contains(declared, experiments.CV) && !slices.Contains(declared, experiments.Dev) {
		return experiments.CV
	}
	return experiments.Dev
}

// folds returns the folds of a split; the only one outside cross-validation is zero.
func (p *Plan) folds(split string) []int {
	if split != experiments.CV {
		return []int{0}
	}
	folds := make([]int, p.Experiment.CrossValidation.Folds)
	for i := range folds {
		folds[i] = i + 1
	}
	return folds
}
