package cli

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"reprise/runner/lock"
	"reprise/runner/store"
)

func (a *app) verifyCommand() *cobra.Command {
	var v lock.Verifier
	var tolerance float64
	c := &cobra.Command{
		Use:   "verify [EXPERIMENT... | FILE.lock]",
		Short: "Compute stored runs again, without the cache, and compare the predictions",
		Long: `Verify computes the runs in --out, or the runs in a lock file, again. It uses only the experiment
files and the corpora. If the predictions differ, it says how many differ, how far the scores
moved, and whether the data, the settings or the code changed. The exit status is then 1,
unless the scores are within --tolerance. Verify changes no stored result.`,
		Example: `  reprise verify
  reprise verify reprise.lock --tolerance 0.5`,
		RunE: func(c *cobra.Command, args []string) error {
			if c.Flags().Changed("tolerance") {
				if tolerance < 0 || math.IsNaN(tolerance) || math.IsInf(tolerance, 0) {
					return errors.New("--tolerance must be a number of percentage points, such as 0.5")
				}
				v.Tolerance = &tolerance
			}
			if len(args) == 1 && filepath.Ext(args[0]) == ".lock" {
				return a.verifyLockFile(c.Context(), v, args[0])
			}
			return a.withStored(args, func(db *store.Store, names []string) error {
				locked, err := a.locked(db, names, ".")
				if err != nil {
					return err
				}
				return a.verify(c.Context(), v, locked)
			})
		},
	}
	c.Flags().StringArrayVar(&v.Systems, "system", nil, "only this system (can be given several times)")
	c.Flags().Float64Var(&tolerance, "tolerance", 0, "pass a run whose scores each move by at most this many percentage points")
	return c
}

func (a *app) verifyLockFile(ctx context.Context, v lock.Verifier, path string) error {
	locked, err := lock.Read(path)
	if err != nil {
		return err
	}
	for i := range locked {
		locked[i].File = relocate(locked[i].File, filepath.Dir(path), ".")
	}
	return a.verify(ctx, v, locked)
}

// verify gives the verifier a temporary output folder. An experiment that cannot be
// computed does not keep the others from being verified.
func (a *app) verify(ctx context.Context, v lock.Verifier, locked []lock.Experiment) (err error) {
	scratch := *a
	if scratch.out, err = os.MkdirTemp("", "reprise-verify-"); err != nil {
		return failure{err}
	}
	defer os.RemoveAll(scratch.out)
	if v.Scratch, err = store.Create(scratch.database()); err != nil {
		return failure{err}
	}
	defer v.Scratch.Close()
	progress := a.newProgress()
	defer progress.clear()
	if v.Runner, err = scratch.newRunner(progress); err != nil {
		return err
	}

	var verdicts []lock.Verdict
	var problems []string
	total := 0
	for _, e := range locked {
		total += len(v.Selected(e))
		more, err := v.Verify(ctx, e)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			problems = append(problems, fmt.Sprintf("%s is NOT VERIFIED: %v", e.Name, err))
		case more != nil && !slices.Equal(e.Versions, []string{version()}):
			progress.Warn(fmt.Sprintf("%s was computed by reprise %s; this is %s", e.Name, strings.Join(e.Versions, " and "), version()))
		}
		verdicts = append(verdicts, more...)
	}
	progress.clear()
	if total == 0 {
		return errors.New("there is no finished run to verify")
	}
	return a.printVerdicts(verdicts, problems, total, v.Tolerance)
}

// printVerdicts returns an error unless all of the total runs passed.
func (a *app) printVerdicts(verdicts []lock.Verdict, problems []string, total int, tolerance *float64) error {
	runs := map[lock.Agreement]int{}
	w := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	for _, v := range verdicts {
		runs[v.Agreement]++
		line := fmt.Sprintf("%s\t%s\t%s\t%s", v.Agreement, v.Name, v.Split, strings.Join(v.Remarks, "; "))
		fmt.Fprintln(w, strings.TrimSuffix(line, "\t"))
	}
	for _, problem := range problems {
		fmt.Fprintln(w, problem)
	}
	fmt.Fprintf(w, "%d of %s identical", runs[lock.Identical], count(total, "run is", "runs are"))
	if runs[lock.Close] > 0 {
		fmt.Fprintf(w, ", and %s within the tolerance of %g points", count(runs[lock.Close], "is", "are"), *tolerance)
	}
	fmt.Fprintln(w, ".")
	if err := w.Flush(); err != nil {
		return failure{err}
	}
	if runs[lock.Identical]+runs[lock.Close] < total {
		return errAlreadyPrinted
	}
	return nil
}
