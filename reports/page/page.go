// Package page writes an experiment's report as one HTML file that needs no other,
// and the index of all the reports.
package page

import (
	"bytes"
	"embed"
	"html/template"
	"strings"
	"sync"

	"reprise/experiments"
	"reprise/reports/chart"
	"reprise/reports/check"
	"reprise/reports/ordered"
	"reprise/reports/results"
	"reprise/reports/tabulate"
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

func (assets) Script(name string) (template.JS, error) {
	text, err := files.ReadFile(name)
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

	Opening  Opening
	Tables   []tableView
	Plots    []plotView
	Remarks  []string
	Summary  string // of the verdicts
	Verdicts []tableView
	Errors   errorsView
	Methods  []topic
}

// Render returns an experiment's page. Check [results.Experiment.Err] afterwards.
func Render(e *results.Experiment, content Content) ([]byte, error) {
	v := pageView{
		Name: e.Name, Title: e.Title, Description: e.Description, Command: commands(e),
		Opening: newOpening(e), Remarks: content.Remarks, Errors: listErrors(e), Methods: methods(e),
	}
	for _, t := range content.Tables {
		v.Tables = append(v.Tables, newTableView(t.Table, t.Detail))
	}
	for _, c := range content.Charts {
		view, err := newPlotView(c)
		if err != nil {
			return nil, err
		}
		v.Plots = append(v.Plots, view)
	}
	judgements := check.Judge(e)
	v.Summary = check.Summary(e, judgements)
	for _, t := range check.Tables(e, judgements) {
		v.Verdicts = append(v.Verdicts, newTableView(t, false))
	}
	return execute("report.html", v)
}

func execute(name string, view any) ([]byte, error) {
	var b bytes.Buffer
	err := templates().ExecuteTemplate(&b, name, view)
	return b.Bytes(), err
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
