package plot

import (
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	thinnestBar  vg.Length = 5.5 // on which hatching still shows
	thickestBar  vg.Length = 26
	sidewaysBar  vg.Length = 7
	valueAxis    vg.Length = 48 // room for a vertical axis with figures
	uprightPlane vg.Length = 150
)

// grouped lays out bars upright if they and their labels fit, and otherwise
// sideways, as it does effects.
func (p *Plot) grouped(width vg.Length) block {
	var values extent
	values.add(0)
	for _, s := range p.Series {
		for _, point := range s.Points {
			values.add(point.Y, point.Low, point.High)
		}
	}
	groups, slots := vg.Length(len(p.Groups)), vg.Length(len(p.Series)+1)
	room := (width - valueAxis) / groups
	labels, whole := wrapAll(p.Groups, room-3)
	if p.Form == Bars && whole && room/slots >= thinnestBar && tallest(labels) <= 3*leading*labelSize+1 {
		axes := newAxes("", p.Y.Title, width, uprightPlane)
		nominal(&axes.X, labels, 1)
		scale(&axes.Y, values, 6)
		axes.Add(painter(func(c draw.Canvas, x, y func(float64) vg.Length) {
			horizontalGrid(c, &axes.Y, y)
			p.drawGroups(c, x, y, func(along, value vg.Length) vg.Point { return vg.Point{X: along, Y: value} })
		}))
		return block{uprightPlane + tallest(labels) + 9, axes.Draw}
	}

	labels, _ = wrapAll(p.Groups, width*0.4)
	plane := width - widest(labels) - 23
	axes := newAxes(p.Y.Title, "", plane, 0)
	nominal(&axes.Y, labels, -1)
	scale(&axes.X, values, int(plane/32))
	axes.Add(painter(func(c draw.Canvas, x, y func(float64) vg.Length) {
		verticalGrid(c, &axes.X, x)
		if p.Form == Effects {
			stroke(c, guide, segment(x(0), c.Min.Y, x(0), c.Max.Y))
		}
		down := func(group float64) vg.Length { return y(-group) }
		p.drawGroups(c, down, x, func(along, value vg.Length) vg.Point { return vg.Point{X: value, Y: along} })
	}))
	return block{groups*max(slots*sidewaysBar, tallest(labels)+5) + below(&axes.X, leading*labelSize), axes.Draw}
}

// drawGroups draws in coordinates along the groups and along the values; at
// turns those into a point.
func (p *Plot) drawGroups(c draw.Canvas, along, value func(float64) vg.Length, at func(along, value vg.Length) vg.Point) {
	n := vg.Length(len(p.Series))
	step := max(-thickestBar, min(thickestBar, (along(1)-along(0))/(n+1)))
	tip := min(2, max(step, -step)/4)
	for i, s := range p.Series {
		for group, point := range s.Points {
			centre := along(float64(group)) + (vg.Length(i)-(n-1)/2)*step
			if math.IsNaN(point.Y) {
				if point.Word != "" {
					drawCross(c, at(centre, value(0)+4))
				}
				continue
			}
			if p.Form == Bars {
				from, to := at(centre-step/2, value(0)), at(centre+step/2, value(point.Y))
				drawBar(c, i, box(from.X, from.Y, to.X, to.Y))
			}
			if !math.IsNaN(point.Low) {
				low, high := value(point.Low), value(point.High)
				stroke(c, whisker, []vg.Point{at(centre, low), at(centre, high)},
					[]vg.Point{at(centre-tip, low), at(centre+tip, low)}, []vg.Point{at(centre-tip, high), at(centre+tip, high)})
			}
			if p.Form == Effects {
				drawMarker(c, i, at(centre, value(point.Y)))
			}
		}
	}
}
