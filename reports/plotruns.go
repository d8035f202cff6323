package reports

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"reprise/metrics"
	"reprise/metrics/stats"
	"reprise/reports/plot"
)

// thinned keeps at most 200 evenly spaced points, with the first and the last.
func thinned(points []plot.Point) []plot.Point {
	const most = 200
	if len(points) <= most {
		return points
	}
	kept := make([]plot.Point, most)
	for i := range kept {
		kept[i] = points[i*(len(points)-1)/(most-1)]
	}
	return kept
}

func (p *plotter) training() {
	c, notes := p.choose(p.spec.Selection)
	series := seriesDimensions(c, bySystem, byVariant)
	for _, panel := range p.panels(c, notes, series, byCategory, byMetric) {
		context := p.context(panel.shared)
		b := p.start(plot.Lines, panel.suffix, "The training objective of the models that were scored"+p.on(panel.shared[bySplit])+context, panel.notes)
		b.X, b.Y, b.Legend = plot.Axis{Title: "Iteration"}, plot.Axis{Title: "Objective" + context, Digits: 4}, series[0].title()
		least, most := math.Inf(1), 0.0
		for _, a := range panel.series {
			g, name := p.groups[a.place()], p.name(a, series...)
			if !g.done() {
				continue
			}
			curve, err := p.results.Curve(g.runs[0].Evaluation)
			if p.fail(err); len(curve) == 0 {
				continue
			}
			if p.notes[b].add(name, g.cautions...); len(g.runs) > 1 {
				p.notes[b].add(name, fmt.Sprintf("The first of %d fits.", len(g.runs)))
			}
			var points []plot.Point
			for i, objective := range curve {
				points, least, most = append(points, plot.At(float64(i+1), objective)), min(least, objective), max(most, objective)
			}
			b.Series = append(b.Series, plot.Series{Name: name, Points: thinned(points)})
		}
		b.Y.Log = least > 0 && most > 20*least
	}
}

func (p *plotter) precisionRecall() {
	c, notes := p.choose(p.spec.Selection)
	series := seriesDimensions(c, bySystem, byVariant)
	for _, panel := range p.panels(c, notes, series, byMetric) {
		title := func(m metrics.Metric) string {
			return p.quantity(panel.shared.with(byMetric, m.Name), p.unit.percent)
		}
		context := p.context(panel.shared)
		b := p.start(plot.Lines, panel.suffix, "Precision against recall"+p.on(panel.shared[bySplit])+", by confidence"+context, panel.notes)
		b.X = plot.Axis{Title: title(metrics.Recall) + context, Digits: p.unit.digits}
		b.Y, b.Legend = plot.Axis{Title: title(metrics.Precision), Digits: p.unit.digits}, series[0].title()
		for _, a := range panel.series {
			g, name := p.groups[a.place()], p.name(a, series...)
			if g == nil {
				continue
			}
			var points []plot.Point
			for _, point := range stats.PrecisionRecall(p.firstSeed(b, name, g, a[byCategory]), p.Positive) {
				points = append(points, plot.At(p.unit.scaled(point.Recall), p.unit.scaled(point.Precision)))
			}
			if points != nil {
				b.Series = append(b.Series, plot.Series{Name: name, Points: thinned(points)})
			} else if g.done() {
				p.notes[b].add(name, "No confidences, and so no curve.")
			}
		}
	}
}

// The labels of a confusion matrix that are not the task's.
const (
	noLabel     = "(none)"
	otherLabels = "(other)"
)

func (p *plotter) confusion() {
	c, notes := p.choose(p.spec.Selection)
	for _, panel := range p.panels(c, notes, nil, byMetric) {
		a := panel.shared
		g := p.groups[a.place()]
		if !g.done() {
			continue
		}
		title := "Items" + p.on(a[bySplit]) + p.context(a)
		b := p.start(plot.Heat, panel.suffix, "Gold against predicted labels, shaded by their share of the row. "+title, panel.notes)
		b.X, b.Y, b.Legend = plot.Axis{Title: "Predicted"}, plot.Axis{Title: title}, "Gold"
		// A wrong answer is filed under its gold label's category; its echo is skipped.
		rows := p.firstSeed(b, "", g, a[byCategory])
		fillConfusions(b, stats.Confusions(rows), headlineKind(rows, p.Metrics[0]))
	}
}

// headlineKind returns the commonest kind of row among those that a metric counts.
func headlineKind(rows []metrics.Outcome, m metrics.Metric) metrics.Kind {
	counted := map[metrics.Kind]int{}
	var best metrics.Kind
	for i := range rows {
		if _, denominator := m.Ratio(rows[i].Counts); denominator > 0 {
			if counted[rows[i].Kind]++; counted[rows[i].Kind] > counted[best] {
				best = rows[i].Kind
			}
		}
	}
	return best
}

// fillConfusions keeps the commonest labels, as many as the width allows.
func fillConfusions(b *plot.Plot, confusions []stats.Confusion, kind metrics.Kind) {
	confusions = slices.DeleteFunc(confusions, func(c stats.Confusion) bool { return c.Kind != kind })
	uses := map[string]int{}
	for _, c := range confusions {
		uses[c.Gold] += c.Count
		uses[c.Predicted] += c.Count
	}
	_, absent := uses[""]
	delete(uses, "")
	b.Groups = slices.SortedFunc(maps.Keys(uses), func(x, y string) int { return cmp.Or(uses[y]-uses[x], cmp.Compare(x, y)) })
	most := int(b.Size / 29)
	index := map[string]int{}
	for i, label := range b.Groups {
		index[label] = min(i, most)
	}
	if len(b.Groups) > most+1 {
		b.Notes = append(b.Notes, fmt.Sprintf("%s joins the %d rarest labels, confused or not.", otherLabels, len(b.Groups)-most))
		b.Groups = append(b.Groups[:most], otherLabels)
	}
	if absent {
		index[""], b.Groups = len(b.Groups), append(b.Groups, noLabel)
	}
	totals := make([]float64, len(b.Groups))
	for _, label := range b.Groups {
		b.Series = append(b.Series, plot.Series{Name: label, Points: slices.Repeat([]plot.Point{plot.At(0, 0)}, len(b.Groups))})
	}
	for _, c := range confusions {
		b.Series[index[c.Gold]].Points[index[c.Predicted]].Y += float64(c.Count)
		totals[index[c.Gold]] += float64(c.Count)
	}
	for i, s := range b.Series {
		for k := range s.Points {
			s.Points[k].Shade = s.Points[k].Y / max(1, totals[i])
		}
	}
}
