package guess

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"reprise/data"
	"reprise/data/records"
	"reprise/systems/classify"
	"reprise/systems/syntax/tokenise"
)

// A table is a file of rows, column by column.
type table struct {
	format  records.Format
	named   bool // the file names its columns
	rows    int
	columns []*column
}

// A column holds the values of all rows.
type column struct {
	name   string
	values []string
	counts map[string]int
}

func newColumn(name string, values []string) *column {
	c := &column{name: name, values: values, counts: map[string]int{}}
	for _, value := range values {
		c.counts[value]++
	}
	return c
}

// columnsOf turns rows that are equally long into columns without names.
func columnsOf(rows [][]string, width int) []*column {
	columns := make([]*column, width)
	for at := range columns {
		values := make([]string, len(rows))
		for i, row := range rows {
			values[i] = row[at]
		}
		columns[at] = newColumn("", values)
	}
	return columns
}

func readTable(f data.File) (*table, error) {
	sheet, err := records.ReadSheet(f)
	if err != nil {
		return nil, err
	}
	names, rows := sheet.Names, sheet.Rows
	width := len(rows[0])
	if sheet.Format == records.Table {
		if at := headerRow(rows); at >= 0 {
			names, rows = rows[at], rows[at+1:]
		}
	}
	t := &table{format: sheet.Format, named: names != nil, rows: len(rows), columns: columnsOf(rows, width)}
	for at, name := range names {
		t.columns[at].name = name
	}
	return t, nil
}

// maxTitleRows is how many rows that look like the others may stand above a header.
const maxTitleRows = 5

// headerRow returns the place of the header among a table's rows, or -1.
func headerRow(rows [][]string) int {
	columns := columnsOf(rows, len(rows[0]))
	usual := slices.Concat(classify.UsualLabelColumns, usualTextColumns)
	for i, row := range rows[:min(len(rows), maxTitleRows+1)] {
		for at, value := range row {
			// "review" may be a label, but then it recurs.
			if hasName(usual, value) && columns[at].counts[value] == 1 && !slices.ContainsFunc(row, isProse) {
				return i
			}
		}
	}
	if countsFromZero(rows[0]) || !slices.ContainsFunc(rows[0], isProse) && slices.ContainsFunc(columns, (*column).startsWithStranger) {
		return 0
	}
	return -1
}

// countsFromZero reports whether a row is the header that pandas writes for columns
// without names.
func countsFromZero(row []string) bool {
	for at, value := range row {
		if value != strconv.Itoa(at) {
			return false
		}
	}
	return true
}

// isProse reports whether a value is too long for a column's name.
func isProse(value string) bool { return len(strings.Fields(value)) > 4 }

// startsWithStranger reports whether the first value is unlike the others: a word
// above numbers, or the only one that does not recur.
func (c *column) startsWithStranger() bool {
	if len(c.values) < 3 || c.counts[c.values[0]] > 1 {
		return false
	}
	isRare := func(value string) bool { return c.counts[value] == 1 }
	return hasLetter(c.values[0]) && !slices.ContainsFunc(c.values[1:], hasLetter) || !slices.ContainsFunc(c.values[1:], isRare)
}

func isNumber(value string) bool {
	_, err := strconv.ParseFloat(value, 64)
	return err == nil
}

func hasName(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return records.SameName(other, name) })
}

// find returns the column with the earliest of these names, or nil.
func (t *table) find(names ...string) *column {
	for _, name := range names {
		for _, c := range t.columns {
			if records.SameName(c.name, name) {
				return c
			}
		}
	}
	return nil
}

// distinct returns the values, sorted.
func (c *column) distinct() []string { return slices.Sorted(maps.Keys(c.counts)) }

// identifies reports whether each row has a value of its own.
func (c *column) identifies() bool { return len(c.counts) == len(c.values) && c.counts[""] == 0 }

// sampleRows is how many rows are enough to measure a column's texts.
const sampleRows = 500

// words returns the mean number of tokens in a value, without punctuation and numbers.
func (c *column) words() float64 {
	sample := c.values[:min(len(c.values), sampleRows)]
	words := 0
	for _, value := range sample {
		for _, token := range tokenise.Tokens(value) {
			if !strings.ContainsAny(token.Form, "0123456789") && hasLetter(token.Form) {
				words++
			}
		}
	}
	return float64(words) / float64(max(1, len(sample)))
}
