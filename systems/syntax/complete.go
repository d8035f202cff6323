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
	return s.complete(p, corpus, completeText{text: text, corpus: corpus.Ready})
}

// CompleteInAnyConvention is [Settings.Complete] for a task that finds its items
// by the rules of package tree, and whose systems can do without relations.
func (s Settings) CompleteInAnyConvention(p *step.Planner, corpus task.Corpus, text step.Step[*data.Dataset]) (step.Step[*data.Dataset], error) {
	return s.complete(p, corpus, completeText{text: text})
}

func (s Settings) complete(p *step.Planner, corpus task.Corpus, c completeText) (step.Step[*data.Dataset], error) {
	t, err := s.Pipeline.declare(p, corpus.Read)
	var missing *task.MissingCorpus
	switch {
	case errors.As(err, &missing):
		c.unavailable = missing.Error() // no fault, if the text lacks nothing
	case err != nil:
		return c.text, err
	}
	c.models = t.models
	return step.New(p, step.Transient, "tag and parse the text", c), nil
}

type completeText struct {
	text        step.Step[*data.Dataset]
	corpus      step.Step[*data.Corpus] // whose convention the text must have, if set
	models      models
	unavailable string // why there are no models
}

func lacksSyntax(s *data.Sentence) bool { return s.Tags == nil || s.Lemmas == nil || s.Heads == nil }

func (c completeText) Compute(env *step.Env) (*data.Dataset, error) {
	text, err := c.text.Get(env)
	if err != nil {
		return nil, err
	}
	var learnt data.Convention
	if c.corpus.IsSet() {
		corpus, err := c.corpus.Get(env)
		if err != nil {
			return nil, err
		}
		learnt = corpus.Convention
	}
	complete := *text
	complete.Sentences, complete.Convention = slices.Clone(text.Sentences), tree.RecogniseOr(text.Sentences, "")
	lacking := slices.DeleteFunc(pointers(complete.Sentences), func(s *data.Sentence) bool { return !lacksSyntax(s) })
	if len(lacking) > 0 && c.unavailable != "" {
		return nil, fmt.Errorf("sentence %s lacks tags, lemmas or a tree, and the pipeline cannot add them: %s", lacking[0].ID, c.unavailable)
	}
	if slices.ContainsFunc(lacking, func(s *data.Sentence) bool { return s.Heads == nil }) {
		treebank, err := c.models.treebank.Get(env)
		if err != nil {
			return nil, err
		}
		if complete.Convention != "" && complete.Convention != treebank.Convention {
			return nil, fmt.Errorf("some sentences of the text have %s trees, and the pipeline would give the others %s trees; parse all of them, or none", complete.Convention, treebank.Convention)
		}
		complete.Convention = treebank.Convention
	}
	complete.Convention = cmp.Or(complete.Convention, learnt, data.UD)
	if learnt != "" && complete.Convention != learnt {
		return nil, fmt.Errorf("the system learnt from %s trees, and the text's are %s trees; give it text with %[1]s trees, or run the experiment and predict with --set data.syntax=pipeline", learnt, complete.Convention)
	}
	if len(lacking) == 0 {
		return &complete, nil
	}
	return &complete, c.fill(env, lacking)
}

// fill keeps what a sentence has. The models still read their own tags, since the
// text's may be of another tag set.
func (c completeText) fill(env *step.Env, lacking []*data.Sentence) error {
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
