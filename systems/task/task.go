// Package task says what a task and a model are, so that the runner need know
// none by name.
//
// Both are structs of settings. Each exported field is a key of the experiment
// file, and its tags feed validation, help and the manual:
//
//	L2    float64 `toml:"l2" min:"0" help:"the strength of L2 regularisation: the factor on the sum of squared weights"`
//	Chain string  `toml:"chain" oneof:"modifiers,tokens" help:"what the chain runs over"`
//
// A field is a bool, int, float64, string, [data.File], [Features], or a slice
// of strings, ints, float64s or files. The bounds are min, max and above (an
// exclusive min); like oneof, they hold for each element of a slice. A nested
// struct gives dotted keys, and an embedded one adds its keys as they are. The
// defaults are the value that is registered.
//
// A task's keys and a model's keys share one namespace, so that a system, a
// setup, an ablation or a search can set either.
package task

import (
	"fmt"

	"reprise/data"
	"reprise/metrics"
	"reprise/systems/step"
)

// A Type is a task as it is registered.
type Type struct {
	Name       string
	Help       string
	Defaults   Task             // a struct, not a pointer
	Metrics    []metrics.Metric // the first is the headline
	Categories []string         // in the order shown; nil if they come from the data
	Positive   string           // the positive label, if there are only two
	Refit      bool             // by default, train on train + dev before scoring test
	Citations  []string         // BibTeX, for the task and its scorer
	Models     []ModelType
}

// A Task reads a corpus and judges answers.
type Task interface {
	// Corpus checks the settings and declares the steps that give the data. They
	// hold only the settings that they need: setups that agree on those share
	// their fitted models.
	Corpus(p *step.Planner) (Corpus, error)
	// Score judges an answer to each item of each sentence. The settings that name files
	// are unset when it runs, so that only the sentences in the files can change a result.
	Score(gold *data.Dataset, answers [][]data.Answer) ([]metrics.Outcome, error)
}

// A HeldOutEditor is a task whose settings change how held-out items are put to a
// system, without changing what it is fitted on.
type HeldOutEditor interface {
	// EditHeldOut returns the dataset to predict and score. It still has its answers.
	EditHeldOut(heldOut *data.Dataset) *data.Dataset
}

// A ScoreChooser is a task whose training data decides how answers are judged, so that
// all folds and test sets are judged alike.
type ScoreChooser interface {
	// TrainedOn returns the task that scores a system with this training data.
	TrainedOn(train *data.Dataset) Task
}

// A Describer is a task that has statistics of its own for a corpus, beyond the
// number of items in each category.
type Describer interface {
	Describe(d *data.Dataset) []metrics.Score
}

// A ScoreExplainer is a task whose data decides what its figures count.
type ScoreExplainer interface {
	// WhatIsScored returns a phrase for captions, such as "the UPOS tag of each word".
	// It is empty if the figures need no explanation.
	WhatIsScored(train *data.Dataset) string
}

// A LabelLister is a task whose table of labels counts something other than the labels of
// its items, such as chunks or roles.
type LabelLister interface {
	GoldLabels(s *data.Sentence) []string
}

// ScoredLabels returns the labels of a sentence's scored items.
func ScoredLabels(s *data.Sentence) (labels []string) {
	for k := range s.Answers {
		if !s.Items[k].Unscored {
			labels = append(labels, s.Answers[k].LabelSet()...)
		}
	}
	return labels
}

// An ItemFinder is a task that can be applied to new text.
type ItemFinder interface {
	// Items declares the step that makes new sentences like those of the corpus:
	// it adds the syntax that they lack, and finds the items of those that have none.
	Items(p *step.Planner, corpus Corpus, text step.Step[*data.Dataset]) (step.Step[*data.Dataset], error)
}

// TextNote starts a note about new text, which is shown with the answers to it.
const TextNote = "in the text: "

// VectorsNote starts a note that identifies the vectors which an encoder gave. Unlike all that
// we compute from them, they may differ between machines.
const VectorsNote = "The encoder's vectors have the checksum "

// A Cautioner is a task or a model with settings whose figures must never be
// shown without a footnote.
type Cautioner interface {
	Cautions() []string
}

// Features is the type of a setting that lists feature templates. The names of
// groups under [features] have been replaced by their members.
type Features []string

// A SettingError is a fault in the value of a key. The runner adds the file and
// the line, and suggests the choice that is nearest to Found.
type SettingError struct {
	Key     string
	Found   string // the offending value or element, if there is one
	Message string
	Choices []string
}

func (e *SettingError) Error() string { return e.Key + ": " + e.Message }

// Errorf returns a [SettingError] without a suggestion.
func Errorf(key, format string, args ...any) error {
	return &SettingError{Key: key, Message: fmt.Sprintf(format, args...)}
}
