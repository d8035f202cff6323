package frames

import (
	"testing"

	"reprise/data"
	"reprise/data/catalogue/cataloguetest"
	"reprise/metrics"
	"reprise/systems/frames/reading"
	"reprise/systems/task/tasktest"
)

// The counts were measured by programs independent of this one.
func TestFrameNetReferenceCounts(t *testing.T) {
	bench := tasktest.New(t, cataloguetest.Finder(t, FrameNet15, "framenet-1.5-parses"))
	full := Defaults()
	full.CorpusName = FrameNet15
	semafor := full
	semafor.Lexicon = Semafor
	frequent := modelType(t, "most_frequent")

	onTrain := bench.Run(full, frequent, MostFrequent{}, data.Test, data.Train)
	onBoth := bench.Run(full, frequent, MostFrequent{}, data.Test, data.Train, data.Dev)
	for _, want := range []struct {
		result         tasktest.Result
		category       string
		items, correct float64
	}{
		{onTrain, metrics.All, 4427, 3834},
		{onTrain, reading.Ambiguous, 2012, 1419},
		{onTrain, reading.AmbiguousInTraining, 1409, 949},
		{onTrain, reading.Rare, 2438, 2132},
		{onTrain, reading.RareAmbiguous, 886, 580},
		{onTrain, reading.Unseen, 0, 0},
		{onBoth, metrics.All, 4427, 3865},
		{onBoth, reading.Ambiguous, 2012, 1450},
	} {
		if got := want.result.Counts(want.category); got.Items != want.items || got.Correct != want.correct {
			t.Errorf("%s: %v right of %v, want %v of %v", want.category, got.Correct, got.Items, want.correct, want.items)
		}
	}
	for split, want := range map[string]float64{data.Dev: 157, data.Test: 143} {
		if got := bench.Run(semafor, frequent, MostFrequent{}, split, data.Train).Counts(reading.Unseen).Items; got != want {
			t.Errorf("%s has %v unseen targets, want %v", split, got, want)
		}
	}
}
