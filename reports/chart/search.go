package chart

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"reprise/experiments"
	"reprise/reports/format"
	"reprise/reports/ordered"
	"reprise/reports/plot"
	"reprise/reports/prose"
	"reprise/reports/results"
)

// searchMaps draws a sweep if the declaration names one, and otherwise the searches.
func (p *plotter) searchMaps() {
	if study := p.Study(p.declared.Study); study != nil {
		p.sweepMaps(study.Keys)
		return
	}
	for _, e := range p.Experiments {
		for _, s := range e.Searches {
			a := s.Criterion
			selected := slices.Contains(p.Values[results.BySystem], a.System) && among(p.declared.Setup, a.Setup)
			if !selected || s.OuterFold > 0 || a.Variant != experiments.Base {
				continue
			}
			a = a.At(ordered.Or(p.declared.Category, a.Category)[0], ordered.Or(p.declared.Metric, a.Metric)[0])
			suffix := format.Suffix(p.Labeller, a, results.ByExperiment, results.BySystem, results.BySetup)
			p.heatMap(panel{shared: a, suffix: suffix}, s.Keys, s.Points)
		}
	}
}

func (p *plotter) sweepMaps(keys []string) {
	for _, panel := range p.panels(nil, results.ByVariant) {
		var points []*results.Group
		for _, variant := range ordered.Without(p.Values[results.ByVariant], experiments.Base) {
			if g := p.Group(panel.shared.With(results.ByVariant, variant)); g != nil {
				points = append(points, g)
			}
		}
		panel.shared = p.Resolve(panel.shared)
		p.heatMap(panel, keys, points)
	}
}

// heatAxes returns the values that each key takes, and the two keys to draw: those
// that are asked for, or else those with the most values. The second may be "".
func (p *plotter) heatAxes(keys []string, points []*results.Group) (values map[string][]string, x, y string) {
	values = map[string][]string{"": {""}}
	for _, key := range keys {
		values[key] = results.ValuesOf(key, points)
	}
	keys = slices.SortedStableFunc(slices.Values(keys), func(a, b string) int { return len(values[b]) - len(values[a]) })
	keys = append(slices.DeleteFunc(keys, func(key string) bool { return key == p.declared.X || key == p.declared.Y }), "", "")
	x = p.declared.X
	if x == "" {
		x, keys = keys[0], keys[1:]
	}
	return values, x, cmp.Or(p.declared.Y, keys[0])
}

func (p *plotter) heatMap(panel panel, keys []string, points []*results.Group) {
	values, x, y := p.heatAxes(keys, points)
	widest := 16
	if p.declared.Size == "column" {
		widest = 8
	}
	if len(values[x]) > widest {
		x, y = y, x
	}
	cells := len(values[x]) * len(values[y])
	scattered := cells > 3*len(points) // as the points of a random search are
	if len(points) < 2 || cells == 0 || scattered || len(values[x]) > widest || len(values[y]) > maxGroups {
		return
	}
	a := panel.shared
	d := p.start(plot.Heat, panel, p.measured(a)+", by "+prose.And(ordered.Of(x, y)))
	d.X, d.Y, d.Legend, d.Groups = plot.Axis{Title: x}, p.axis(a), y, values[x]
	for _, name := range values[y] {
		d.Series = append(d.Series, plot.Series{Name: name, Points: slices.Repeat([]plot.Point{plot.At(0, math.NaN())}, len(d.Groups))})
	}
	for _, g := range points {
		run := g.Runs[0]
		row, column := slices.Index(values[y], run.Setting(y)), slices.Index(values[x], run.Setting(x))
		if row < 0 || column < 0 {
			continue
		}
		point := p.point(d, "", 0, g.Figure(a.Category, a.Metric))
		cell := &d.Series[row].Points[column]
		if math.IsNaN(cell.Y) || point.Y > cell.Y {
			cell.Y, cell.Word = point.Y, point.Word
		}
		if run.Chosen {
			cell.Framed, d.Notes = true, append(d.Notes, "The frame marks the chosen settings.")
		}
	}
	if rest := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return key == x || key == y }); len(rest) > 0 {
		d.Notes = append(d.Notes, fmt.Sprintf("Each cell shows the best score over all values of %s.", prose.And(rest)))
	}
	shadeByRange(d.Plot)
}

func shadeByRange(d *plot.Plot) {
	least, most := math.Inf(1), math.Inf(-1)
	for _, s := range d.Series {
		for _, point := range s.Points {
			if !math.IsNaN(point.Y) {
				least, most = min(least, point.Y), max(most, point.Y)
			}
		}
	}
	for _, s := range d.Series {
		for i := range s.Points {
			if most > least {
				s.Points[i].Shade = (s.Points[i].Y - least) / (most - least)
			}
		}
	}
}
