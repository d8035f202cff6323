package lock

import (
	"context"
	"slices"

	"reprise/runner"
	"reprise/runner/store"
)

// A Verifier computes locked runs again. Its runner's cache and its database must
// hold nothing from when the runs were made.
type Verifier struct {
	Runner  *runner.Runner
	Scratch *store.Store
	Systems []string // nil for all
	// Tolerance is how many percentage points each score may move in a run that still
	// passes. If it is nil, only identical predictions pass.
	Tolerance *float64
}

// Selected returns the experiment's runs of the verifier's systems.
func (v Verifier) Selected(e Experiment) []Run {
	return slices.DeleteFunc(slices.Clone(e.Runs), func(run Run) bool {
		return v.Systems != nil && !slices.Contains(v.Systems, run.System)
	})
}

// Verify returns a verdict for each selected run.
func (v Verifier) Verify(ctx context.Context, e Experiment) ([]Verdict, error) {
	locked := v.Selected(e)
	if len(locked) == 0 {
		return nil, nil
	}
	plan, err := v.compute(ctx, e, locked)
	if err != nil {
		return nil, err
	}
	again := map[store.RunID]*store.Run{}
	for _, slot := range plan.Slots {
		again[slot.Expected().Identity()] = &slot.Expected().Run
	}
	verdicts := make([]Verdict, len(locked))
	for i, run := range locked {
		id := run.identity(plan.Experiment.Name)
		if verdicts[i], err = v.judge(e, run, id, again[id]); err != nil {
			return nil, err
		}
	}
	return verdicts, nil
}

func (v Verifier) compute(ctx context.Context, e Experiment, locked []Run) (*runner.Plan, error) {
	experiment, err := v.Runner.Load(e.File, e.Set)
	if err != nil {
		return nil, err
	}
	filter := runner.Filter{Split: e.Split, Systems: []string{}}
	for _, s := range experiment.Systems {
		if slices.ContainsFunc(locked, func(run Run) bool { return run.System == s.Name }) {
			filter.Systems = append(filter.Systems, s.Name)
		}
	}
	plan, err := v.Runner.Plan(experiment, filter)
	if err != nil {
		return nil, err
	}
	wanted := map[store.RunID]bool{}
	for _, run := range locked {
		wanted[run.identity(experiment.Name)] = true
	}
	plan.Narrow(wanted)
	plans := []*runner.Plan{plan}
	if err := v.Runner.Read(ctx, plans); err != nil {
		return nil, err
	}
	return plan, v.Runner.Execute(ctx, plans, v.Scratch, func(*runner.Plan) error { return nil })
}
