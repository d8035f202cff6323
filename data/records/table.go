package records

import (
	"fmt"
	"slices"
	"strings"

	"reprise/data"
)

// readTable reads CSV or TSV. Without names, it looks for a header.
func readTable(f data.File, lines, names []string, columns []Column) ([]Record, error) {
	l, err := findLayout(f, lines, names, columns)
	if err != nil {
		return nil, err
	}
	places, err := positions(f, l.header, l.names, columns)
	if err != nil {
		return nil, err
	}
	for k, at := range places {
		// An empty list needs its empty field, or any stray line would be a row.
		if c := columns[k]; !c.Optional && (!c.Sparse || c.List) {
			l.needed = max(l.needed, at+1)
		}
	}
	rows, err := l.rows(f, lines)
	if err != nil {
		return nil, err
	}
	records := make([]Record, len(rows))
	for i, r := range rows {
		if err := l.checkWidth(f, r, len(rows[0].fields)); err != nil {
			return nil, err
		}
		records[i] = l.record(r, columns, places)
	}
	return records, l.checkNoRowIsLost(f, lines, rows, places)
}

func findLayout(f data.File, lines, names []string, columns []Column) (layout, error) {
	if len(names) > 0 {
		return layoutWithNames(f, lines, names)
	}
	l := findHeader(lines, columns)
	if l.named > MaxColumns {
		return l, tooWide(f, l.header, l.named)
	}
	return l, nil
}

func tooWide(f data.File, line, columns int) error {
	return f.Errorf(line, "found %d columns, and the limit is %d; remove those that you do not need", columns, MaxColumns)
}

func (l layout) record(r row, columns []Column, places []int) Record {
	record := newRecord(r.line, columns)
	for k, at := range places {
		record.Values[k] = r.value(at)
		if columns[k].List {
			record.Lists[k] = ListInText(record.Values[k])
		}
	}
	record.Fields = make([]data.Field, 0, l.named)
	for at, name := range l.names[:l.named] {
		if !blank(name) && name != Skipped {
			record.Fields = append(record.Fields, data.Field{Name: strings.TrimSpace(name), Value: r.value(at)})
		}
	}
	return record
}

// checkWidth refuses a row with too many or too few fields. A stray comma shifts
// the fields after it, so even an empty field too many is a fault, unless the
// first row has it too. Editors add and drop final tabs.
func (l layout) checkWidth(f data.File, r row, firstWidth int) error {
	n := len(r.fields)
	usual := n == len(l.names) || n == l.named || n == firstWidth && n > l.named
	wrong := filled(r.fields) > len(l.names) || l.separator != '\t' && !usual || n < l.needed
	if !wrong && filled(r.fields) <= l.named {
		return nil
	}
	expected := fmt.Sprintf("the header at line %d has %d", l.header, len(l.names))
	if l.given {
		expected = fmt.Sprintf("columns names %d", l.named)
	}
	switch {
	case wrong && n > l.named && strings.Contains(r.lines[0], "\r"):
		return f.Errorf(r.line, "found %d fields, but %s; "+
			"the line holds a carriage return, which is read as text since the first line ends otherwise; "+
			"give all lines the same line end", n, expected)
	case wrong && n < l.named:
		return f.Errorf(r.line, "found too few fields: %d, but %s; "+
			"write %q between all fields, also the empty ones, "+
			"put double quotes around a text with a line break, and remove any line that is not a row",
			n, expected, l.separator)
	case wrong:
		return f.Errorf(r.line, "found %d fields, but %s; put double quotes around a text that holds %q", n, expected, l.separator)
	}
	return f.Errorf(r.line, "found a value in a column without a name; "+
		"name it in the header at line %d, or put double quotes around a text that holds %q", l.header, l.separator)
}

// checkNoRowIsLost refuses lines that were taken for a title, or for part of a
// quoted text, although they look like rows. Such a line has a row's fields, and
// in a wanted column a value that a row has too, as labels recur.
func (l layout) checkNoRowIsLost(f data.File, lines []string, rows []row, places []int) error {
	titles := lines[:max(0, l.header-1)]
	if len(titles) == 0 && !slices.ContainsFunc(rows, func(r row) bool { return len(r.lines) > 1 }) {
		return nil
	}
	type cell struct {
		column int
		value  string
	}
	cells := func(fields []string) (found []cell) {
		for _, at := range places {
			if at >= 0 && at < len(fields) && !blank(fields[at]) {
				found = append(found, cell{at, strings.TrimSpace(fields[at])})
			}
		}
		return found
	}
	known := map[cell]bool{}
	for _, r := range rows {
		for _, c := range cells(r.fields) {
			known[c] = true
		}
	}
	isRow := func(fields []string) bool {
		return l.fits(fields) && slices.ContainsFunc(cells(fields), func(c cell) bool { return known[c] })
	}
	for i, title := range titles {
		if isRow(fieldsOfLine(title, l.separator)) {
			return f.Errorf(i+1, "this line looks like a row, but the header is below it, at line %d; move the header to the top", l.header)
		}
	}
	isNoRow := func(line string) bool {
		fields := strings.Split(line, string(l.separator))
		return filled(fields) > 0 && (len(fields) < l.named || !isRow(fields))
	}
	for _, r := range rows {
		if len(r.lines) > 1 && l.named > 1 && !slices.ContainsFunc(r.lines, isNoRow) {
			return f.Errorf(r.line, `the double quote that opens here joins the lines up to line %d, which look like rows of their own; `+
				`put double quotes around each text that holds one, and write "" for it`, r.line+len(r.lines)-1)
		}
	}
	return nil
}
