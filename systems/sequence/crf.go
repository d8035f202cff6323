package sequence

import (
	"errors"
	"slices"

	"reprise/data"
	"reprise/data/columns"
	"reprise/systems/encoder"
	"reprise/systems/step"
	"reprise/systems/task"
	"reprise/systems/template"
	"reprise/systems/words"
)

// The columns that come from unlabelled text, unless the file has its own.
const clusterColumn, vectorColumn, encoderColumn = "cluster", "vector", "encoder"

// CRF is a linear-chain CRF over templates of the file's columns, and of each
// word's cluster and vectors.
type CRF struct {
	template.Settings
	Clusters words.ClusterSettings `toml:"clusters"`
	Vectors  words.VectorSettings  `toml:"vectors"`
	Encoder  encoder.Settings      `toml:"encoder"`

	clusters step.Step[*words.Clusters]
	vectors  []vectorsFrom
	checked  step.Step[task.Nothing]
}

// vectorsFrom says where a column of vectors comes from.
type vectorsFrom struct {
	column string
	source words.Source
}

// DefaultCRF returns a CRF that reads nothing but the words.
func DefaultCRF() CRF {
	return CRF{Clusters: words.DefaultClusters(), Vectors: words.DefaultVectors(), Encoder: encoder.Defaults(), Settings: template.Defaults(
		"bias", "edges", "lower(form[-1])", "lower(form[0])", "lower(form[1])", "shape(form[0])",
		"suffix1(form[0])", "suffix2(form[0])", "suffix3(form[0])",
	)}
}

// Prepare implements [task.Preparer].
func (m *CRF) Prepare(plan *task.Plan) (err error) {
	schema := template.Schema{Text: inputs(plan), InFile: plan.Task.(Task).layout().Names}
	// A label column that is named like one of ours must not seem to be read.
	ours := func(name string) bool { return !slices.Contains(plan.Task.(Task).Columns, name) }
	if ours(clusterColumn) {
		schema.Text = append(schema.Text, clusterColumn)
	}
	for _, name := range []string{vectorColumn, encoderColumn} {
		if ours(name) {
			schema.Vectors = append(schema.Vectors, name)
		}
	}
	if err := m.Check(schema); err != nil {
		return err
	}
	if ours(clusterColumn) && m.Uses(clusterColumn) {
		if m.clusters, err = m.Clusters.Declare(plan.Planner, plan.Text); err != nil {
			return err
		}
	}
	if ours(vectorColumn) && m.Uses(vectorColumn) {
		table, err := m.Vectors.Declare(plan.Planner, plan.Text)
		if err != nil {
			return err
		}
		m.vectors = append(m.vectors, vectorsFrom{vectorColumn, words.Table{Vectors: table}})
	}
	if ours(encoderColumn) && m.Uses(encoderColumn) {
		source, err := m.Encoder.Declare(plan)
		if err != nil {
			return err
		}
		m.vectors = append(m.vectors, vectorsFrom{encoderColumn, source})
	}
	if numbers := m.Numbers(); len(numbers.Features) > 0 {
		read, splits, err := plan.Task.(Task).declare(plan.Planner)
		if err != nil {
			return err
		}
		m.checked = step.New(plan.Planner, step.Reading, "check the numbers", numberCheck{read, splits, numbers})
	}
	return nil
}

func (m *CRF) columns(env *step.Env, d *data.Dataset) (c template.Columns, err error) {
	if m.clusters.IsSet() {
		clusters, err := m.clusters.Get(env)
		if err != nil {
			return c, err
		}
		c.Text = map[string]func(*data.Sentence) []string{clusterColumn: ofWords(clusters.Lookup)}
	}
	c.Vectors = map[string]func(*data.Sentence) [][]float32{}
	for _, from := range m.vectors {
		vectors, err := from.source.For(env, words.WithItems(d.Sentences))
		if err != nil {
			return c, err
		}
		c.Vectors[from.column] = func(s *data.Sentence) [][]float32 { return vectors.Of(s.Forms) }
	}
	return c, nil
}

func ofWords(value func(word string) string) func(*data.Sentence) []string {
	return func(s *data.Sentence) []string {
		values := make([]string, len(s.Forms))
		for i, word := range s.Forms {
			values[i] = value(word)
		}
		return values
	}
}

// Fit implements [task.Model].
func (m *CRF) Fit(env *step.Env, train *data.Dataset) (*template.Labeller, error) {
	columns, err := m.columns(env, train)
	if err != nil {
		return nil, err
	}
	return m.Settings.Fit(env, train, columns)
}

// Predict implements [task.Model].
func (m *CRF) Predict(env *step.Env, fitted *template.Labeller, blind *data.Dataset) ([][]data.Answer, error) {
	columns, err := m.columns(env, blind)
	if err != nil {
		return nil, err
	}
	return fitted.Predict(env, blind, columns)
}

// numberCheck finds, before anything trains, a value that a template cannot read
// as a number.
type numberCheck struct {
	corpus  step.Step[*data.Corpus]
	splits  task.Splits
	numbers template.Settings
}

func (n numberCheck) Compute(env *step.Env) (task.Nothing, error) {
	c, err := n.corpus.Get(env)
	if err != nil {
		return false, err
	}
	for _, f := range n.splits.Files() {
		err := n.numbers.CheckValues(c.Split(f.Name))
		if fault, ok := errors.AsType[*template.NumberError](err); ok {
			return false, f.File.Errorf(lineOf(f.File, fault.Form, fault.Value), "%s", fault.Advice())
		}
		if err != nil {
			return false, err
		}
	}
	return false, nil
}

// lineOf finds again the first row that holds a word and a value, or gives zero.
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
