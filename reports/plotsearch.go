package reports

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"reprise/experiments"
	"reprise/reports/plot"
)

// searchMaps draws a sweep if the declaration names one, and otherwise the searches.
func (p *plotter) searchMaps() {
	c, notes := p.choose(p.spec.Selection)
	if study := p.study(p.spec.Study); study != nil {
		for _, panel := range p.panels(c, notes, nil, byVariant) {
			var points []*group
			for _, variant := range c[byVariant] {
				if g := p.groups[panel.shared.with(byVariant, variant).place()]; g != nil && variant != experiments.Base {
					points = append(points, g)
				}
			}
			p.heatMap(panel, study.Keys, points)
		}
		return
	}
	for _, s := range p.searches {
		a := p.criterion(s)
		if s.outerFold > 0 || a[byVariant] != experiments.Base || !slices.Contains(c[bySystem], a[bySystem]) || !slices.Contains(c[bySetup], a[bySetup]) {
			continue
		}
		a[byCategory], a[byMetric] = pick(p.spec.Category, false, nil, a[byCategory])[0], pick(p.spec.Metric, false, nil, a[byMetric])[0]
		p.heatMap(panel{shared: a, suffix: p.suffix(a, bySystem, bySetup)}, p.searchedKeys(s), s.points)
	}
}

// heatAxes returns the values that each key takes, and the two keys to draw: those
// that are asked for, or else those with the most values. The second may be "".
func (p *plotter) heatAxes(keys []string, points []*group) (values map[string][]string, x, y string) {
	values = map[string][]string{"": {""}}
	for _, key := range keys {
		var seen set
		for _, g := range points {
			seen.add(g.runs[0].Setting(key))
		}
		values[key] = seen.list
	}
	keys = slices.SortedStableFunc(slices.Values(keys), func(a, b string) int { return len(values[b]) - len(values[a]) })
	keys = append(slices.DeleteFunc(keys, func(key string) bool { return key == p.spec.X || key == p.spec.Y }), "", "")
	if x = p.spec.X; x == "" {
		x, keys = keys[0], keys[1:]
	}
	return values, x, cmp.Or(p.spec.Y, keys[0])
}

func (p *plotter) heatMap(panel panel, keys []string, points []*group) {
	values, x, y := p.heatAxes(keys, points)
	widest := 16
	if p.spec.Size == "column" {
		widest = 8
	}
	if len(values[x]) > widest {
		x, y = y, x
	}
	if len(points) < 2 || len(values[x]) > widest || len(values[y]) > maxGroups || len(values[x])*len(values[y]) == 0 {
		return
	}
	a := panel.shared
	b := p.start(plot.Heat, panel.suffix, p.describe(a)+", by "+joinAnd(distinct([]string{x, y})), panel.notes)
	b.X, b.Y, b.Legend, b.Groups = plot.Axis{Title: x}, p.axis(a), y, values[x]
	for _, name := range values[y] {
		b.Series = append(b.Series, plot.Series{Name: name, Points: slices.Repeat([]plot.Point{plot.At(0, math.NaN())}, len(b.Groups))})
	}
	for _, g := range points {
		run, s := g.runs[0], g.score(a[byCategory], p.metric(a[byMetric]))
		row, column := slices.Index(values[y], run.Setting(y)), slices.Index(values[x], run.Setting(x))
		if row < 0 || column < 0 {
			continue
		}
		p.notes[b].add("", s.notes()...)
		cell := &b.Series[row].Points[column]
		if value := p.unit.scaled(s.mean); math.IsNaN(cell.Y) || value > cell.Y {
			cell.Y, cell.Word = value, s.word()
		}
		if run.Chosen {
			cell.Framed, b.Notes = true, append(b.Notes, "The frame marks the chosen point.")
		}
	}
	if rest := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return key == x || key == y }); len(rest) > 0 {
		b.Notes = append(b.Notes, fmt.Sprintf("Each cell is the best over %s.", joinAnd(rest)))
	}
	shadeByRange(b)
}

func shadeByRange(b *plot.Plot) {
	least, most := math.Inf(1), math.Inf(-1)
	for _, s := range b.Series {
		for _, point := range s.Points {
			if !math.IsNaN(point.Y) {
				least, most = min(least, point.Y), max(most, point.Y)
			}
		}
	}
	for _, s := range b.Series {
		for i := range s.Points {
			if most > least {
				s.Points[i].Shade = (s.Points[i].Y - least) / (most - least)
			}
		}
	}
}
