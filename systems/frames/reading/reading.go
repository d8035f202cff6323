// Package reading declares the steps that read frame-annotated corpora and sort
// their targets into categories.
package reading

import (
	"slices"

	"reprise/data"
	"reprise/data/framenet"
	"reprise/data/plainframes"
	"reprise/data/propbank"
	"reprise/data/tree"
	"reprise/systems/step"
	"reprise/systems/task"
)

// FrameNet15 reads release 1.5 in the paper's split, with the published parses.
type FrameNet15 struct{ Release, Parses data.Source }

// Compute implements [step.Computer].
func (r FrameNet15) Compute(env *step.Env) (*data.Corpus, error) {
	c, err := framenet.Read(env.Context, r.Release, framenet.Split15(), env.Workers)
	if err == nil {
		c, err = framenet.Join(c, r.Parses)
	}
	if err != nil {
		return nil, err
	}
	return categorise(c, exemplified), nil
}

// FrameNet17 reads release 1.7 in the field's split. It has no trees.
type FrameNet17 struct{ Release data.Source }

// Compute implements [step.Computer].
func (r FrameNet17) Compute(env *step.Env) (*data.Corpus, error) {
	c, err := framenet.Read(env.Context, r.Release, framenet.Split17(), env.Workers)
	if err != nil {
		return nil, err
	}
	return categorise(c, exemplified), nil
}

// WebTreebank reads PropBank's annotation of the English Web Treebank.
type WebTreebank struct{ Skeletons, Treebank, Rolesets data.Source }

// Compute implements [step.Computer].
func (r WebTreebank) Compute(env *step.Env) (*data.Corpus, error) {
	c, err := propbank.ReadEWT(env.Context, r.Skeletons, r.Treebank)
	if err == nil {
		err = addRolesets(env, c, r.Rolesets)
	}
	if err != nil {
		return nil, err
	}
	return categorise(c, everyUnit), nil
}

// OntoNotes reads the Wall Street Journal part of OntoNotes. It has no lemmas,
// so its targets have no units or categories until [NameUnits] and [Categorise].
type OntoNotes struct{ Release, Rolesets data.Source }

// Compute implements [step.Computer].
func (r OntoNotes) Compute(env *step.Env) (*data.Corpus, error) {
	c, err := propbank.ReadOntoNotes(env.Context, r.Release, env.Workers)
	if err == nil {
		err = addRolesets(env, c, r.Rolesets)
	}
	return c, err
}

// addRolesets gives a PropBank corpus its lexicon, and notes what that lacks.
func addRolesets(env *step.Env, c *data.Corpus, frameFiles data.Source) error {
	lexicon, err := propbank.ReadLexicon(env.Context, frameFiles, env.Workers)
	if err != nil {
		return err
	}
	c.Lexicon = lexicon
	for _, split := range c.Splits() {
		if note := propbank.MissingRolesets(split.Name, split.Sentences, lexicon); note != "" {
			c.Notes = append(c.Notes, note)
		}
	}
	return nil
}

// NameUnits gives a split of [OntoNotes] its units, once it has lemmas.
type NameUnits struct{ Parsed step.Step[*data.Dataset] }

// Compute implements [step.Computer].
func (r NameUnits) Compute(env *step.Env) (*data.Dataset, error) {
	parsed, err := r.Parsed.Get(env)
	if err != nil {
		return nil, err
	}
	return parsed.With(propbank.NameUnits(parsed.Sentences)), nil
}

// Plain reads files in the format of package plainframes. Without a lexicon file,
// the lexicon is empty.
type Plain struct {
	Splits  task.Splits
	Lexicon data.File
}

// Compute implements [step.Computer].
func (r Plain) Compute(*step.Env) (*data.Corpus, error) {
	var lexicon *data.Lexicon
	if r.Lexicon.IsSet() {
		var err error
		if lexicon, err = plainframes.ReadLexicon(r.Lexicon); err != nil {
			return nil, err
		}
	}
	c, err := r.Splits.Read(func(split string, file data.File) ([]data.Sentence, error) {
		sentences, err := plainframes.Read(split, file, lexicon)
		if err == nil && len(sentences) > 0 && !slices.ContainsFunc(sentences, func(s data.Sentence) bool { return len(s.Items) > 0 }) {
			err = file.Errorf(0, "no sentence has a target; mark each with a line such as: # target = 3 buy.v Buying")
		}
		return sentences, err
	})
	if err != nil {
		return nil, err
	}
	c.Lexicon = lexicon
	if lexicon == nil {
		c.Lexicon = &data.Lexicon{}
	}
	if slices.ContainsFunc(c.Train, func(s data.Sentence) bool { return s.Heads != nil }) {
		c.Convention = tree.Recognise(c.Train)
	}
	return categorise(c, exemplified), nil
}
