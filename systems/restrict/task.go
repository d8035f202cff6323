// Package restrict decides whether a noun's modifier is restrictive, as in "the
// necklace that her mother gave her", or could be left out, as in "her mother,
// who lives in Rome". It reproduces the systems of Bal (2019).
//
// An item is a modifier, marked on its head token, with one of six types. The
// positive class is non-restrictive. The learnt models read feature templates
// over columns that are derived from the tree; see columns.go.
package restrict

import (
	"reprise/data"
	"reprise/data/catalogue"
	"reprise/data/conll2009"
	"reprise/data/tree"
	"reprise/metrics"
	"reprise/systems/step"
	"reprise/systems/syntax"
	"reprise/systems/task"
	"reprise/systems/template"
)

// The labels.
const (
	Restrictive    = conll2009.Restrictive
	NonRestrictive = conll2009.NonRestrictive
)

// categories are the scored types, in the order of the thesis's results.
var categories = []string{
	string(tree.Prepositional), string(tree.Adjectival), string(tree.Appositive),
	string(tree.NonFinite), string(tree.Verbal), string(tree.Relative),
}

// Type returns the task with its models.
func Type() task.Type {
	return task.Type{
		Name:       "restrictiveness",
		Help:       "tell non-restrictive from restrictive modifiers of nouns",
		Defaults:   Defaults(),
		Metrics:    []metrics.Metric{metrics.F1, metrics.Precision, metrics.Recall, metrics.Accuracy},
		Categories: categories,
		Positive:   NonRestrictive,
		Refit:      true,
		Citations:  []string{bal2019},
		Models: []task.ModelType{
			task.NewModel[task.Nothing]("comma_rule", "non-restrictive if a comma precedes the modifier", CommaRule{}, honnibal2010).AsCheap(),
			task.NewModel[*template.Labeller]("crf", "a linear-chain CRF over feature templates", DefaultCRF(), template.Citation),
			task.NewModel[Classifier]("loglinear", "a log-linear model of each modifier, with a threshold chosen for F1", DefaultLogLinear()),
			task.NewModel[task.Nothing]("always_nonrestrictive", "the positive label for every modifier", AlwaysNonRestrictive{}).AsCheap(),
			task.NewModel[map[string]float64]("majority_by_type", "the commonest label of the modifier's type", MajorityByType{}).AsCheap(),
		},
	}
}

// The values of the task's settings.
const (
	Gold      = "gold"
	Predicted = "predicted"

	CorrectScorer = "correct"
	ThesisScorer  = "thesis"
)

// Task is the settings of the task.
type Task struct {
	task.Files
	Tags   string `toml:"tags" oneof:"predicted,gold" help:"which of the corpus's tags and lemmas are read"`
	Heads  string `toml:"heads" oneof:"predicted,gold" help:"which of the corpus's heads and relations are read"`
	Scorer string `toml:"scorer" oneof:"correct,thesis" help:"thesis is the faulty scorer of Bal (2019), which reads the wrong token; it serves only to explain the printed figures"`
	syntax.Settings
}

// Defaults returns the task on predicted syntax, rightly scored.
func Defaults() Task {
	return Task{Tags: Predicted, Heads: Predicted, Scorer: CorrectScorer, Settings: syntax.Defaults()}
}

// Corpus implements [task.Task].
func (t Task) Corpus(p *step.Planner) (task.Corpus, error) {
	splits, err := t.Locate(p,
		task.Layout{Corpus: "restrictiveness", Train: "train.txt", Dev: "dev.txt", Test: "test.txt"},
		task.Layout{Corpus: catalogue.Sample, Train: "restrictiveness/train.txt", Dev: "restrictiveness/dev.txt", Test: "restrictiveness/test.txt"},
	)
	if err != nil {
		return task.Corpus{}, err
	}
	options := conll2009.Options{GoldTags: t.Tags == Gold, GoldHeads: t.Heads == Gold}
	read := step.New(p, step.Reading, "read the modifiers", reading{splits, options})
	return t.Apply(p, splits.Corpus(p, read))
}

type reading struct {
	splits  task.Splits
	options conll2009.Options
}

func (r reading) Compute(*step.Env) (*data.Corpus, error) {
	c, err := r.splits.Read(func(split string, f data.File) ([]data.Sentence, error) {
		return conll2009.Read(f, split, r.options)
	})
	if err != nil {
		return nil, err
	}
	c.Convention = tree.Recognise(c.Train)
	return c, nil
}

// rewrite returns a copy of a dataset in which each sentence has been changed.
func rewrite(d *data.Dataset, change func(s *data.Sentence)) *data.Dataset {
	changed := *d
	changed.Sentences = make([]data.Sentence, len(d.Sentences))
	for i, s := range d.Sentences {
		change(&s)
		changed.Sentences[i] = s
	}
	return &changed
}

// head returns the token on which an item is marked.
func head(item *data.Item) int { return item.Span[0].Start }

// isFiller reports whether an item is a token that heads no modifier; see
// [everyToken].
func isFiller(item *data.Item) bool { return item.Type == "" }

// everyToken makes an item of each token of a sentence that has modifiers. The
// new ones are unscored and restrictive, as the corpus's filler label has them.
func everyToken(s *data.Sentence) {
	if len(s.Items) == 0 {
		return
	}
	items := data.TokenItems(len(s.Forms))
	answers := make([]data.Answer, len(items))
	for i := range items {
		items[i].Unscored, answers[i].Label = true, Restrictive
	}
	for k, item := range s.Items {
		items[head(&item)] = item
		if s.Answers != nil {
			answers[head(&item)] = s.Answers[k]
		}
	}
	s.Items = items
	if s.Answers != nil {
		s.Answers = answers
	}
}

const (
	bal2019 = `@mastersthesis{bal-2019,
  author = {Mustafa Bal},
  title  = {Predicting Non-Restrictive Noun Phrase Modifications Through Deep Semantic Analysis},
  type   = {Bachelor's thesis},
  school = {Harvard College},
  year   = {2019}
}`
	honnibal2010 = `@inproceedings{honnibal-2010,
  author    = {Matthew Honnibal and James R. Curran and Johan Bos},
  title     = {Rebanking {CCGbank} for Improved {NP} Interpretation},
  booktitle = {Proceedings of ACL},
  year      = {2010}
}`
)
