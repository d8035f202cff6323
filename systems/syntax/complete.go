package syntax

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"reprise/data"
	"reprise/data/tree"
	"reprise/systems/step"
	"reprise/systems/task"
)

// Complete declares new text with the tags, lemmas and trees that it lacks, for
// a system that was trained on the corpus. It serves [task.ItemFinder]. Trees of
// another convention than the corpus's are refused: their relations and paths
// would mean nothing to the system.
func (s Settings) Complete(p *step.Planner, corpus task.Corpus, text step.Step[*data.Dataset]) (step.Step[*data.Dataset], error) {
	return s.complete(p, corpus, checkText{text: text})
}

// CompleteInAnyConvention is [Settings.Complete] for a task that finds its items
// by the rules of package tree, and whose systems can do without relations. It only
// notes a difference.
func (s Settings) CompleteInAnyConvention(p *step.Planner, corpus task.Corpus, text step.Step[*data.Dataset]) (step.Step[*data.Dataset], error) {
	return s.complete(p, corpus, checkText{text: text, lenient: true})
}

func (s Settings) complete(p *step.Planner, corpus task.Corpus, c checkText) (step.Step[*data.Dataset], error) {
	c.corpus = corpus.Train().Ready
	fill := fillText{corpus: corpus.Train().Ready}
	if text, ok := c.text.Known(p); !ok || lacking(text) != nil {
		t, err := s.Pipeline.declare(p, corpus.Read)
		var missing *task.MissingCorpus
		switch {
		case errors.As(err, &missing):
			c.unavailable = missing.Error()
		case err != nil:
			return c.text, err
		}
		c.treebank, fill.models = t.treebank, t.models
	}
	fill.text = step.New(p, step.Transient, "check the text", c)
	return step.New(p, step.Transient, "tag and parse the text", fill), nil
}

// checkText gives the text the convention that its trees have, or will have.
type checkText struct {
	text             step.Step[*data.Dataset]
	corpus, treebank step.Step[*data.Dataset]
	lenient          bool   // the text need not have the corpus's convention
	unavailable      string // why there is no pipeline
}

// lacking returns the sentences that lack tags, lemmas or a tree.
func lacking(text *data.Dataset) (sentences []*data.Sentence) {
	for i := range text.Sentences {
		if s := &text.Sentences[i]; s.Tags == nil || s.Lemmas == nil || s.Heads == nil {
			sentences = append(sentences, s)
		}
	}
	return sentences
}

func (c checkText) Compute(env *step.Env) (*data.Dataset, error) {
	text, err := c.text.Get(env)
	if err != nil {
		return nil, err
	}
	corpus, err := c.corpus.Get(env)
	if err != nil {
		return nil, err
	}
	learnt := corpus.Convention
	complete := *text
	complete.Convention = tree.RecogniseOr(text.Sentences, "")
	lacking := lacking(text)
	if len(lacking) > 0 && c.unavailable != "" {
		return nil, fmt.Errorf("sentence %s lacks tags, lemmas or a tree, and the pipeline cannot add them: %s", lacking[0].ID, c.unavailable)
	}
	if slices.ContainsFunc(lacking, func(s *data.Sentence) bool { return s.Heads == nil }) {
		treebank, err := c.treebank.Get(env)
		if err != nil {
			return nil, err
		}
		if complete.Convention != "" && complete.Convention != treebank.Convention {
			return nil, fmt.Errorf("some sentences of the text have %s trees, and the pipeline would give the others %s trees; parse all of them, or none", complete.Convention, treebank.Convention)
		}
		complete.Convention = treebank.Convention
	}
	// A short text may not tell UD from Stanford's trees, but CoNLL-2009 spells ROOT in capitals.
	if learnt == data.CoNLL2009 && slices.ContainsFunc(text.Sentences, func(s data.Sentence) bool { return slices.Contains(s.Relations, "root") }) {
		complete.Convention = cmp.Or(complete.Convention, data.UD)
	}
	complete.Convention = cmp.Or(complete.Convention, learnt, data.UD)
	switch {
	case learnt == "" || complete.Convention == learnt:
	case c.lenient:
		env.Notef("%sthe trees are %s trees and the system learnt from %s trees, so features that read the tree may mislead it", task.TextNote, complete.Convention, learnt)
	default:
		return nil, fmt.Errorf("the system learnt from %s trees, and the text's are %s trees; give it text with %[1]s trees, or run the experiment and predict with --set data.syntax=pipeline", learnt, complete.Convention)
	}
	return &complete, nil
}

type fillText struct {
	text   step.Step[*data.Dataset]
	corpus step.Step[*data.Dataset]
	models models // not set if the text lacks nothing
}

func (c fillText) Compute(env *step.Env) (*data.Dataset, error) {
	text, err := c.text.Get(env)
	if err != nil {
		return nil, err
	}
	corpus, err := c.corpus.Get(env)
	if err != nil {
		return nil, err
	}
	complete := *text
	complete.Sentences = slices.Clone(text.Sentences)
	if lacking := lacking(&complete); lacking != nil {
		err = c.fill(env, lacking)
	}
	noteTags(env, complete.Sentences, corpus.Sentences)
	return &complete, err
}

// noteTags points out another tag set, such as UPOS for a system that learnt Penn's.
func noteTags(env *step.Env, text, train []data.Sentence) {
	known := map[string]bool{}
	for i := range train {
		for _, tag := range train[i].Tags {
			known[tag] = true
		}
	}
	tokens, unknown, example := 0, 0, ""
	for i := range text {
		for _, tag := range text[i].Tags {
			if tokens++; !known[tag] {
				unknown, example = unknown+1, cmp.Or(example, tag)
			}
		}
	}
	if len(known) > 0 && 2*unknown > tokens {
		env.Notef("%smost tags, such as %s, are not those of the training data; give that tag set, or leave UPOS and XPOS blank", task.TextNote, example)
	}
}

// fill keeps what a sentence has. The models still read their own tags, since the
// text's may be of another tag set.
func (c fillText) fill(env *step.Env, lacking []*data.Sentence) error {
	analysed, err := c.models.analyse(env, lacking)
	if err != nil {
		return err
	}
	for i, s := range lacking {
		if s.Tags == nil {
			s.Tags = analysed[i].Tags
		}
		if s.Lemmas == nil {
			s.Lemmas = analysed[i].Lemmas
		}
		if s.Heads == nil {
			s.Heads, s.Relations = analysed[i].Heads, analysed[i].Relations
		}
	}
	return nil
}
