package tabulate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reprise/experiments"
	"reprise/reports/format"
	"reprise/reports/ordered"
	"reprise/reports/prose"
	"reprise/reports/results"
	"reprise/reports/table"
)

// searchTable lists the points of a search, the best first.
func searchTable(e *results.Experiment, s *results.Search) *table.Table {
	a := s.Criterion
	t := &table.Table{
		Caption: prose.Paragraph("The settings that the search tried", e.Quantity(a, true)+e.Context(a)),
		Stubs:   s.Keys,
		Columns: [][]table.Head{format.Heads(e.Labeller, a, results.ByMetric), {{Key: "Chosen", Text: e.Heading("chosen", "Chosen")}}},
	}
	var figures []results.Figure
	for _, g := range s.Points {
		figures = append(figures, g.Figure(a.Category, a.Metric))
	}
	slices.SortStableFunc(figures, func(a, b results.Figure) int { return cmp.Compare(b.Value, a.Value) })
	for _, f := range figures {
		run := f.Group.Runs[0]
		row := table.Row{Cells: []table.Cell{format.Usual.Cell(f, false), {}}}
		for _, key := range s.Keys {
			row.Heads = append(row.Heads, table.Head{Key: run.Point, Text: run.Setting(key), Compound: true})
		}
		if run.Chosen {
			row.Cells[0].Bold, row.Cells[1].Word = true, "yes"
		}
		t.Rows = append(t.Rows, row)
	}
	if run := s.Points[0].Runs[0]; run.Seeded {
		t.Notes = append(t.Notes, fmt.Sprintf("Each combination was fitted with seed %d.", run.Seed))
	}
	return t
}

// chosenTable has a row for each setting that a search chose. In cross-validation
// each fold has a search of its own.
func chosenTable(e *results.Experiment, declared experiments.Table) *table.Table {
	v := e.View(declared.Selection, results.BySetup)
	var searches []*results.Search
	for _, e := range v.Experiments {
		for _, s := range e.Searches {
			a := s.Criterion
			if slices.Contains(v.Values[results.BySystem], a.System) && slices.Contains(v.Values[results.BySetup], a.Setup) {
				searches = append(searches, s)
			}
		}
	}
	t := &table.Table{
		Caption: "The settings that the searches chose.",
		Columns: [][]table.Head{{format.Heading(v.Labeller, "chosen", "Chosen")}, {format.Heading(v.Labeller, "tried", "Tried")}},
	}
	var down []results.Dimension
	for _, d := range []results.Dimension{results.ByExperiment, results.BySystem, results.BySetup, results.ByVariant} {
		if slices.ContainsFunc(searches, func(s *results.Search) bool { return !v.Obvious(s.Criterion, d) }) {
			down, t.Stubs = append(down, d), append(t.Stubs, v.TitleOf(d))
		}
	}
	t.Stubs = append(t.Stubs, v.Heading("setting", "Setting"))
	var notes prose.Notes
	for _, s := range searches {
		for _, key := range s.Keys {
			setting := table.Head{Key: key, Text: key}
			if s.OuterFold > 0 {
				setting.Key += fmt.Sprint("-fold-", s.OuterFold)
				setting.Text += fmt.Sprint(", in fold ", s.OuterFold)
			}
			heads := append(format.Heads(v.Labeller, s.Criterion, down...), setting)
			t.Rows = append(t.Rows, table.Row{Heads: heads, Cells: []table.Cell{chosenCell(s, key), triedCell(s, key)}})
		}
		holder := v.Describe(s.Criterion, down...)
		notes.Add(holder, prose.Sentence("The search maximised this score: "+v.Quantity(s.Criterion, false)))
		notes.Add(holder, cmp.Or(s.Chosen(), s.Points[0]).Cautions...)
	}
	t.Notes = ordered.Union(v.Notes, notes.List())
	return t
}

func chosenCell(s *results.Search, key string) table.Cell {
	if g := s.Chosen(); g != nil {
		return table.Cell{Word: g.Runs[0].Setting(key)}
	}
	return table.Cell{Word: string(results.Missing)}
}

// triedCell shortens the many values of a random search.
func triedCell(s *results.Search, key string) table.Cell {
	const most = 6
	tried := results.ValuesOf(key, s.Points)
	if len(tried) > most {
		return table.Cell{Word: fmt.Sprintf("%s, …, %s (%d values)", tried[0], tried[len(tried)-1], len(tried))}
	}
	return table.Cell{Word: strings.Join(tried, ", ")}
}
