package tabulate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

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
		Caption: prose.Paragraph("The search's points", e.Quantity(a, true)+e.Context(a)),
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
		t.Notes = append(t.Notes, fmt.Sprintf("Each point was fitted with seed %d.", run.Seed))
	}
	return t
}

// chosenTable has a row for each setting that a search chose. In cross-validation
// each fold has a search of its own.
func chosenTable(e *results.Experiment) *table.Table {
	t := &table.Table{
		Caption: "The settings that the searches chose.",
		Columns: [][]table.Head{{format.Heading(e.Labeller, "chosen", "Chosen")}, {format.Heading(e.Labeller, "tried", "Tried")}},
	}
	down := []results.Dimension{results.BySystem}
	for _, d := range []results.Dimension{results.BySetup, results.ByVariant} {
		if slices.ContainsFunc(e.Searches, func(s *results.Search) bool { return !e.Obvious(s.Criterion, d) }) {
			down = append(down, d)
		}
	}
	for _, d := range down {
		t.Stubs = append(t.Stubs, e.TitleOf(d))
	}
	t.Stubs = append(t.Stubs, e.Heading("setting", "Setting"))
	for _, s := range e.Searches {
		for _, key := range s.Keys {
			setting := table.Head{Key: key, Text: key}
			if s.OuterFold > 0 {
				setting = table.Head{Key: fmt.Sprintf("%s-fold-%d", key, s.OuterFold), Text: fmt.Sprintf("%s, in fold %d", key, s.OuterFold)}
			}
			heads := append(format.Heads(e.Labeller, s.Criterion, down...), setting)
			t.Rows = append(t.Rows, table.Row{Heads: heads, Cells: chosenCells(s, key)})
		}
		t.Notes = ordered.Union(t.Notes, []string{prose.Sentence("Chosen by " + e.Quantity(s.Criterion, false))})
	}
	return t
}

func chosenCells(s *results.Search, key string) []table.Cell {
	var tried ordered.Set
	for _, g := range s.Points {
		tried.Add(g.Runs[0].Setting(key))
	}
	chosen := table.Cell{Word: string(results.Missing)}
	if g := s.Chosen(); g != nil {
		chosen = table.Cell{Word: g.Runs[0].Setting(key), Notes: g.Cautions}
	}
	return []table.Cell{chosen, {Word: strings.Join(tried.List, ", ")}}
}
