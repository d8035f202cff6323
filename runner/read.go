package runner

import (
	"context"
	"errors"
	"slices"

	"reprise/data"
	"reprise/experiments"
	"reprise/runner/store"
	"reprise/runner/trial"
	"reprise/systems/step"
)

// Read reads every file that the plans' unfinished runs need and counts the corpora,
// so that a bad file stops the work before anything is trained.
func (r *Runner) Read(ctx context.Context, plans []*Plan) error {
	g, seen := r.newGraph(), map[*step.Node]bool{}
	var visit func(*step.Node)
	visit = func(node *step.Node) {
		if seen[node] {
			return
		}
		seen[node] = true
		if node.Mode != step.Transient && r.Cache.Has(node.Key) {
			return
		}
		for _, input := range node.Inputs {
			visit(input)
		}
		if _, known := g.byNode[node]; !known && node.Mode == step.Reading && !trains(node) {
			g.addStep(node, 0)
		}
	}
	for _, p := range plans {
		for _, slot := range p.Slots {
			if slot.spec.wanted && (slot.Run == nil || slot.Run.Evaluation == nil) {
				visit(slot.Expected().evaluation.Node())
			}
		}
	}
	if err := r.ComputeSteps(ctx, g.jobs); err != nil {
		return err
	}
	for _, p := range plans {
		if err := p.count(ctx); err != nil {
			return err
		}
	}
	return nil
}

// trains reports whether a step that reads has to wait for one that does not.
func trains(node *step.Node) bool {
	return node.Mode == step.Cached || slices.ContainsFunc(node.Inputs, trains)
}

// ComputeSteps runs jobs that are steps, and stops at the first error.
func (r *Runner) ComputeSteps(ctx context.Context, jobs []*Job) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	values := r.newResolver()
	values.schedule(ctx, jobs, func(w work, job *Job) error {
		err := values.get(w, job.Step).err
		if err != nil {
			stop(err)
			return ErrReported
		}
		return nil
	})
	return context.Cause(ctx)
}

// ErrReported ends a job whose error goes to the caller, so that an observer need
// not show it too.
var ErrReported = errors.New("stopped")

// count sets the plan's statistics, and warns of what is amiss with the corpus.
func (p *Plan) count(ctx context.Context) error {
	p.Statistics = nil
	values := p.runner.newResolver()
	var notes []string
	for _, setup := range p.Experiment.Setups {
		counting := p.statistics[setup.Name]
		if !counting.IsSet() {
			continue
		}
		c := values.get(work{ctx: ctx, progress: func(float64) {}}, counting.Node())
		if c.err != nil {
			return c.err
		}
		for _, d := range c.value.([]trial.Description) {
			for _, score := range d.Scores {
				p.Statistics = append(p.Statistics, store.Statistic{Setup: setup.Name, Split: d.Split, Score: score})
			}
		}
		notes = appendNew(notes, c.entry.Record.Notes...)
	}
	for _, note := range notes {
		p.runner.Observer.Warn(p.Experiment.Name + ": " + note)
	}
	return nil
}

// A Description holds the counts of a corpus as a task reads it.
type Description struct {
	Task       string
	Categories []string
	Statistics []store.Statistic
	Sample     bool
}

// Describe counts an experiment's corpus under its first setup. It needs nothing
// that only the systems do.
func (r *Runner) Describe(ctx context.Context, e *experiments.Experiment) (*Description, error) {
	p := r.newPlan(e, Filter{})
	if _, err := p.corpusOf(&e.Cells[0]); err != nil {
		return nil, err
	}
	err := p.count(ctx)
	sources := p.statistics[e.Cells[0].Setup.Name].Node().Sources
	return &Description{
		Task: e.Task, Categories: p.taskType.Categories, Statistics: p.Statistics,
		Sample: slices.ContainsFunc(sources, func(s data.Source) bool { return s.Sample }),
	}, err
}
