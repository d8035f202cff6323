package frames

import (
	"reprise/data"
	"reprise/systems/learn/majority"
	"reprise/systems/step"
	"reprise/systems/task"
)

// MostFrequent answers the commonest frame of a target's unit in the training
// data, and for an unseen unit the commonest of all. Of equals, the first by name
// wins.
type MostFrequent struct{}

// Frequencies are what [MostFrequent] learns.
type Frequencies struct {
	Inventory Inventory
	ByUnit    *majority.Table
}

// Fit implements [task.Model].
func (MostFrequent) Fit(_ *step.Env, train *data.Dataset) (*Frequencies, error) {
	inventory, err := newInventory(train)
	if err != nil {
		return nil, err
	}
	var counter majority.Counter
	for t := range trainingTargets(train) {
		counter.Add(t.item.Type, t.answer.Label)
	}
	return &Frequencies{inventory, counter.Table()}, nil
}

// Predict implements [task.Model].
func (MostFrequent) Predict(_ *step.Env, f *Frequencies, blind *data.Dataset) ([][]data.Answer, error) {
	return task.AnswerEach(blind, func(_ *data.Sentence, item *data.Item) data.Answer {
		if f.Inventory.unit(item) < 0 {
			return data.Answer{Label: f.ByUnit.Overall.Label}
		}
		if choice, trained := f.ByUnit.Find(item.Type); trained {
			return data.Answer{Label: choice.Label}
		}
		// Only the lexicon has the unit, so all its frames tie.
		return data.Answer{Label: f.Inventory.Frames[f.Inventory.candidates(item)[0]]}
	}), nil
}
