package slurm

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"reprise/runner"
	"reprise/runner/store"
)

var errChanged = errors.New("the data or an outside program has changed since this job was submitted; run the experiment again")

// Work computes one task.
func (s *Submission) Work(ctx context.Context, r *runner.Runner, stage, index int) error {
	if stage < 0 || stage >= len(s.Stages) || index < 0 || index >= len(s.Stages[stage]) {
		return fmt.Errorf("the submission has no task %d in stage %d", index, stage)
	}
	task := s.Stages[stage][index]
	r.TimeLimit = s.TimeLimit
	p, err := s.plan(r)
	if err != nil {
		return err
	}
	if task.Step != "" {
		return computeStep(ctx, r, p, task.Step)
	}
	return s.computeRuns(ctx, r, p, task)
}

func computeStep(ctx context.Context, r *runner.Runner, p *runner.Plan, key string) error {
	for _, job := range r.Jobs(p.Runs()) {
		if job.Key == key {
			return r.ComputeSteps(ctx, []*runner.Job{job})
		}
	}
	if !r.Cache.Has(key) {
		return errChanged
	}
	return nil
}

func (s *Submission) computeRuns(ctx context.Context, r *runner.Runner, p *runner.Plan, task Task) error {
	keys, wanted := map[store.RunID]string{}, map[store.RunID]bool{}
	for _, run := range task.Runs {
		keys[run.RunID], wanted[run.RunID] = run.Key, true
	}
	p.Narrow(wanted)
	folder := s.results()
	if err := p.Update(wantedOnly{folder, p}); err != nil {
		return err
	}
	var runs []*runner.Run
	for _, slot := range p.Slots {
		key, mine := keys[slot.Expected().Identity()]
		switch {
		case !mine:
		case slot.Run == nil:
			return errors.New("a run of its search has no score, so no settings could be chosen")
		case !slot.HasKey(key):
			return errChanged
		default:
			runs = append(runs, slot.Run)
		}
	}
	if err := r.Do(ctx, r.Jobs(runs), folder); err != nil {
		return err
	}
	var failures []string
	for _, run := range runs {
		if run.Failure != "" {
			failures = append(failures, run.Failure)
		}
	}
	if failures != nil {
		return errors.New(strings.Join(slices.Compact(failures), "; "))
	}
	return nil
}

// wantedOnly spares a worker the reading of bundles that are not its business.
type wantedOnly struct {
	resultFolder
	plan *runner.Plan
}

func (w wantedOnly) Evaluations(keys []string) (map[string]*store.Evaluation, error) {
	wanted := map[string]bool{}
	for _, run := range w.plan.Runs() {
		wanted[run.EvaluationKey] = wanted[run.EvaluationKey] || run.Wanted
	}
	return w.resultFolder.Evaluations(slices.DeleteFunc(keys, func(key string) bool { return !wanted[key] }))
}
