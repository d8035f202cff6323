package restrict

import (
	"errors"
	"slices"
	"strings"

	"reprise/data"
	"reprise/data/tree"
	"reprise/systems/encoder"
	"reprise/systems/step"
	"reprise/systems/task"
	"reprise/systems/template"
	"reprise/systems/words"
)

// Resources are what templates can read beyond the sentence and its tree. Each
// is declared only if a template does.
type Resources struct {
	Entities Entities             `toml:"entities"`
	Vectors  words.VectorSettings `toml:"vectors"`
	Encoder  encoder.Settings     `toml:"encoder"`

	derived []string // the modifier columns that are read
	named   bool     // whether entity tags are read
	tagger  step.Step[*template.Labeller]
	sources []namedSource
}

type namedSource struct {
	name   string // of its columns, after their prefix
	source words.Source
}

func defaultResources() Resources {
	return Resources{Entities: defaultEntities(), Vectors: words.DefaultVectors(), Encoder: encoder.Defaults()}
}

// prepare checks the templates and declares what they need.
func (r *Resources) prepare(plan *task.Plan, templates template.Settings) error {
	if err := templates.Check(schema); err != nil {
		return err
	}
	columns := templates.Used()
	uses := func(name string) bool { return slices.Contains(columns, name) }
	used := slices.DeleteFunc(slices.Clone(schema.Text), func(name string) bool { return !uses(name) })
	r.derived = slices.DeleteFunc(slices.Clone(used), func(name string) bool { return modifierColumns[name] == nil })

	var err error
	r.named = slices.ContainsFunc(used, func(name string) bool { return strings.HasSuffix(name, entityColumn) })
	if r.named && r.Entities.Column == FromTagger {
		r.tagger, err = r.Entities.declare(plan.Planner)
	}
	if err == nil && slices.ContainsFunc(vectorColumns(vectorColumn), uses) {
		var table words.Table
		table.Vectors, err = r.Vectors.Declare(plan.Planner, plan.Text)
		r.sources = append(r.sources, namedSource{vectorColumn, table})
	}
	if err == nil && slices.ContainsFunc(vectorColumns(encoderColumn), uses) {
		var source words.Source
		source, err = r.Encoder.Declare(plan)
		r.sources = append(r.sources, namedSource{encoderColumn, source})
	}
	if missing, ok := errors.AsType[*task.MissingCorpus](err); ok {
		missing.Message += ". Or do without FrameNet: remove the features that read entity tags and word vectors, " +
			"which in the shipped experiments is --set 'features.entities=[]' --set 'features.embeddings=[]'"
	}
	return err
}

// annotate returns the dataset with the columns of text that the templates read,
// and the columns of vectors.
func (r *Resources) annotate(env *step.Env, d *data.Dataset) (*data.Dataset, template.Columns, error) {
	var columns template.Columns
	d, err := r.addEntities(env, d)
	if err != nil {
		return nil, columns, err
	}
	columns.Vectors = map[string]func(*data.Sentence) [][]float32{}
	for _, from := range r.sources {
		vectors, err := from.source.For(env, words.WithItems(d.Sentences))
		if err != nil {
			return nil, columns, err
		}
		for prefix, span := range vectorSpans {
			columns.Vectors[prefix+from.name] = meanVectors(vectors, d.Convention, span)
		}
	}
	return rewrite(d, func(s *data.Sentence) { addColumns(s, d.Convention, r.derived) }), columns, nil
}

// meanVectors returns a column that holds, on the head of each modifier, the mean vector
// of some tokens that are found from there.
func meanVectors(vectors words.TokenVectors, convention data.Convention, span func(modifier) data.Span) func(*data.Sentence) [][]float32 {
	return func(s *data.Sentence) [][]float32 {
		column, tokens, t := make([][]float32, len(s.Forms)), vectors.Of(s.Forms), tree.New(s, convention)
		for k := range s.Items {
			if item := &s.Items[k]; !isFiller(item) {
				column[head(item)] = words.Mean(tokens, span(newModifier(t, item)))
			}
		}
		return column
	}
}
