package cli

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"reprise/experiments"
	"reprise/reports"
	"reprise/runner/code"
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

// publish writes the experiments' reports in every format, and the index, and prints
// their tables.
func (a *app) publish(db *store.Store, names []string) error {
	stored, err := db.Experiments()
	if err != nil {
		return err
	}
	all, texts := make([]*store.Results, len(stored)), make([][]byte, len(names))
	for i, name := range stored {
		if all[i], err = db.Results(name); err != nil {
			return err
		}
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, name := range names {
		group.Go(func() (err error) {
			texts[i], err = a.render(all[slices.Index(stored, name)])
			return err
		})
	}
	if err := cmp.Or(group.Wait(), reports.WriteIndex(a.out, all)); err != nil {
		return err
	}
	if _, err := a.stdout.Write(bytes.Join(texts, []byte("\n"))); err != nil {
		return err
	}
	page := filepath.Join(a.out, "index.html")
	if len(names) == 1 {
		page = filepath.Join(a.out, names[0], "report.html")
	}
	fmt.Fprintln(a.stderr, "Report:", page)
	return nil
}

// render writes an experiment's files and returns its tables as text. It does nothing
// if this program has made the files that are there from the same results.
func (a *app) render(results *store.Results) ([]byte, error) {
	name := results.Experiment.Name
	dir, memo := filepath.Join(a.out, name), filepath.Join(a.cache().Dir, "reports", name)
	// A memo that cannot be read or written only costs time.
	last, _ := os.ReadFile(memo)
	if text, ok := bytes.CutPrefix(last, stamp(results, dir, last[min(len(last), sha256.Size):])); ok {
		return text, nil
	}
	report, err := reports.New(results)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	if err := cmp.Or(report.Write(dir), report.Print(&text, "text")); err != nil {
		return nil, err
	}
	if os.MkdirAll(filepath.Dir(memo), 0o777) == nil {
		_ = os.WriteFile(memo, append(stamp(results, dir, text.Bytes()), text.Bytes()...), 0o666)
	}
	return text.Bytes(), nil
}

// stamp digests the program, the results, the files in dir and the printed text.
func stamp(results *store.Results, dir string, text []byte) []byte {
	h := sha256.New()
	declaration, _ := json.Marshal(results.Experiment)
	fmt.Fprintln(h, code.Executable(), string(declaration), results.Statistics, results.TestUses, string(text))
	for _, run := range results.Runs {
		fmt.Fprintln(h, run.ID, run.Key, run.Split, run.Chosen, run.Failure)
		if run.Evaluation != nil {
			fmt.Fprintln(h, run.Evaluation.Predictions, run.Evaluation.Finished)
		}
	}
	_ = filepath.Walk(dir, func(path string, info os.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			fmt.Fprintln(h, path, info.Size(), info.ModTime().UnixNano())
		}
		return err
	})
	return h.Sum(nil)
}
