package frames

import (
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"reprise/data"
	"reprise/data/catalogue/cataloguetest"
	"reprise/data/framenet"
	"reprise/metrics"
	"reprise/systems/frames/reading"
	"reprise/systems/step"
	"reprise/systems/task"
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
	byDas := bench.Run(semafor, frequent, MostFrequent{}, data.Test, data.Train, data.Dev).Counts(reading.UnseenByDas)
	if byDas.Items != 133 || byDas.Correct != 29 {
		t.Errorf("%s: %v right of %v, want 29 of 133", reading.UnseenByDas, byDas.Correct, byDas.Items)
	}
}

func TestNoExampleIsASentenceOfTheCorpus(t *testing.T) {
	bench := tasktest.New(t, cataloguetest.Finder(t, FrameNet15, "framenet-1.5-parses", FrameNet17))
	on := Defaults()
	on.CorpusName = FrameNet15
	steps, err := on.Corpus(bench.Planner)
	if err != nil {
		t.Fatal(err)
	}
	release, _ := bench.Corpus(FrameNet17)
	all := step.New(bench.Planner, step.Transient, "examples", reading.Examples{Release: release})
	kept, err := heldOutExamples{all, task.Text(bench.Planner, steps.Read)}.Compute(bench.Env)
	if err != nil {
		t.Fatal(err)
	}

	// The release's own text, since the parses rewrite brackets and quotes.
	source, _ := bench.Corpus(FrameNet15)
	original, err := framenet.Read(t.Context(), source, framenet.Split15(), 2)
	if err != nil {
		t.Fatal(err)
	}
	letters := func(s data.Sentence) string {
		return strings.Map(func(r rune) rune {
			if r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
				return unicode.ToLower(r)
			}
			return -1
		}, strings.Join(s.Forms, ""))
	}
	evaluated := map[string]bool{}
	for _, s := range slices.Concat(original.Train, original.Dev, original.Split(data.Test)) {
		evaluated[letters(s)] = true
	}
	count := func(examples []data.Sentence) (n int) {
		for _, s := range examples {
			if evaluated[letters(s)] {
				n++
			}
		}
		return n
	}
	before, _ := all.Get(bench.Env)
	if count(before) < 3000 || count(kept) != 0 || len(kept) < 150_000 {
		t.Errorf("%d examples are sentences of the corpus, and %d of the %d that are kept", count(before), count(kept), len(kept))
	}
}
