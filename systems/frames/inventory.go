package frames

import (
	"errors"
	"iter"
	"slices"

	"reprise/data"
	"reprise/systems/learn/feature"
)

// An Inventory holds the frames that each lexical unit may evoke: those that the
// lexicon gives it, and those that it has in the training data. Frames are
// numbered in the order of their names.
type Inventory struct {
	Frames     []string
	Every      []int32 // 0, 1, …, the number of each frame
	Units      feature.Index
	UnitFrames [][]int32
}

// A trainingTarget is a target with its sentence and gold answer.
type trainingTarget struct {
	sentence  *data.Sentence
	item      *data.Item
	answer    *data.Answer
	competing []int32 // if set, the frames that compete, in place of all the unit's
}

// trainingTargets yields the targets to learn from, sentence by sentence. Those of units
// that the setup withholds are left out.
func trainingTargets(train *data.Dataset) iter.Seq[trainingTarget] {
	return func(yield func(trainingTarget) bool) {
		for i := range train.Sentences {
			s := &train.Sentences[i]
			for k := range s.Items {
				if !s.Items[k].Unseen && !yield(trainingTarget{sentence: s, item: &s.Items[k], answer: &s.Answers[k]}) {
					return
				}
			}
		}
	}
}

func newInventory(train *data.Dataset) (Inventory, error) {
	var entries [][2]string // unit and frame
	var v Inventory
	for target := range trainingTargets(train) {
		entries, v.Frames = append(entries, [2]string{target.item.Type, target.answer.Label}), append(v.Frames, target.answer.Label)
	}
	if len(entries) == 0 {
		return v, errors.New("the training data has no target")
	}
	for _, frame := range train.Lexicon.Frames {
		v.Frames = append(v.Frames, frame.Name)
		for _, unit := range frame.Units {
			entries = append(entries, [2]string{unit.Name, frame.Name})
		}
	}
	slices.Sort(v.Frames)
	v.Frames = slices.Clone(slices.Compact(v.Frames))
	for i := range v.Frames {
		v.Every = append(v.Every, int32(i))
	}
	for _, entry := range entries {
		unit, frame := v.Units.AddString(entry[0]), v.frame(entry[1])
		if int(unit) == len(v.UnitFrames) {
			v.UnitFrames = append(v.UnitFrames, nil)
		}
		if at, found := slices.BinarySearch(v.UnitFrames[unit], frame); !found {
			v.UnitFrames[unit] = slices.Insert(v.UnitFrames[unit], at, frame)
		}
	}
	return v, nil
}

// frame returns the number of a frame, and -1 if the inventory lacks it.
func (v *Inventory) frame(name string) int32 {
	if i, ok := slices.BinarySearch(v.Frames, name); ok {
		return int32(i)
	}
	return -1
}

// unit returns the number of a target's unit, and -1 if it is unseen.
func (v *Inventory) unit(item *data.Item) int32 {
	if item.Unseen {
		return -1
	}
	return v.Units.FindString(item.Type)
}

// candidates returns the frames among which a target chooses, in order.
func (v *Inventory) candidates(item *data.Item) []int32 {
	if unit := v.unit(item); unit >= 0 {
		return v.UnitFrames[unit]
	}
	return v.Every
}

// choose returns the candidate with the greatest score, the first of equals.
func (v *Inventory) choose(item *data.Item, scores []float64) string {
	best := 0
	for c, score := range scores {
		if score > scores[best] {
			best = c
		}
	}
	return v.Frames[v.candidates(item)[best]]
}
