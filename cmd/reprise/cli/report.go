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
	"reprise/runner/store"
)

// The formats of report. The first are also printed.
var (
	printedFormats = []string{"text", "md", "tex", "csv", "json"}
	reportFormats  = slices.Concat(printedFormats, []string{"html", "svg", "pdf", "png"})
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
		Short: "Render stored results as tables, plots and a page",
		Long: `Report renders stored results, by default those of every experiment in --out. It needs
the database and nothing else. It writes every format into the experiment's folder, or
only the one asked for, and prints the tables unless that is html or a picture.`,
		RunE: func(_ *cobra.Command, args []string) error {
			if err := checkFormat(format, reportFormats); err != nil {
				return err
			}
			return a.withStored(args, func(db *store.Store, names []string) error {
				if format == "" {
					return a.publish(db, names)
				}
				return eachReport(db, names, func(name string, report *reports.Report) error {
					dir := filepath.Join(a.out, name)
					if err := report.Write(dir, format); err != nil || slices.Contains(printedFormats, format) {
						return cmp.Or(err, report.Print(a.stdout, format))
					}
					fmt.Fprintf(a.stdout, "%s: wrote the %s files to %s\n", name, format, dir)
					return nil
				})
			})
		},
	}
	c.Flags().StringVar(&format, "format", "", strings.Join(reportFormats, ", "))
	return c
}

func (a *app) checkCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "check [EXPERIMENT...]",
		Short: "Set stored results beside the published figures",
		Long: `Check sets each published figure that an experiment declares beside ours: it matches,
differs for a stated reason, differs, or is not comparable. The exit status is 1 if a
difference is unexplained.`,
		RunE: func(_ *cobra.Command, args []string) error {
			return a.withStored(args, func(db *store.Store, names []string) error {
				var verdict error
				err := eachReport(db, names, func(_ string, report *reports.Report) error {
					ok, err := report.Check(a.stdout)
					if !ok {
						verdict = errSaid
					}
					return err
				})
				return cmp.Or(err, verdict)
			})
		},
	}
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
		if names[i] = experiments.NameOf(arg); !slices.Contains(stored, names[i]) {
			return fmt.Errorf("%s has no results in %s%s", names[i], a.database(), experiments.Suggest(names[i], stored))
		}
	}
	if err := do(db, names); err != nil {
		return failure{err}
	}
	return nil
}

func eachReport(db *store.Store, names []string, do func(string, *reports.Report) error) error {
	for _, name := range names {
		results, err := db.Results(name)
		if err != nil {
			return err
		}
		report, err := reports.New(results)
		if err != nil {
			return err
		}
		if err := do(name, report); err != nil {
			return err
		}
	}
	return nil
}
