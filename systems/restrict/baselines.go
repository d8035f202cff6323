package restrict

import (
	"reprise/data"
	"reprise/data/tree"
	"reprise/systems/step"
	"reprise/systems/task"
)

func label(nonRestrictive bool) string {
	if nonRestrictive {
		return NonRestrictive
	}
	return Restrictive
}

// CommaRule is the rule of Honnibal et al. (2010): a modifier is non-restrictive
// if and only if a comma precedes it.
type CommaRule struct{}

// Fit implements [task.Model].
func (CommaRule) Fit(*step.Env, *data.Dataset) (task.Nothing, error) { return false, nil }

// Predict implements [task.Model].
func (CommaRule) Predict(_ *step.Env, _ task.Nothing, blind *data.Dataset) ([][]data.Answer, error) {
	var t *tree.Tree
	return task.AnswerEach(blind, func(s *data.Sentence, item *data.Item) data.Answer {
		if t == nil || t.Sentence != s {
			t = tree.New(s, blind.Convention)
		}
		return data.Answer{Label: label(!isFiller(item) && newModifier(t, item).commaBefore())}
	}), nil
}

// AlwaysNonRestrictive gives every modifier the positive label. Its F1 is the
// floor that any system must clear.
type AlwaysNonRestrictive struct{}

// Fit implements [task.Model].
func (AlwaysNonRestrictive) Fit(*step.Env, *data.Dataset) (task.Nothing, error) { return false, nil }

// Predict implements [task.Model].
func (AlwaysNonRestrictive) Predict(_ *step.Env, _ task.Nothing, blind *data.Dataset) ([][]data.Answer, error) {
	return task.AnswerEach(blind, func(_ *data.Sentence, item *data.Item) data.Answer {
		return data.Answer{Label: label(!isFiller(item))}
	}), nil
}

// MajorityByType gives a modifier the commonest label of its type in training.
// A tie, or a type that was not seen, is restrictive.
type MajorityByType struct{}

// Fit implements [task.Model]. It returns the non-restrictive share of each type.
func (MajorityByType) Fit(_ *step.Env, train *data.Dataset) (map[string]float64, error) {
	all, shares := map[string]float64{}, map[string]float64{}
	for _, s := range train.Sentences {
		for i, item := range s.Items {
			all[item.Type]++
			if s.Answers[i].Label == NonRestrictive {
				shares[item.Type]++
			}
		}
	}
	for kind, n := range all {
		shares[kind] /= n
	}
	return shares, nil
}

// Predict implements [task.Model].
func (MajorityByType) Predict(_ *step.Env, shares map[string]float64, blind *data.Dataset) ([][]data.Answer, error) {
	return task.AnswerEach(blind, func(_ *data.Sentence, item *data.Item) data.Answer {
		share, seen := shares[item.Type]
		if !seen {
			return data.Answer{Label: Restrictive}
		}
		return data.Answer{Label: label(share > 0.5), Confidence: max(share, 1-share)}
	}), nil
}
