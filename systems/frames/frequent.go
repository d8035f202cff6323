package frames

import (
	"slices"

	"reprise/data"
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
	ByUnit    [][]float64 // the count of each candidate
	Overall   []float64
}

// Fit implements [task.Model].
func (MostFrequent) Fit(_ *step.Env, train *data.Dataset) (*Frequencies, error) {
	inventory, err := newInventory(train)
	if err != nil {
		return nil, err
	}
	f := &Frequencies{Inventory: inventory, Overall: make([]float64, len(inventory.Frames))}
	for _, frames := range inventory.UnitFrames {
		f.ByUnit = append(f.ByUnit, make([]float64, len(frames)))
	}
	for l := range lessons(train) {
		frame := inventory.frame(l.answer.Label)
		f.ByUnit[inventory.unit(l.item)][slices.Index(inventory.candidates(l.item), frame)]++
		f.Overall[frame]++
	}
	return f, nil
}

// Predict implements [task.Model].
func (MostFrequent) Predict(_ *step.Env, f *Frequencies, blind *data.Dataset) ([][]data.Answer, error) {
	return task.AnswerEach(blind, func(_ *data.Sentence, item *data.Item) data.Answer {
		counts := f.Overall
		if unit := f.Inventory.unit(item); unit >= 0 {
			counts = f.ByUnit[unit]
		}
		return data.Answer{Label: f.Inventory.choose(item, counts)}
	}), nil
}
