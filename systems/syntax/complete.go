package syntax

import (
	"errors"
	"fmt"
	"slices"

	"reprise/data"
	"reprise/data/tree"
	"reprise/systems/step"
	"reprise/systems/task"
)

// Complete declares new text with the tags, lemmas and trees that it lacks, for
// a system that was trained on the corpus. It serves [task.ItemFinder].
func (s Settings) Complete(p *step.Planner, corpus task.Corpus, text step.Step[*data.Dataset]) (step.Step[*data.Dataset], error) {
	c := completeText{text: text, corpus: corpus.Ready}
	t, err := s.Pipeline.declare(p, corpus.Read)
	var missing *task.MissingCorpus
	switch {
	case errors.As(err, &missing):
		c.unavailable = missing.Error() // no fault, if the text lacks nothing
	case err != nil:
		return text, err
	}
	c.models = t.models
	return step.New(p, step.Transient, "tag and parse the text", c), nil
}

type completeText struct {
	text        step.Step[*data.Dataset]
	corpus      step.Step[*data.Corpus]
	models      models
	unavailable string // why there are no models
}

func lacksSyntax(s *data.Sentence) bool { return s.Tags == nil || s.Lemmas == nil || s.Heads == nil }

func (c completeText) Compute(env *step.Env) (*data.Dataset, error) {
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
	lacking := slices.DeleteFunc(pointers(complete.Sentences), func(s *data.Sentence) bool { return !lacksSyntax(s) })
	if len(lacking) > 0 {
		if err := c.fill(env, lacking); err != nil {
			return nil, err
		}
	}
	complete.Convention = tree.RecogniseOr(complete.Sentences, corpus.Convention)
	if corpus.Convention != "" && complete.Convention != corpus.Convention {
		env.Notef(`The system learnt from %s trees and the text has %s trees, so features of the tree will mislead it. Train it with syntax = "pipeline", or give it text parsed like its corpus.`,
			corpus.Convention, complete.Convention)
	}
	return &complete, nil
}

// fill keeps what a sentence has. The models still read their own tags, since the
// text's may be of another tag set.
func (c completeText) fill(env *step.Env, lacking []*data.Sentence) error {
	if c.unavailable != "" {
		return fmt.Errorf("sentence %s lacks tags, lemmas or a tree, and the pipeline cannot add them: %s", lacking[0].ID, c.unavailable)
	}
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
