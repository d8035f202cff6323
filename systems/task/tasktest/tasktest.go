// Package tasktest runs tasks, models and steps in memory, for tests.
package tasktest

import (
	"bytes"
	"io"
	"slices"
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
	b := &Bench{Planner: step.NewPlanner(finder, func(string) string { return "" }), Seed: 1, t: t}
	b.Env = &step.Env{Context: t.Context(), Workers: 2, Log: io.Discard, Resolver: b, Progress: func(float64) {}}
	return b
}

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
	plan, _ := task.Plan{
		Planner: b.Planner, Task: t, Keep: true,
		Text:     task.Text(b.Planner, steps.Read),
		Training: step.New(b.Planner, step.Transient, "training data", splits{steps.Ready, train}),
	}.WithSeed(b.Seed)
	fitted, err := model.Declare(plan, settings)
	b.must(err)

	gold, err := splits{steps.Ready, []string{score}}.Compute(b.Env)
	b.must(err)
	if poser, ok := t.(task.Poser); ok {
		gold = poser.Pose(gold)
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
		sentences = slices.Concat(sentences, c.Split(name))
	}
	return c.With(sentences), nil
}
