package syntax

import (
	"slices"

	"reprise/data"
	"reprise/data/conllu"
	"reprise/data/tree"
	"reprise/systems/step"
	"reprise/systems/task"
)

const webTreebank = "ud-ewt-2.7"

var treebanks = []task.Layout{
	{Corpus: webTreebank, Train: "en_ewt-ud-train.conllu", Dev: "en_ewt-ud-dev.conllu", Test: "en_ewt-ud-test.conllu"},
	{Corpus: "sample", Train: "treebank/train.conllu", Dev: "treebank/dev.conllu", Test: "treebank/test.conllu"},
}

// treebank reads CoNLL-U files in which every word has a tag, and a head if
// trees are needed.
type treebank struct {
	splits task.Splits
	tags   TagSet
	trees  bool
}

func readTreebank(p *step.Planner, splits task.Splits, tags TagSet, trees bool) step.Step[*data.Corpus] {
	if splits.Source.Digest != "" {
		// The catalogue's treebanks have trees and XPOS, so one step serves every use.
		trees = true
		if tags.Tags != upos {
			tags.Tags = xpos
		}
	}
	return step.New(p, step.Reading, "read the treebank", treebank{splits, tags, trees})
}

func (t treebank) Compute(*step.Env) (*data.Corpus, error) {
	set, err := t.tags.resolve(t.splits.Train)
	if err != nil {
		return nil, err
	}
	c, err := t.splits.Read(func(split string, f data.File) ([]data.Sentence, error) { return t.read(split, f, set) })
	if err != nil {
		return nil, err
	}
	if len(c.Train) < 2 {
		return nil, t.splits.Train.Errorf(0, "found one sentence; training needs at least two")
	}
	if t.trees {
		c.Convention = tree.Recognise(c.Train)
	}
	return c, nil
}

func (t treebank) read(split string, f data.File, set string) ([]data.Sentence, error) {
	var sentences []data.Sentence
	items := data.SharedItems{Type: set}
	// A parser is scored on predicted tags, so its held-out files need none.
	needsTags := !t.trees || split == data.Train
	hasTags := false
	err := conllu.Each(split, f, func(b *conllu.Block, s data.Sentence) error {
		tags := b.Values(tagFields[set])
		// Many treebanks give some words no XPOS, so there a blank is a tag like any other.
		if i := slices.Index(tags, conllu.Blank); i >= 0 && set == upos && needsTags {
			return f.Errorf(b.Words()[i].Line, `the word has no UPOS tag; every file is read in one tag set, so give every word a UPOS tag, or set tags = "xpos"`)
		}
		if t.trees && s.Heads == nil {
			return f.Errorf(b.Line, "the sentence has no tree; fill in the fields HEAD and DEPREL")
		}
		hasTags = hasTags || !allBlank(tags)
		s.Tags, s.Items, s.Comments = tags, items.For(len(tags)), conllu.Pairs(b.Comments)
		sentences = append(sentences, s)
		return nil
	})
	if err == nil && len(sentences) > 0 && needsTags && !hasTags {
		err = f.Errorf(0, `no word has an XPOS tag, and every file is read in one tag set; if all the files have UPOS tags, set tags = "upos"`)
	}
	return sentences, err
}

// assignFolds gives each sentence a fold. A document goes whole into the smallest
// fold so far, so that held-out text is as new to a model as test documents are.
// With too few documents for that, sentences are dealt out one by one.
func assignFolds(sentences []data.Sentence, folds int) []int {
	documents := map[string]int{}
	for i := range sentences {
		documents[sentences[i].Document] = -1
	}
	assigned, sizes := make([]int, len(sentences)), make([]int, folds)
	for i := range sentences {
		name := sentences[i].Document
		if documents[name] < 0 || name == "" || len(documents) < 2*folds {
			documents[name] = slices.Index(sizes, slices.Min(sizes))
		}
		assigned[i] = documents[name]
		sizes[assigned[i]]++
	}
	return assigned
}

// A fold is one of several parts of the treebank's training sentences.
type fold struct{ number, of int }

// split returns the sentences outside the fold, and those in it.
func (f fold) split(sentences []data.Sentence) (rest, heldOut []data.Sentence) {
	for i, number := range assignFolds(sentences, f.of) {
		if number == f.number {
			heldOut = append(heldOut, sentences[i])
		} else {
			rest = append(rest, sentences[i])
		}
	}
	return rest, heldOut
}
