// Package records reads named columns from CSV, TSV or JSON Lines, as programs
// and spreadsheets save them.
//
// The contents tell the format, whatever the file is called. A table's header is
// the first row that has the required columns, so a title may stand above it, and
// the separator is the one that reveals them. Names match in any letter case.
package records

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"reprise/data"
)

// A Column is one that the caller wants.
type Column struct {
	Name     string // empty for a column that is not read, and so has no values
	Optional bool   // the file may lack it
	Sparse   bool   // a row may leave it empty
}

// A Record has a value for each wanted column, without surrounding spaces. It is
// empty where the file lacks the column.
type Record struct {
	Line   int // where it starts
	Values []string
}

// Read returns the records of a file, without its empty rows.
func Read(f data.File, columns ...Column) ([]Record, error) {
	columns = slices.Clone(columns)
	for k, c := range columns {
		columns[k].Optional = c.Optional || c.Name == ""
	}
	var lines []string
	err := f.Lines(func(_ int, line string) error {
		lines = append(lines, line)
		return nil
	})
	if err != nil {
		return nil, err
	}
	first := slices.IndexFunc(lines, func(line string) bool { return !blank(line) })
	if first < 0 {
		return nil, f.Errorf(0, "the file is empty")
	}
	read := readTable
	if opensJSON.MatchString(lines[first]) {
		read = readObjects
	}
	records, present, err := read(f, lines, columns)
	if err != nil {
		return nil, err
	}
	for _, r := range records {
		for k, c := range columns {
			if r.Values[k] == "" && !c.Sparse && (present[k] || !c.Optional) {
				return nil, f.Errorf(r.Line, "the row has no value for %q; fill it in or remove the row", c.Name)
			}
		}
	}
	return records, nil
}

var opensJSON = regexp.MustCompile(`^\s*(\{\s*("|$)|\[\s*(\{|$))`)

// IsJSON reports whether [Read] would take the file for JSON Lines.
func IsJSON(f data.File) (bool, error) {
	first := ""
	err := f.Lines(func(_ int, line string) error {
		if blank(first) {
			first = line
		}
		return nil
	})
	return opensJSON.MatchString(first), err
}

// Fold undoes what spreadsheets and data frames do to a value: TRUE for true, and
// 1.0 for 1.
func Fold(value string) string {
	if number, err := strconv.ParseFloat(value, 64); err == nil {
		return strconv.FormatFloat(number, 'g', -1, 64)
	}
	return strings.ToLower(value)
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }

func sameName(a, b string) bool {
	return strings.EqualFold(strings.TrimSpace(a), strings.TrimSpace(b))
}
