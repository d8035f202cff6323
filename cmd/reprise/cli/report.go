package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"reprise/experiments"
	"reprise/reports"
	"reprise/reports/results"
	"reprise/reports/table"
	"reprise/runner/store"
)

func checkFormat(format string, choices []string) error {
	if format != "" && !slices.Contains(choices, format) {
		return fmt.Errorf("--format cannot be %q%s", format, experiments.Suggest(format, choices))
	}
	return nil
}

func (a *app) reportCommand() *cobra.Command {
	var format string
	c := &cobra.Command{
		Use:   "report [EXPERIMENT...]",
		Short: "Write tables, plots and a web page from stored results",
		Long: `Report writes tables, plots and a web page from stored results, by default for every
experiment in --out. It needs only the database. It writes every format into the
experiment's folder, or only the format that you choose with --format. It also prints the
tables, unless you choose html or a picture format.

If you give an experiment's file in place of its name, report takes the tables, plots and
labels from the file as it is now. It stops if the file's settings or data have changed.`,
		RunE: func(c *cobra.Command, args []string) error {
			if err := checkFormat(format, reports.Formats); err != nil {
				return err
			}
			return a.withStoredFiles(c.Context(), args, func(db *store.Store, names []string) error {
				if format == "" {
					return a.publish(db, names)
				}
				return eachExperiment(db, names, func(e *results.Experiment) error { return a.reportAs(format, e) })
			})
		},
	}
	c.Flags().StringVar(&format, "format", "", strings.Join(reports.Formats, ", "))
	return c
}

// reportAs writes one format of a report, and prints it if a terminal can show it.
func (a *app) reportAs(format string, e *results.Experiment) error {
	report, dir := reports.New(e), filepath.Join(a.out, e.Name)
	err := report.Write(dir, format)
	if slices.Contains(table.PrintFormats, format) {
		return cmp.Or(err, report.Print(a.stdout, format))
	}
	if err == nil {
		fmt.Fprintf(a.stdout, "%s: wrote the %s files to %s\n", e.Name, format, dir)
	}
	return err
}

// withStored opens the database and calls do with the experiments that the arguments
// name, by name or by file, or else with all that it holds.
func (a *app) withStored(args []string, do func(db *store.Store, names []string) error) error {
	db, err := store.Open(a.database())
	if err != nil {
		return err
	}
	defer db.Close()
	stored, err := db.Experiments()
	if err != nil {
		return failure{err}
	}
	if len(stored) == 0 {
		return fmt.Errorf("%s holds no results yet; run an experiment first", a.database())
	}
	names := stored
	if len(args) > 0 {
		names = make([]string, len(args))
	}
	for i, arg := range args {
		names[i] = experiments.NameOf(arg)
		if !slices.Contains(stored, names[i]) {
			return fmt.Errorf("%s has no results in %s%s", names[i], a.database(), experiments.Suggest(names[i], stored))
		}
		if strings.HasSuffix(arg, ".toml") {
			if err := a.refuseNamesake(db, arg); err != nil {
				return err
			}
		}
	}
	if err := do(db, names); err != nil {
		return failure{err}
	}
	return nil
}

func eachExperiment(db *store.Store, names []string, do func(*results.Experiment) error) error {
	for _, name := range names {
		e, err := results.New(db).Experiment(name)
		if err != nil {
			return err
		}
		if err := do(e); err != nil {
			return err
		}
	}
	return nil
}
