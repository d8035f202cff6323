package data

import (
	"slices"
	"strings"
)

// The usual splits of a corpus. Further test sets are called "test.NAME".
const (
	Train = "train"
	Dev   = "dev"
	Test  = "test"
)

// IsTest reports whether a split is a test set.
func IsTest(split string) bool { return split == Test || strings.HasPrefix(split, Test+".") }

// A Convention is the scheme by which dependency trees are drawn and labelled.
type Convention string

// The conventions that the corpora use.
const (
	Stanford  Convention = "stanford"
	CoNLL2009 Convention = "conll2009"
	UD        Convention = "ud"
)

// A Corpus is a task's data as its files have it. Dev and Tests may be empty.
type Corpus struct {
	Train, Dev []Sentence
	Tests      []Split

	Lexicon    *Lexicon   // nil unless the task has frames
	Convention Convention // empty unless the sentences have trees
	Notes      []string   // for the report's methods, such as a sentence that was left out
	Cautions   []string   // footnotes for every table, such as a missing document
}

// A Split is a named part of a corpus.
type Split struct {
	Name      string
	Sentences []Sentence
}

// Splits returns train, dev if there is one, and the test sets.
func (c *Corpus) Splits() []Split {
	splits := []Split{{Train, c.Train}}
	if len(c.Dev) > 0 {
		splits = append(splits, Split{Dev, c.Dev})
	}
	return append(splits, c.Tests...)
}

// Split returns the sentences of a split, and nil if the corpus lacks it.
func (c *Corpus) Split(name string) []Sentence {
	for _, split := range c.Splits() {
		if split.Name == name {
			return split.Sentences
		}
	}
	return nil
}

// Set replaces the sentences of a split, or adds the split.
func (c *Corpus) Set(name string, sentences []Sentence) {
	i := slices.IndexFunc(c.Tests, func(s Split) bool { return s.Name == name })
	switch {
	case name == Train:
		c.Train = sentences
	case name == Dev:
		c.Dev = sentences
	case i < 0:
		c.Tests = append(slices.Clip(c.Tests), Split{name, sentences})
	default:
		c.Tests = slices.Clone(c.Tests) // a copy of the corpus may share them
		c.Tests[i].Sentences = sentences
	}
}

// Sentences returns the sentences of all the splits.
func (c *Corpus) Sentences() []Sentence {
	var parts [][]Sentence
	for _, split := range c.Splits() {
		parts = append(parts, split.Sentences)
	}
	return slices.Concat(parts...)
}

// With returns the given sentences together with what the splits share.
func (c *Corpus) With(sentences []Sentence) *Dataset {
	return &Dataset{Sentences: sentences, Lexicon: c.Lexicon, Convention: c.Convention}
}

// A Dataset is what a system is fitted on or asked about.
type Dataset struct {
	Sentences  []Sentence
	Lexicon    *Lexicon
	Convention Convention
}

// With returns other sentences with the same lexicon and convention.
func (d *Dataset) With(sentences []Sentence) *Dataset {
	return &Dataset{Sentences: sentences, Lexicon: d.Lexicon, Convention: d.Convention}
}

// Answers returns the answers of each sentence.
func (d *Dataset) Answers() [][]Answer {
	answers := make([][]Answer, len(d.Sentences))
	for i := range d.Sentences {
		answers[i] = d.Sentences[i].Answers
	}
	return answers
}

// Blind returns a copy without the answers.
func (d *Dataset) Blind() *Dataset {
	blind := d.With(slices.Clone(d.Sentences))
	for i := range blind.Sentences {
		blind.Sentences[i].Answers = nil
	}
	return blind
}
