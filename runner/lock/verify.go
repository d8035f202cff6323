package lock

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"reprise/experiments"
	"reprise/runner"
	"reprise/runner/store"
)

// A Verdict is what came of computing one run again.
type Verdict struct {
	Name    string
	Split   string
	Same    bool   // the predictions and the gold data are those that were locked
	Comment string // what has changed, whether or not it mattered
}

// Verify computes the locked runs of the given systems, or of all, and compares them.
// The runner's cache and the sink must hold nothing from when the runs were made.
func (e Experiment) Verify(ctx context.Context, r *runner.Runner, sink runner.Sink, systems []string) ([]Verdict, error) {
	locked := slices.DeleteFunc(slices.Clone(e.Runs), func(run Run) bool { return systems != nil && !slices.Contains(systems, run.System) })
	if len(locked) == 0 {
		return nil, nil
	}
	experiment, err := r.Load(e.File, e.Set)
	if err != nil {
		return nil, err
	}
	filter, wanted := runner.Filter{Split: e.Split, Systems: []string{}}, map[store.RunID]bool{}
	for _, s := range experiment.Systems {
		if slices.ContainsFunc(locked, func(run Run) bool { return run.System == s.Name }) {
			filter.Systems = append(filter.Systems, s.Name)
		}
	}
	for _, run := range locked {
		wanted[run.identity(experiment.Name)] = true
	}
	plan, err := r.Plan(experiment, filter)
	if err != nil {
		return nil, err
	}
	plan.Narrow(wanted)
	plans := []*runner.Plan{plan}
	if err := r.Read(ctx, plans); err != nil {
		return nil, err
	}
	if err := r.Execute(ctx, plans, sink, func(*runner.Plan) error { return nil }); err != nil {
		return nil, err
	}

	again := map[store.RunID]*runner.Run{}
	for _, slot := range plan.Slots {
		again[slot.Expected().Identity()] = slot.Expected()
	}
	verdicts := make([]Verdict, len(locked))
	for i, run := range locked {
		id := run.identity(experiment.Name)
		verdicts[i] = e.judge(run, id, again[id])
	}
	return verdicts, nil
}

func (r Run) identity(experiment string) store.RunID {
	return store.RunID{Split: r.Split, Place: store.Place{
		Experiment: experiment, System: r.System, Seed: r.Seed, Fold: r.Fold,
		Variant: cmp.Or(r.Variant, experiments.Base), Setup: cmp.Or(r.Setup, experiments.DefaultSetup),
	}}
}

func (e Experiment) judge(locked Run, id store.RunID, again *runner.Run) Verdict {
	if again == nil {
		return Verdict{Name: fmt.Sprintf("%s seed %d", id.Place, id.Seed), Split: id.Split, Comment: "settings changed: the experiment file does not declare this run"}
	}
	v := Verdict{Name: again.Name(), Split: id.Split}
	if again.Evaluation == nil {
		v.Comment = "it failed: " + cmp.Or(again.Failure, "a point of its search has no score")
		return v
	}
	now := runOf(&again.Run)
	v.Same = now.Predictions == locked.Predictions && now.Gold == locked.Gold

	var changes, sources []string
	for _, s := range again.Sources {
		if !slices.Contains(e.Data, Source{s.Name, s.Digest}) {
			sources = append(sources, s.Name)
		}
	}
	if sources != nil {
		changes = append(changes, "data changed ("+strings.Join(sources, ", ")+")")
	}
	if now.Settings != locked.Settings {
		changes = append(changes, "settings changed")
	}
	if now.Code != locked.Code {
		changes = append(changes, "code changed (made by "+strings.Join(e.Versions, ", ")+")")
	}
	switch {
	case changes != nil || v.Same:
		v.Comment = strings.Join(changes, "; ")
	case now.Gold != locked.Gold:
		v.Comment = "settings changed (the folds)"
	default:
		v.Comment = "data, settings and code are the same, so the system is not deterministic or reads something that it does not declare"
	}
	return v
}
