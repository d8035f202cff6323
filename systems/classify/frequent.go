package classify

import (
	"errors"

	"reprise/data"
	"reprise/systems/learn/majority"
	"reprise/systems/step"
	"reprise/systems/task"
)

var errNoTexts = errors.New("there is no labelled text to train on")

// MostFrequent gives every text the commonest label, the first by name of equals.
type MostFrequent struct{}

// Fit implements [task.Model].
func (MostFrequent) Fit(_ *step.Env, train *data.Dataset) (data.Answer, error) {
	var counter majority.Counter
	for _, s := range train.Sentences {
		for _, label := range s.Answers[0].LabelSet() {
			counter.Add("", label)
		}
	}
	label := counter.Table().Overall.Label
	if label == "" {
		return data.Answer{}, errNoTexts
	}
	share := float64(countLabels(train.Sentences)[label]) / float64(len(train.Sentences))
	return data.Answer{Label: label, Confidence: share}, nil
}

// Predict implements [task.Model].
func (MostFrequent) Predict(_ *step.Env, answer data.Answer, blind *data.Dataset) ([][]data.Answer, error) {
	return task.AnswerEach(blind, func(*data.Sentence, *data.Item) data.Answer { return answer }), nil
}
