package chart

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"reprise/experiments"
	"reprise/metrics/stats"
	"reprise/reports/check"
	"reprise/reports/ordered"
	"reprise/reports/plot"
	"reprise/reports/prose"
	"reprise/reports/results"
)

// A mark is a point whose interval is yet to be computed.
type mark struct {
	plot.Point
	figure   results.Figure
	estimate func() stats.Estimate
}

// mark returns the figure at an address, and an empty mark if none is due.
func (p *plotter) mark(d *draft, holder string, x float64, a results.Address) mark {
	f, due := p.Figure(a)
	if !due {
		return mark{Point: plot.At(x, math.NaN()), figure: f}
	}
	return mark{p.point(d, holder, x, f), f, f.Interval}
}

// addSeries has the marks' intervals filled in. It leaves out a series where
// nothing is due.
func (p *plotter) addSeries(d *draft, name string, marks []mark) {
	if !slices.ContainsFunc(marks, func(m mark) bool { return m.Word != "" || !math.IsNaN(m.Y) }) {
		return
	}
	points := make([]plot.Point, len(marks))
	d.Series = append(d.Series, plot.Series{Name: name, Points: points})
	for i, m := range marks {
		points[i] = m.Point
		if math.IsNaN(m.Y) || d.Form == plot.Heat {
			continue
		}
		d.units.Add(m.figure)
		p.jobs = append(p.jobs, func() {
			e := m.estimate()
			points[i].Low, points[i].High = p.style.Scaled(e.Low), p.style.Scaled(e.High)
			if len(e.Warnings) > 0 {
				d.narrow.Store(true)
			}
		})
	}
}

// setGroups labels the values of x at which anything is due, and returns them.
func (p *plotter) setGroups(d *draft, x results.Dimension, values []string, series []results.Address) []string {
	values = slices.DeleteFunc(slices.Clone(values), func(value string) bool {
		return !slices.ContainsFunc(series, func(a results.Address) bool {
			_, due := p.Figure(a.With(x, value))
			return due
		})
	})
	if len(values) > maxGroups {
		d.Notes = append(d.Notes, fmt.Sprintf("Only the first %d of %d groups are shown.", maxGroups, len(values)))
		values = values[:maxGroups]
	}
	for _, value := range values {
		d.Groups = append(d.Groups, p.Label(x, value))
	}
	d.X.Title = p.TitleOf(x)
	return values
}

// grids builds plots that have a figure for each value of one dimension and each
// value of another.
func (p *plotter) grids(form plot.Form, xName, seriesName string) {
	dimensions := results.ParseDimensions(xName, seriesName)
	x, series := dimensions[0], dimensions[1]
	p.show(x, series)
	for _, panel := range p.panels([]results.Dimension{series}, x) {
		d := p.start(form, panel, p.measured(panel.shared))
		d.Y, d.Legend = p.axis(panel.shared), p.TitleOf(series)
		values := p.setGroups(d, x, p.Values[x], panel.series)
		for _, a := range panel.series {
			name := p.Describe(a, series)
			var marks []mark
			for _, value := range values {
				holder := name
				if x < results.ByCategory { // the groups are other runs
					holder = p.Describe(a.With(x, value), series, x)
				}
				marks = append(marks, p.mark(d, holder, 0, a.With(x, value)))
			}
			p.addSeries(d, name, marks)
		}
	}
}

func (p *plotter) bars() {
	x, series := cmp.Or(p.declared.X, experiments.ByCategory), cmp.Or(p.declared.Series, experiments.BySystem)
	switch {
	case p.declared.X == "" && len(p.declared.Experiment) > 1 && series != experiments.ByExperiment:
		x = experiments.ByExperiment
	case x != series:
	case p.declared.Series == "":
		series = experiments.BySetup
	default:
		x = experiments.BySystem
	}
	p.grids(plot.Bars, x, series)
}

// heat sets two dimensions against each other: by default, the test sets and the setups.
func (p *plotter) heat() {
	x, y := cmp.Or(p.declared.X, experiments.BySplit), cmp.Or(p.declared.Y, experiments.BySetup)
	if p.declared.Split == nil && len(p.home.MainSplits()) > 1 {
		p.declared.Split = []string{experiments.Test} // the test sets, without dev
	}
	p.grids(plot.Heat, x, y)
	for _, d := range p.drafts {
		shadeByRange(d.Plot)
	}
}

