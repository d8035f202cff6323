package restrict

import (
	"errors"
	"slices"
	"strings"

	"reprise/data"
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

	derived []string // the modifier columns that are read
	named   bool     // whether entity tags are read
	tagger  step.Step[*template.Labeller]
	vectors step.Step[*words.Vectors]
}

func defaultResources() Resources {
	return Resources{Entities: defaultEntities(), Vectors: words.DefaultVectors()}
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
	if err == nil && slices.ContainsFunc(schema.Vectors, uses) {
		r.vectors, err = r.Vectors.Declare(plan.Planner, plan.Text)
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
	if r.vectors.IsSet() {
		vectors, err := r.vectors.Get(env)
		if err != nil {
			return nil, columns, err
		}
		columns.Vectors = map[string]func(*data.Sentence) [][]float32{
			vectorColumn:     vectorsOf(vectors, func(_ *data.Sentence, i int) int { return i }),
			nounVectorColumn: vectorsOf(vectors, func(s *data.Sentence, i int) int { return s.Heads[i] }),
		}
	}
	return rewrite(d, func(s *data.Sentence) { addColumns(s, d.Convention, r.derived) }), columns, nil
}

// vectorsOf returns a column that holds, on the head of each modifier, the
// vector of a word that is found from there.
func vectorsOf(vectors *words.Vectors, word func(s *data.Sentence, head int) int) func(*data.Sentence) [][]float32 {
	return func(s *data.Sentence) [][]float32 {
		column := make([][]float32, len(s.Forms))
		for k := range s.Items {
			item := &s.Items[k]
			if i := word(s, head(item)); !isFiller(item) && i != data.Root {
				column[head(item)], _ = vectors.Lookup(s.Forms[i])
			}
		}
		return column
	}
}
