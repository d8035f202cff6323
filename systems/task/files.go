package task

import (
	"errors"
	"fmt"
	"slices"

	"reprise/data"
	"reprise/systems/step"
)

// Files are the settings with which every task names its data: a corpus of the
// catalogue, or the user's own files.
type Files struct {
	CorpusName string    `toml:"corpus" help:"a corpus of the catalogue; see reprise data list"`
	Train      data.File `toml:"train" help:"your own training file, instead of a corpus"`
	Dev        data.File `toml:"dev" help:"your own development file"`
	Test       data.File `toml:"test" help:"your own test file"`
	Encoding   string    `toml:"encoding" help:"the encoding of your files, if it is not UTF-8"`
	Open       bool      `toml:"open" help:"the sentences of your files may be shown in reports"`
}

// Splits are the files of the three splits. Dev and Test may be unset.
type Splits struct {
	Train, Dev, Test data.File
	Source           data.Source // zero for the user's own files
	Open             bool        `key:"-"`
}

// A Layout names the files of one corpus of the catalogue. A split that the
// corpus lacks, or that is not one file, is empty.
type Layout struct {
	Corpus, Train, Dev, Test string
}

// Locate returns the user's files, or those of the named corpus, which must be
// one of the layouts.
func (f Files) Locate(p *step.Planner, layouts ...Layout) (Splits, error) {
	names := make([]string, len(layouts))
	for i, l := range layouts {
		names[i] = l.Corpus
	}
	if f.Train.IsSet() || f.Dev.IsSet() || f.Test.IsSet() {
		return f.own()
	}
	if f.CorpusName == "" {
		return Splits{}, &SettingError{Key: "corpus", Message: "name a corpus, or your own files as train, dev and test", Choices: names}
	}
	i := slices.Index(names, f.CorpusName)
	if i < 0 {
		return Splits{}, &SettingError{Key: "corpus", Found: f.CorpusName, Message: "this task has no corpus " + f.CorpusName, Choices: names}
	}
	source, err := FindCorpus(p, "corpus", f.CorpusName)
	if err != nil {
		return Splits{}, err
	}
	file := func(name string) data.File {
		if name == "" {
			return data.File{}
		}
		return source.File(name)
	}
	l := layouts[i]
	return Splits{Train: file(l.Train), Dev: file(l.Dev), Test: file(l.Test), Source: source, Open: source.Open}, nil
}

func (f Files) own() (Splits, error) {
	if f.CorpusName != "" {
		return Splits{}, Errorf("corpus", `name either a corpus or your own files; corpus = "" switches an inherited one off`)
	}
	if !f.Train.IsSet() {
		return Splits{}, Errorf("train", "name the training file too")
	}
	s := Splits{Train: f.Train, Dev: f.Dev, Test: f.Test, Open: f.Open}
	s.Train.Encoding, s.Dev.Encoding, s.Test.Encoding = f.Encoding, f.Encoding, f.Encoding
	return s, nil
}

// Read reads each split that has a file. The reader is told the split's name,
// for the sentences that have no ID, and keeps IDs unique within its file.
func (s Splits) Read(read func(split string, file data.File) ([]data.Sentence, error)) (*data.Corpus, error) {
	c := &data.Corpus{}
	var errs []error
	one := func(split string, file data.File) []data.Sentence {
		if !file.IsSet() {
			return nil
		}
		sentences, err := read(split, file)
		if err == nil && len(sentences) == 0 {
			err = file.Errorf(0, "the file holds no sentence")
		}
		errs = append(errs, err)
		return sentences
	}
	c.Train, c.Dev, c.Test = one(data.Train, s.Train), one(data.Dev, s.Dev), one(data.Test, s.Test)
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	separateIDs(c)
	return c, nil
}

var splitNames = []string{data.Train, data.Dev, data.Test}

// separateIDs puts the split's name before every ID if two splits share one, as
// they do when each file numbers its sentences from 1.
func separateIDs(c *data.Corpus) {
	ids := map[string]bool{}
	for _, split := range splitNames {
		for _, s := range c.Split(split) {
			ids[s.ID] = true
		}
	}
	shared := len(c.Train) + len(c.Dev) + len(c.Test) - len(ids)
	if shared == 0 {
		return
	}
	for _, split := range splitNames {
		texts := c.Split(split)
		for i := range texts {
			texts[i].ID = split + "-" + texts[i].ID
		}
	}
	c.Notes = append(c.Notes, fmt.Sprintf("%d ids recur in another split, so every id was given its split's name, as in %s.", shared, c.Train[0].ID))
}

// Corpus describes the steps that read these splits.
func (s Splits) Corpus(read, ready step.Step[*data.Corpus]) Corpus {
	return Corpus{Read: read, Ready: ready, HasDev: s.Dev.IsSet(), HasTest: s.Test.IsSet(), Open: s.Open}
}

// A MissingCorpus is a corpus that a setting needs and this machine lacks.
type MissingCorpus struct {
	SettingError
	Corpus string
}

func (e *MissingCorpus) Unwrap() error { return &e.SettingError }

// FindCorpus finds the corpus that a key asks for, and blames that key if it
// cannot.
func FindCorpus(p *step.Planner, key, name string) (data.Source, error) {
	source, err := p.Corpus(name)
	if err != nil {
		return source, &MissingCorpus{SettingError{Key: key, Message: err.Error()}, name}
	}
	return source, nil
}

// Text declares the words of every sentence of a corpus. Steps that must know
// the text, and nothing of the annotation, take it as their input.
func Text(p *step.Planner, corpus step.Step[*data.Corpus]) step.Step[[][]string] {
	return step.New(p, step.Transient, "text", text{corpus})
}

type text struct{ corpus step.Step[*data.Corpus] }

func (t text) Compute(env *step.Env) ([][]string, error) {
	c, err := t.corpus.Get(env)
	if err != nil {
		return nil, err
	}
	var words [][]string
	for _, split := range [][]data.Sentence{c.Train, c.Dev, c.Test} {
		for i := range split {
			words = append(words, split[i].Forms)
		}
	}
	return words, nil
}
