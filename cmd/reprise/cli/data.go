package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"reprise/data/catalogue"
	"reprise/experiments"
	"reprise/runner"
	"reprise/systems/task"
)

func (a *app) dataCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "data",
		Short: "List, fetch and count corpora",
		Args:  cobra.NoArgs,
		RunE:  func(c *cobra.Command, _ []string) error { return c.Help() },
	}
	c.AddCommand(a.corporaCommand(), a.fetchCommand(), a.statsCommand(), a.sampleCommand(), a.exportCommand())
	return c
}

func (a *app) statsCommand() *cobra.Command {
	var overrides []string
	c := &cobra.Command{
		Use:   "stats [CORPUS|EXPERIMENT...]",
		Short: "Count the sentences, items and categories of each split",
		Long:  "Stats counts a corpus, or the data of an experiment. With no argument it counts each corpus that is present.",
		RunE: func(c *cobra.Command, names []string) error {
			r, err := a.newRunner(a.newProgress())
			if err != nil {
				return err
			}
			present := len(names) == 0
			if present {
				names = catalogue.Names()
			}
			for _, name := range names {
				e, err := experimentOn(r, name, overrides)
				var results *runner.Description
				if err == nil {
					results, err = r.Describe(c.Context(), e)
				}
				if present && (e == nil || errors.As(err, new(*task.MissingCorpus))) {
					continue
				}
				if err != nil {
					return err
				}
				a.printStatistics(name, results)
			}
			return nil
		},
	}
	c.Flags().StringArrayVar(&overrides, "set", nil, "override one value of the file (can be given several times)")
	return c
}

// experimentOn returns the experiment of that name, or else the shipped one with the
// shortest name on the corpus of that name.
func experimentOn(r *runner.Runner, name string, overrides []string) (*experiments.Experiment, error) {
	if _, shipped := experiments.ShippedText(name); shipped || !slices.Contains(catalogue.Names(), name) {
		return r.Load(name, overrides)
	}
	shipped := experiments.Shipped()
	slices.SortStableFunc(shipped, func(a, b string) int { return len(a) - len(b) })
	for _, candidate := range shipped {
		e, err := r.Load(candidate, nil)
		if err != nil {
			return nil, err
		}
		if e.Cells[0].Settings["corpus"].Text == name {
			return r.Load(candidate, overrides)
		}
	}
	return nil, fmt.Errorf("%s only supports other corpora, and has no splits to count; name an experiment instead", name)
}

// printStatistics prints a row for each statistic and category, and a column for each split.
func (a *app) printStatistics(name string, results *runner.Description) {
	type row struct{ metric, category string }
	var rows []row
	var splits, metricOrder []string
	cells := map[row]map[string]float64{}
	for _, s := range results.Statistics {
		r := row{s.Metric, s.Category}
		if cells[r] == nil {
			rows, cells[r], metricOrder = append(rows, r), map[string]float64{}, append(metricOrder, r.metric)
		}
		if cells[r][s.Split] = s.Value; !slices.Contains(splits, s.Split) {
			splits = append(splits, s.Split)
		}
	}
	categories := results.Categories
	slices.SortStableFunc(rows, func(x, y row) int {
		return cmp.Or(slices.Index(metricOrder, x.metric)-slices.Index(metricOrder, y.metric),
			slices.Index(categories, x.category)-slices.Index(categories, y.category))
	})

	fmt.Fprintf(a.stdout, "%s, as the task %s reads it\n", name, results.Task)
	if results.Sample {
		fmt.Fprintln(a.stdout, "This is the embedded sample, which is model-labelled.")
	}
	w := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprint(w, "  statistic\tcategory\t")
	for _, split := range splits {
		fmt.Fprintf(w, "%9s", split)
	}
	fmt.Fprintln(w)
	for _, r := range rows {
		fmt.Fprintf(w, "  %s\t%s\t", r.metric, r.category)
		for _, split := range splits {
			text := "-"
			if value, ok := cells[r][split]; ok && !math.IsNaN(value) {
				text = strconv.FormatFloat(value, 'f', 4, 64)
				if !strings.HasSuffix(r.metric, "share") {
					text = strings.TrimSuffix(text, ".0000")
				}
			}
			fmt.Fprintf(w, "%9s", text)
		}
		fmt.Fprintln(w)
	}
	w.Flush()
	fmt.Fprintln(a.stdout)
}