func (p *plotter) ablation() {
	variants := slices.DeleteFunc(slices.Clone(p.Values[results.ByVariant]), func(v string) bool { return p.Variant(v).Baseline == "" })
	series := p.seriesDimensions(results.BySystem, results.ByCategory)
	for _, panel := range p.panels(series, results.ByVariant) {
		title := "Change in " + strings.Replace(p.measured(panel.shared), " (%)", " (points)", 1)
		d := p.start(plot.Effects, panel, title)
		d.Y, d.Legend = plot.Axis{Title: title, Digits: p.style.Digits}, p.TitleOf(series[0])
		values := p.setGroups(d, results.ByVariant, variants, panel.series)
		for _, a := range panel.series {
			var marks []mark
			for _, variant := range values {
				marks = append(marks, p.effect(d, a.With(results.ByVariant, variant)))
			}
			p.addSeries(d, p.Describe(a, series...), marks)
		}
	}
}

// effect returns a variant's figure minus its baseline's.
func (p *plotter) effect(d *draft, a results.Address) mark {
	holder := p.Describe(a, results.ByExperiment, results.BySystem, results.ByVariant)
	m, baseline := p.mark(d, holder, 0, a), p.mark(d, holder, 0, p.BaselineOf(a))
	pair := results.Pair{Figure: m.figure, Baseline: baseline.figure}
	m.Y, m.Word, m.estimate = m.Y-baseline.Y, cmp.Or(m.Word, baseline.Word), pair.Difference
	if _, why := pair.Comparable(); why != "" {
		m.Y, m.Word = math.NaN(), string(check.NotComparable)
		d.notes.Add(holder, why)
	}
	return m
}

// learning draws shares of the training data on a linear axis, and numbers of
// examples on a logarithmic one.
func (p *plotter) learning() {
	x := plot.Axis{Title: "Share of the training data (%)", Digits: 2}
	sizeOf := func(variant string) float64 { return 100 * p.Variant(variant).Share }
	variants := slices.Clone(p.Values[results.ByVariant])
	if slices.ContainsFunc(variants, func(v string) bool { return p.Variant(v).Examples > 0 }) {
		x = plot.Axis{Title: "Training examples", Log: true}
		sizeOf = func(variant string) float64 { return float64(p.Variant(variant).Examples) }
	}
	variants = slices.DeleteFunc(variants, func(v string) bool { return sizeOf(v) == 0 })
	slices.SortStableFunc(variants, func(a, b string) int { return cmp.Compare(sizeOf(a), sizeOf(b)) })
	series := p.seriesDimensions(results.BySystem, results.ByCategory)
	for _, panel := range p.panels(series, results.ByVariant) {
		d := p.start(plot.Lines, panel, p.measured(panel.shared))
		d.X, d.Y, d.Legend = x, p.axis(panel.shared), p.TitleOf(series[0])
		for _, a := range panel.series {
			name := p.Describe(a, series...)
			var marks []mark
			for _, variant := range variants {
				marks = append(marks, p.mark(d, name, sizeOf(variant), a.With(results.ByVariant, variant)))
			}
			p.addSeries(d, name, marks)
		}
	}
}

// published leaves out the figures that are not comparable.
func (p *plotter) published() {
	unit := ""
	if p.style.Percent {
		unit = " (%)"
	}
	d := p.start(plot.Scatter, panel{}, "Our figures against the published ones. On the diagonal they agree")
	d.X, d.Y = plot.Axis{Title: "Published" + unit, Digits: p.style.Digits}, plot.Axis{Title: "Ours" + unit, Digits: p.style.Digits}
	d.Legend = p.TitleOf(results.BySystem)
	var sources ordered.Set
	for _, e := range p.Experiments {
		for _, j := range check.Judge(e) {
			if !j.Compared() || e.PublishedAt(j.Address) != j.Published || !p.asksFor(j.Address) {
				continue
			}
			name := p.Describe(j.Address, results.ByExperiment, results.BySystem)
			i := slices.IndexFunc(d.Series, func(s plot.Series) bool { return s.Name == name })
			if i < 0 {
				i = len(d.Series)
				d.Series = append(d.Series, plot.Series{Name: name})
			}
			point := p.point(d, p.Describe(j.Address, results.BySystem, results.BySetup), p.style.Scaled(j.Printed.Fraction()), j.Ours)
			point.Name = p.Describe(j.Address, results.BySplit, results.BySetup, results.ByCategory, results.ByMetric)
			d.Series[i].Points = append(d.Series[i].Points, point)
			sources.Add(j.Section.Source)
		}
	}
	d.Notes = append(d.Notes, prose.Sentence("Published: "+prose.And(sources.List)))
}

// asksFor reports whether an address has one of the names of each key that is declared.
func (p *plotter) asksFor(a results.Address) bool {
	s := p.declared.Selection
	return (s.Split == nil || slices.Contains(p.Values[results.BySplit], a.Split)) &&
		among(s.Setup, a.Setup) && among(s.System, a.System) && among(s.Category, a.Category) && among(s.Metric, a.Metric)
}

// among reports whether a key selects a value. A key that is not set selects all.
func among(asked []string, value string) bool { return asked == nil || slices.Contains(asked, value) }
