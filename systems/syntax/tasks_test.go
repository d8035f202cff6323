package syntax

import (
	"errors"
	"fmt"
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
	result := newBench(t).Run(Tagging{CorpusName: "sample"}, model, settings, data.Dev, data.Train)
	if accuracy := metrics.Accuracy.Of(result.Counts(metrics.All)); !(accuracy >= 0.7) {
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
	if accuracy := metrics.Accuracy.Of(result.Counts(metrics.All)); !(accuracy >= 0.5) {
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

// The counts are what conll18_ud_eval.py printed for these trees and these answers.
func TestCountsOfTheCoNLL2018Script(t *testing.T) {
	const gold = `1-2 Hens'll _ _ _ _ _ _ _ _
1 Hens _ NOUN NNS _ 4 nsubj:pass _ _
2 'll _ AUX MD _ 4 aux _ _
3 be _ AUX _ _ 4 aux:pass _ _
4 fed _ VERB VBN _ 0 root _ _
4.1 fed _ VERB VBN _ _ _ 4:conj _
5 . _ PUNCT . _ 4 punct _ _

1 Her _ PRON PRP$ _ 2 nmod:poss _ _
2 goat _ NOUN NN _ 3 nsubj _ _
3 ate _ VERB VBD _ 0 root _ _
4 oats _ NOUN _ _ 3 obj _ _
`
	const system = `1-2 Hens'll _ _ _ _ _ _ _ _
1 Hens _ PROPN NNP _ 4 nsubj _ _
2 'll _ AUX MD _ 3 aux _ _
3 be _ AUX _ _ 4 aux:pass _ _
4 fed _ VERB VBD _ 0 root _ _
5 . _ PUNCT . _ 3 punct _ _

1 Her _ PRON PRP$ _ 2 nmod _ _
2 goat _ NOUN NN _ 3 obj _ _
3 ate _ VERB VBD _ 0 root _ _
4 oats _ NOUN NNS _ 3 obj _ _
`
	files := task.Files{Train: saved(t, gold), Test: saved(t, system)}
	parsing := Parsing{Files: files, TagSettings: defaultTags(), Punctuation: true}
	withSubtypes := parsing
	withSubtypes.Subtypes = true
	for name, c := range map[string]struct {
		task              task.Task
		correct, attached float64
	}{
		"UPOS":                                {Tagging{files, TagSet{upos}}, 8, 0},
		"XPOS":                                {Tagging{files, TagSet{xpos}}, 6, 0},
		"LAS and UAS":                         {parsing, 6, 7},
		"our default, which the script lacks": {withSubtypes, 4, 7},
	} {
		b := newBench(t)
		steps, err := c.task.Corpus(b.Planner)
		if err != nil {
			t.Fatal(err)
		}
		corpus, err := steps.Read.Get(b.Env)
		if err != nil {
			t.Fatal(err)
		}
		outcomes, err := c.task.Score(corpus.With(corpus.Train), corpus.With(corpus.Split(data.Test)).Answers())
		if got := metrics.Tallies(outcomes)[0].Counts; err != nil || got.Items != 9 || got.Correct != c.correct || got.Located != c.attached {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
	}
}

func TestOneTagSetForAllFiles(t *testing.T) {
	const both, onlyUPOS, onlyXPOS = "1 Go _ VERB VB _ 0 root _ _\n\n", "1 Go _ VERB _ _ 0 root _ _\n\n", "1 Go _ _ VB _ 0 root _ _\n\n"
	for _, c := range []struct{ tags, train, test, want string }{
		{autoTags, both + both, both, "VB: the XPOS tag of each word"},
		{upos, both + both, both, "VERB: the UPOS tag"},
		{autoTags, both + onlyUPOS, both, "VERB: the UPOS tag"},
		{autoTags, onlyXPOS + onlyXPOS, both, "VB: the XPOS tag"},
		{xpos, both + onlyUPOS, onlyUPOS + both, "_: the XPOS tag of each word, where _ is"},
		{autoTags, both + both, onlyUPOS, `set tags = "upos"`},
		{autoTags, onlyUPOS + onlyUPOS, both + onlyXPOS, ":3: the word has no UPOS tag"},
	} {
		b := newBench(t)
		tagging := Tagging{task.Files{Train: saved(t, c.train), Test: saved(t, c.test)}, TagSet{c.tags}}
		steps, _ := tagging.Corpus(b.Planner)
		corpus, err := steps.Read.Get(b.Env)
		got := fmt.Sprint(err)
		if err == nil {
			got = corpus.Split(data.Test)[0].Answers[0].Label + ": " + tagging.WhatIsScored(corpus.With(corpus.Train))
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%+q gives %q", c, got)
		}
	}
}

func TestParsingNeedsNeitherClustersNorHeldOutTags(t *testing.T) {
	const tagged, untagged = "1 Git _ VERB _ _ 0 root _ _\n\n", "1 Git _ _ _ _ 0 root _ _\n"
	parsing := ParsingType().Defaults.(Parsing)
	parsing.Train, parsing.Test = saved(t, strings.Repeat(tagged, 3)), saved(t, untagged)
	model := ParsingType().Models[0]
	if c := newBench(t).Run(parsing, model, model.Defaults, data.Test, data.Train).Counts(metrics.All); c.Correct != 1 {
		t.Errorf("got %+v", c)
	}
}

func TestATreebankNeedsItsTrees(t *testing.T) {
	b := newBench(t)
	file := saved(t, "1 Go _ VERB VB _ 0 root _ _\n\n1 Go _ VERB VB _ _ _ _ _")
	_, err := readTreebank(b.Planner, task.Splits{Train: file}, TagSet{}, true).Get(b.Env)
	if fault, ok := errors.AsType[*data.Error](err); !ok || fault.Line != 3 || !strings.Contains(fault.Message, "no tree") {
		t.Errorf("got %v", err)
	}
}
