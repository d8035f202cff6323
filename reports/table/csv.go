package table

import (
	"encoding/csv"
	"slices"
	"strings"

	"reprise/reports/ordered"
)

// inert keeps a spreadsheet from running text as a formula.
func inert(text string) string {
	text = OneLine(text)
	if trimmed := strings.TrimSpace(text); trimmed != "" && strings.ContainsAny(trimmed[:1], "=+-@") {
		text = "'" + text
	}
	return text
}

// extras are what a cell can hold beside its figure. Each gets a column of its
// own, so that every column stays numeric.
var extras = []struct {
	title string
	of    func(*Cell) string
}{
	{"sd", func(c *Cell) string { return c.SD }},
	{"low", func(c *Cell) string { return c.Low }},
	{"high", func(c *Cell) string { return c.High }},
	{"p", func(c *Cell) string { return c.P }},
	{"significance", func(c *Cell) string { return c.Stars }},
	{"direction", func(c *Cell) string { return string(c.Direction) }},
}

// CSV renders the table with one header row. Each row ends with the notes that
// bear on it, so that none is lost when rows are filtered.
func (t *Table) CSV() string {
	records := make([][]string, 1+len(t.Rows))
	add := func(title string, of func(*Row) string) {
		records[0] = append(records[0], inert(title))
		for i := range t.Rows {
			records[i+1] = append(records[i+1], of(&t.Rows[i]))
		}
	}
	for k, title := range t.Stubs {
		add(title, func(r *Row) string { return inert(r.Heads[k].Text) })
	}
	for c, heads := range t.Columns {
		add(path(heads), func(r *Row) string { return r.Cells[c].Figure + inert(r.Cells[c].Word) })
		for _, extra := range extras {
			if slices.ContainsFunc(t.Rows, func(r Row) bool { return extra.of(&r.Cells[c]) != "" }) {
				add(path(heads)+" "+extra.title, func(r *Row) string { return extra.of(&r.Cells[c]) })
			}
		}
	}
	add("Notes", func(r *Row) string {
		notes := slices.Clone(t.Notes)
		for c := range t.Columns {
			notes = append(notes, t.notesOn(r, c)...)
		}
		return inert(strings.Join(ordered.Union(notes), " "))
	})
	return encodeCSV(records)
}

// LongCSV renders several tables as one, with a row for each cell.
func LongCSV(tables []*Table) string {
	header := []string{"table", "row", "column", "value"}
	for _, extra := range extras {
		header = append(header, extra.title)
	}
	records := [][]string{append(header, "notes")}
	for _, t := range tables {
		for _, row := range t.Rows {
			for k := range row.Cells {
				c := &row.Cells[k]
				if c.Empty() {
					continue
				}
				record := []string{inert(t.Name), inert(path(row.Heads)), inert(path(t.Columns[k])), c.Figure + inert(c.Word)}
				for _, extra := range extras {
					record = append(record, extra.of(c))
				}
				notes := ordered.Union(t.Notes, t.notesOn(&row, k))
				records = append(records, append(record, inert(strings.Join(notes, " "))))
			}
		}
	}
	return encodeCSV(records)
}

// notesOn returns the notes of a cell and of its heads.
func (t *Table) notesOn(r *Row, column int) []string {
	var notes []string
	for _, h := range slices.Concat(r.Heads, t.Columns[column]) {
		notes = append(notes, h.Notes...)
	}
	return ordered.Union(notes, r.Cells[column].Notes)
}

func encodeCSV(records [][]string) string {
	var b strings.Builder
	csv.NewWriter(&b).WriteAll(records) //nolint:errcheck // a Builder never fails
	return b.String()
}
