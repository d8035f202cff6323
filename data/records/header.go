package records

import (
	"regexp"
	"slices"
	"strings"

	"reprise/data"
)

// maxTitleLines is how far down a header is looked for.
const maxTitleLines = 100

// separators are those that a table may have. A tab comes first because texts
// hold it least often.
const separators = "\t,;|"

// A layout says how a table's lines are cut into rows.
type layout struct {
	separator rune
	names     []string
	named     int  // the number of columns up to the last that has a name
	header    int  // the line that the rows follow, from 1; zero if they start the file
	given     bool // the names come from the caller
	needed    int  // the number of columns up to the last that every row must have
}

func top(lines []string) []string { return lines[:min(len(lines), maxTitleLines)] }

// fieldsOfLine splits a line that is read without its neighbours. It returns nil
// if the line's quotes rule the separator out.
func fieldsOfLine(line string, separator rune) []string {
	fields := splitQuoted([]string{line}, separator)
	if fields == nil && separator == '\t' {
		return strings.Split(line, "\t")
	}
	return fields
}

// findHeader takes the first line with the most required columns, under the
// separator that gives it the most fields. If no line has any, it takes the line
// that is likeliest to be the first row, for the message to show.
func findHeader(lines []string, columns []Column) layout {
	var best layout
	most := 0
	for i, line := range top(lines) {
		for _, separator := range ",\t;|" {
			fields := fieldsOfLine(line, separator)
			found := countRequired(fields, columns)
			wider := found == most && best.header == i+1 && len(fields) > len(best.names)
			if found > most || wider {
				best = layout{separator: separator, names: fields, named: filled(fields), header: i + 1}
				most = found
			}
		}
	}
	if most == 0 {
		return firstRow(lines)
	}
	return best
}

func countRequired(names []string, columns []Column) (found int) {
	for _, c := range columns {
		if !c.Optional && slices.ContainsFunc(names, func(name string) bool { return SameName(name, c.Name) }) {
			found++
		}
	}
	return found
}

// firstRow knows no names. It finds the separator and the width that most lines
// agree on, and takes the first such line for the header.
func firstRow(lines []string) layout {
	first := slices.IndexFunc(lines, func(line string) bool { return !blank(line) })
	best := layout{separator: '\t', names: lines[first : first+1], named: 1, header: first + 1}
	most := 0
	for _, separator := range separators {
		votes, earliest := map[int]int{}, map[int]layout{}
		for i, line := range top(lines) {
			fields := fieldsOfLine(line, separator)
			if filled(fields) < 2 {
				continue
			}
			width := len(fields)
			if votes[width] == 0 {
				earliest[width] = layout{separator: separator, names: fields, named: filled(fields), header: i + 1}
			}
			votes[width]++
			if votes[width] > most {
				best, most = earliest[width], votes[width]
			}
		}
	}
	return best
}

// separatorLine is what Excel may write, and read, above a table.
var separatorLine = regexp.MustCompile(`(?i)^"?sep=."?\s*$`)

// layoutWithNames returns the layout of a table whose names are given. A line that
// repeats the names is a header after all.
func layoutWithNames(f data.File, lines, names []string) (layout, error) {
	l := layout{names: names, named: len(names), given: true}
	votes := map[rune]int{} // the lines that have a field for each name
	for i, line := range top(lines) {
		for _, separator := range separators {
			fields := fieldsOfLine(line, separator)
			if l.isHeader(fields) {
				l.separator, l.header = separator, i+1
				return l, nil
			}
			if len(fields) >= l.named && filled(fields) <= l.named {
				votes[separator]++
			}
		}
	}
	if separatorLine.MatchString(lines[0]) {
		l.header = 1
	}
	l.separator = firstRow(lines).separator
	if l.separator == '\t' {
		return l, nil
	}
	for _, separator := range separators {
		if votes[separator] > votes[l.separator] {
			l.separator = separator
		}
	}
	for _, rival := range separators {
		if rival != l.separator && votes[rival] > 0 && votes[rival] == votes[l.separator] {
			return l, f.Errorf(0, "the fields may be parted by %q or by %q; add a header to the file and leave columns out", l.separator, rival)
		}
	}
	return l, nil
}

// isHeader reports whether a row repeats the names of the columns.
func (l layout) isHeader(fields []string) bool {
	same := func(field, name string) bool { return name == Skipped || SameName(field, name) }
	return len(fields) >= l.named && filled(fields) <= l.named && slices.EqualFunc(fields[:l.named], l.names[:l.named], same)
}

// Skipped is the name of a column that is not read.
const Skipped = "_"

// filled returns the number of fields up to the last that is not empty.
func filled(fields []string) int {
	n := len(fields)
	for n > 0 && blank(fields[n-1]) {
		n--
	}
	return n
}
