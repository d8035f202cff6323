package classify

import (
	"errors"

	"reprise/data"
	"reprise/systems/learn/majority"
	"reprise/systems/step"
	"reprise/systems/task"
)

var errNoTexts = errors.New("there is no text to train on")

// MostFrequent gives every text the commonest label, the first by name of equals.
type MostFrequent struct{}

// Fit implements [task.Model].
func (MostFrequent) Fit(_ *step.Env, train *data.Dataset) (data.Answer, error) {
	if len(train.Sentences) == 0 {
		return data.Answer{}, errNoTexts
	}
	var counter majority.Counter
	for _, s := range train.Sentences {
		counter.Add("", s.Answers[0].Label)
	}
	choice := counter.Table().Overall
	return data.Answer{Label: choice.Label, Confidence: choice.Share}, nil
}

// Predict implements [task.Model].
func (MostFrequent) Predict(_ *step.Env, answer data.Answer, blind *data.Dataset) ([][]data.Answer, error) {
	return task.AnswerEach(blind, func(*data.Sentence, *data.Item) data.Answer { return answer }), nil
}
