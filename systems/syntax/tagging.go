package syntax

import (
	"reprise/data"
	"reprise/metrics"
	"reprise/systems/step"
	"reprise/systems/task"
	"reprise/systems/template"
)

// TaggingType returns the task "tagging".
func TaggingType() task.Type {
	return task.Type{
		Name:     "tagging",
		Help:     "give each word of a CoNLL-U treebank its part of speech",
		Defaults: Tagging{},
		Metrics:  []metrics.Metric{metrics.Accuracy, metrics.F1, metrics.Precision, metrics.Recall},
		Models: []task.ModelType{
			task.NewModel[*template.Labeller]("crf", "a linear-chain CRF on words, clusters and spelling",
				CRF{TaggerSettings: defaultTagger(), WordClusters: defaultClusters()}, template.Citation),
		},
	}
}

// Tagging is the settings of the task "tagging". Its sentences hold their words
// and nothing else, since lemmas and trees would give the tags away.
type Tagging struct{ task.Files }

// Corpus implements [task.Task].
func (t Tagging) Corpus(p *step.Planner) (task.Corpus, error) {
	splits, err := t.Locate(p, treebanks...)
	if err != nil {
		return task.Corpus{}, err
	}
	read := step.New(p, step.Transient, "ask for tags", askTokens{treebank: readTreebank(p, splits, false)})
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
		answers := make([]data.Answer, len(s.Forms))
		for i := range answers {
			if answers[i].Label = s.Tags[i]; a.trees {
				answers[i] = data.Answer{Label: s.Relations[i], Head: s.Heads[i]}
			}
		}
		*s = data.Sentence{ID: s.ID, Document: s.Document, Forms: s.Forms, Items: items.For(len(answers)), Answers: answers}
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
