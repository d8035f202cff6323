package task

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"reprise/data"
	"reprise/systems/step"
)

// Files are the settings with which every task names its data: a corpus of the
// catalogue, or the user's own files.
type Files struct {
	CorpusName string      `toml:"corpus" help:"a corpus of the catalogue; see reprise data list"`
	Train      data.File   `toml:"train" help:"your own training file, instead of a corpus"`
	Dev        data.File   `toml:"dev" help:"your own development file"`
	Test       data.File   `toml:"test" help:"your own test file"`
	Tests      []NamedFile `toml:"test" help:"one of several test files; its split is called test.NAME"`
	Encoding   string      `toml:"encoding" help:"the encoding of your files, if it is not UTF-8"`
	Open       bool        `toml:"open" help:"the sentences of your files may be shown in reports"`

	SentenceCategories SentenceCategories `toml:"sentence_categories" help:"report the scores by these properties of a sentence too: the key of a comment, or a part of an id, as in document = {genre}-*"`
}

// A NamedFile is one value of a setting that takes any name beneath its key.
type NamedFile struct {
	Name string // the whole key, such as "test.mail"
	File data.File
}

// IsOwn reports whether the user has named any file.
func (f Files) IsOwn() bool {
	return f.Train.IsSet() || f.Dev.IsSet() || f.Test.IsSet() || len(f.Tests) > 0
}

// Splits are the files of a corpus. All but Train may be unset.
type Splits struct {
	Train, Dev, Test data.File
	Tests            []NamedFile
	Source           data.Source        // zero for the user's own files
	Open             bool               `key:"-"`
	Categories       SentenceCategories `key:"-"` // no reader needs them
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
	if err := f.SentenceCategories.Check(); err != nil {
		return Splits{}, err
	}
	if f.IsOwn() {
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
	return Splits{Train: file(l.Train), Dev: file(l.Dev), Test: file(l.Test), Source: source, Open: source.Open, Categories: f.SentenceCategories}, nil
}

func (f Files) own() (Splits, error) {
	if f.CorpusName != "" {
		return Splits{}, Errorf("corpus", `name either a corpus or your own files; corpus = "" switches an inherited one off`)
	}
	if !f.Train.IsSet() {
		return Splits{}, Errorf("train", "name the training file too")
	}
	s := Splits{Train: f.Train, Dev: f.Dev, Test: f.Test, Open: f.Open, Categories: f.SentenceCategories}
	s.Train.Encoding, s.Dev.Encoding, s.Test.Encoding = f.Encoding, f.Encoding, f.Encoding
	for _, test := range f.Tests {
		test.File.Encoding = f.Encoding
		s.Tests = append(s.Tests, test)
	}
	return s, nil
}

// Files returns the file of each split that has one, with the split's name.
func (s Splits) Files() []NamedFile {
	all := append([]NamedFile{{data.Train, s.Train}, {data.Dev, s.Dev}, {data.Test, s.Test}}, s.Tests...)
	return slices.DeleteFunc(all, func(f NamedFile) bool { return !f.File.IsSet() })
}

// Read reads each split that has a file. The reader is told the split's name,
// for the sentences that have no ID, and keeps IDs unique within its file.
func (s Splits) Read(read func(split string, file data.File) ([]data.Sentence, error)) (*data.Corpus, error) {
	c := &data.Corpus{}
	var errs []error
	for _, f := range s.Files() {
		sentences, err := read(f.Name, f.File)
		if err == nil && len(sentences) == 0 {
			err = f.File.Errorf(0, "the file holds no sentence")
		}
		errs = append(errs, err)
		c.Set(f.Name, sentences)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	separateIDs(c)
	return c, nil
}

// separateIDs puts the split's name before the IDs of splits that share one, as they do
// when each file numbers its sentences from 1. A test set never changes the IDs of train
// or dev, because that would train the models again. Of two test sets that share an ID,
// neither keeps it, or the answers to one could be taken for answers to the other.
func separateIDs(c *data.Corpus) {
	splitsWith := map[string]int{} // by ID
	count := func(splits ...data.Split) {
		for _, split := range splits {
			for i := range split.Sentences {
				splitsWith[split.Sentences[i].ID]++
			}
		}
	}
	recurs := func(s data.Sentence) bool { return splitsWith[s.ID] > 1 }

	var renamed []data.Split
	trainAndDev := []data.Split{{Name: data.Train, Sentences: c.Train}, {Name: data.Dev, Sentences: c.Dev}}
	count(trainAndDev...)
	if slices.ContainsFunc(c.Dev, recurs) {
		renamed = trainAndDev
	}
	count(c.Tests...)
	for _, test := range c.Tests {
		if slices.ContainsFunc(test.Sentences, recurs) || len(renamed) > 0 && test.Name == data.Test {
			renamed = append(renamed, test)
		}
	}
	var names []string
	for _, split := range renamed {
		names = append(names, split.Name)
		for i := range split.Sentences {
			split.Sentences[i].ID = split.Name + "-" + split.Sentences[i].ID
		}
	}
	if len(renamed) > 0 {
		c.Notes = append(c.Notes, fmt.Sprintf("Some ids recur in another split, so the ids of %s start with the split's name, as in %s.",
			strings.Join(names, ", "), renamed[0].Sentences[0].ID))
	}
}

// Corpus declares each of these splits, given the step that reads them all.
func (s Splits) Corpus(p *step.Planner, read step.Step[*data.Corpus]) Corpus {
	var names []string
	for _, f := range s.Files() {
		names = append(names, f.Name)
	}
	c := NewCategorisedCorpus(p, read, s.Categories, names...)
	c.Open = s.Open
	return c
}

// A MissingCorpus is a corpus that a setting needs and this machine lacks.
type MissingCorpus struct {
	SettingError
	Corpus string
}

func (e *MissingCorpus) Unwrap() error { return &e.SettingError }

// A MissingSoftware is a program, a package or a pretrained model that a setting needs and
// this machine lacks.
type MissingSoftware struct{ SettingError }

func (e *MissingSoftware) Unwrap() error { return &e.SettingError }

// WhatIsMissing returns the message of an error that says what this machine lacks, and
// nothing for any other error.
func WhatIsMissing(err error) string {
	if missing, ok := errors.AsType[*MissingCorpus](err); ok {
		return missing.Message
	}
	if missing, ok := errors.AsType[*MissingSoftware](err); ok {
		return missing.Message
	}
	return ""
}

// FindCorpus finds the corpus that a key asks for, and blames that key if it
// cannot.
func FindCorpus(p *step.Planner, key, name string) (data.Source, error) {
	source, err := p.Corpus(name)
	if err != nil {
		return source, &MissingCorpus{SettingError{Key: key, Message: err.Error()}, name}
	}
	return source, nil
}
