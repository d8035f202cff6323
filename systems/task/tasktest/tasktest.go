// Package tasktest runs tasks, models and steps in memory, for tests.
package tasktest

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"sync"
	"testing"

	"reprise/data"
	"reprise/metrics"
	"reprise/systems/step"
	"reprise/systems/task"
)

// A Bench plans and computes steps without a cache or a database. Values that
// the runner would keep on disk go through their encoding.
type Bench struct {
	*step.Planner
	Env  *step.Env
	Seed uint64

	t      testing.TB
	values sync.Map // key to func() (step.Value, error)
}

// New returns a bench with two workers and seed 1.
func New(t testing.TB, finder step.Finder) *Bench {
	b := &Bench{Planner: step.NewPlanner(finder, func([]reflect.Type) string { return "" }), Seed: 1, t: t}
	b.Env = &step.Env{Context: t.Context(), Workers: 2, Log: io.Discard, Resolver: b, Progress: func(float64) {}}
	b.Env.Tell = func(message string) { t.Log(message) }
	folders := sync.OnceValue(t.TempDir)
	b.Env.OpenFolder = func(digest string) (step.Folder, error) {
		path := filepath.Join(folders(), digest)
		return step.Folder{Path: path, Release: func() {}}, os.MkdirAll(path, 0o777)
	}
	b.Reader = b
	return b
}

// Read implements [step.Reader].
func (b *Bench) Read(node *step.Node) (string, error) {
	value, err := b.Resolve(b.Env, node)
	if err != nil {
		return "", err
	}
	content := step.Digest(value)
	b.values.Store(content, func() (step.Value, error) { return value, nil })
	return content, nil
}

// Value implements [step.Reader].
func (b *Bench) Value(node *step.Node) (step.Value, error) { return b.Resolve(b.Env, node) }

// Resolve implements [step.Resolver]. Every step adds to the record of b.Env.
func (b *Bench) Resolve(env *step.Env, node *step.Node) (step.Value, error) {
	once, _ := b.values.LoadOrStore(node.Key, sync.OnceValues(func() (step.Value, error) {
		value, err := node.Compute(env)
		if err != nil || node.Mode == step.Transient {
			return value, err
		}
		var stored bytes.Buffer
		if err := step.Encode(&stored, value); err != nil {
			return nil, err
		}
		return node.Decode(&stored)
	}))
	return once.(func() (step.Value, error))()
}

// A Result is a model's answers and their outcomes.
type Result struct {
	Gold     *data.Dataset
	Answers  [][]data.Answer
	Outcomes []metrics.Outcome
}

// Counts returns the summed counts of a category.
func (r Result) Counts(category string) metrics.Counts {
	for _, t := range metrics.Tallies(r.Outcomes) {
		if t.Category == category {
			return t.Counts
		}
	}
	return metrics.Counts{}
}

// Run fits a model with the given settings on some splits, and scores another.
func (b *Bench) Run(t task.Task, model task.ModelType, settings task.Settings, score string, train ...string) Result {
	b.t.Helper()
	steps, err := t.Corpus(b.Planner)
	b.must(err)
	subset := func(names ...string) step.Step[*data.Dataset] {
		return step.New(b.Planner, step.Transient, "some splits", splits{steps.Ready(b.Planner), names})
	}
	plan, _ := task.Plan{
		Planner: b.Planner, Task: t, Keep: true,
		Text:     task.Text(b.Planner, steps.Read),
		Training: subset(train...),
		EarlyStopping: func() (_, _ step.Step[*data.Dataset]) {
			return subset(data.Train), subset(data.Dev)
		},
	}.WithSeed(b.Seed)
	fitted, err := model.Declare(plan, settings)
	b.must(err)

	gold, err := subset(score).Get(b.Env)
	b.must(err)
	if editor, ok := t.(task.HeldOutEditor); ok {
		gold = editor.EditHeldOut(gold)
	}
	answers, err := fitted.Predict(b.Env, gold.Blind())
	b.must(err)
	outcomes, err := t.Score(gold, answers)
	b.must(err)
	return Result{gold, answers, outcomes}
}

func (b *Bench) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

type splits struct {
	corpus step.Step[*data.Corpus]
	names  []string
}

func (s splits) Compute(env *step.Env) (*data.Dataset, error) {
	c, err := s.corpus.Get(env)
	if err != nil {
		return nil, err
	}
	var sentences []data.Sentence
	for _, name := range s.names {
		sentences = append(sentences, c.Split(name)...)
	}
	return c.With(sentences), nil
}
