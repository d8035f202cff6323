package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"reprise/experiments"
	"reprise/reports"
	"reprise/runner"
	"reprise/runner/store"
)

const selectorHelp = `Runs are named EXPERIMENT:SYSTEM:SETUP:VARIANT, without the parts that leave no doubt.
Add @previous for the runs that the current ones superseded. A number names one run of
the database's view "runs".`

func (a *app) compareCommand() *cobra.Command {
	var q reports.Query
	c := &cobra.Command{
		Use:   "compare A B",
		Short: "Test the difference between two systems, setups or versions",
		Long: `Compare shows the settings in which two sets of runs differ, the difference in each
category with its interval and p-value, and the items that only one gets right. It
refuses runs that were scored against different gold data.

` + selectorHelp,
		Example: `  reprise compare restrictiveness:extended_crf chunking_crf
  reprise compare framenet-frames:wsabie:full wsabie:semafor --split dev
  reprise compare crf crf@previous`,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 {
				return errors.New("compare needs two names, as in: reprise compare EXPERIMENT:SYSTEM OTHER_SYSTEM")
			}
			return a.withRuns(args, q, func(runs []*reports.Runs) error { return reports.Compare(a.stdout, runs[0], runs[1], q) })
		},
	}
	addQueryFlags(c, &q, 10, "the last that both were scored on")
	c.Flags().StringVar(&q.Metric, "metric", "", "the metric to compare (default: the task's first)")
	return c
}

func (a *app) errorsCommand() *cobra.Command {
	var q reports.Query
	var system, setup string
	c := &cobra.Command{
		Use:   "errors [RUNS]",
		Short: "List a system's confusions, wrong answers and heaviest features",
		Long: `Errors lists a system's confusions by frequency, its wrong answers in their sentences with
the span in [[brackets]] and, for a linear model, the heaviest features of each label.
It shows the text of a licensed corpus too, from the cache.

` + selectorHelp,
		Example: `  reprise errors restrictiveness:chunking_crf --category adjectival
  reprise errors conll2000-chunking --gold NP --limit 50`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			parts := slices.DeleteFunc(append(args, system, setup), func(part string) bool { return part == "" })
			return a.withRuns([]string{strings.Join(parts, ":")}, q, func(runs []*reports.Runs) error { return reports.Errors(a.stdout, runs[0], q) })
		},
	}
	addQueryFlags(c, &q, 20, "dev or cv, and test only if there is neither")
	c.Flags().StringVar(&system, "system", "", "the system, if RUNS names only the experiment")
	c.Flags().StringVar(&setup, "setup", "", "the setup, likewise")
	c.Flags().StringVar(&q.Gold, "gold", "", "only items with this gold label")
	c.Flags().StringVar(&q.Predicted, "predicted", "", "only items with this predicted label")
	c.Flags().StringVar(&q.Label, "label", "", "only items with this gold or predicted label")
	return c
}

func addQueryFlags(c *cobra.Command, q *reports.Query, limit int, usualSplit string) {
	c.Flags().StringVar(&q.Split, "split", "", "dev, test or cv (default: "+usualSplit+")")
	c.Flags().StringVar(&q.Category, "category", "", "only this category")
	c.Flags().IntVar(&q.Limit, "limit", limit, "the length of each list; 0 for no limit")
	c.Flags().StringVar(&q.Format, "format", "", strings.Join(reports.PrintFormats, ", "))
}

// withRuns opens the database and calls do with the runs that each selector names.
func (a *app) withRuns(selectors []string, q reports.Query, do func([]*reports.Runs) error) error {
	if q.Limit < 0 {
		return errors.New("--limit cannot be negative; 0 lists everything")
	}
	if err := checkFormat(q.Format, reports.PrintFormats); err != nil {
		return err
	}
	db, err := store.Open(a.database())
	if err != nil {
		return err
	}
	defer db.Close()
	var all []*reports.Runs
	var experiment string
	for _, selector := range selectors {
		var rest string
		if experiment, rest, err = experimentOf(db, selector, experiment); err != nil {
			return err
		}
		history, err := db.History(experiment)
		if err != nil {
			return failure{err}
		}
		history.LocalWords = runner.LocalWords(a.cache())
		report, err := reports.New(history)
		if err != nil {
			return failure{err}
		}
		runs, err := report.Find(rest)
		if err != nil {
			return err
		}
		all = append(all, runs)
	}
	return do(all)
}

// experimentOf returns the experiment that a selector is about, and the rest of the
// selector. One that names none is about the usual one, or else the only one that
// has its system.
func experimentOf(db *store.Store, selector, usual string) (name, rest string, err error) {
	if id, err := strconv.ParseInt(selector, 10, 64); err == nil {
		name, err = db.ExperimentOf(id)
		return name, selector, err
	}
	stored, err := db.Experiments()
	if err != nil {
		return "", "", failure{err}
	}
	selector, version, versioned := strings.Cut(selector, "@previous")
	if versioned {
		version = "@previous" + version
	}
	if file, after, ok := strings.Cut(selector, ".toml"); ok && slices.Contains(stored, experiments.NameOf(file+".toml")) {
		selector = experiments.NameOf(file+".toml") + after
	}
	if name, rest = reports.CutName(selector, stored); name != "" || usual != "" || len(stored) == 1 {
		return cmp.Or(name, usual, stored[0]), rest + version, nil
	}
	var owners []string
	for _, name := range stored {
		results, err := db.Results(name)
		if err != nil {
			return "", "", failure{err}
		}
		if slices.ContainsFunc(results.Experiment.Systems, func(s store.System) bool {
			found, _ := reports.CutName(selector, []string{s.Name})
			return found != ""
		}) {
			owners = append(owners, name)
		}
	}
	switch first, _, _ := strings.Cut(selector, ":"); {
	case len(owners) == 1:
		return owners[0], selector + version, nil
	case len(owners) > 1:
		return "", "", fmt.Errorf("%s is a system of %s; name one, as in %s:%s", first, strings.Join(owners, " and "), owners[0], selector)
	case selector == "":
		return "", "", fmt.Errorf("name an experiment%s", experiments.Suggest("", stored))
	default:
		return "", "", fmt.Errorf("no experiment or system is called %q%s", first, experiments.Suggest(first, stored))
	}
}
