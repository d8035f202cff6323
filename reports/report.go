// Package reports turns stored results into an experiment's folder of tables, plots
// and a page. It needs only the database.
//
// The work is done by the packages below this one. Imports go down this list:
//
//	page, thesis       the HTML page; macros, notes and references for LaTeX
//	tabulate, chart    build the declared and the default tables and plots
//	compare            the differences between two sets of runs
//	check, mistakes    verdicts on published figures; wrong answers
//	format             a figure as the text of a cell
//	results            this figure, its interval, this difference
//	plot, table        one model of each, with a renderer for each format
//	folder             writes files without harming the user's
//	prose, ordered     sentences; distinct names in a fixed order
package reports

import (
	"fmt"
	"io"
	"strings"
	"sync"

	"reprise/reports/chart"
	"reprise/reports/ordered"
	"reprise/reports/results"
	"reprise/reports/table"
	"reprise/reports/tabulate"
)

// A Report is an experiment's results, ready to be shown.
type Report struct {
	experiment *results.Experiment
	tables     func() []*tabulate.Table
	charts     func() (charts []chart.Chart, remarks []string)
}

// New returns an experiment's report. Tables and plots are built when they are first needed.
func New(e *results.Experiment) *Report {
	return &Report{
		experiment: e,
		tables:     sync.OnceValue(func() []*tabulate.Table { return tabulate.All(e) }),
		charts:     sync.OnceValues(func() ([]chart.Chart, []string) { return chart.All(e) }),
	}
}

// Print writes the tables in one of [table.PrintFormats]. As text, it leaves out
// those that are too much for a terminal.
func (r *Report) Print(w io.Writer, format string) error {
	e := r.experiment
	var tables []*table.Table
	for _, t := range r.tables() {
		if !t.Detail || format != "text" {
			tables = append(tables, t.Table)
		}
	}
	if err := e.Err(); err != nil {
		return err
	}
	if format == "text" {
		fmt.Fprintf(w, "%s\n\n", table.OneLine(strings.Join(ordered.Of(e.Name, e.Title), ": ")))
	}
	return table.Print(w, format, e.Name, tables)
}
