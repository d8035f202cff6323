package chart

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"reprise/metrics"
	"reprise/metrics/stats"
	"reprise/reports/mistakes"
	"reprise/reports/plot"
	"reprise/reports/results"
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
	series := p.seriesDimensions(results.BySystem, results.ByVariant)
	for _, panel := range p.panels(series, results.ByCategory, results.ByMetric) {
		context := p.Context(panel.shared)
		d := p.start(plot.Lines, panel, "The training objective of the models that were scored"+p.On(panel.shared.Split)+context)
		d.X, d.Y, d.Legend = plot.Axis{Title: "Iteration"}, plot.Axis{Title: "Objective" + context, Digits: 4}, p.TitleOf(series[0])
		least, most := math.Inf(1), 0.0
		for _, a := range panel.series {
			g, name := p.Group(a), p.Describe(a, series...)
			if !g.Done() {
				continue
			}
			curve := g.Experiment.Curve(g.Runs[0])
			if len(curve) == 0 {
				continue
			}
			d.notes.Add(name, g.Cautions...)
			if len(g.Runs) > 1 {
				d.notes.Add(name, fmt.Sprintf("This is the first of %d fitted models.", len(g.Runs)))
			}
			var points []plot.Point
			for i, objective := range curve {
				points = append(points, plot.At(float64(i+1), objective))
				least, most = min(least, objective), max(most, objective)
			}
			d.Series = append(d.Series, plot.Series{Name: name, Points: thinned(points)})
		}
		d.Y.Log = least > 0 && most > 20*least
	}
}

func (p *plotter) precisionRecall() {
	series := p.seriesDimensions(results.BySystem, results.ByVariant)
	for _, panel := range p.panels(series, results.ByMetric) {
		title := func(m metrics.Metric) string {
			return p.Quantity(panel.shared.With(results.ByMetric, m.Name), p.style.Percent)
		}
		context := p.Context(panel.shared)
		d := p.start(plot.Lines, panel, "Precision against recall"+p.On(panel.shared.Split)+", by confidence"+context)
		d.X = plot.Axis{Title: title(metrics.Recall) + context, Digits: p.style.Digits}
		d.Y, d.Legend = plot.Axis{Title: title(metrics.Precision), Digits: p.style.Digits}, p.TitleOf(series[0])
		for _, a := range panel.series {
			g, name := p.Group(a), p.Describe(a, series...)
			if g == nil {
				continue
			}
			var points []plot.Point
			for _, point := range stats.PrecisionRecall(firstSeed(d, name, g, a.Category), g.Experiment.Positive) {
				points = append(points, plot.At(p.style.Scaled(point.Recall), p.style.Scaled(point.Precision)))
			}
			if points != nil {
				d.Series = append(d.Series, plot.Series{Name: name, Points: thinned(points)})
			} else if g.Done() {
				d.notes.Add(name, "The system gives no confidences, so it has no curve.")
			}
		}
	}
}

// firstSeed returns the rows of a group's first seed, for a plot that shows one run.
func firstSeed(d *draft, series string, g *results.Group, category string) []metrics.Outcome {
	d.notes.Add(series, g.Cautions...)
	if !g.Done() {
		return nil
	}
	if len(g.Seeds) > 1 {
		d.notes.Add(series, fmt.Sprintf("Seed %d only.", g.Runs[0].Seed))
	}
	return g.FirstSeed(category)
}

// otherLabels stands for the rarest labels of a confusion matrix.
const otherLabels = "(other)"

func (p *plotter) confusion() {
	for _, panel := range p.panels(nil, results.ByMetric) {
		a := panel.shared
		g := p.Group(a)
		if !g.Done() {
			continue
		}
		title := "Items" + p.On(a.Split) + p.Context(a)
		d := p.start(plot.Heat, panel, "Gold against predicted labels, shaded by their share of the row. "+title)
		d.X, d.Y, d.Legend = plot.Axis{Title: "Predicted"}, plot.Axis{Title: title}, "Gold"
		// A wrong answer is filed under its gold label's category; its echo is skipped.
		rows := firstSeed(d, "", g, a.Category)
		fillConfusions(d.Plot, stats.Confusions(rows), headlineKind(rows, g.Experiment.Metrics[0]))
	}
}

// headlineKind returns the commonest kind of row among those that a metric counts.
func headlineKind(rows []metrics.Outcome, m metrics.Metric) metrics.Kind {
	if slices.ContainsFunc(rows, func(o metrics.Outcome) bool { return o.Kind == metrics.Label }) {
		return metrics.Label // sets of labels are too many to draw
	}
	counted := map[metrics.Kind]int{}
	var best metrics.Kind
	for i := range rows {
		if _, denominator := m.Ratio(rows[i].Counts); denominator > 0 {
			counted[rows[i].Kind]++
			if counted[rows[i].Kind] > counted[best] {
				best = rows[i].Kind
			}
		}
	}
	return best
}

// fillConfusions keeps the commonest labels, as many as the width allows.
func fillConfusions(d *plot.Plot, confusions []stats.Confusion, kind metrics.Kind) {
	confusions = slices.DeleteFunc(confusions, func(c stats.Confusion) bool { return c.Kind != kind })
	uses := map[string]int{}
	for _, c := range confusions {
		uses[c.Gold] += c.Count
		uses[c.Predicted] += c.Count
	}
	_, absent := uses[""]
	delete(uses, "")
	d.Groups = slices.SortedFunc(maps.Keys(uses), func(x, y string) int { return cmp.Or(uses[y]-uses[x], cmp.Compare(x, y)) })
	most := int(d.Size / 29)
	index := map[string]int{}
	for i, label := range d.Groups {
		index[label] = min(i, most)
	}
	if len(d.Groups) > most+1 {
		d.Notes = append(d.Notes, fmt.Sprintf("%s joins the %d rarest labels, confused or not.", otherLabels, len(d.Groups)-most))
		d.Groups = append(d.Groups[:most], otherLabels)
	}
	if absent {
		index[""], d.Groups = len(d.Groups), append(d.Groups, mistakes.NoLabel)
	}
	totals := make([]float64, len(d.Groups))
	for _, label := range d.Groups {
		d.Series = append(d.Series, plot.Series{Name: label, Points: slices.Repeat([]plot.Point{plot.At(0, 0)}, len(d.Groups))})
	}
	for _, c := range confusions {
		d.Series[index[c.Gold]].Points[index[c.Predicted]].Y += float64(c.Count)
		totals[index[c.Gold]] += float64(c.Count)
	}
	for i, s := range d.Series {
		for k := range s.Points {
			s.Points[k].Shade = s.Points[k].Y / max(1, totals[i])
		}
	}
}
