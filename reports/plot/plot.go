// Package plot holds one model of a plot, and draws it with gonum/plot as SVG,
// PDF and PNG.
//
// The width is fixed by the [Size]. The height follows from the content: labels
// wrap, the legend and the notes take the lines that they need, and bars turn
// sideways when their labels would collide. The caption is not drawn, since a
// thesis sets its own.
package plot

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"reprise/reports/table"
)

// A Form is a way of drawing series.
type Form int

// The forms. In Bars, Effects and Heat, a series has one point for each group.
const (
	Bars    Form = iota // grouped bars with intervals
	Effects             // points with intervals, around zero
	Lines               // Y against X, with a band from Low to High
	Scatter             // Y against X on equal axes, with the diagonal
	Heat                // a row of shaded cells for each series
)

// A Size is the width of a plot in points.
type Size = vg.Length

// The widths of one column of a two-column paper, and of a thesis's text.
const (
	Column Size = 3.1 * vg.Inch
	Page   Size = 6 * vg.Inch
)

// MaxSeries is the number of series that the theme can tell apart.
const MaxSeries = 16

// A Plot is what is drawn, in the units that are shown.
type Plot struct {
	Name    string // unique in its report, and safe as a file name
	Caption string
	Form    Form
	Size    Size
	// X describes the groups, or the points' X. Y describes the points' values.
	// Legend says what the series are; a heat map shows it beside its rows.
	X, Y   Axis
	Legend string
	Groups []string
	Series []Series
	Notes  []string // drawn below the plot
}

// An Axis names a quantity.
type Axis struct {
	Title  string
	Digits int  // of the figures in a heat map and in the CSV
	Log    bool // for Lines, whose values must then be positive
}

// A Series is one entry of the legend, or one row of a heat map.
type Series struct {
	Name   string
	Points []Point
}

// A Point has NaN for whatever it lacks.
type Point struct {
	X, Y, Low, High float64

	Name   string  // in the CSV of a scatter plot
	Word   string  // why there is no Y, such as "undefined"; empty if none is due
	Shade  float64 // in a heat map, from 0 to 1
	Framed bool    // in a heat map
}

// At returns a point without an interval.
func At(x, y float64) Point { return Point{X: x, Y: y, Low: math.NaN(), High: math.NaN()} }

// Empty reports whether there is no value to draw.
func (p *Plot) Empty() bool {
	return !p.has(func(point Point) bool { return !math.IsNaN(point.Y) })
}

func (p *Plot) has(f func(Point) bool) bool {
	return slices.ContainsFunc(p.Series, func(s Series) bool { return slices.ContainsFunc(s.Points, f) })
}

// Numbers returns what is drawn, a row for each point.
func (p *Plot) Numbers() *table.Table {
	t := &table.Table{Name: p.Name, Caption: p.Caption, Stubs: []string{p.Legend}, Notes: p.Notes}
	grouped := p.Form != Lines && p.Form != Scatter
	switch {
	case grouped:
		t.Stubs = append(t.Stubs, p.X.Title)
	case p.Form == Scatter:
		t.Stubs = append(t.Stubs, "Figure")
	}
	if !grouped {
		t.Columns = append(t.Columns, table.Heads(p.X.Title))
	}
	t.Columns = append(t.Columns, table.Heads(p.Y.Title))
	for _, s := range p.Series {
		for i, point := range s.Points {
			y := table.Cell{
				Figure: table.Round(point.Y, p.Y.Digits), Word: point.Word,
				Low: table.Round(point.Low, p.Y.Digits), High: table.Round(point.High, p.Y.Digits),
			}
			row := table.Row{Heads: table.Heads(s.Name, point.Name)[:len(t.Stubs)]}
			if grouped {
				row.Heads[1].Text = p.Groups[i]
			} else {
				row.Cells = []table.Cell{{Figure: table.Round(point.X, p.X.Digits)}}
			}
			if row.Cells = append(row.Cells, y); !y.Empty() {
				t.Rows = append(t.Rows, row)
			}
		}
	}
	return t
}
