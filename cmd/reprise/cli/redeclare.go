package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"

	"reprise/experiments"
	"reprise/reports/ordered"
	"reprise/runner"
	"reprise/runner/store"
)

// withStoredFiles is like withStored. An argument that is an experiment file first
// gives the stored results its present tables, plots and labels.
func (a *app) withStoredFiles(ctx context.Context, args []string, do func(db *store.Store, names []string) error) error {
	args = slices.Clone(args)
	for i, file := range args {
		if _, err := os.Stat(file); err != nil || !strings.HasSuffix(file, ".toml") {
			continue
		}
		// An edited copy of a shipped experiment is no namesake here, since redeclare
		// makes sure that it describes the same runs.
		if name := experiments.NameOf(file); slices.Contains(experiments.Shipped(), name) {
			args[i] = name
		}
		err := a.withStored(args[i:i+1], func(db *store.Store, names []string) error { return a.redeclare(ctx, db, names[0], file) })
		if err != nil {
			return err
		}
	}
	return a.withStored(args, do)
}

// redeclare stores how a file shows its results. It refuses a file that no longer
// describes the stored results.
func (a *app) redeclare(ctx context.Context, db *store.Store, name, file string) error {
	stored, err := db.Results(name)
	if err != nil {
		return err
	}
	if _, shipped := experiments.ShippedText(stored.Experiment.File); !shipped {
		if err := a.refuseNamesake(db, file); err != nil {
			return err // the results come from another copy
		}
	}
	progress := a.newProgress()
	defer progress.clear()
	r, err := a.newRunner(progress)
	if err != nil {
		return err
	}
	e, err := r.Load(file, stored.Experiment.Overrides)
	if err != nil {
		return err
	}
	changes := changedDesign(e, &stored.Experiment)
	p, err := r.Plan(e, runner.Filter{Split: stored.Experiment.Split})
	if err == nil {
		err = p.Update(db)
		changes = ordered.Union(changes, changedRuns(p, stored.Runs))
	}
	if err != nil { // the data may be on another machine
		progress.Warn(fmt.Sprintf("cannot tell whether the settings or the data of %s have changed: %v", file, err))
	}
	if len(changes) > 0 {
		return fmt.Errorf("the stored results are not those of %s as it is now: %s. To bring them up to date: %s. "+
			"To show them as they are, give the name %s in place of the file",
			file, strings.Join(changes[:min(3, len(changes))], "; "), a.commandLine("run", file), name)
	}
	before, _ := json.Marshal(stored.Experiment)
	relabel(&stored.Experiment, e)
	if after, _ := json.Marshal(stored.Experiment); slices.Equal(before, after) {
		return nil
	}
	writable, err := a.writableDatabase(ctx, progress)
	if err != nil {
		return err
	}
	defer writable.Close()
	return writable.Declare(&stored.Experiment, stored.Runs, stored.Statistics)
}

// changedDesign names the parts of an experiment that have been added, removed or reordered.
func changedDesign(e *experiments.Experiment, stored *store.Experiment) (changes []string) {
	sameSystem := func(a experiments.System, b store.System) bool { return a.Name == b.Name && a.Model == b.Model }
	sameSetup := func(a experiments.Setup, b store.Setup) bool { return a.Name == b.Name }
	sameStudy := func(a experiments.Study, b store.Study) bool { return a.Name == b.Name }
	same := map[string]bool{
		"the systems":        slices.EqualFunc(e.Systems, stored.Systems, sameSystem),
		"the setups":         slices.EqualFunc(e.Setups, stored.Setups, sameSetup),
		"the studies":        slices.EqualFunc(e.Studies, stored.Studies, sameStudy),
		"the seeds":          slices.Equal(e.Seeds, stored.Seeds),
		"[select]":           e.Select == stored.Select,
		"[cross_validation]": e.CrossValidation == stored.CrossValidation,
	}
	for _, part := range ordered.Keys(same) {
		if !same[part] {
			changes = append(changes, part+" changed")
		}
	}
	return changes
}

// changedRuns says which settings, data and programs of the user's differ from those
// of the stored runs. A new version of reprise alone is no change.
func changedRuns(p *runner.Plan, stored []store.Run) []string {
	byPlace := map[store.RunID]*store.Run{}
	for i := range stored {
		byPlace[stored[i].Identity()] = &stored[i]
	}
	var changes, variants, points ordered.Set
	for _, run := range p.Runs() {
		if old := byPlace[run.Identity()]; old != nil && old.EvaluationKey != run.EvaluationKey {
			changes.Add(runner.Differences(old, &run.Run)...)
		}
		points.Add(run.Point)
	}
	variants.Add(experiments.Base)
	for _, cell := range p.Experiment.Cells {
		for _, v := range cell.Variants {
			variants.Add(v.Name)
		}
	}
	for _, old := range stored {
		if !variants.Has(old.Variant) || old.Point != "" && !points.Has(old.Point) {
			changes.Add("the file no longer has " + old.String())
		}
	}
	return ordered.Without(changes.List, "code changed")
}

// relabel copies what changes no result, from an experiment with the same design.
func relabel(stored *store.Experiment, e *experiments.Experiment) {
	stored.Title, stored.Description, stored.Report = e.Title, e.Description, e.Report
	for i, s := range e.Systems {
		stored.Systems[i].Label = s.Label
	}
	for i, s := range e.Setups {
		stored.Setups[i].Label = s.Label
	}
	for i, s := range e.Studies {
		stored.Studies[i].Label = s.Label
	}
}
