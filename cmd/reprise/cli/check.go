package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"reprise/reports/check"
	"reprise/reports/results"
	"reprise/reports/table"
	"reprise/runner/store"
)

func (a *app) checkCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "check [EXPERIMENT...]",
		Short: "Compare stored results with the published figures, and test the claims",
		Long: `Check compares each published figure that an experiment declares with our result. The
verdict is "matches", "differs as recorded", "differs" or "not comparable". The exit status
is 1 if a figure differs and the file does not record that, or if a run has failed.

Check also tests each claim that one system beats another. A claim is supported, not
significant or reversed. These verdicts do not change the exit status.

If you give an experiment's file in place of its name, check takes the published figures
and the claims from the file as it is now. Nothing is trained again.`,
		RunE: func(c *cobra.Command, args []string) error { return a.withStoredFiles(c.Context(), args, a.check) },
	}
}

// check prints each experiment's verdicts, and then how many figures of each work match.
func (a *app) check(db *store.Store, names []string) error {
	passed := true
	var counts []check.Count
	err := eachExperiment(db, names, func(e *results.Experiment) error {
		ok, err := check.Print(a.stdout, e)
		passed = passed && ok
		counts = append(counts, check.Counts(e, check.Judge(e))...)
		return err
	})
	if err == nil && counts != nil {
		fmt.Fprintln(a.stdout)
		err = table.Print(a.stdout, "text", "", []*table.Table{check.CountTable(check.ByWork(counts))})
	}
	if err == nil && !passed {
		return errAlreadyPrinted
	}
	return err
}
