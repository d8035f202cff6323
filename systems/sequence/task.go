// Package sequence is the task of giving each token of a column file a label.
//
// Labels are plain tags, which are scored one by one, or they mark spans, as
// B-NP and I-NP do, and are scored as conlleval scores them. The training labels
// decide which, unless the settings do.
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
		Help:     "label each token of a column file: chunks, named entities or tags",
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
	Columns []string `toml:"columns" help:"the names of the files' columns: one is form, the label is the one named label or else the last, and _ skips one"`
	Scoring string   `toml:"scoring" oneof:"auto,spans,tags" help:"whether labels such as B-NP mark spans or are plain tags; auto goes by the training labels"`
}

// The ways of scoring. The items of a corpus that is scored by spans have
// bySpans as their type.
const (
	byLabels = "auto"
	bySpans  = "spans"
	byTags   = "tags"
)

// Defaults returns the settings that suit CoNLL-2000's layout.
func Defaults() Task {
	return Task{Columns: []string{columns.Form, "tag", columns.Label}, Scoring: byLabels}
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
	if err := columns.Check(t.Columns); err != nil {
		return read, splits, task.Errorf("columns", "%v", err)
	}
	splits, err = t.Locate(p,
		task.Layout{Corpus: "conll2000", Train: "train.txt", Test: "test.txt"},
		task.Layout{Corpus: "sample", Train: "chunks/train.txt", Dev: "chunks/dev.txt", Test: "chunks/test.txt"},
	)
	if err != nil {
		return read, splits, err
	}
	return step.New(p, step.Reading, "read the column files", reading{splits, t.Columns, t.Scoring}), splits, nil
}

type reading struct {
	splits  task.Splits
	columns []string
	scoring string
}

func (r reading) Compute(*step.Env) (*data.Corpus, error) {
	c, err := r.splits.Read(func(split string, file data.File) ([]data.Sentence, error) {
		return columns.Read(file, split, r.columns)
	})
	if err != nil {
		return nil, err
	}
	if err := checkLabelCount(r.splits.Train, c.Train); err != nil {
		return nil, err
	}
	if r.scoring == byTags || r.scoring != bySpans && !markSpans(c.Train) {
		return c, nil
	}
	items := data.SharedItems{Type: bySpans}
	return c, eachSplit(r.splits, c, func(file data.File, sentences []data.Sentence) error {
		for i, s := range sentences {
			sentences[i].Items = items.For(len(s.Items))
			for k, answer := range s.Answers {
				if _, ok := parseLabel(answer.Label); !ok {
					return file.Errorf(lineOf(file, s.Forms[k], answer.Label),
						`the label %q marks no span; write O, or one of B, I, E, S, L, U and M with a hyphen and a type, as in B-NP, or set scoring = "tags"`, answer.Label)
				}
			}
		}
		return nil
	})
}

// eachSplit visits every split with its file, and returns the first error.
func eachSplit(files task.Splits, c *data.Corpus, visit func(data.File, []data.Sentence) error) error {
	for _, f := range files.Files() {
		if err := visit(f.File, c.Split(f.Name)); err != nil {
			return err
		}
	}
	return nil
}

// lineOf finds again the first line that holds a word and a value, or gives zero.
func lineOf(file data.File, form, value string) (found int) {
	// The file has just been read without a fault.
	_ = file.Lines(func(number int, line string) error {
		if fields := columns.Fields(line); found == 0 && slices.Contains(fields, form) && slices.Contains(fields, value) {
			found = number
		}
		return nil
	})
	return found
}

// inputs returns the columns that the models of a plan may read.
func inputs(plan *task.Plan) []string { return columns.Inputs(plan.Task.(Task).Columns) }
