// Package table holds one model of a table, and renders it as text, Markdown,
// LaTeX, CSV, JSON and HTML.
//
// Figures enter the model as text, through [Round]. No renderer does arithmetic,
// so a figure is the same in every format. All other text is the user's, and
// each renderer escapes it.
package table

import (
	"math"
	"strconv"
	"strings"
	"unicode"
)

// A Table is a grid of cells under nested headings.
type Table struct {
	Name    string // unique in its report, and safe as a file name
	Label   string // for LaTeX's \ref
	Caption string
	Stubs   []string // the titles of the rows' heads
	Columns [][]Head // each column's heads, outermost first; all equally many
	Rows    []Row
	Notes   []string // about the whole table

	BoldNote     string  // explains the bold figures, in the formats that have bold
	ShortCaption string  // for LaTeX's list of tables
	Phrases      Phrases // the user's own LaTeX
}

// A Head names a row, a column or a group of them. Neighbours with the same key,
// in the same group, share one heading.
type Head struct {
	Key   string // the name in the experiment file
	Text  string
	Notes []string

	FromData bool // the text is from the data, and so is never taken for one of the Phrases
	Compound bool // the program made the key from several names
}

// Heads returns heads whose keys are their texts.
func Heads(texts ...string) []Head {
	heads := make([]Head, len(texts))
	for i, text := range texts {
		heads[i] = Head{Key: text, Text: text}
	}
	return heads
}

// Titles returns columns that have one head each.
func Titles(texts ...string) [][]Head {
	var columns [][]Head
	for _, text := range texts {
		columns = append(columns, Heads(text))
	}
	return columns
}

// A Row has a head for each stub, and a cell for each column.
type Row struct {
	Heads []Head
	Cells []Cell
}

// A Cell holds a figure, a word such as "undefined", or nothing.
type Cell struct {
	Figure    string
	Word      string
	SD        string
	Low, High string
	P         string // behind Stars; only CSV and JSON show it
	Stars     string
	Direction Direction // of the difference that Stars mark
	Bold      bool
	Notes     []string
	// Aside marks a cell that is not one of our scores, such as a published
	// figure. A note on all the others of its row or column moves to their head.
	Aside bool
	// Quoted marks someone else's figure in the place of one of ours. It does not keep
	// a note on all of ours from moving to their head.
	Quoted bool
}

// A Direction says on which side of its baseline a figure lies.
type Direction string

// The directions.
const (
	Higher Direction = "higher"
	Lower  Direction = "lower"
)

// significance is the stars, after an arrow for their direction.
func (c *Cell) significance() string {
	return map[Direction]string{Higher: "↑", Lower: "↓"}[c.Direction] + c.Stars
}

// Undefined is the word for a ratio whose denominator is zero.
const Undefined = "undefined"

// Empty reports whether the cell shows nothing.
func (c *Cell) Empty() bool { return c.Figure == "" && c.Word == "" }

// Round writes a number with the given digits after the point, and NaN as "".
// Halves go away from zero, as they do by hand, also where binary fractions
// leave them a hair short.
func Round(value float64, digits int) string {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return ""
	}
	scale := math.Pow10(digits)
	units := math.Floor(float64(math.Abs(value)*scale) + (0.5 + 1e-7))
	if value < 0 && units > 0 {
		units = -units
	}
	return strconv.FormatFloat(units/scale, 'f', digits, 64)
}

// Signed is like [Round], but shows the sign of a positive number too.
func Signed(value float64, digits int) string {
	text := Round(value, digits)
	if value > 0 && strings.Trim(text, "0.") != "" {
		return "+" + text
	}
	return text
}

// Number returns a cell with a rounded figure, or one that says it is undefined.
func Number(figure string) Cell {
	if figure == "" {
		return Cell{Word: Undefined}
	}
	return Cell{Figure: figure}
}

// Whole returns a cell with a count.
func Whole(n int) Cell { return Cell{Figure: strconv.Itoa(n)} }

// spread is what follows a figure: its sd or its interval.
func (c *Cell) spread() string {
	switch {
	case c.Low != "":
		return " [" + c.Low + ", " + c.High + "]"
	case c.SD != "":
		return " ± " + c.SD
	}
	return ""
}

// split cuts a figure before its point.
func (c *Cell) split() (whole, decimals string) {
	if i := strings.IndexByte(c.Figure, '.'); i >= 0 {
		return c.Figure[:i], c.Figure[i:]
	}
	return c.Figure, ""
}

// OneLine replaces line breaks, terminal escapes and other control characters
// with spaces, and repairs invalid UTF-8.
func OneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) || r == 0xFFFE || r == 0xFFFF {
			return ' '
		}
		return r
	}, text)
}

// Wrap breaks text at spaces into lines that fit. A longer word gets a line of its own.
func Wrap(text string, fits func(line string) bool) []string {
	lines := []string{""}
	for word := range strings.FieldsSeq(OneLine(text)) {
		last := &lines[len(lines)-1]
		switch {
		case *last == "":
			*last = word
		case fits(*last + " " + word):
			*last += " " + word
		default:
			lines = append(lines, word)
		}
	}
	return lines
}
