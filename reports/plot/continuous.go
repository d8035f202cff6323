package plot

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// continuous lays out lines, or a scatter plot with a square plane.
func (p *Plot) continuous(width vg.Length) block {
	var xs, ys extent
	for _, s := range p.Series {
		for _, point := range s.Points {
			xs.add(point.X)
			ys.add(point.Y, point.Low, point.High)
		}
	}
	across := width - valueAxis
	up := max(130, across/2)
	if p.Form == Scatter {
		across = min(across, 250)
		up = across
		xs.add(ys.low, ys.high)
		ys = xs
	}
	axes := newAxes(p.X.Title, p.Y.Title, across, up)
	axes.X.Padding, axes.Y.Padding = 3, 3 // so that a marker at the edge clears the axis
	steps := min(8, int(across/32))
	if p.X.Log {
		pointScale(&axes.X, p.Series[0].Points, steps)
	} else {
		scale(&axes.X, xs, steps)
	}
	switch {
	case p.Y.Log:
		logScale(&axes.Y, ys)
	case p.Form == Scatter:
		scale(&axes.Y, ys, steps)
	default:
		scale(&axes.Y, ys, 7)
	}
	axes.Add(painter(func(c draw.Canvas, x, y func(float64) vg.Length) {
		horizontalGrid(c, &axes.Y, y)
		if p.Form == Scatter {
			verticalGrid(c, &axes.X, x)
			stroke(c, guide, []vg.Point{c.Min, c.Max})
		}
		for i, s := range p.Series {
			drawBand(c, i, s.Points, x, y)
		}
		for i, s := range p.Series {
			p.drawSeries(c, i, s.Points, x, y)
		}
	}))
	inset := (width - valueAxis - across) / 2
	return block{up + below(&axes.X, leading*labelSize) + 6, func(c draw.Canvas) { axes.Draw(draw.Crop(c, inset, -inset, 0, 0)) }}
}

func drawBand(c draw.Canvas, series int, points []Point, x, y func(float64) vg.Length) {
	var lower, upper []vg.Point
	for _, point := range points {
		if !math.IsNaN(point.Low) {
			lower = append(lower, vg.Point{X: x(point.X), Y: y(point.Low)})
			upper = append(upper, vg.Point{X: x(point.X), Y: y(point.High)})
		}
	}
	slices.Reverse(upper)
	colour := strokes[series%len(strokes)]
	colour.A = 0x24
	c.FillPolygon(colour, append(lower, upper...))
}

// drawSeries marks every point of a short line, and a few of a long one.
func (p *Plot) drawSeries(c draw.Canvas, series int, points []Point, x, y func(float64) vg.Length) {
	var line []vg.Point
	for _, point := range points {
		if !math.IsNaN(point.Y) {
			line = append(line, vg.Point{X: x(point.X), Y: y(point.Y)})
		}
	}
	if line == nil {
		return
	}
	first, every := 0, 1
	if p.Form == Lines {
		stroke(c, lineStyle(series), line)
		if len(line) > 20 {
			every = len(line) / 5
			first = every * series / len(p.Series) // so that the series' markers do not hide each other
		}
	}
	for i := first; i < len(line); i += every {
		drawMarker(c, series, line[i])
	}
}
