package table

import (
	"slices"
	"strings"

	"reprise/reports/ordered"
)

// A layout is a table as it is printed: headings merged, and each note given a
// letter in the one place that covers the cells it is about.
type layout struct {
	*Table
	levels    [][]span // the rows of the header
	rows      []layoutRow
	general   []string
	footnotes []string // the first is a, the second b
	letters   map[string]string
}

type span struct {
	Head
	first, width int
}

type layoutRow struct {
	heads []Head // blank where the row above has said it
	cells []Cell
	opens bool // a new outermost group
}

func (t *Table) layout() *layout {
	l := &layout{Table: t, general: slices.Clone(t.Notes), letters: map[string]string{}}
	for level := range t.depth() {
		var spans []span
		for c, heads := range t.Columns {
			if c > 0 && sameGroup(t.Columns[c-1], heads, level) {
				spans[len(spans)-1].width++
			} else {
				spans = append(spans, span{heads[level], c, 1})
			}
		}
		l.levels = append(l.levels, spans)
	}
	grouped := false
	for i, row := range t.Rows {
		r := layoutRow{heads: slices.Clone(row.Heads), cells: slices.Clone(row.Cells), opens: i > 0}
		for k := range len(r.heads) - 1 {
			if i > 0 && sameGroup(t.Rows[i-1].Heads, row.Heads, k) {
				r.heads[k], r.opens, grouped = Head{}, false, true
			}
		}
		l.rows = append(l.rows, r)
	}
	for i := range l.rows {
		l.rows[i].opens = l.rows[i].opens && grouped
	}
	l.hoist()
	l.letter()
	return l
}

// generalWithBold returns the notes on the whole table, for a format that shows bold.
func (l *layout) generalWithBold() []string { return ordered.Union(l.general, []string{l.BoldNote}) }

func (t *Table) depth() int {
	if len(t.Columns) == 0 {
		return 0
	}
	return len(t.Columns[0])
}

func sameGroup(a, b []Head, level int) bool {
	return slices.EqualFunc(a[:level+1], b[:level+1], func(x, y Head) bool { return x.Key == y.Key })
}

// hoist moves notes from cells to the table, a heading or a row, if they hold
// for all of it.
func (l *layout) hoist() {
	l.general = ordered.Union(l.general, takeShared(l.rows, 0, len(l.Columns)))
	// The larger block goes first: groups of rows, then columns, then single rows.
	for k := range len(l.Stubs) - 1 {
		l.hoistToStub(k)
	}
	for _, spans := range l.levels {
		for i := range spans {
			if s := &spans[i]; s.Text != "" {
				s.Notes = slices.Concat(s.Notes, takeShared(l.rows, s.first, s.width))
			}
		}
	}
	if len(l.Stubs) > 0 {
		l.hoistToStub(len(l.Stubs) - 1)
	}
}

func (l *layout) hoistToStub(k int) {
	for first, end := 0, 0; first < len(l.rows); first = end {
		end++
		for end < len(l.rows) && k < len(l.Stubs)-1 && sameGroup(l.Rows[first].Heads, l.Rows[end].Heads, k) {
			end++
		}
		head := &l.rows[first].heads[k]
		head.Notes = slices.Concat(head.Notes, takeShared(l.rows[first:end], 0, len(l.Columns)))
	}
}

// takeShared removes the notes that all our figures in a block have, or else all
// its quoted figures, and returns them. A lone figure keeps its notes.
func takeShared(rows []layoutRow, first, width int) []string {
	var ours, quoted [][]string
	for _, row := range rows {
		for _, c := range row.cells[first : first+width] {
			switch {
			case c.Aside || c.Figure == "":
			case c.Quoted:
				quoted = append(quoted, c.Notes)
			default:
				ours = append(ours, c.Notes)
			}
		}
	}
	if ours == nil {
		ours = quoted
	}
	if len(ours) < 2 {
		return nil
	}
	shared := slices.Clone(ours[0])
	for _, notes := range ours {
		shared = slices.DeleteFunc(shared, func(note string) bool { return !slices.Contains(notes, note) })
	}
	if len(shared) == 0 {
		return nil
	}
	for _, row := range rows {
		for k := first; k < first+width; k++ {
			c := &row.cells[k]
			c.Notes = ordered.Without(c.Notes, shared...)
		}
	}
	return shared
}

// letter names the footnotes in reading order: a to z, then aa.
func (l *layout) letter() {
	add := func(notes []string) {
		for _, note := range notes {
			if l.letters[note] != "" || slices.Contains(l.general, note) {
				continue
			}
			l.footnotes = append(l.footnotes, note)
			for n := len(l.footnotes); n > 0; n = (n - 1) / 26 {
				l.letters[note] = string(rune('a'+(n-1)%26)) + l.letters[note]
			}
		}
	}
	for _, spans := range l.levels {
		for _, s := range spans {
			add(s.Notes)
		}
	}
	for _, row := range l.rows {
		for _, h := range row.heads {
			add(h.Notes)
		}
		for _, c := range row.cells {
			add(c.Notes)
		}
	}
}

// marks returns the letters of some notes between before and after, or "".
func (l *layout) marks(notes []string, before, after string) string {
	var letters []string
	for _, note := range notes {
		if letter := l.letters[note]; letter != "" {
			letters = append(letters, letter)
		}
	}
	if letters == nil {
		return ""
	}
	slices.Sort(letters)
	return before + strings.Join(slices.Compact(letters), ",") + after
}

// wordy reports whether a column holds words only, and so is set flush left.
func (t *Table) wordy(column int) bool {
	return !slices.ContainsFunc(t.Rows, func(r Row) bool { return r.Cells[column].Figure != "" })
}

// path joins the texts of nested heads, for formats that have one header row.
func path(heads []Head) string {
	var texts []string
	for _, h := range heads {
		if h.Text != "" {
			texts = append(texts, h.Text)
		}
	}
	return strings.Join(texts, " / ")
}

// cutColumns cuts a wide table into parts that fit, between outermost groups where it
// can. It returns the first column of each part, and the number of columns.
func (t *Table) cutColumns(fits func(first, end int) bool) []int {
	cuts, first, group := []int{0}, 0, 0
	for c := 1; c < len(t.Columns); c++ {
		if !sameGroup(t.Columns[c-1], t.Columns[c], 0) {
			group = c
		}
		if fits(first, c+1) {
			continue
		}
		if group > first && fits(group, c+1) {
			first = group
		} else {
			first = c
		}
		cuts = append(cuts, first)
	}
	return append(cuts, len(t.Columns))
}
