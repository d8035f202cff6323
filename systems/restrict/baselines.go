package restrict

import (
	"reprise/data"
	"reprise/data/tree"
	"reprise/systems/learn/majority"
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

// Fit implements [task.Model].
func (MajorityByType) Fit(_ *step.Env, train *data.Dataset) (*majority.Table, error) {
	var counter majority.Counter
	for _, s := range train.Sentences {
		for i, item := range s.Items {
			counter.Add(item.Type, s.Answers[i].Label)
		}
	}
	return counter.Table(), nil
}

// Predict implements [task.Model].
func (MajorityByType) Predict(_ *step.Env, table *majority.Table, blind *data.Dataset) ([][]data.Answer, error) {
	return task.AnswerEach(blind, func(_ *data.Sentence, item *data.Item) data.Answer {
		choice, seen := table.Find(item.Type)
		if !seen {
			return data.Answer{Label: Restrictive}
		}
		return data.Answer{Label: label(choice.Label == NonRestrictive && choice.Share > 0.5), Confidence: choice.Share}
	}), nil
}
