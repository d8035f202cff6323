// Package sequence is the task of giving each token a label.
//
// Labels are plain tags, which are scored one by one, or they mark spans, as
// B-NP and I-NP do, or PER beside O. The training labels decide which, unless the
// settings do; see notation.go.
package sequence

import (
	"slices"

	"reprise/data"
	"reprise/data/columns"
	"reprise/metrics"
	"reprise/systems/learn/majority"
	"reprise/systems/step"
	"reprise/systems/task"
	"reprise/systems/template"
)

// Type returns the task with its models.
func Type() task.Type {
	return task.Type{
		Name:     "sequence",
		Help:     "label each token of a column file, CoNLL-U or JSON Lines: chunks, named entities or tags",
		Defaults: Defaults(),
		Metrics: []metrics.Metric{
			metrics.F1, metrics.Precision, metrics.Recall, metrics.Accuracy,
			metrics.MacroF1, metrics.MacroPrecision, metrics.MacroRecall, metrics.WeightedF1,
		},
		Models: []task.ModelType{
			task.NewModel[*template.Labeller]("crf", "a linear-chain CRF over feature templates", DefaultCRF(), template.Citation),
			task.NewModel[*majority.Table]("most_frequent", "the commonest label of each value of one column", MostFrequent{Column: columns.Form}).AsCheap(),
		},
	}
}

// Task is the settings of the task.
type Task struct {
	task.Files
	Columns     []string        `toml:"columns" help:"the names of a column file's columns: form has the words, label (or else the last column) has the labels, and _ skips a column; with label_column, the columns that features may read"`
	LabelColumn string          `toml:"label_column" help:"for CoNLL-U or JSON Lines, the column with the labels, such as upos, misc.name or ner_tags"`
	TextColumn  string          `toml:"text_column" help:"for JSON Lines, the list with the tokens"`
	LabelNames  task.LabelNames `toml:"label_names" help:"the names of labels that are numbers, from 0"`
	Scoring     string          `toml:"scoring" oneof:"auto,spans,tags" help:"whether the labels mark spans or are plain tags; auto goes by the training labels"`
}

// The values of the setting scoring.
const (
	byLabels = "auto"
	bySpans  = "spans"
	byTags   = "tags"
)

// Defaults returns the settings that suit CoNLL-2000's layout.
func Defaults() Task {
	return Task{Columns: []string{columns.Form, "tag", columns.Label}, TextColumn: columns.Tokens, Scoring: byLabels}
}

// layout returns the columns that are read. The default columns are those of a column
// file, and say nothing about a file that names its own.
func (t Task) layout() columns.Layout {
	l := columns.Layout{Names: t.Columns, Label: t.LabelColumn, Tokens: t.TextColumn}
	if t.LabelColumn != "" && !slices.Contains(t.Columns, t.LabelColumn) && slices.Equal(t.Columns, Defaults().Columns) {
		l.Names = []string{columns.Form}
	}
	return l
}

// Corpus implements [task.Task].
func (t Task) Corpus(p *step.Planner) (task.Corpus, error) {
	read, splits, err := t.declare(p)
	if err != nil {
		return task.Corpus{}, err
	}
	return splits.Corpus(p, read), nil
}

func (t Task) declare(p *step.Planner) (read step.Step[*data.Corpus], splits task.Splits, err error) {
	if err := t.layout().Check(); err != nil {
		return read, splits, task.Errorf("columns", "%v", err)
	}
	splits, err = t.Locate(p,
		task.Layout{Corpus: "conll2000", Train: "train.txt", Test: "test.txt"},
		task.Layout{Corpus: "sample", Train: "chunks/train.txt", Dev: "chunks/dev.txt", Test: "chunks/test.txt"},
	)
	if err != nil {
		return read, splits, err
	}
	return step.New(p, step.Reading, "read the labelled tokens", reading{splits, t.layout(), t.LabelNames, t.Scoring}), splits, nil
}

// inputs returns the columns that the models of a plan may read.
func inputs(plan *task.Plan) []string { return plan.Task.(Task).layout().Inputs() }
