package check

import (
	"cmp"
	"fmt"
	"slices"

	"reprise/reports/format"
	"reprise/reports/prose"
	"reprise/reports/results"
	"reprise/reports/table"
)

// Tables returns a table of verdicts for each [published] section.
func Tables(e *results.Experiment, judgements []Judgement) []*table.Table {
	var tables []*table.Table
	for len(judgements) > 0 {
		n := 1
		for n < len(judgements) && judgements[n].SectionName == judgements[0].SectionName {
			n++
		}
		tables, judgements = append(tables, sectionTable(e, judgements[:n])), judgements[n:]
	}
	return tables
}

func sectionTable(e *results.Experiment, judgements []Judgement) *table.Table {
	first := judgements[0]
	t := &table.Table{Name: "check-" + first.SectionName, Caption: prose.Sentence(first.Section.Source)}
	down, shared := rowDimensions(judgements), first.With(results.ByVariant, "")
	for _, d := range down {
		t.Stubs = append(t.Stubs, e.TitleOf(d))
		shared = shared.With(d, "")
	}
	if first.OfCorpus() {
		t.Stubs[0] = "Statistic"
	} else {
		t.Caption = prose.Paragraph(t.Caption, e.Quantity(shared, first.Printed.Percent)+e.Context(shared))
	}
	t.Columns = table.Titles("Published", "Ours", "Difference", recordedTitle, evidenceTitle, "Verdict")
	for _, j := range judgements {
		t.Rows = append(t.Rows, table.Row{Heads: format.Heads(e.Labeller, j.Address, down...), Cells: j.cells()})
	}
	section := first.Section
	if section.NotComparable == "" {
		t.Notes = []string{"A figure matches if ours is within " + toleranceText(section.Tolerance) + " of it."}
	}
	tolerance := toleranceText(cmp.Or(section.ExpectTolerance, section.Tolerance))
	explainOrDrop(t, recordedTitle, "The column Recorded has our own earlier figure. A figure differs as recorded if ours is within "+tolerance+" of that.")
	explainOrDrop(t, evidenceTitle, "The column Evidence has the same figure from the runs that test the reason.")
	return t
}

// The columns that only some tables have.
const (
	recordedTitle = "Recorded"
	evidenceTitle = "Evidence"
)

// explainOrDrop adds the note on a column, or removes the column if it is empty.
func explainOrDrop(t *table.Table, title, note string) {
	k := slices.IndexFunc(t.Columns, func(heads []table.Head) bool { return heads[0].Key == title })
	if slices.ContainsFunc(t.Rows, func(row table.Row) bool { return !row.Cells[k].Empty() }) {
		t.Notes = append(t.Notes, note)
		return
	}
	t.Columns = slices.Delete(t.Columns, k, k+1)
	for i := range t.Rows {
		t.Rows[i].Cells = slices.Delete(t.Rows[i].Cells, k, k+1)
	}
}

// rowDimensions returns the dimension of the lines, and those in which the figures differ.
func rowDimensions(judgements []Judgement) []results.Dimension {
	first := judgements[0]
	nesting := []results.Dimension{results.BySystem, results.BySplit, results.BySetup, results.ByCategory, results.ByMetric}
	if first.OfCorpus() {
		nesting = []results.Dimension{results.ByMetric, results.BySplit, results.ByCategory}
	}
	down := []results.Dimension{nesting[0]}
	for _, d := range nesting[1:] {
		if slices.ContainsFunc(judgements, func(j Judgement) bool { return j.Get(d) != first.Get(d) }) {
			down = append(down, d)
		}
	}
	return down
}

func toleranceText(tolerance float64) string {
	if tolerance == 0 {
		return "half a unit of the last digit"
	}
	return fmt.Sprint(tolerance)
}

// cells shows ours in the printed unit, with at least the digits of a default table.
func (j *Judgement) cells() []table.Cell {
	style := format.NewStyle(&j.Printed.Percent, nil)
	style.Digits = max(style.Digits, j.Printed.Digits)
	if j.Ours.Kind == results.Count && j.Printed.Digits == 0 && !style.Percent {
		style.Digits = 0
	}
	cell := func(f results.Figure) table.Cell {
		return table.Cell{Figure: style.Number(f.Value), Word: format.Word(f), Notes: format.Notes(f, false)}
	}
	var ours, evidence table.Cell
	if j.found {
		ours = cell(j.Ours)
	}
	if j.Evidence != nil {
		evidence = cell(*j.Evidence)
	}
	difference := table.Cell{Aside: true}
	if j.Section.NotComparable == "" {
		difference.Figure = style.Signed(j.Ours.Value - j.Printed.Fraction())
	}
	verdict := table.Cell{Word: string(j.Verdict), Notes: j.Reasons, Bold: j.Fails(), Aside: true}
	return []table.Cell{style.Printed(j.Printed), ours, difference, style.Printed(j.Expected), evidence, verdict}
}
