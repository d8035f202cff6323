package records

import (
	"slices"

	"reprise/data"
)

// A Sheet is the contents of a file whose columns are not known yet.
type Sheet struct {
	Format Format
	// Names are those of the columns, unless the format is Table. Its header, if it
	// has one, is among the rows, and so may be a title.
	Names []string
	// Rows are all equally long. A list stands in its cell as in [ListInText].
	Rows [][]string
}

// ReadSheet reads a file to see what it holds. It is less strict than [Read]: a
// row's fields are cut off or filled up to the number that most rows have.
func ReadSheet(f data.File) (*Sheet, error) {
	lines, err := readLines(f)
	if err != nil {
		return nil, err
	}
	sheet := &Sheet{Format: formatOf(lines)}
	var records []Record
	switch sheet.Format {
	case Table:
		sheet.Rows, err = tableRows(f, lines)
		return sheet, err
	case JSONLines:
		records, err = readObjects(f, lines, nil)
	case FastText:
		records, err = readFastText(f, lines, nil)
	}
	if err != nil {
		return nil, err
	}
	for _, field := range records[0].Fields {
		sheet.Names = append(sheet.Names, field.Name)
	}
	if len(sheet.Names) > MaxColumns {
		return nil, tooWide(f, records[0].Line, len(sheet.Names))
	}
	places := map[string]int{}
	for at, name := range sheet.Names {
		places[name] = at
	}
	for _, r := range records {
		row := make([]string, len(sheet.Names))
		for _, field := range r.Fields {
			if at, known := places[field.Name]; known {
				row[at] = field.Value
			}
		}
		sheet.Rows = append(sheet.Rows, row)
	}
	return sheet, nil
}

func tableRows(f data.File, lines []string) ([][]string, error) {
	l := firstRow(lines)
	if len(l.names) > MaxColumns {
		return nil, tooWide(f, l.header, len(l.names))
	}
	l.named, l.needed = len(l.names), min(2, l.named)
	rows, err := l.rows(f, lines)
	if err != nil {
		return nil, err
	}
	rows = slices.Insert(rows, 0, row{fields: l.names})
	cells := make([][]string, len(rows))
	for i, r := range rows {
		cells[i] = make([]string, l.named)
		for at := range cells[i] {
			cells[i][at] = r.value(at)
		}
	}
	return cells, nil
}

// HasColumns reports whether a file names all of these columns itself.
func HasColumns(f data.File, names []string) (bool, error) {
	lines, err := readLines(f)
	if err != nil {
		return false, err
	}
	columns := make([]Column, len(names))
	for k, name := range names {
		columns[k].Name = name
	}
	own := fastTextNames
	switch formatOf(lines) {
	case Table:
		own = findHeader(lines, columns).names
	case JSONLines:
		_, err := readObject(f, 0, firstFilled(lines), columns)
		return err == nil, nil
	}
	return countRequired(own, columns) == len(columns), nil
}
