// Package classify gives each text a label, such as its genre, or several, such as
// its emotions.
//
// A text is a row of a CSV, TSV, JSON Lines or fastText file. To the rest of the
// harness it is a sentence, however long, with one item that spans it. A row with
// several texts is one sentence too; see [data.TextColumn]. Each label is a category
// of the scores, and so is each value of a category column.
package classify

import (
	"fmt"
	"slices"

	"reprise/data"
	"reprise/data/catalogue"
	"reprise/metrics"
	"reprise/systems/step"
	"reprise/systems/task"
)

// Type returns the task with its models.
func Type() task.Type {
	return task.Type{
		Name:     "classify",
		Help:     "give each text of a CSV, TSV, JSON Lines or fastText file one label or several",
		Defaults: Defaults(),
		Metrics: []metrics.Metric{
			metrics.Accuracy, metrics.F1, metrics.Precision, metrics.Recall,
			metrics.MacroF1, metrics.MacroPrecision, metrics.MacroRecall, metrics.WeightedF1, metrics.Matthews,
		},
		Models: []task.ModelType{
			task.NewModel[*weights]("loglinear", "a log-linear model over word n-grams", DefaultLogLinear()),
			task.NewModel[data.Answer]("most_frequent", "the commonest label of the training data", MostFrequent{}).AsCheap(),
			task.NewModel[*fittedSVM]("svm", "a linear SVM over the TF-IDF values of word and character n-grams", DefaultSVM()),
		},
	}
}

// Task is the settings of the task.
type Task struct {
	task.Files
	Columns

	labelSets bool // a training text has several labels, or none
}

// Defaults returns the task with the usual names of the columns.
func Defaults() Task {
	return Task{Columns: DefaultColumns()}
}

const treebank = "ud-ewt-2.7"

// Corpus implements [task.Task].
func (t Task) Corpus(p *step.Planner) (task.Corpus, error) {
	splits, err := t.Locate(p,
		task.Layout{Corpus: treebank, Train: "en_ewt-ud-train.conllu", Dev: "en_ewt-ud-dev.conllu", Test: "en_ewt-ud-test.conllu"},
		task.Layout{Corpus: catalogue.Sample, Train: "genres/train.csv", Dev: "genres/dev.csv", Test: "genres/test.csv"},
	)
	if err == nil {
		err = t.check()
	}
	if err != nil {
		return task.Corpus{}, err
	}
	var reader step.Computer[*data.Corpus] = readRecords{splits, t.Columns}
	if t.CorpusName == treebank {
		if len(t.Categories) > 0 {
			return task.Corpus{}, task.Errorf("category_columns", "the treebank has no columns to break the scores down by")
		}
		reader = readGenres{splits}
	}
	read := step.New(p, step.Reading, "read the texts", reader)
	return splits.Corpus(p, read), nil
}

// TrainedOn implements [task.ScoreChooser].
func (t Task) TrainedOn(train *data.Dataset) task.Task {
	t.labelSets = data.MultiLabel(train.Sentences)
	return t
}

// WhatIsScored implements [task.ScoreExplainer].
func (Task) WhatIsScored(train *data.Dataset) string {
	if !data.MultiLabel(train.Sentences) {
		return ""
	}
	return "each text's set of labels, so accuracy is exact match, and the overall F1, precision and recall are micro averages"
}

// Score implements [task.Task].
func (t Task) Score(gold *data.Dataset, answers [][]data.Answer) ([]metrics.Outcome, error) {
	notOneLabel := func(text []data.Answer) bool { return text[0].Label == "" }
	sets := t.labelSets || data.MultiLabel(gold.Sentences) || slices.ContainsFunc(answers, notOneLabel)
	var outcomes []metrics.Outcome
	for i := range gold.Sentences {
		s := &gold.Sentences[i]
		item, want, got := s.Items[0], s.Answers[0], answers[i][0]
		row := metrics.Outcome{Kind: metrics.Span, Sentence: i, Span: item.Span, Categories: item.Categories, Confidence: got.Confidence}
		if sets {
			outcomes = metrics.AppendLabelSets(outcomes, row, want.LabelSet(), got.LabelSet())
			continue
		}
		row.Gold, row.Predicted = want.Label, got.Label
		outcomes = metrics.AppendLabelled(outcomes, row, got.Label == want.Label)
	}
	return outcomes, nil
}

// Items implements [task.ItemFinder]. Each sentence of new text is one item.
func (t Task) Items(p *step.Planner, _ task.Corpus, text step.Step[*data.Dataset]) (step.Step[*data.Dataset], error) {
	return step.New(p, step.Transient, "make each text an item", wholeTexts{text, t.Texts}), nil
}

type wholeTexts struct {
	text    step.Step[*data.Dataset]
	columns []string
}

func (w wholeTexts) Compute(env *step.Env) (*data.Dataset, error) {
	text, err := w.text.Get(env)
	if err != nil {
		return nil, err
	}
	posed := text.Blind()
	for i := range posed.Sentences {
		s := &posed.Sentences[i]
		if len(w.columns) > 1 && s.Column(data.TextColumn) == nil {
			return nil, fmt.Errorf("this system needs rows with the texts %q; give a CSV, TSV or JSON Lines file that has them", w.columns)
		}
		s.Items = []data.Item{{Span: data.Span{{End: len(s.Forms)}}}}
	}
	return posed, nil
}
