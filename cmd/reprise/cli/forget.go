package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"reprise/reports"
	"reprise/runner/slurm"
	"reprise/runner/store"
)

func (a *app) forgetCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "forget EXPERIMENT...",
		Short: "Remove experiments from the reports and from new lock files",
		Long: `Forget removes the experiments' reports, and leaves the experiments out of the index, of
"reprise verify" and of new lock files. Their results stay in the database as superseded runs,
and their uses of the test set are still counted. Running an experiment again brings it back.`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(c *cobra.Command, args []string) error {
			return a.withStored(args, func(_ *store.Store, names []string) error { return a.forget(c.Context(), names) })
		},
	}
}

func (a *app) forget(ctx context.Context, names []string) error {
	submissions, err := slurm.Outstanding(a.out)
	if err != nil {
		return err
	}
	for _, s := range submissions {
		if slices.Contains(names, s.Experiment.Name) {
			return fmt.Errorf("%s has Slurm jobs that have not been collected; wait for them or cancel them, and then run: %s",
				s.Experiment.Name, a.commandLine("collect"))
		}
	}
	db, err := a.writableDatabase(ctx, a.newProgress())
	if err != nil {
		return err
	}
	defer db.Close()
	for _, name := range names {
		// The database comes last, so that the command can be repeated after an interruption.
		if err := reports.Remove(a.out, name); err != nil {
			return err
		}
		if err := a.cache().SetNeeded(name, nil); err != nil {
			return err
		}
		if err := db.Forget(name); err != nil {
			return err
		}
		fmt.Fprintf(a.stdout, "Forgot %s.\n", name)
	}
	return a.publish(db, nil)
}
