// Package classify gives each text one label, such as its genre or its sentiment.
//
// A text is a row of a CSV, TSV or JSON Lines file. To the rest of the harness it
// is a sentence, however long, with one item that spans it. Each label is a
// category of the scores, and so is each value of a category column.
package classify

import (
	"slices"
	"strings"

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
		Help:     "give each text of a CSV, TSV or JSON Lines file a label",
		Defaults: Defaults(),
		Metrics: []metrics.Metric{
			metrics.Accuracy, metrics.F1, metrics.Precision, metrics.Recall,
			metrics.MacroF1, metrics.MacroPrecision, metrics.MacroRecall, metrics.WeightedF1, metrics.Matthews,
		},
		Models: []task.ModelType{
			task.NewModel[*weights]("loglinear", "a log-linear model over word n-grams", DefaultLogLinear()),
			task.NewModel[data.Answer]("most_frequent", "the commonest label of the training data", MostFrequent{}).AsCheap(),
		},
	}
}

// Task is the settings of the task.
type Task struct {
	task.Files
	Columns
}

// Columns names the columns of the files, in any letter case.
type Columns struct {
	Text       string   `toml:"text_column" help:"the column with the text"`
	Label      string   `toml:"label_column" help:"the column with the label"`
	ID         string   `toml:"id_column" help:"the column that names each row, if the files have it; empty to number the rows"`
	Document   string   `toml:"document_column" help:"the column that keeps rows together in cross-validation, if the files have it"`
	Categories []string `toml:"category_columns" help:"columns by whose values the scores are broken down"`
}

// Defaults returns the task with the usual names of the columns.
func Defaults() Task {
	return Task{Columns: Columns{Text: "text", Label: "label", ID: "id", Document: "document"}}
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

// check keeps the label out of everything that a system sees.
func (c Columns) check() error {
	isLabel := func(name string) bool { return strings.EqualFold(name, c.Label) }
	switch {
	case c.Text == "":
		return task.Errorf("text_column", "name the column with the text")
	case c.Label == "":
		return task.Errorf("label_column", "name the column with the label")
	case slices.ContainsFunc([]string{c.Text, c.ID, c.Document}, isLabel):
		return task.Errorf("label_column", "%q is also the text, id or document column, which systems see; give each its own column", c.Label)
	case slices.ContainsFunc(c.Categories, isLabel):
		return task.Errorf("category_columns", "leave %q out: systems see these columns, and each label is a category already", c.Label)
	}
	for i, name := range c.Categories {
		if slices.ContainsFunc(c.Categories[:i], func(earlier string) bool { return strings.EqualFold(earlier, name) }) {
			return task.Errorf("category_columns", "%q is listed twice; keep one", name)
		}
	}
	return nil
}

// Score implements [task.Task].
func (Task) Score(gold *data.Dataset, answers [][]data.Answer) ([]metrics.Outcome, error) {
	var outcomes []metrics.Outcome
	for i := range gold.Sentences {
		s := &gold.Sentences[i]
		for k, item := range s.Items {
			want, got := s.Answers[k], answers[i][k]
			outcomes = metrics.AppendLabelled(outcomes, metrics.Outcome{
				Kind: metrics.Span, Sentence: i, Item: k, Span: item.Span, Categories: item.Categories,
				Gold: want.Label, Predicted: got.Label, Confidence: got.Confidence,
			}, got.Label == want.Label)
		}
	}
	return outcomes, nil
}

// Items implements [task.ItemFinder]. Each sentence of new text is one item.
func (Task) Items(p *step.Planner, _ task.Corpus, text step.Step[*data.Dataset]) (step.Step[*data.Dataset], error) {
	return step.New(p, step.Transient, "make each text an item", wholeTexts{text}), nil
}

type wholeTexts struct{ text step.Step[*data.Dataset] }

func (w wholeTexts) Compute(env *step.Env) (*data.Dataset, error) {
	text, err := w.text.Get(env)
	if err != nil {
		return nil, err
	}
	posed := text.Blind()
	for i := range posed.Sentences {
		s := &posed.Sentences[i]
		s.Items = []data.Item{{Span: data.Span{{End: len(s.Forms)}}}}
	}
	return posed, nil
}
