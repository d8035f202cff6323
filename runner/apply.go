package runner

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"reprise/data"
	"reprise/experiments"
	"reprise/systems/step"
	"reprise/systems/task"
)

// Final returns a system's finished run under a setup: with the first seed, and the
// one that was scored on test if there is one. A system that was only cross-validated
// gets a run that is fitted on all the folds. It is nil if there is no finished run.
func (p *Plan) Final(system, setup string) (*Run, error) {
	preferred := []string{experiments.CV, experiments.Dev, experiments.Test}
	var final *Slot
	for _, slot := range p.Slots {
		if run := slot.Run; run != nil && run.System == system && run.Setup == setup && run.Variant == experiments.Base && run.Point == "" &&
			run.Seed == p.Experiment.Seeds[0] && run.Evaluation != nil &&
			(final == nil || slices.Index(preferred, run.Split) > slices.Index(preferred, final.Run.Split)) {
			final = slot
		}
	}
	switch {
	case final == nil:
		return nil, nil
	case final.Run.Split != experiments.CV:
		return final.Run, nil
	case final.search != nil:
		return nil, final.spec.cell.At.Errorf(
			"%s was only cross-validated, and each fold chose its own settings; put one value in place of each search and run it again", system)
	}
	whole := final.spec
	whole.Fold = 0
	return p.newRun(whole)
}

// Apply has a run's model answer new sentences, and returns them with its answers. What
// the cache has lost is computed again.
func (r *Runner) Apply(ctx context.Context, run *Run, text step.Computer[*data.Dataset]) (*data.Dataset, error) {
	finder, ok := run.task.(task.ItemFinder)
	if !ok {
		return nil, fmt.Errorf("the task of %s cannot be applied to new text", run.Experiment)
	}
	read := step.New(r.planner, step.Transient, "read the text", text)
	items, err := finder.Items(r.planner, run.corpus, read)
	if err != nil {
		return nil, err
	}
	// A bad file stops the work before anything is computed again.
	if _, err := valueOf(ctx, r, read); err != nil {
		return nil, err
	}
	return valueOf(ctx, r, step.New(r.planner, step.Transient, "predict", application{run.fitted, items}))
}

// valueOf computes one step, and before it those of its inputs that the cache lacks.
// The observer is told of their notes about new text.
func valueOf[T any](ctx context.Context, r *Runner, s step.Step[T]) (value T, err error) {
	g, values := r.newGraph(), r.newResolver()
	last := g.addStep(s.Node(), r.TimeLimit)
	values.schedule(ctx, g.jobs, func(w work, job *Job) error {
		c := values.get(w, job.Step)
		if job == last {
			value, _ = c.value.(T)
			err = c.err
			for _, note := range c.entry.Record.Notes {
				if strings.HasPrefix(note, task.TextNote) {
					r.Observer.Warn(note)
				}
			}
		}
		if c.err != nil {
			return ErrReported
		}
		return nil
	})
	return value, cmp.Or(ctx.Err(), err)
}

// Splits returns an experiment's data under its first setup, as systems are given it:
// dev and test as they are posed, though still with their answers.
func (r *Runner) Splits(ctx context.Context, e *experiments.Experiment) (*data.Corpus, error) {
	p := r.newPlan(e, Filter{})
	t, steps, err := p.bindTask(p.binding(e.Cells[0].Settings), e.Cells[0].At)
	if err != nil {
		return nil, err
	}
	ready, err := valueOf(ctx, r, steps.Ready)
	if err != nil {
		return nil, err
	}
	corpus := *ready
	if poser, ok := t.(task.Poser); ok {
		corpus.Dev, corpus.Test = poser.Pose(ready.With(ready.Dev)).Sentences, poser.Pose(ready.With(ready.Test)).Sentences
	}
	return &corpus, nil
}

type application struct {
	fitted task.Fitted
	items  step.Step[*data.Dataset]
}

func (a application) Compute(env *step.Env) (*data.Dataset, error) {
	items, err := a.items.Get(env)
	if err != nil {
		return nil, err
	}
	answers, err := a.fitted.Predict(env, items.Blind())
	if err != nil {
		return nil, err
	}
	answered := *items
	answered.Sentences = slices.Clone(items.Sentences)
	for i := range answers {
		answered.Sentences[i].Answers = answers[i]
	}
	return &answered, nil
}
