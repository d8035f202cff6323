package plot

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"reprise/reports/table"
)

const margin vg.Length = 4

// A block is a part of a figure, as wide as the figure and stacked on the others.
type block struct {
	height vg.Length
	draw   func(draw.Canvas)
}

// figure lays out the legend, the body and the notes.
func (p *Plot) figure() block {
	width := p.Size - 2*margin
	var body block
	switch p.Form {
	case Bars, Effects:
		body = p.grouped(width)
	case Lines, Scatter:
		body = p.continuous(width)
	case Heat:
		body = p.heat(width)
	}
	blocks := []block{p.legend(width), body, p.footnotes(width)}
	total := 2 * margin
	for _, b := range blocks {
		total += b.height
	}
	return block{vg.Length(math.Ceil(float64(total))), func(c draw.Canvas) {
		top := c.Max.Y - margin
		for _, b := range blocks {
			if b.draw != nil {
				b.draw(draw.Canvas{Canvas: c.Canvas, Rectangle: box(margin, top-b.height, margin+width, top)})
			}
			top -= b.height
		}
	}}
}

// drawOnWhite is for a canvas that starts transparent.
func (b block) drawOnWhite(c draw.Canvas) {
	c.FillPolygon(white, corners(c.Rectangle))
	b.draw(c)
}

// legend sets the entries in as many equal columns as fit.
func (p *Plot) legend(width vg.Length) block {
	const key, space, padding vg.Length = 22, 10, 2.5
	if p.Form == Heat || len(p.Series) == 1 && p.Series[0].Name == "" {
		return block{}
	}
	names := make([]string, len(p.Series))
	var column vg.Length
	for i, s := range p.Series {
		names[i] = wrapped(s.Name, labelSize, min(width-key, Column-2*margin-key-space))
		column = max(column, key+measure(names[i], labelSize)+space)
	}
	across := min(len(names), max(1, int((width+space)/column)))
	rows := (len(names) + across - 1) / across
	across = (len(names) + rows - 1) / rows
	tops := []vg.Length{0}
	for row := range slices.Chunk(names, across) {
		tops = append(tops, tops[len(tops)-1]+tallest(row)+padding)
	}
	return block{tops[len(tops)-1] + margin, func(c draw.Canvas) {
		left := c.Center().X - (vg.Length(across)*column-space)/2
		for i, name := range names {
			x, top := left+vg.Length(i%across)*column, c.Max.Y-tops[i/across]
			y := top - leading*labelSize/2
			if p.Form == Lines {
				stroke(c, lineStyle(i), segment(x, y, x+key-4, y))
			}
			if p.Form == Bars {
				drawBar(c, i, box(x+2, y-3.5, x+key-4, y+3.5))
			} else {
				drawMarker(c, i, vg.Point{X: x + key/2 - 2, Y: y})
			}
			write(c, textStyle(labelSize, text.XLeft, text.YTop), x+key, top, name)
		}
	}}
}

func tallest(labels []string) vg.Length {
	var most vg.Length
	for _, label := range labels {
		most = max(most, height(label, labelSize))
	}
	return most
}

func widest(labels []string) vg.Length { return measure(strings.Join(labels, "\n"), labelSize) }

// wrapAll wraps labels to one width, and reports whether all their words stayed whole.
func wrapAll(labels []string, width vg.Length) (lines []string, whole bool) {
	whole = true
	for _, label := range labels {
		line, ok := wrap(label, labelSize, width)
		lines, whole = append(lines, line), whole && ok
	}
	return lines, whole
}

func (p *Plot) footnotes(width vg.Length) block {
	var lines []string
	for _, note := range slices.Concat(p.absences(), p.Notes) {
		lines = append(lines, wrapped(note, noteSize, width))
	}
	if lines == nil {
		return block{}
	}
	notes := strings.Join(lines, "\n")
	return block{height(notes, noteSize) + margin, func(c draw.Canvas) {
		write(c, textStyle(noteSize, text.XLeft, text.YBottom), c.Min.X, c.Min.Y, notes)
	}}
}

// absences explains the points that have no value.
func (p *Plot) absences() []string {
	var words []string
	for _, s := range p.Series {
		for _, point := range s.Points {
			if point.Word != "" && !slices.Contains(words, point.Word) {
				words = append(words, point.Word)
			}
		}
	}
	switch {
	case words == nil:
		return nil
	case p.Form == Lines || p.Form == Scatter:
		return []string{"Points that are " + strings.Join(words, " or ") + " are left out."}
	}
	return []string{"× " + strings.Join(words, " or ") + "."}
}

func (p *Plot) figureAt(point Point) string { return table.Round(point.Y, p.Y.Digits) }
