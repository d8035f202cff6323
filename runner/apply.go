package runner

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"reprise/data"
	"reprise/experiments"
	"reprise/runner/store"
	"reprise/systems/step"
	"reprise/systems/task"
)

// Final returns a system's finished run under a setup: with the first seed, and the
// one that was scored on test if there is one. A system that was only cross-validated
// gets a run that is fitted on all the folds. It is nil if there is no finished run.
//
// A run counts as finished if a stored run has its model, even though its test set has
// changed since.
func (p *Plan) Final(system, setup string, stored []store.Run) (*Run, error) {
	finished := func(run *Run) bool {
		return slices.ContainsFunc(stored, func(s store.Run) bool { return s.FitKey == run.FitKey && s.Evaluation != nil })
	}
	rank := func(run *Run) int {
		if run.Split == experiments.CV {
			return -1
		}
		return splitRank(run.Split)
	}
	var final *Slot
	for _, slot := range p.Slots {
		run := slot.Run
		if run == nil || run.System != system || run.Setup != setup || run.Variant != experiments.Base || run.Point != "" {
			continue
		}
		if run.Seed == p.Experiment.Seeds[0] && finished(run) && (final == nil || rank(run) > rank(final.Run)) {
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

// Recall lets plans name the files of stored runs that have since been removed. The cache
// knows what was read from them, so their models are still found.
func (r *Runner) Recall(stored []store.Run) {
	r.recalled = map[string]string{}
	for i := range stored {
		for _, source := range stored[i].Sources {
			r.recalled[source.Name] = source.Digest
		}
	}
}

// Task returns the settings of a run's task.
func (r *Run) Task() task.Task { return r.task.settings }

// Training returns the training split of a run's corpus, and nil if that cannot be read now.
func (r *Runner) Training(run *Run) []data.Sentence {
	if train, ok := run.task.corpus.Train().Read.Known(r.planner); ok {
		return train.Sentences
	}
	return nil
}

// Apply has a run's model answer new sentences, and returns them with its answers. What
// the cache has lost is computed again.
func (r *Runner) Apply(ctx context.Context, run *Run, text step.Computer[*data.Dataset]) (*data.Dataset, error) {
	finder, ok := run.task.settings.(task.ItemFinder)
	if !ok {
		return nil, fmt.Errorf("the task of %s cannot be applied to new text", run.Experiment)
	}
	read := step.New(r.planner, step.Transient, "read the text", text)
	if err := r.settle(ctx, read.Node()); err != nil {
		return nil, err
	}
	items, err := finder.Items(r.planner, run.task.corpus, read)
	if err != nil {
		return nil, err
	}
	answers := step.New(r.planner, step.Transient, "predict", application{run.fitted, items})
	// What can be done to the text without training is done first, since it may refuse the text.
	if r.mustTrain(answers.Node()) {
		if err := r.prepare(ctx, items.Node(), read.Node()); err != nil {
			return nil, err
		}
	}
	return r.valueOf(ctx, answers)
}

// mustTrain reports whether a step needs one that is dear and that the cache lacks.
func (r *Runner) mustTrain(node *step.Node) bool {
	if node.Mode != step.Transient && r.Cache.Has(node.Key) {
		return false
	}
	return node.Mode == step.Cached || slices.ContainsFunc(node.Inputs, r.mustTrain)
}

// prepare settles the last steps on the way from text to node that need no training.
func (r *Runner) prepare(ctx context.Context, node, text *step.Node) error {
	if node.Known != nil || !reads(node, text) {
		return nil
	}
	if !r.mustTrain(node) {
		return r.settle(ctx, node)
	}
	for _, input := range node.Inputs {
		if err := r.prepare(ctx, input, text); err != nil {
			return err
		}
	}
	return nil
}

func reads(node, text *step.Node) bool {
	return node == text || slices.ContainsFunc(node.Inputs, func(input *step.Node) bool { return reads(input, text) })
}

func (r *Runner) valueOf[T any](ctx context.Context, s step.Step[T]) (T, error) {
	err := r.settle(ctx, s.Node())
	value, _ := s.Known(r.planner)
	return value, err
}

// settle makes one step's value known, after computing those of its inputs that the
// cache lacks. The observer is told of their notes about new text.
func (r *Runner) settle(ctx context.Context, node *step.Node) (err error) {
	g, values := r.newGraph(), r.newResolver()
	last := g.addStep(node, r.TimeLimit)
	values.schedule(ctx, g.jobs, func(w work, job *Job) error {
		c := values.get(w, job.Step)
		if job == last {
			if err = c.err; err == nil {
				node.Known = c.value
			}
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
	return cmp.Or(ctx.Err(), err)
}

// Splits returns an experiment's data under its first setup, as systems are given it:
// dev and test as the setup presents them, though still with their answers.
func (r *Runner) Splits(ctx context.Context, e *experiments.Experiment) (*data.Corpus, error) {
	p := r.newPlan(e, Filter{})
	t, err := p.bindTask(e.Cells[0].Settings, e.Cells[0].At)
	if err != nil {
		return nil, err
	}
	corpus, err := r.valueOf(ctx, t.corpus.Ready(r.planner))
	if err != nil {
		return nil, err
	}
	editor, ok := t.scorer.(task.HeldOutEditor)
	if !ok {
		return corpus, nil
	}
	edited := *corpus
	for _, split := range corpus.Splits()[1:] {
		edited.Set(split.Name, editor.EditHeldOut(corpus.With(split.Sentences)).Sentences)
	}
	return &edited, nil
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
