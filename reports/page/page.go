// Package page writes an experiment's report as one HTML file that needs no other,
// and the index of all the reports.
package page

import (
	"bytes"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"slices"
	"strings"
	"sync"

	"reprise/experiments"
	"reprise/reports/chart"
	"reprise/reports/check"
	"reprise/reports/ordered"
	"reprise/reports/prose"
	"reprise/reports/results"
	"reprise/reports/table"
	"reprise/reports/tabulate"
	"reprise/runner/store"
)

// FileName is the name of the page in its experiment's folder.
const FileName = "report.html"

// listedRows is how many rows of one table a page lists, however large the experiment is.
const listedRows = 300

//go:embed *.html *.css *.js
var files embed.FS

var templates = sync.OnceValue(func() *template.Template { return template.Must(template.ParseFS(files, "*.html")) })

// assets are put into each page, so that it needs no other file.
type assets struct{}

func (assets) Style() (template.CSS, error) {
	text, err := files.ReadFile("style.css")
	return template.CSS(text), err
}

func (assets) Script() (template.JS, error) {
	text, err := files.ReadFile("filter.js")
	return template.JS(text), err
}

// Content is what a page shows besides the record of the experiment.
type Content struct {
	Tables  []*tabulate.Table
	Charts  []chart.Chart
	Remarks []string // on plots that are left out
}

type pageView struct {
	assets
	Name, Title, Description, Command string
	Warnings, Remarks                 []string
	Tables, Verdicts                  []tableView
	Plots                             []plotView
	Summary                           string
	Errors                            errorsView
	Methods                           []topic
}

type tableView struct {
	Name   string
	HTML   template.HTML
	Detail bool
}

type plotView struct {
	Name, Caption string
	Source        template.URL
	Notes         []string
}

// Render returns an experiment's page. Check [results.Experiment.Err] afterwards.
func Render(e *results.Experiment, content Content) ([]byte, error) {
	v := pageView{
		Name: e.Name, Title: e.Title, Description: e.Description, Command: commands(e),
		Warnings: warnings(e), Remarks: content.Remarks, Errors: listErrors(e), Methods: methods(e),
	}
	for _, t := range content.Tables {
		v.Tables = append(v.Tables, viewOf(t.Table, t.Detail))
	}
	for _, c := range content.Charts {
		svg, err := c.SVG()
		if err != nil {
			return nil, err
		}
		source := template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg))
		v.Plots = append(v.Plots, plotView{c.Name, c.Caption, source, c.Notes})
	}
	judgements := check.Judge(e)
	v.Summary = check.Summary(e, judgements)
	for _, t := range check.Tables(e, judgements) {
		v.Verdicts = append(v.Verdicts, viewOf(t, false))
	}
	return execute("report.html", v)
}

func execute(name string, view any) ([]byte, error) {
	var b bytes.Buffer
	err := templates().ExecuteTemplate(&b, name, view)
	return b.Bytes(), err
}

func viewOf(t *table.Table, detail bool) tableView {
	listed := *t
	if len(t.Rows) > listedRows {
		note := fmt.Sprintf("These are the first %d of %d rows; the table's files have them all.", listedRows, len(t.Rows))
		listed.Rows, listed.Notes = t.Rows[:listedRows], append(slices.Clone(t.Notes), note)
	}
	return tableView{t.Name, template.HTML(listed.HTML()), detail}
}

// warnings are what a reader must know before any figure.
func warnings(e *results.Experiment) []string {
	var runs []*store.Run
	for i := range e.Runs {
		runs = append(runs, &e.Runs[i])
	}
	warnings := append(results.SourceCautions(e.Sources()...), results.OverrideCaution(e.Overrides))
	if failures, absent := results.Unfinished(runs); len(failures)+absent > 0 {
		warnings = append(warnings, fmt.Sprintf("Of %s, %d failed and %d not finished.", prose.Plural(len(runs), "run"), len(failures), absent))
	}
	return ordered.Union(warnings)
}

// commands returns the lines that make all that the page shows. The last command
// may have asked for one split, while the others are shown from earlier commands.
func commands(e *results.Experiment) string {
	if e.Split == "" {
		return e.Command
	}
	var lines ordered.Set
	for _, g := range e.Groups {
		if split, _, _ := strings.Cut(g.Place.Split, "."); !experiments.Selects(e.Split, g.Place.Split) {
			lines.Add(strings.Replace(e.Command, " --split "+e.Split, " --split "+split, 1))
		}
	}
	lines.Add(e.Command)
	return strings.Join(lines.List, "\n")
}
