package reports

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
	"reprise/metrics"
	"reprise/reports/table"
)

const pageName = "report.html"

// What a page lists, however large the experiment is.
const (
	listedRows   = 300 // of one table
	listedGroups = 24  // systems and setups whose errors are listed
	listedErrors = 2400
)

//go:embed page
var pageFiles embed.FS

var templates = sync.OnceValue(func() *template.Template { return template.Must(template.ParseFS(pageFiles, "page/*.html")) })

// assets are put into each page, so that it needs no other file.
type assets struct{}

func (assets) Style() (template.CSS, error) {
	text, err := pageFiles.ReadFile("page/style.css")
	return template.CSS(text), err
}

func (assets) Script() (template.JS, error) {
	text, err := pageFiles.ReadFile("page/filter.js")
	return template.JS(text), err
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

type errorsView struct {
	Notes               []string
	Systems, Categories []string
	Rows                []errorView
}

type errorView struct {
	passage
	System, Category, Gold, Predicted string
	Categories                        string // positions in errorsView.Categories
}

func viewOf(t *table.Table, detail bool) tableView {
	listed := *t
	if len(t.Rows) > listedRows {
		listed.Rows = t.Rows[:listedRows]
		listed.Notes = append(slices.Clone(t.Notes), fmt.Sprintf("These are the first %d of %d rows; the table's files have them all.", listedRows, len(t.Rows)))
	}
	return tableView{t.Name, template.HTML(listed.HTML()), detail}
}

func (r *Report) page(plots []drawnPlot, remarks []string) ([]byte, error) {
	v := pageView{
		Name: r.Name, Title: r.Title, Description: r.Description, Command: r.Command,
		Warnings: r.warnings(), Remarks: remarks, Errors: r.errorsView(), Methods: r.methods(),
	}
	for _, t := range r.tables() {
		v.Tables = append(v.Tables, viewOf(t.Table, t.detail))
	}
	for _, p := range plots {
		svg, err := p.svg()
		if err != nil {
			return nil, err
		}
		v.Plots = append(v.Plots, plotView{p.Name, p.Caption, template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg)), p.Notes})
	}
	if judgements := r.judgeAll(); judgements != nil {
		v.Summary = r.summary(judgements)
		for _, t := range r.verdictTables(judgements) {
			v.Verdicts = append(v.Verdicts, viewOf(t, false))
		}
	}
	return execute("report.html", v)
}

func execute(name string, view any) ([]byte, error) {
	var b bytes.Buffer
	err := templates().ExecuteTemplate(&b, name, view)
	return b.Bytes(), err
}

// warnings are what a reader must know before any figure.
func (r *Report) warnings() []string {
	var failures, absent int
	for _, run := range r.results.Runs {
		if run.Failure != "" && run.Evaluation == nil {
			failures++
		} else if run.Evaluation == nil {
			absent++
		}
	}
	warnings := append(sourceCautions(r.sources()), overrideCaution(r.Overrides))
	if failures+absent > 0 {
		warnings = append(warnings, fmt.Sprintf("Of %s, %d failed and %d not finished.", plural(len(r.results.Runs), "run"), failures, absent))
	}
	return distinct(warnings)
}

// errorsView lists wrong answers at even intervals, so that a long list still
// covers the whole split.
func (r *Report) errorsView() errorsView {
	split := r.exploredSplit()
	groups := slices.DeleteFunc(slices.Clone(r.ordered), func(g *group) bool {
		return !g.done() || g.place[bySplit] != split || g.place[byVariant] != experiments.Base
	})
	v := errorsView{Notes: []string{"Wrong answers" + r.on(split) + ", of the first seed where there are several. The command reprise errors lists them all."}}
	if len(groups) > listedGroups {
		groups, v.Notes = groups[:listedGroups], append(v.Notes, fmt.Sprintf("Only the first %d systems are listed.", listedGroups))
	}
	var cautions seriesNotes
	locator, position := r.locator(), map[string]int{}
	for _, g := range groups {
		system := r.name(g.place.at("", ""), bySystem, bySetup)
		all := r.mistakes(g, "", func(*metrics.Outcome) bool { return true })
		n := min(len(all), listedErrors/max(4, len(groups)))
		if v.Systems = append(v.Systems, system); n < len(all) {
			v.Notes = append(v.Notes, fmt.Sprintf("%s: %d of %d, evenly spaced.", system, n, len(all)))
		}
		cautions.add(system, g.runs[0].Cautions...)
		if !g.runs[0].Evaluation.Open {
			v.Notes = append(v.Notes, "The corpus is not open, so items are named by id and its sentences stay out of this page.")
		}
		for i := range n {
			m := all[i*len(all)/n]
			row := errorView{passage: locator.passage(m, false), System: system, Gold: goldLabel(m.Outcome), Predicted: predictedLabel(m.Gold, m.Predicted, true)}
			var labels []string
			for _, category := range m.Categories {
				if position[category] == 0 {
					v.Categories = append(v.Categories, r.label(byCategory, category))
					position[category] = len(v.Categories)
				}
				labels, row.Categories = append(labels, r.label(byCategory, category)), fmt.Sprint(row.Categories, " ", position[category]-1)
			}
			row.Category = strings.Join(labels, ", ")
			v.Rows = append(v.Rows, row)
		}
	}
	v.Notes = distinct(v.Notes, cautions.list())
	return v
}
