package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"reprise/experiments"
	"reprise/runner"
	"reprise/runner/store"
)

type runFlags struct {
	request
	on        string
	wait      bool
	failFast  bool
	timeLimit time.Duration
}

func (a *app) runCommand() *cobra.Command {
	var f runFlags
	c := &cobra.Command{
		Use:   "run [EXPERIMENT...]",
		Short: "Run experiments, print their tables and write their reports",
		Long: `Run trains and scores the systems of the experiments, prints their tables and writes their
reports. An experiment is a TOML file or a shipped name (see "reprise list"). If you name no
experiment, every system runs on the embedded sample. Finished work is never repeated.`,
		Example: `  reprise run
  reprise run restrictiveness --data-dir ~/corpora
  reprise run mine.toml --split dev --set system.crf.l2=0.5`,
		RunE: func(c *cobra.Command, names []string) error { return a.run(c.Context(), &f, names) },
	}
	f.addFlags(c)
	c.Flags().StringVar(&f.on, "on", "local", "where to compute: local, or slurm to submit job arrays")
	c.Flags().BoolVar(&f.wait, "wait", false, "with --on slurm, wait for the jobs and collect their results")
	c.Flags().BoolVar(&f.failFast, "fail-fast", false, "stop at the first run that fails")
	c.Flags().DurationVar(&f.timeLimit, "time-limit", 0, "fail a step that takes longer, such as 30m")
	return c
}

func (a *app) run(ctx context.Context, f *runFlags, names []string) error {
	if choices := []string{"local", "slurm"}; !slices.Contains(choices, f.on) {
		return fmt.Errorf("--on cannot be %q%s", f.on, experiments.Suggest(f.on, choices))
	}
	progress := a.newProgress()
	defer progress.clear()
	r, err := a.newRunner(progress)
	if err != nil {
		return err
	}
	r.FailFast, r.TimeLimit = f.failFast, f.timeLimit
	plans, err := f.plans(r, names)
	if err != nil {
		return err
	}
	db, err := a.writableDatabase(ctx, progress)
	if err != nil {
		return err
	}
	defer db.Close()
	for _, p := range plans {
		if err := a.refuseNamesake(db, p.Experiment.File); err != nil {
			return err
		}
		if err := p.Update(db); err != nil {
			return failure{err}
		}
	}
	if err := r.Read(ctx, plans); err != nil {
		return failure{err}
	}
	if f.on == "slurm" {
		progress.clear()
		return a.runOnSlurm(ctx, r, db, plans, f.wait)
	}

	declared := map[*runner.Plan]bool{}
	err = r.Execute(ctx, plans, db, func(p *runner.Plan) error {
		// The first declaration supersedes results, which the report files must not outlive.
		supersedes := !declared[p] && len(p.Unfinished()) > 0
		declared[p] = true
		if err := p.Declare(db, a.origin(p)); err != nil || !supersedes {
			return err
		}
		return a.refresh(db)
	})
	progress.clear()
	if errors.Is(err, runner.ErrFailFast) {
		return cmp.Or(a.refresh(db), a.unfinished(plans))
	} else if err != nil {
		return failure{err}
	}
	for _, p := range plans {
		if err := p.MarkNeeded(db); err != nil {
			return failure{err}
		}
	}
	return a.conclude(db, plans)
}

// conclude prints the plans' tables, writes their reports and names what failed.
func (a *app) conclude(db *store.Store, plans []*runner.Plan) error {
	names := make([]string, len(plans))
	for i, p := range plans {
		names[i] = p.Experiment.Name
	}
	if err := a.publish(db, names); err != nil {
		return failure{err}
	}
	return a.unfinished(plans)
}

// unfinished lists the wanted runs that have no result, and is nil if there are none.
func (a *app) unfinished(plans []*runner.Plan) error {
	const most = 20
	var lines []string
	var cause error = errAlreadyPrinted
	for _, p := range plans {
		lines = append(lines, p.Unfinished()...)
		for _, run := range p.Runs() {
			if isBadInput(run.Cause) {
				cause = errBadInputAlreadyPrinted
			}
		}
	}
	if len(lines) == 0 {
		return nil
	}
	fmt.Fprintf(a.stderr, "reprise: %s no result:\n", count(len(lines), "run has", "runs have"))
	for _, line := range lines[:min(most, len(lines))] {
		fmt.Fprintln(a.stderr, " ", line)
	}
	if len(lines) > most {
		fmt.Fprintf(a.stderr, "  and %d more\n", len(lines)-most)
	}
	fmt.Fprintf(a.stderr, "Run the same command to try again. The logs are in the view \"runs\" of %s.\n", a.database())
	return cause
}

func count(n int, one, several string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, several)
}
