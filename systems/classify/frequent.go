package classify

import (
	"errors"
	"maps"
	"slices"

	"reprise/data"
	"reprise/systems/step"
	"reprise/systems/task"
)

var errNoTexts = errors.New("there is no text to train on")

// MostFrequent gives every text the commonest label, the first by name of equals.
type MostFrequent struct{}

// Fit implements [task.Model].
func (MostFrequent) Fit(_ *step.Env, train *data.Dataset) (data.Answer, error) {
	counts := countLabels(train.Sentences)
	if len(counts) == 0 {
		return data.Answer{}, errNoTexts
	}
	best := slices.MaxFunc(slices.Sorted(maps.Keys(counts)), func(a, b string) int { return counts[a] - counts[b] })
	return data.Answer{Label: best, Confidence: float64(counts[best]) / float64(len(train.Sentences))}, nil
}

// Predict implements [task.Model].
func (MostFrequent) Predict(_ *step.Env, answer data.Answer, blind *data.Dataset) ([][]data.Answer, error) {
	return task.AnswerEach(blind, func(*data.Sentence, *data.Item) data.Answer { return answer }), nil
}
