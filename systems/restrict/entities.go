package restrict

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"reprise/data"
	"reprise/data/catalogue"
	"reprise/data/columns"
	"reprise/data/framenet"
	"reprise/systems/step"
	"reprise/systems/task"
	"reprise/systems/template"
)

// FromTagger is the value of entities.column that asks for our own tagger.
const FromTagger = "tagger"

// outside is the entity tag of a token that is part of no name.
const outside = "O"

// Entities say where the entity column comes from.
type Entities struct {
	Column string            `toml:"column" oneof:"tagger,feat,pfeat" help:"where entity tags come from: our tagger, or the FEAT or PFEAT column of your files"`
	Corpus string            `toml:"corpus" oneof:"framenet-1.5,sample" help:"the corpus whose names the tagger is trained on"`
	Tagger template.Settings `toml:"tagger"`
}

// StepName implements [task.Optional].
func (Entities) StepName() string { return "entity tagger" }

func defaultEntities() Entities {
	tagger := template.Defaults(
		"bias", "edges", "form[0]", "lower(form[0])", "prefix3(form[0])", "suffix3(form[0])", "suffix2(form[0])",
		"lower(form[-2])", "lower(form[-1])", "lower(form[1])", "lower(form[2])",
		"shape(form[-1])", "shape(form[0])", "shape(form[1])",
		"shape(form[-1])|shape(form[0])", "shape(form[0])|shape(form[1])",
		"lower(form[-1])|shape(form[0])", "shape(form[0])|lower(form[1])",
	)
	tagger.L2 = 0.1
	return Entities{Column: FromTagger, Corpus: "framenet-1.5", Tagger: tagger}
}

func (e Entities) declare(p *step.Planner) (tagger step.Step[*template.Labeller], err error) {
	if err := e.Tagger.Check(template.Schema{Text: []string{columns.Form}}); err != nil {
		if fault, ok := errors.AsType[*task.SettingError](err); ok {
			fault.Key = "entities.tagger." + fault.Key
		}
		return tagger, err
	}
	source, err := task.FindCorpus(p, "entities.corpus", e.Corpus)
	if err != nil {
		return tagger, err
	}
	names := step.New(p, step.Reading, "read the names", readNames{source})
	return step.New(p, step.Cached, "entity tagger", trainTagger{e.Tagger, names}), nil
}

type readNames struct{ source data.Source }

func (r readNames) Compute(env *step.Env) ([]data.Sentence, error) {
	if r.source.Name == catalogue.Sample {
		return columns.Read(r.source.File("entities/train.txt"), data.Train, []string{columns.Form, columns.Skip, columns.Label})
	}
	return framenet.Entities(env.Context, r.source, env.Workers)
}

type trainTagger struct {
	settings template.Settings
	names    step.Step[[]data.Sentence]
}

func (t trainTagger) Compute(env *step.Env) (*template.Labeller, error) {
	sentences, err := t.names.Get(env)
	if err != nil {
		return nil, err
	}
	return t.settings.Fit(env, &data.Dataset{Sentences: sentences}, template.Columns{})
}

// addEntities gives each sentence the entity column, if a template reads it.
func (r *Resources) addEntities(env *step.Env, d *data.Dataset) (*data.Dataset, error) {
	if !r.named {
		return d, nil
	}
	if r.Entities.Column != FromTagger {
		return entitiesFromColumn(d, r.Entities.Column)
	}
	tagger, err := r.tagger.Get(env)
	if err != nil {
		return nil, err
	}
	var items data.SharedItems
	tokens := rewrite(d, func(s *data.Sentence) { s.Items, s.Answers = items.For(len(s.Forms)), nil })
	answers, err := tagger.Predict(env, tokens, template.Columns{})
	if err != nil {
		return nil, err
	}
	n := -1
	return rewrite(d, func(s *data.Sentence) {
		n++
		setEntities(s, func(i int) string { return answers[n][i].Label })
	}), nil
}

func entitiesFromColumn(d *data.Dataset, name string) (*data.Dataset, error) {
	training, filled := false, false
	for _, s := range d.Sentences {
		if s.Column(name) == nil {
			return nil, fmt.Errorf("the model reads entity tags from the column %s, which sentence %s lacks", name, s.ID)
		}
		training = training || s.Answers != nil
		filled = filled || slices.ContainsFunc(s.Column(name), func(tag string) bool { return tag != "_" })
	}
	if training && !filled {
		return nil, task.Errorf("entities.column", "the column %s of the training data is empty; fill it with entity tags, or set entities.column = %q", name, FromTagger)
	}
	return rewrite(d, func(s *data.Sentence) { setEntities(s, func(i int) string { return s.Column(name)[i] }) }), nil
}

// setEntities keeps the type of each tag, without its place in the name.
func setEntities(s *data.Sentence, tag func(i int) string) {
	types := make([]string, len(s.Forms))
	for i := range types {
		types[i] = tag(i)
		if place, kind, ok := strings.Cut(types[i], "-"); ok && len(place) == 1 {
			types[i] = kind
		}
		if types[i] == "_" {
			types[i] = outside
		}
	}
	s.Columns = slices.Concat([]data.Column{{Name: entityColumn, Values: types}}, s.Columns)
}
