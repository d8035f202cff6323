package records

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"reprise/data"
)

// maxTitleLines is how far down a header is looked for.
const maxTitleLines = 100

func readTable(f data.File, lines []string, columns []Column) (records []Record, present []bool, err error) {
	header, separator := findHeader(lines, columns)
	places := make([]int, len(columns))
	for k, c := range columns {
		if places[k], err = position(f, header.Line, header.Values, c); err != nil {
			return nil, nil, err
		}
		present = append(present, places[k] >= 0)
	}
	rows, err := split(f, lines, header, separator)
	if err != nil {
		return nil, nil, err
	}
	named := filled(header.Values)
	width := 0 // of the first row
	for _, row := range rows {
		// Files that were joined with cat repeat their header.
		if filled(row.Values) == 0 || slices.EqualFunc(row.Values, header.Values, sameName) {
			continue
		}
		if width == 0 {
			width = len(row.Values)
		}
		// A stray comma shifts the fields after it, so even an empty field too many
		// is a fault, unless all rows have it. Editors add and drop final tabs.
		n := len(row.Values)
		uneven := separator != '\t' && n != len(header.Values) && n != named && (n != width || n < named)
		if uneven || filled(row.Values) > len(header.Values) {
			return nil, nil, f.Errorf(row.Line, "found %d fields, but the header at line %d has %d; put double quotes around a text that holds %q or a line break", n, header.Line, len(header.Values), separator)
		}
		if filled(row.Values) > named {
			return nil, nil, f.Errorf(row.Line, "found a value in a column without a name; name it in the header at line %d, or put double quotes around a text that holds %q", header.Line, separator)
		}
		r := Record{Line: row.Line, Values: make([]string, len(columns))}
		for k, at := range places {
			if at >= 0 && at < n {
				r.Values[k] = strings.TrimSpace(row.Values[at])
			}
		}
		records = append(records, r)
	}
	return records, present, nil
}

// filled returns the number of fields up to the last that is not empty.
func filled(fields []string) int {
	n := len(fields)
	for n > 0 && blank(fields[n-1]) {
		n--
	}
	return n
}

// findHeader returns the first row with the most required columns, under the
// separator that gives the most fields.
func findHeader(lines []string, columns []Column) (header Record, separator rune) {
	most := -1
	for i, line := range lines[:min(len(lines), maxTitleLines)] {
		for _, candidate := range ",\t;|" {
			r := newReader(line, candidate)
			r.LazyQuotes = true
			fields, _ := r.Read() // an empty line has no fields
			found := 0
			for _, c := range columns {
				if !c.Optional && slices.ContainsFunc(fields, func(name string) bool { return sameName(name, c.Name) }) {
					found++
				}
			}
			if filled(fields) > 0 && (found > most || found == most && header.Line == i+1 && len(fields) > len(header.Values)) {
				header, separator, most = Record{i + 1, fields}, candidate, found
			}
		}
	}
	return header, separator
}

// position returns the place of a column among the names, or -1 if it is optional
// and absent.
func position(f data.File, line int, names []string, c Column) (int, error) {
	matches := func(name string) bool { return c.Name != "" && sameName(name, c.Name) }
	at := slices.IndexFunc(names, matches)
	switch {
	case at < 0 && !c.Optional:
		return 0, f.Errorf(line, "found no column %q among %.40q; name the columns in a header, parted by commas, semicolons or tabs", c.Name, names[:min(len(names), 20)])
	case at >= 0 && slices.ContainsFunc(names[at+1:], matches):
		return 0, f.Errorf(line, "two columns are named %q; rename one", c.Name)
	}
	return at, nil
}

func newReader(text string, separator rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord = separator, -1
	r.TrimLeadingSpace = separator != '\t' // or it would swallow empty fields
	return r
}

// split returns the rows below the header.
//
// Spreadsheets quote a TSV file's fields as in CSV, but to most programs a quote
// there is a character like any other. The quotes are taken as they stand if they
// break CSV's rules, or if they would join lines that are whole rows.
func split(f data.File, lines []string, header Record, separator rune) ([]Record, error) {
	quoted, err := splitQuoted(f, lines, header.Line, separator)
	if separator != '\t' {
		return quoted, err
	}
	var plain []Record
	for i, line := range lines[header.Line:] {
		if blank(line) {
			continue
		}
		fields := strings.Split(line, "\t")
		if len(fields) < filled(header.Values) {
			return quoted, err
		}
		plain = append(plain, Record{header.Line + i + 1, fields})
	}
	if err != nil || len(quoted) < len(plain) {
		return plain, nil //nolint:nilerr // quotes that break the rules are text
	}
	return quoted, nil
}

func splitQuoted(f data.File, lines []string, skip int, separator rune) ([]Record, error) {
	var text strings.Builder
	for _, line := range lines[skip:] {
		text.WriteString(strings.TrimRight(line, " \t")) // a closing quote must end its field
		text.WriteByte('\n')
	}
	r := newReader(text.String(), separator)
	var rows []Record
	for {
		fields, err := r.Read()
		var fault *csv.ParseError
		switch {
		case errors.Is(err, io.EOF):
			return rows, nil
		case errors.As(err, &fault):
			return nil, f.Errorf(skip+fault.StartLine, `the row has a stray or unclosed double quote; put double quotes around the whole field, and write "" for each one inside it`)
		}
		line, _ := r.FieldPos(0)
		rows = append(rows, Record{skip + line, fields})
	}
}
