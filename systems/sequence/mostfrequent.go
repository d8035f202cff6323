package sequence

import (
	"fmt"
	"slices"

	"reprise/data"
	"reprise/systems/learn/majority"
	"reprise/systems/step"
	"reprise/systems/task"
)

// MostFrequent gives a token the label that its value of one column most often
// had in training. On the tag column it is the baseline of CoNLL-2000.
type MostFrequent struct {
	Column string `toml:"column" help:"the column whose value decides the label"`
}

// Prepare implements [task.Preparer].
func (m *MostFrequent) Prepare(plan *task.Plan) error {
	if names := inputs(plan); !slices.Contains(names, m.Column) {
		return &task.SettingError{Key: "column", Found: m.Column, Message: fmt.Sprintf("there is no column %q to read", m.Column), Choices: names}
	}
	return nil
}

// Fit implements [task.Model].
func (m *MostFrequent) Fit(_ *step.Env, train *data.Dataset) (*majority.Table, error) {
	var counter majority.Counter
	for _, s := range train.Sentences {
		for i, value := range s.Column(m.Column) {
			counter.Add(value, s.Answers[i].Label)
		}
	}
	return counter.Table(), nil
}

// Predict implements [task.Model].
func (m *MostFrequent) Predict(_ *step.Env, table *majority.Table, blind *data.Dataset) ([][]data.Answer, error) {
	for _, s := range blind.Sentences {
		if len(s.Column(m.Column)) < len(s.Forms) {
			return nil, fmt.Errorf("sentence %s has no column %q, which the model reads", s.ID, m.Column)
		}
	}
	return task.AnswerEach(blind, func(s *data.Sentence, item *data.Item) data.Answer {
		choice, _ := table.Find(s.Column(m.Column)[item.Span[0].Start])
		return data.Answer{Label: choice.Label, Confidence: choice.Share}
	}), nil
}
