// Package records reads named columns from CSV, TSV, JSON Lines or fastText's
// lines, as programs and spreadsheets save them.
//
// The contents tell the format, whatever the file is called. A table's header is
// the first row that has the required columns, so a title may stand above it, and
// the separator is the one that reveals them. Names match in any letter case.
//
// Once the header is known, each row is read by itself. Other rows can only cause
// it to be refused, where a second reading of the file is as likely as the first.
package records

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"reprise/data"
)

// MaxColumns is the most columns that a table may have.
const MaxColumns = 10_000

// A Column is one that the caller wants.
type Column struct {
	Name     string // empty for a column that is not read, and so has no values
	Optional bool   // the file may lack it
	Sparse   bool   // a row may leave it empty
	List     bool   // a value may be a list
	Advice   string // what to do if the file lacks it; empty for the general advice
}

// A Record is one row. Values and Lists have an entry for each wanted column.
type Record struct {
	Line   int          // where it starts
	Values []string     // without surrounding spaces; empty where the file lacks the column
	Lists  [][]string   // the elements of a value, spaces and all; nil unless it is a list
	Fields []data.Field // every named column of the row, wanted or not
}

// A Format is one of the kinds of file that this package reads.
type Format int

// The formats.
const (
	Table Format = iota // CSV or TSV
	JSONLines
	FastText // its columns are "label", a list, and "text"
)

// Read returns the records of a file, without its empty rows.
func Read(f data.File, columns ...Column) ([]Record, error) {
	return ReadNamed(f, nil, columns...)
}

// ReadNamed is like [Read] for a table that needs no header, since its columns
// have the given names. The name "_" skips a column.
func ReadNamed(f data.File, names []string, columns ...Column) ([]Record, error) {
	columns = slices.Clone(columns)
	for k, c := range columns {
		columns[k].Optional = c.Optional || c.Name == ""
	}
	lines, err := readLines(f)
	if err != nil {
		return nil, err
	}
	var records []Record
	switch format := formatOf(lines); {
	case format == JSONLines:
		records, err = readObjects(f, lines, columns)
	case format == FastText && len(names) == 0:
		records, err = readFastText(f, lines, columns)
	default:
		records, err = readTable(f, lines, names, columns)
	}
	if err != nil {
		return nil, err
	}
	if err := checkFilled(f, records, columns); err != nil {
		return nil, err
	}
	return records, nil
}

// checkFilled refuses a row that lacks a value which it needs. An optional column
// is needed in every row once any row has it.
func checkFilled(f data.File, records []Record, columns []Column) error {
	needed := make([]bool, len(columns))
	for k, c := range columns {
		has := func(r Record) bool {
			return slices.ContainsFunc(r.Fields, func(field data.Field) bool { return SameName(field.Name, c.Name) })
		}
		needed[k] = !c.Sparse && c.Name != "" && (!c.Optional || slices.ContainsFunc(records, has))
	}
	for _, r := range records {
		for k, c := range columns {
			if needed[k] && r.Values[k] == "" {
				return f.Errorf(r.Line, "the row has no value for %q; fill it in or remove the row", c.Name)
			}
		}
	}
	return nil
}

func newRecord(line int, columns []Column) Record {
	return Record{Line: line, Values: make([]string, len(columns)), Lists: make([][]string, len(columns))}
}

// readLines returns the lines of a file that is not empty. A lone carriage return
// ends a line only if the first line ends so. Otherwise it is part of a text, as
// it often is in text from the web.
func readLines(f data.File) ([]string, error) {
	var lines []string
	var line strings.Builder
	returnsEndLines := false
	finish := func() {
		lines = append(lines, strings.TrimRight(line.String(), "\r\n"))
		line.Reset()
	}
	err := f.LinesWithEnds(func(number int, piece string) error {
		loneReturn := strings.HasSuffix(piece, "\r")
		if number == 1 {
			returnsEndLines = loneReturn
		}
		line.WriteString(piece)
		if line.Len() > data.MaxLineBytes {
			return f.Errorf(len(lines)+1, "the line is longer than the limit of %d MiB", data.MaxLineBytes>>20)
		}
		if returnsEndLines || !loneReturn {
			finish()
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	finish()
	if firstFilled(lines) == "" {
		return nil, f.Errorf(0, "the file is empty")
	}
	return lines, nil
}

func firstFilled(lines []string) string {
	for _, line := range lines {
		if !blank(line) {
			return line
		}
	}
	return ""
}

var opensJSON = regexp.MustCompile(`^\s*(\{\s*("|$)|\[\s*(\{|$))`)

func formatOf(lines []string) Format {
	first := firstFilled(lines)
	switch {
	case opensJSON.MatchString(first):
		return JSONLines
	case fastTextLabel.MatchString(first):
		return FastText
	}
	return Table
}

// OpensJSON reports whether a file that starts with this line is taken for JSON Lines.
func OpensJSON(line string) bool { return opensJSON.MatchString(line) }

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

// position returns the place of a column among the names, or -1 if it is optional
// and absent.
func position(f data.File, line int, names []string, c Column) (int, error) {
	matches := func(name string) bool { return c.Name != "" && SameName(name, c.Name) }
	at := slices.IndexFunc(names, matches)
	switch {
	case at < 0 && !c.Optional:
		advice := cmp.Or(c.Advice, "name the columns in a header, parted by commas, semicolons or tabs")
		return 0, f.Errorf(line, "found no column %q among %.40q; %s", c.Name, names[:min(len(names), 20)], advice)
	case at >= 0 && slices.ContainsFunc(names[at+1:], matches):
		return 0, f.Errorf(line, "two columns are named %q; rename one", c.Name)
	}
	return at, nil
}

// positions returns the [position] of each column.
func positions(f data.File, line int, names []string, columns []Column) ([]int, error) {
	places := make([]int, len(columns))
	for k, c := range columns {
		at, err := position(f, line, names, c)
		if err != nil {
			return nil, err
		}
		places[k] = at
	}
	return places, nil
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

// SameName reports whether two names mean one column.
func SameName(a, b string) bool {
	return strings.EqualFold(strings.TrimSpace(a), strings.TrimSpace(b))
}
