package syntax

import (
	"slices"
	"strings"

	"reprise/data"
	"reprise/data/conllu"
	"reprise/metrics"
	"reprise/systems/learn/majority"
	"reprise/systems/step"
	"reprise/systems/task"
	"reprise/systems/template"
)

// TaggingType returns the task "tagging".
func TaggingType() task.Type {
	return task.Type{
		Name:     "tagging",
		Help:     "give each word of a CoNLL-U treebank its part of speech",
		Defaults: Tagging{TagSet: TagSet{autoTags}},
		Metrics:  []metrics.Metric{metrics.Accuracy, metrics.F1, metrics.Precision, metrics.Recall},
		Models: []task.ModelType{
			task.NewModel[*template.Labeller]("crf", "a linear-chain CRF on words, clusters and spelling",
				CRF{TaggerSettings: defaultTagger(), WordClusters: defaultClusters()}, template.Citation),
			task.NewModel[*majority.Table]("most_frequent", "the commonest tag of each word", MostFrequent{}).AsCheap(),
		},
	}
}

// Tagging is the settings of the task "tagging". Its sentences hold their words
// and nothing else, since lemmas and trees would give the tags away.
type Tagging struct {
	task.Files
	TagSet
}

// Corpus implements [task.Task].
func (t Tagging) Corpus(p *step.Planner) (task.Corpus, error) {
	splits, err := t.Locate(p, treebanks...)
	if err != nil {
		return task.Corpus{}, err
	}
	read := step.New(p, step.Transient, "ask for tags", askTokens{treebank: readTreebank(p, splits, t.TagSet, false)})
	return splits.Corpus(p, read), nil
}

// askTokens makes each token an item, and moves its annotation into the answer.
type askTokens struct {
	treebank step.Step[*data.Corpus]
	trees    bool // ask for heads and relations, rather than tags
}

func (a askTokens) Compute(env *step.Env) (*data.Corpus, error) {
	treebank, err := a.treebank.Get(env)
	if err != nil {
		return nil, err
	}
	c, sentences := copyCorpus(treebank)
	var items data.SharedItems
	for _, s := range sentences {
		asked := data.Sentence{ID: s.ID, Document: s.Document, Comments: s.Comments, Forms: s.Forms, Items: s.Items}
		if a.trees {
			asked.Items = items.For(len(s.Forms))
		}
		asked.Answers = make([]data.Answer, len(s.Forms))
		for i := range asked.Answers {
			if a.trees {
				asked.Answers[i] = data.Answer{Label: s.Relations[i], Head: s.Heads[i]}
			} else {
				asked.Answers[i] = data.Answer{Label: s.Tags[i]}
			}
		}
		*s = asked
	}
	return c, nil
}

// Score implements [task.Task].
func (Tagging) Score(gold *data.Dataset, answers [][]data.Answer) ([]metrics.Outcome, error) {
	var outcomes []metrics.Outcome
	for k := range gold.Sentences {
		s := &gold.Sentences[k]
		for i, answer := range answers[k] {
			outcomes = metrics.AppendLabelled(outcomes, tokenOutcome(k, s, i, answer), answer.Label == s.Answers[i].Label)
		}
	}
	return outcomes, nil
}

// WhatIsScored implements [task.ScoreExplainer].
func (Tagging) WhatIsScored(train *data.Dataset) string {
	scored := "the " + strings.ToUpper(train.Sentences[0].Items[0].Type) + " tag of each word"
	hasBlank := func(s data.Sentence) bool { return slices.Contains(labels(s.Answers), conllu.Blank) }
	if slices.ContainsFunc(train.Sentences, hasBlank) {
		scored += ", where _ is the tag of a word that has none"
	}
	return scored
}

func tokenOutcome(sentence int, s *data.Sentence, i int, answer data.Answer) metrics.Outcome {
	return metrics.Outcome{
		Kind: metrics.Token, Sentence: sentence, Item: i, Span: s.Items[i].Span,
		Gold: s.Answers[i].Label, Predicted: answer.Label, Confidence: answer.Confidence,
	}
}

// Items implements [task.ItemFinder].
func (Tagging) Items(p *step.Planner, _ task.Corpus, text step.Step[*data.Dataset]) (step.Step[*data.Dataset], error) {
	return step.New(p, step.Transient, "ask about each token", tokenItems{text}), nil
}

type tokenItems struct{ text step.Step[*data.Dataset] }

func (t tokenItems) Compute(env *step.Env) (*data.Dataset, error) {
	text, err := t.text.Get(env)
	if err != nil {
		return nil, err
	}
	return askAll(text.Sentences), nil
}

// CRF is the tagger as a model of the task "tagging".
type CRF struct {
	TaggerSettings
	WordClusters

	clusters clusters
}

// Prepare implements [task.Preparer].
func (m *CRF) Prepare(plan *task.Plan) error {
	if err := m.check(); err != nil || !m.Uses(clusterColumn) {
		return err
	}
	var err error
	m.clusters, err = m.declare(plan.Planner, plan.Text)
	return err
}

// Fit implements [task.Model].
func (m *CRF) Fit(env *step.Env, train *data.Dataset) (*template.Labeller, error) {
	sentences, err := m.clusters.add(env, train.Sentences)
	if err != nil {
		return nil, err
	}
	return m.Settings.Fit(env, &data.Dataset{Sentences: sentences}, taggerColumns)
}

// Predict implements [task.Model].
func (m *CRF) Predict(env *step.Env, fitted *template.Labeller, blind *data.Dataset) ([][]data.Answer, error) {
	sentences, err := m.clusters.add(env, blind.Sentences)
	if err != nil {
		return nil, err
	}
	return fitted.Predict(env, &data.Dataset{Sentences: sentences}, taggerColumns)
}

// MostFrequent gives a word the tag that it most often had in training, and a new
// word the commonest tag of all.
type MostFrequent struct{}

// Fit implements [task.Model].
func (MostFrequent) Fit(_ *step.Env, train *data.Dataset) (*majority.Table, error) {
	var counter majority.Counter
	for _, s := range train.Sentences {
		for i, form := range s.Forms {
			counter.Add(form, s.Answers[i].Label)
		}
	}
	return counter.Table(), nil
}

// Predict implements [task.Model].
func (MostFrequent) Predict(_ *step.Env, table *majority.Table, blind *data.Dataset) ([][]data.Answer, error) {
	return task.AnswerEach(blind, func(s *data.Sentence, item *data.Item) data.Answer {
		choice, _ := table.Find(s.Forms[item.Span[0].Start])
		return data.Answer{Label: choice.Label, Confidence: choice.Share}
	}), nil
}
