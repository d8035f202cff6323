package syntax

import (
	"reprise/data"
	"reprise/systems/step"
	"reprise/systems/template"
)

// TaggerSettings are those of a CRF whose templates read "form" and "cluster".
type TaggerSettings struct{ template.Settings }

// defaultTagger has the features of Hermann et al. (2014, §5.3), and after them
// some on the neighbouring words and on spelling.
func defaultTagger() TaggerSettings {
	return TaggerSettings{template.Settings{
		Features: []string{
			"bias", "form[0]", "cluster[0]",
			"suffix1(lower(form[0]))", "suffix2(lower(form[0]))", "suffix3(lower(form[0]))",
			"capitalisation(form[0])", "has_hyphen(form[0])", "has_digit(form[0])", "has_punctuation(form[0])",

			"lower(form[-2])", "lower(form[-1])", "lower(form[0])", "lower(form[1])", "lower(form[2])",
			"lower(form[-1])|lower(form[0])", "lower(form[0])|lower(form[1])", "cluster[-1]", "cluster[1]",
			"shape(form[0])", "prefix3(lower(form[0]))", "suffix4(lower(form[0]))", "edges|capitalisation(form[0])",
			"capitalisation(form[-1])|capitalisation(form[0])|capitalisation(form[1])",
		},
		Transitions: []string{"cluster[-1]", "cluster[0]"},
		L2:          0.1, MaxIterations: 30, Precondition: true,
	}}
}

var taggerColumns = template.Columns{Text: map[string]func(*data.Sentence) []string{
	"form":        func(s *data.Sentence) []string { return plainWords(s.Forms) },
	clusterColumn: func(s *data.Sentence) []string { return s.Column(clusterColumn) },
}}

func (t TaggerSettings) check() error {
	return t.Check(template.Schema{Text: []string{"form", clusterColumn}})
}

// train learns from sentences with clusters and tags.
func (t TaggerSettings) train(env *step.Env, sentences []data.Sentence) (*template.Labeller, error) {
	asked := askAll(sentences)
	for _, s := range pointers(asked.Sentences) {
		s.Answers = make([]data.Answer, len(s.Tags))
		for i, tag := range s.Tags {
			s.Answers[i].Label = tag
		}
	}
	first, cautions := len(env.Record.Notes), len(env.Record.Cautions)
	tagger, err := t.Fit(env, asked, taggerColumns)
	// This tagger stops early by design and is not the system that a table scores, so its
	// footnotes become notes. They reach reports that may have a CRF of their own.
	env.Record.Notes = append(env.Record.Notes, env.Record.Cautions[cautions:]...)
	env.Record.Cautions = env.Record.Cautions[:cautions]
	for i := first; i < len(env.Record.Notes); i++ {
		env.Record.Notes[i] = "Part-of-speech tagger: " + env.Record.Notes[i]
	}
	return tagger, err
}

// retag replaces the tags of sentences with clusters.
func retag(env *step.Env, tagger *template.Labeller, sentences []data.Sentence) error {
	answers, err := tagger.Predict(env, askAll(sentences), taggerColumns)
	for i := range answers {
		sentences[i].Tags = labels(answers[i])
	}
	return err
}

// askAll returns copies of the sentences with an item for each token.
func askAll(sentences []data.Sentence) *data.Dataset {
	var items data.SharedItems
	asked := &data.Dataset{Sentences: make([]data.Sentence, len(sentences))}
	for i, s := range sentences {
		s.Items, s.Answers = items.For(len(s.Forms)), nil
		asked.Sentences[i] = s
	}
	return asked
}

func labels(answers []data.Answer) []string {
	labels := make([]string, len(answers))
	for i := range answers {
		labels[i] = answers[i].Label
	}
	return labels
}
