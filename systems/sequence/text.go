package sequence

import (
	"slices"

	"reprise/data"
	"reprise/systems/step"
	"reprise/systems/task"
	"reprise/systems/template"
)

// Items implements [task.ItemFinder]. Every token is an item. If the corpus has
// a column named tag or pos, text that lacks it gets its own tags under that
// name, or else those of a tagger that is trained on that column.
func (t Task) Items(p *step.Planner, corpus task.Corpus, text step.Step[*data.Dataset]) (step.Step[*data.Dataset], error) {
	items := tokenItems{text: text, column: t.tagColumn(p, corpus)}
	untagged := func(s data.Sentence) bool { return s.Tags == nil && s.Column(items.column) == nil }
	known, ok := text.Known(p)
	if items.column != "" && (!ok || slices.ContainsFunc(known.Sentences, untagged)) {
		items.tagger = step.New(p, step.Cached, "tagger for new text", columnTagger{corpus.Train().Read, items.column})
	}
	return step.New(p, step.Transient, "find the tokens", items), nil
}

// tagColumn returns the name of the training data's column of tags, or "" if it has none.
func (t Task) tagColumn(p *step.Planner, corpus task.Corpus) string {
	train, ok := corpus.Train().Read.Known(p)
	for _, name := range t.layout().Inputs() {
		// JSON Lines may lack a column that the settings list.
		if (name == "tag" || name == "pos") && (!ok || train.Sentences[0].Column(name) != nil) {
			return name
		}
	}
	return ""
}

type columnTagger struct {
	train  step.Step[*data.Dataset]
	column string
}

func (t columnTagger) Compute(env *step.Env) (*template.Labeller, error) {
	read, err := t.train.Get(env)
	if err != nil {
		return nil, err
	}
	train := read.Blind()
	for i := range train.Sentences {
		s := &train.Sentences[i]
		s.Answers = make([]data.Answer, len(s.Forms))
		for k, tag := range s.Column(t.column) {
			s.Answers[k].Label = tag
		}
	}
	settings := DefaultCRF().Settings
	settings.L2, settings.MaxIterations = 0.1, 100
	return settings.Fit(env, train, template.Columns{})
}

type tokenItems struct {
	text   step.Step[*data.Dataset]
	column string // empty if the corpus has no tags
	tagger step.Step[*template.Labeller]
}

func (t tokenItems) Compute(env *step.Env) (*data.Dataset, error) {
	text, err := t.text.Get(env)
	if err != nil {
		return nil, err
	}
	text = text.Blind()
	var untagged []int
	var items data.SharedItems
	var ask data.Dataset
	for i := range text.Sentences {
		s := &text.Sentences[i]
		s.Items = items.For(len(s.Forms))
		switch {
		case t.column == "" || s.Column(t.column) != nil:
		case s.Tags != nil:
			t.set(s, s.Tags)
		default:
			untagged, ask.Sentences = append(untagged, i), append(ask.Sentences, *s)
		}
	}
	if len(untagged) == 0 {
		return text, nil
	}
	tagger, err := t.tagger.Get(env)
	if err != nil {
		return nil, err
	}
	answers, err := tagger.Predict(env, &ask, template.Columns{})
	if err != nil {
		return nil, err
	}
	for k, i := range untagged {
		tags := make([]string, len(answers[k]))
		for j, answer := range answers[k] {
			tags[j] = answer.Label
		}
		t.set(&text.Sentences[i], tags)
	}
	return text, nil
}

func (t tokenItems) set(s *data.Sentence, tags []string) {
	if s.Tags = tags; s.Column(t.column) == nil {
		s.Columns = append(slices.Clip(s.Columns), data.Column{Name: t.column, Values: tags})
	}
}
