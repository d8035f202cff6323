package sequence

import (
	"fmt"
	"maps"
	"slices"

	"reprise/data"
	"reprise/systems/step"
	"reprise/systems/task"
)

// MostFrequent gives a token the label that its value of one column most often
// had in training. On the tag column it is the baseline of CoNLL-2000.
type MostFrequent struct {
	Column string `toml:"column" help:"the column whose value decides the label"`
}

// Majorities are what [MostFrequent] learns.
type Majorities struct {
	Values  []string // sorted
	Answers []data.Answer
	Unseen  data.Answer // the commonest label of all
}

// Prepare implements [task.Preparer].
func (m *MostFrequent) Prepare(plan *task.Plan) error {
	if names := inputs(plan); !slices.Contains(names, m.Column) {
		return &task.SettingError{Key: "column", Found: m.Column, Message: fmt.Sprintf("there is no column %q to read", m.Column), Choices: names}
	}
	return nil
}

// Fit implements [task.Model].
func (m *MostFrequent) Fit(_ *step.Env, train *data.Dataset) (Majorities, error) {
	counts := map[string]map[string]int{}
	for _, s := range train.Sentences {
		for i, value := range s.Column(m.Column) {
			if counts[value] == nil {
				counts[value] = map[string]int{}
			}
			counts[value][s.Answers[i].Label]++
		}
	}
	fitted := Majorities{Values: slices.Sorted(maps.Keys(counts)), Unseen: commonest(countLabels(train.Sentences))}
	for _, value := range fitted.Values {
		fitted.Answers = append(fitted.Answers, commonest(counts[value]))
	}
	return fitted, nil
}

// commonest breaks ties by name.
func commonest(counts map[string]int) data.Answer {
	best, total := "", 0
	for _, label := range slices.Sorted(maps.Keys(counts)) {
		if total += counts[label]; counts[label] > counts[best] {
			best = label
		}
	}
	return data.Answer{Label: best, Confidence: float64(counts[best]) / float64(max(1, total))}
}

// Predict implements [task.Model].
func (m *MostFrequent) Predict(_ *step.Env, fitted Majorities, blind *data.Dataset) ([][]data.Answer, error) {
	for _, s := range blind.Sentences {
		if len(s.Column(m.Column)) < len(s.Forms) {
			return nil, fmt.Errorf("sentence %s has no column %q, which the model reads", s.ID, m.Column)
		}
	}
	return task.AnswerEach(blind, func(s *data.Sentence, item *data.Item) data.Answer {
		if i, ok := slices.BinarySearch(fitted.Values, s.Column(m.Column)[item.Span[0].Start]); ok {
			return fitted.Answers[i]
		}
		return fitted.Unseen
	}), nil
}
