package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"reprise/reports/compare"
	"reprise/reports/mistakes"
	"reprise/reports/results"
	"reprise/reports/table"
	"reprise/runner"
	"reprise/runner/store"
)

const selectorHelp = `Name a system as EXPERIMENT:SYSTEM:SETUP:VARIANT. You can leave out a part if only one
value is possible. Add @previous for the system's results from before your last change.
A number names one run in the database's view "runs".`

func (a *app) compareCommand() *cobra.Command {
	var q compare.Query
	c := &cobra.Command{
		Use:   "compare A B",
		Short: "Test the difference between two systems, setups or versions",
		Long: `Compare shows which settings differ between two systems, the difference in each category
with its interval and p-value, and the items that only one of the systems gets right.
Both systems must have been scored against the same gold data.

` + selectorHelp,
		Example: `  reprise compare restrictiveness:extended_crf chunking_crf
  reprise compare framenet-frames:wsabie:full wsabie:semafor --split dev
  reprise compare crf crf@previous`,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 {
				return errors.New("compare needs two names, as in: reprise compare EXPERIMENT:SYSTEM OTHER_SYSTEM")
			}
			return a.withRuns(args, q.Scope, func(runs []*results.Runs) error { return compare.Print(a.stdout, runs[0], runs[1], q) })
		},
	}
	addScopeFlags(c, &q.Scope, 10, "the test sets, or the last split that both were scored on")
	c.Flags().StringVar(&q.Category, "category", "", "only this category")
	c.Flags().StringVar(&q.Metric, "metric", "", "the metric to compare (default: the metric under [select], or the task's first metric)")
	return c
}

func (a *app) errorsCommand() *cobra.Command {
	var q mistakes.Query
	var system, setup string
	c := &cobra.Command{
		Use:   "errors [RUNS]",
		Short: "List a system's confusions, wrong answers and heaviest features",
		Long: `Errors shows which labels a system confuses most often, and lists its wrong answers in their
sentences, with the span in [[brackets]]. For a linear model it also lists the features with
the highest weights. It shows the text of a licensed corpus too, which it takes from the cache.

` + selectorHelp,
		Example: `  reprise errors restrictiveness:chunking_crf --category adjectival
  reprise errors conll2000-chunking --gold NP --limit 50`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			parts := slices.DeleteFunc(append(args, system, setup), func(part string) bool { return part == "" })
			return a.withRuns([]string{strings.Join(parts, ":")}, q.Scope, func(runs []*results.Runs) error {
				return mistakes.Print(a.stdout, runs[0], q)
			})
		},
	}
	addScopeFlags(c, &q.Scope, 20, "dev or cv, and test only if there is neither")
	c.Flags().StringVar(&q.Category, "category", "", "only this category")
	c.Flags().StringVar(&system, "system", "", "the system, if RUNS names only the experiment")
	c.Flags().StringVar(&setup, "setup", "", "the setup, likewise")
	c.Flags().StringVar(&q.Gold, "gold", "", "only items with this gold label")
	c.Flags().StringVar(&q.Predicted, "predicted", "", "only items with this predicted label")
	c.Flags().StringVar(&q.Label, "label", "", "only items with this gold or predicted label")
	return c
}

func addScopeFlags(c *cobra.Command, s *mistakes.Scope, limit int, usualSplit string) {
	c.Flags().StringVar(&s.Split, "split", "", "dev, cv, test or test.NAME (default: "+usualSplit+")")
	c.Flags().IntVar((*int)(&s.Limit), "limit", limit, "the length of each list; 0 for no limit")
	c.Flags().StringVar(&s.Format, "format", "", strings.Join(table.PrintFormats, ", "))
}

// withRuns opens the database and calls do with the runs that each selector names.
// A selector that names no experiment is about that of the selector before it.
func (a *app) withRuns(selectors []string, s mistakes.Scope, do func([]*results.Runs) error) error {
	if s.Limit < 0 {
		return errors.New("--limit cannot be negative; 0 lists everything")
	}
	if err := checkFormat(s.Format, table.PrintFormats); err != nil {
		return err
	}
	db, err := store.Open(a.database())
	if err != nil {
		return err
	}
	defer db.Close()
	history := results.WithHistory(db, runner.LocalWords(a.cache()))
	var all []*results.Runs
	var experiment string
	for _, selector := range selectors {
		runs, err := history.Find(selector, experiment)
		if err != nil {
			return err
		}
		all, experiment = append(all, runs), runs.Experiment.Name
	}
	return do(all)
}
