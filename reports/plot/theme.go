package plot

import (
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// The colours differ in lightness and avoid red against green, so they survive
// greyscale and colour blindness. Hatching, dashes and markers tell apart the
// series that share one.
var (
	blue  = color.NRGBA{0x24, 0x5c, 0x9a, 0xff}
	amber = color.NRGBA{0xe6, 0xa5, 0x32, 0xff}
	rose  = color.NRGBA{0xc4, 0x62, 0x72, 0xff}
	mist  = color.NRGBA{0xd9, 0xea, 0xf2, 0xff}
	ink   = color.NRGBA{0x11, 0x11, 0x11, 0xff}
	white = color.NRGBA{0xff, 0xff, 0xff, 0xff}

	fills   = []color.NRGBA{blue, amber, rose, mist}
	strokes = []color.NRGBA{blue, amber, rose, ink}
	dashes  = [][]vg.Length{nil, {5, 2}, {1.2, 1.6}, {6, 1.8, 1.2, 1.8}}

	outline  = draw.LineStyle{Color: ink, Width: 0.4}
	whisker  = draw.LineStyle{Color: ink, Width: 0.7}
	gridLine = draw.LineStyle{Color: color.Gray{0xe2}, Width: 0.4}
	guide    = draw.LineStyle{Color: color.Gray{0x66}, Width: 0.6, Dashes: []vg.Length{3, 2}}
)

func corners(r vg.Rectangle) []vg.Point {
	return []vg.Point{r.Min, {X: r.Max.X, Y: r.Min.Y}, r.Max, {X: r.Min.X, Y: r.Max.Y}, r.Min}
}

func box(x0, y0, x1, y1 vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: vg.Point{X: min(x0, x1), Y: min(y0, y1)}, Max: vg.Point{X: max(x0, x1), Y: max(y0, y1)}}
}

// stroke draws several lines as one path, which keeps the files small.
func stroke(c draw.Canvas, style draw.LineStyle, lines ...[]vg.Point) {
	var path vg.Path
	for _, line := range lines {
		path.Move(line[0])
		for _, p := range line[1:] {
			path.Line(p)
		}
	}
	if path != nil {
		c.SetLineStyle(style)
		c.Stroke(path)
	}
}

func segment(x0, y0, x1, y1 vg.Length) []vg.Point { return []vg.Point{{X: x0, Y: y0}, {X: x1, Y: y1}} }

// drawBar fills a rectangle in the style of a series: plain, or hatched with
// rising lines (1), falling lines (2) or both.
func drawBar(c draw.Canvas, series int, r vg.Rectangle) {
	const spacing = 4.5
	fill, hatch := fills[series%len(fills)], []int{0, 1, 3, 2}[series/len(fills)%4]
	c.FillPolygon(fill, corners(r))
	var lines [][]vg.Point
	size := r.Size()
	for offset := -size.Y + spacing/2; offset < size.X; offset += spacing {
		from, to := max(0, offset), min(size.X, offset+size.Y)
		if hatch&1 != 0 {
			lines = append(lines, segment(r.Min.X+from, r.Min.Y+from-offset, r.Min.X+to, r.Min.Y+to-offset))
		}
		if hatch&2 != 0 {
			lines = append(lines, segment(r.Min.X+from, r.Max.Y-from+offset, r.Min.X+to, r.Max.Y-to+offset))
		}
	}
	style := draw.LineStyle{Color: white, Width: 0.7}
	if fill == mist {
		style.Color = blue
	}
	stroke(c, style, lines...)
	stroke(c, outline, corners(r))
}

func lineStyle(series int) draw.LineStyle {
	return draw.LineStyle{Color: strokes[series%len(strokes)], Width: 1.2, Dashes: dashes[(series+series/len(strokes))%len(dashes)]}
}

// markers are polygons: a disc, a square, a triangle and a diamond.
var markers = [][]vg.Point{
	{{X: 1}, {X: .87, Y: .5}, {X: .5, Y: .87}, {Y: 1}, {X: -.5, Y: .87}, {X: -.87, Y: .5},
		{X: -1}, {X: -.87, Y: -.5}, {X: -.5, Y: -.87}, {Y: -1}, {X: .5, Y: -.87}, {X: .87, Y: -.5}},
	{{X: .9, Y: .9}, {X: -.9, Y: .9}, {X: -.9, Y: -.9}, {X: .9, Y: -.9}},
	{{Y: 1.3}, {X: -1.15, Y: -.8}, {X: 1.15, Y: -.8}},
	{{Y: 1.3}, {X: -1.1}, {Y: -1.3}, {X: 1.1}},
}

func drawMarker(c draw.Canvas, series int, at vg.Point) {
	const radius = 2.3
	round := series / len(strokes)
	var path vg.Path
	for i, corner := range markers[(series+round/2*2)%len(markers)] {
		if p := at.Add(corner.Scale(radius)); i == 0 {
			path.Move(p)
		} else {
			path.Line(p)
		}
	}
	path.Close()
	colour := strokes[series%len(strokes)]
	c.SetColor(colour)
	if round%2 == 1 {
		c.SetColor(white)
	}
	c.Fill(path)
	c.SetLineStyle(draw.LineStyle{Color: colour, Width: 0.7})
	c.Stroke(path)
}

// drawCross stands where a value is undefined or missing.
func drawCross(c draw.Canvas, at vg.Point) {
	const arm = 1.6
	stroke(c, whisker, segment(at.X-arm, at.Y-arm, at.X+arm, at.Y+arm), segment(at.X-arm, at.Y+arm, at.X+arm, at.Y-arm))
}

// shade runs from near white to dark blue.
func shade(share float64) color.NRGBA {
	mix := func(from, to float64) uint8 { return uint8(from + float64(share*(to-from))) }
	return color.NRGBA{mix(0xf5, 0x14), mix(0xf9, 0x48), mix(0xfc, 0x85), 0xff}
}
