package records

import (
	"bufio"
	"encoding/csv"
	"slices"
	"strings"
	"sync"

	"reprise/data"
)

// A row is the fields of one or more lines.
type row struct {
	line   int // the first, from 1
	lines  []string
	fields []string
}

// value returns a field without surrounding spaces, or nothing if the row lacks it.
func (r row) value(at int) string {
	if at < 0 || at >= len(r.fields) {
		return ""
	}
	return strings.TrimSpace(r.fields[at])
}

// rows returns the rows below the header, without those that are empty or repeat
// the header, as in files that were joined with cat.
func (l layout) rows(f data.File, lines []string) ([]row, error) {
	rows := make([]row, 0, len(lines))
	for at := l.header; at < len(lines); {
		r := row{line: at + 1, lines: quotedLines(lines[at:])}
		r.fields = splitQuoted(r.lines, l.separator)
		switch {
		case l.separator == '\t':
			if err := l.settleQuotes(f, &r); err != nil {
				return nil, err
			}
		case r.fields == nil:
			return nil, f.Errorf(r.line, `the row has a stray or unclosed double quote; `+
				`put double quotes around the whole field, and write "" for each one inside it`)
		}
		at += len(r.lines)
		if filled(r.fields) > 0 && !l.isHeader(r.fields) {
			rows = append(rows, r)
		}
	}
	return rows, nil
}

// quotedLines returns the first line and, if it leaves a quote open, those that
// follow until the quote closes.
func quotedLines(lines []string) []string {
	quotes := 0
	for i, line := range lines {
		quotes += strings.Count(line, `"`)
		if quotes%2 == 0 {
			return lines[:i+1]
		}
	}
	return lines[:1]
}

// buffers spare each quoted row the 4 KiB that a CSV reader would take for itself.
var buffers = sync.Pool{New: func() any { return bufio.NewReader(nil) }}

// splitQuoted reads lines as one row of CSV, and returns nil if they break its rules.
func splitQuoted(lines []string, separator rune) []string {
	if !strings.Contains(lines[0], `"`) {
		return strings.Split(lines[0], string(separator))
	}
	padding := strings.Trim(" \t", string(separator))
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(strings.TrimRight(line, padding)) // a closing quote must end its field
		text.WriteByte('\n')
	}
	buffer := buffers.Get().(*bufio.Reader)
	defer buffers.Put(buffer)
	buffer.Reset(strings.NewReader(text.String()))
	r := csv.NewReader(buffer)
	r.Comma = separator
	r.TrimLeadingSpace = separator != '\t' // or it would swallow empty fields
	fields, err := r.Read()
	if err != nil {
		return nil
	}
	return fields
}

// settleQuotes decides whether the quotes of a TSV row enclose fields. Spreadsheets
// write them as in CSV, but to most programs a quote is a character like any
// other. They are text if they break CSV's rules, or if the lines that they would
// join are whole rows. The row is then its first line alone.
func (l layout) settleQuotes(f data.File, r *row) error {
	hasTab := func(field string) bool { return strings.Contains(field, "\t") }
	quoted := l.fits(r.fields)
	if quoted && slices.ContainsFunc(r.fields, hasTab) {
		whole, broken := l.countWhole(r.lines)
		if whole > 1 && broken > 0 {
			return f.Errorf(r.line, "the double quote that opens here and closes at line %d "+
				"may enclose one text, or lines that are rows of their own; "+
				"remove the quote, or the tabs and line breaks in the text", r.line+len(r.lines)-1)
		}
		quoted = broken > 0
	}
	if !quoted {
		r.lines = r.lines[:1]
		r.fields = strings.Split(r.lines[0], "\t")
	}
	return nil
}

// fits reports whether there are enough fields for a row, and not too many.
func (l layout) fits(fields []string) bool {
	return len(fields) >= max(1, l.needed) && filled(fields) <= l.named
}

// countWhole counts the lines that are rows if quotes are text, and those that are not.
func (l layout) countWhole(lines []string) (whole, broken int) {
	for _, line := range lines {
		switch fields := strings.Split(line, string(l.separator)); {
		case filled(fields) == 0:
		case l.fits(fields):
			whole++
		default:
			broken++
		}
	}
	return whole, broken
}
