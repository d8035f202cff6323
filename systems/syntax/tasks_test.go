package syntax

import (
	"errors"
	"strings"
	"testing"

	"reprise/data"
	"reprise/metrics"
	"reprise/systems/task"
)

func TestTaggerLearnsTheSampleFromWordsAlone(t *testing.T) {
	model := TaggingType().Models[0]
	settings := model.Defaults.(CRF)
	settings.WordClusters = sampleClusters()
	result := newBench(t).Run(Tagging{task.Files{CorpusName: "sample"}}, model, settings, data.Dev, data.Train)
	if accuracy := metrics.Accuracy.Of(result.Counts(metrics.All)); accuracy < 0.7 {
		t.Errorf("accuracy %.3f", accuracy)
	}
	for _, s := range result.Gold.Blind().Sentences {
		if s.Tags != nil || s.Lemmas != nil || s.Heads != nil || s.Relations != nil || s.Columns != nil {
			t.Fatalf("a system sees %+v", s)
		}
	}
}

func TestParserLearnsTheSampleFromPredictedTags(t *testing.T) {
	parsing := ParsingType().Defaults.(Parsing)
	parsing.CorpusName, parsing.WordClusters = "sample", sampleClusters()
	model := ParsingType().Models[0]
	result := newBench(t).Run(parsing, model, model.Defaults, data.Dev, data.Train)
	if accuracy := metrics.Accuracy.Of(result.Counts(metrics.All)); accuracy < 0.5 {
		t.Errorf("labelled attachment %.3f", accuracy)
	}
	gold, wrongTags := sampleTreebank(t).Dev, 0
	for k, s := range result.Gold.Blind().Sentences {
		if s.Lemmas != nil || s.Heads != nil || s.Relations != nil {
			t.Fatalf("a system sees %+v", s)
		}
		for i, tag := range s.Tags {
			if tag != gold[k].Tags[i] {
				wrongTags++
			}
		}
	}
	if wrongTags == 0 {
		t.Error("the parser reads gold tags")
	}
}

func TestAttachmentScores(t *testing.T) {
	gold := &data.Dataset{Convention: data.UD, Sentences: []data.Sentence{{
		Items:   data.TokenItems(4),
		Answers: []data.Answer{{Label: "nsubj:pass", Head: 2}, {Label: "aux", Head: 2}, {Label: "root", Head: data.Root}, {Label: "punct", Head: 2}},
	}}}
	answers := [][]data.Answer{{{Label: "nsubj", Head: 2}, {Label: "cop", Head: 2}, {Label: "root", Head: data.Root}, {Label: "punct", Head: 1}}}
	for _, c := range []struct {
		task                      Parsing
		labelled, attached, items float64
	}{
		{Parsing{Punctuation: true, Subtypes: true}, 1, 3, 4},
		{Parsing{Punctuation: true}, 2, 3, 4},
		{Parsing{Subtypes: true}, 1, 3, 3},
	} {
		outcomes, err := c.task.Score(gold, answers)
		want := metrics.Counts{Matched: c.labelled, Predicted: c.items, Gold: c.items, Correct: c.labelled, Items: c.items, Located: c.attached}
		if got := metrics.Tallies(outcomes)[0].Counts; err != nil || got != want {
			t.Errorf("got %+v, %v; want %+v", got, err, want)
		}
	}
}

func TestIncompleteTreebanks(t *testing.T) {
	const good = "1 Go _ VERB VB _ 0 root _ _\n\n"
	for second, want := range map[string]string{
		"1 Go _ VERB _ _ 0 root _ _":                         "only one has XPOS",
		"1 Go _ _ _ _ 0 root _ _\n2 on _ _ RP _ 1 dep _ _\n": "no tag",
		"1 Go _ VERB VB _ _ _ _ _":                           "no tree",
	} {
		b := newBench(t)
		_, err := readTreebank(b.Planner, task.Splits{Train: saved(t, good+second)}, true).Get(b.Env)
		var fault *data.Error
		if !errors.As(err, &fault) || fault.Line != 3 || !strings.Contains(fault.Message, want) {
			t.Errorf("%q: got %v", second, err)
		}
	}
}
