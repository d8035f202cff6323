package plot

import (
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"reprise/reports/table"
)

// A painter draws a form's marks inside gonum's axes; x and y map data to the canvas.
type painter func(c draw.Canvas, x, y func(float64) vg.Length)

func (f painter) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	f(c, x, y)
}

// newAxes returns axes in the theme, whose titles wrap to the given lengths.
func newAxes(xTitle, yTitle string, across, up vg.Length) *plot.Plot {
	axes := plot.New()
	axes.BackgroundColor = nil
	for _, a := range []*plot.Axis{&axes.X, &axes.Y} {
		a.Label.TextStyle = textStyle(labelSize, text.XCenter, text.YBottom)
		a.Label.Padding, a.Padding, a.Tick.Length = 3, 0, 3
		a.LineStyle, a.Tick.LineStyle = outline, outline
	}
	axes.X.Label.Text, axes.Y.Label.Text = wrapped(xTitle, labelSize, across), wrapped(yTitle, labelSize, up)
	axes.X.Tick.Label = textStyle(labelSize, text.XCenter, text.YTop)
	axes.Y.Tick.Label = textStyle(labelSize, text.XRight, text.YCenter)
	return axes
}

// extent is the range of some values. Its zero value holds none.
type extent struct {
	low, high float64
	set       bool
}

func (e *extent) add(values ...float64) {
	for _, v := range values {
		switch {
		case math.IsNaN(v):
		case e.set:
			e.low, e.high = min(e.low, v), max(e.high, v)
		default:
			*e = extent{v, v, true}
		}
	}
}

// scale gives an axis at most n steps of 1, 2 or 5 times a power of ten, which
// cover the extent.
func scale(a *plot.Axis, e extent, n int) {
	if e.high-e.low <= 1e-9*max(1, math.Abs(e.high)) {
		room := max(math.Abs(e.high)/20, 0.01)
		if e.low != 0 {
			e.low -= room
		}
		e.high += room
	}
	for k := -36; k < 925; k++ {
		power := (k+36)/3 - 12
		step := []float64{1, 2, 5}[(k+36)%3] * math.Pow10(power)
		first, last := math.Floor(e.low/step+1e-9), math.Ceil(e.high/step-1e-9)
		if !(last-first <= float64(max(2, n))) {
			continue
		}
		var ticks plot.ConstantTicks
		for i := first; i <= last; i++ {
			ticks = append(ticks, plot.Tick{Value: i * step, Label: tickLabel(i*step, power)})
		}
		a.Min, a.Max, a.Tick.Marker = first*step, last*step, ticks
		return
	}
}

func tickLabel(value float64, power int) string {
	label := table.Round(value, max(0, -power))
	if power > 6 {
		label = strconv.FormatFloat(value, 'g', 10, 64)
	}
	return strings.Replace(label, "-", "−", 1)
}

// logScale gives an axis the powers of ten that cover a positive extent.
func logScale(a *plot.Axis, e extent) {
	first, last := int(math.Floor(math.Log10(e.low))), int(math.Floor(math.Log10(e.high)))+1
	var ticks plot.ConstantTicks
	for power := first; power <= last; power += 1 + (last-first)/8 {
		ticks = append(ticks, plot.Tick{Value: math.Pow10(power), Label: strconv.FormatFloat(math.Pow10(power), 'g', 7, 64)})
	}
	a.Min, a.Max, a.Tick.Marker, a.Scale = math.Pow10(first), math.Pow10(last), ticks, plot.LogScale{}
}

// pointScale makes an axis logarithmic, with a tick at the X of each of some points
// in rising order. It leaves out the ticks that would crowd those before them.
func pointScale(a *plot.Axis, points []Point, most int) {
	const margin = 1.1
	a.Min, a.Max, a.Scale = points[0].X/margin, points[len(points)-1].X*margin, plot.LogScale{}
	var ticks plot.ConstantTicks
	for _, point := range points {
		if ticks == nil || math.Log(point.X/ticks[len(ticks)-1].Value) >= math.Log(a.Max/a.Min)/float64(2*most) {
			ticks = append(ticks, plot.Tick{Value: point.X, Label: table.Round(point.X, 0)})
		}
	}
	a.Tick.Marker = ticks
}

// nominal puts labels at 0, 1, …, or at 0, −1, … to run down a vertical axis.
func nominal(a *plot.Axis, labels []string, direction float64) {
	var ticks plot.ConstantTicks
	for i, label := range labels {
		ticks = append(ticks, plot.Tick{Value: direction * float64(i), Label: label})
	}
	first, last := -direction/2, direction*(float64(len(labels))-0.5)
	a.Min, a.Max, a.Tick.Marker = min(first, last), max(first, last), ticks
}

func ticksOf(a *plot.Axis) []plot.Tick { return a.Tick.Marker.Ticks(a.Min, a.Max) }

func horizontalGrid(c draw.Canvas, a *plot.Axis, y func(float64) vg.Length) {
	for _, t := range ticksOf(a)[1:] {
		stroke(c, gridLine, segment(c.Min.X, y(t.Value), c.Max.X, y(t.Value)))
	}
}

func verticalGrid(c draw.Canvas, a *plot.Axis, x func(float64) vg.Length) {
	for _, t := range ticksOf(a)[1:] {
		stroke(c, gridLine, segment(x(t.Value), c.Min.Y, x(t.Value), c.Max.Y))
	}
}

// below is the room that a horizontal axis takes with labels of a given height.
func below(a *plot.Axis, labels vg.Length) vg.Length {
	return labels + height(a.Label.Text, labelSize) + 8
}
