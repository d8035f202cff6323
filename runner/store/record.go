package store

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"reprise/data"
	"reprise/experiments"
	"reprise/metrics"
)

// An Experiment is what a report needs to know of an experiment file. It is
// stored as JSON, so its field names are part of the database's format.
type Experiment struct {
	Name, Title, Description string

	Task       string
	Metrics    []metrics.Metric // the first is the headline
	Categories []string         // in the order shown; nil if they come from the data
	Positive   string           // the positive label, if there are only two
	Citations  []string         // BibTeX, for the task and the models
	Notes      []string         // what the readers found amiss with the data, for the methods section

	Systems []System // in the file's order
	Setups  []Setup
	Studies []Study
	Seeds   []int
	Splits  []string // those on which the systems as declared are scored

	Select          experiments.Select
	CrossValidation experiments.CrossValidation
	Report          experiments.Report

	File      string   // a shipped name, or the path of the file from the output folder
	Overrides []string // each --set
	Split     string   // --split, if it was given
	Command   string   // regenerates the results
}

// A System is one row of the experiment's tables.
type System struct {
	Name, Label string
	Model, Help string   // the model's name and description
	Searched    []string // the keys of its search grid

	// A record of the first release lacks what follows.
	Defaults []Setting           // of the model, and then of the task
	Unread   map[string][]string // by setup, the keys of the settings that no step reads
	Uses     map[string][]string // by the name of a source, what it is used for
	Cautions []string            // those of its runs that come from the model, and not from the task
}

// A Setup is one condition under which the systems run.
type Setup struct {
	Name, Label string
}

// A Study is an ablation, a sweep or a learning curve.
type Study struct {
	Name, Label string
	Kind        experiments.StudyKind
	Split       string
	Systems     []string
	Keys        []string // the settings that it varies
	Variants    []Variant
}

// A Variant is one change that a study makes to a system.
type Variant struct {
	Name     string  // as in Run.Variant
	Label    string  // "without commas"
	Display  string  // what tables show, if Label would not be understood: "ngrams: without 1"
	Baseline string  // the variant that its effect is measured from; empty if none
	Share    float64 // of the training data, for a learning curve
	Examples int     // the number of training sentences, in place of a share
}

// A Place says where a run stands in an experiment.
type Place struct {
	Experiment, System, Variant, Setup string

	Seed int
	Fold int // from 1; zero outside cross-validation

	Point     string // a point of a search, such as "margin=0.1"; empty for a result
	OuterFold int    // the fold for which the search chooses, if any
}

func (p Place) String() string {
	parts := []string{p.Experiment, p.System}
	if p.Setup != experiments.DefaultSetup {
		parts = append(parts, p.Setup)
	}
	if p.Variant != experiments.Base {
		parts = append(parts, p.Variant)
	}
	if p.Point != "" {
		parts = append(parts, p.Point)
	}
	if p.OuterFold > 0 {
		parts = append(parts, fmt.Sprintf("within fold %d", p.OuterFold))
	}
	if p.Fold > 0 {
		parts = append(parts, fmt.Sprintf("fold %d", p.Fold))
	}
	return strings.Join(parts, " ")
}

// A Run is one fitted system scored on one split. A system that is scored on
// dev and test with the same fit gives two Runs with one ID.
type Run struct {
	ID  int64  // set by the database
	Key string // names the run in any database
	Place
	Split string // dev, cv, test, or a named test set such as test.blogs

	Seeded   bool   // false for a deterministic system, which runs once
	Chosen   bool   // the search chose this point
	Training string // "train", "train+dev", or a part of these
	// Basis is a digest of the settings, data and code. Runs that share it differ
	// in nothing but seed, fold and training split.
	Basis     string
	Code      string    // a digest of the code that computes the run
	Settings  []Setting // sorted by key
	Sources   []Source
	Cautions  []string // footnotes that must go wherever its figures do
	Overrides []string // each --set that bears on it

	FitKey, EvaluationKey string

	Superseded bool
	Evaluation *Evaluation // nil if the run is missing or has failed
	Failure    string      // why it failed
}

// A RunID identifies a run across plans and databases.
type RunID struct {
	Place
	Split string
}

// Identity returns where the run stands, whatever its settings.
func (r *Run) Identity() RunID { return RunID{r.Place, r.Split} }

// Read reports whether the run read the same contents under the source's name.
func (r *Run) Read(source Source) bool {
	return slices.ContainsFunc(r.Sources, func(s Source) bool { return s.Name == source.Name && s.Digest == source.Digest })
}

// AllCautions returns the footnotes known from the plan, and then those found while computing.
func (r *Run) AllCautions() []string {
	if r.Evaluation == nil {
		return r.Cautions
	}
	return slices.Concat(r.Cautions, r.Evaluation.Cautions)
}

// Setting returns the value of a key, and "" if the run has none.
func (r *Run) Setting(key string) string {
	for _, s := range r.Settings {
		if s.Key == key {
			return s.Value
		}
	}
	return ""
}

// A Setting is a resolved value: a string or number as it is, a list as JSON.
type Setting struct {
	Key, Value string
}

// A Source is a corpus or a user's file that a run read.
type Source struct {
	Name, Digest string
	Title        string
	Licence      string
	Citation     string // BibTeX
	Corpus       bool   // of the catalogue, and not a user's file
	Sample       bool   // the embedded, model-labelled sample
	Known        bool   // the known release of the corpus
	Program      bool   // source code of an outside program, and not data
}

// An Evaluation is the result of predicting and scoring one dataset.
type Evaluation struct {
	Key         string
	Fit         Fit
	Gold        string // a digest of the gold data; runs that share it can be paired by sentence
	Predictions string // a digest of the answers
	CorpusStep  string // the key under which the cache holds the sentences
	Open        bool   // the sentences may be shown in a report
	TrainedOn   int    // sentences
	Tallies     []metrics.Tally
	Notes       []string // what its steps measured, and what is amiss with the corpus
	Cautions    []string // footnotes found while computing, which must go wherever its figures do
	Log         string

	PredictSeconds float64 // zero if unknown

	Version, Platform string
	Finished          time.Time

	id int64
}

// A Fit says how training went.
type Fit struct {
	Key        string
	Features   int
	Iterations int
	Objective  float64 // NaN if the model has none
	Seconds    float64
	Bytes      int64 // the size of the model; zero if unknown
}

// A Weight is one of the heaviest parameters of a linear model.
type Weight struct {
	Label, Feature string
	Value          float64
}

// A Sentence is what outcome rows point to.
type Sentence struct {
	ID, Document string
	Words        []string // nil if the corpus is not open
}

// ItemID names item i of the sentence, as the view outcomes does.
func (s Sentence) ItemID(i int) string { return data.ItemID(s.ID, i) }

// A Bundle is an evaluation with all its detail, as a worker hands it in.
type Bundle struct {
	Evaluation
	Scores    []metrics.Score
	Outcomes  []metrics.Outcome
	Sentences []Sentence
	Curve     []float64
	Heaviest  []Weight
}

// A Failure is an evaluation that could not be computed.
type Failure struct {
	EvaluationKey, Message, Log string
}

// A Statistic describes a corpus. Split is train, dev, test or "all". Every task
// has the metrics documents, sentences, tokens and items (those that are scored),
// for dev and test in_training (sentences that train has too), and for test in_dev.
type Statistic struct {
	Setup, Split string
	metrics.Score
}

// Name returns the run's place, with its seed if that matters.
func (r *Run) Name() string {
	if r.Seeded {
		return fmt.Sprintf("%s seed %d", r.Place, r.Seed)
	}
	return r.String()
}
