package reports

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"reprise/experiments"
	"reprise/metrics/stats"
	"reprise/reports/plot"
)

// scorePoint returns a score without its interval, and notes its cautions.
func (p *plotter) scorePoint(b *plot.Plot, series string, x float64, a address) plot.Point {
	s, due := p.score(a)
	if !due {
		return plot.At(x, math.NaN())
	}
	if s.seeds > 0 {
		p.notes[b].add(series, s.notes()...)
	}
	point := plot.At(x, p.unit.scaled(s.mean))
	point.Word = s.word()
	return point
}

// addSeries adds points, and has the intervals of those with a value filled in.
// It leaves out a series where nothing is due.
func (p *plotter) addSeries(b *plot.Plot, name string, points []plot.Point, estimate func(i int) stats.Estimate) {
	if !slices.ContainsFunc(points, func(point plot.Point) bool { return point.Word != "" || !math.IsNaN(point.Y) }) {
		return
	}
	b.Series = append(b.Series, plot.Series{Name: name, Points: points})
	for i := range points {
		if math.IsNaN(points[i].Y) {
			continue
		}
		p.jobs = append(p.jobs, func() {
			e := estimate(i)
			points[i].Low, points[i].High = p.unit.scaled(e.Low), p.unit.scaled(e.High)
			if len(e.Warnings) > 0 {
				p.mu.Lock()
				defer p.mu.Unlock()
				b.Notes = distinct(b.Notes, []string{"Some intervals rest on few sentences or on none that vary, and may be too narrow."})
			}
		})
	}
}

func (p *plotter) axis(a address) plot.Axis {
	return plot.Axis{Title: p.describe(a), Digits: p.unit.digits}
}

// groupsOf returns the values of x at which anything is due, and labels them.
func (p *plotter) groupsOf(b *plot.Plot, x dimension, values []string, series []address) []string {
	values = slices.DeleteFunc(slices.Clone(values), func(value string) bool {
		return !slices.ContainsFunc(series, func(a address) bool {
			_, due := p.score(a.with(x, value))
			return due
		})
	})
	if len(values) > maxGroups {
		b.Notes = append(b.Notes, fmt.Sprintf("Only the first %d of %d groups are shown.", maxGroups, len(values)))
		values = values[:maxGroups]
	}
	for _, value := range values {
		b.Groups = append(b.Groups, p.label(x, value))
	}
	b.X.Title = x.title()
	return values
}

func (p *plotter) bars() {
	x, series := cmp.Or(p.spec.X, experiments.ByCategory), cmp.Or(p.spec.Series, experiments.BySystem)
	if x == series && p.spec.Series == "" {
		series = experiments.BySetup
	} else if x == series {
		x = experiments.BySystem
	}
	dims := parseDimensions(x, series)
	c, notes := p.choose(p.spec.Selection, dims...)
	for _, panel := range p.panels(c, notes, dims[1:], dims[0]) {
		b := p.start(plot.Bars, panel.suffix, p.describe(panel.shared)+", "+whiskerText, panel.notes)
		b.Y, b.Legend = p.axis(panel.shared), dims[1].title()
		values := p.groupsOf(b, dims[0], c[dims[0]], panel.series)
		for _, a := range panel.series {
			name := p.name(a, dims[1])
			var points []plot.Point
			for _, value := range values {
				holder := name
				if dims[0] < byCategory { // the groups are other runs
					holder = p.name(a.with(dims[0], value), dims[1], dims[0])
				}
				points = append(points, p.scorePoint(b, holder, 0, a.with(dims[0], value)))
			}
			p.addSeries(b, name, points, func(i int) stats.Estimate { return p.interval(a.with(dims[0], values[i])) })
		}
	}
}

// seriesDimensions returns those of some dimensions that have several values,
// or else the first.
func seriesDimensions(c choice, candidates ...dimension) []dimension {
	if several := slices.DeleteFunc(slices.Clone(candidates), func(d dimension) bool { return len(c[d]) < 2 }); len(several) > 0 {
		return several
	}
	return candidates[:1]
}

func (p *plotter) ablation() {
	c, notes := p.choose(p.spec.Selection)
	variants := slices.DeleteFunc(c[byVariant], func(v string) bool { return p.variants[v].Baseline == "" })
	series := seriesDimensions(c, bySystem, byCategory)
	for _, panel := range p.panels(c, notes, series, byVariant) {
		title := "Change in " + strings.Replace(p.describe(panel.shared), " (%)", " (points)", 1)
		b := p.start(plot.Effects, panel.suffix, title+", "+whiskerText, panel.notes)
		b.Y, b.Legend = plot.Axis{Title: title, Digits: p.unit.digits}, series[0].title()
		values := p.groupsOf(b, byVariant, variants, panel.series)
		for _, a := range panel.series {
			var points []plot.Point
			for _, variant := range values {
				at := a.with(byVariant, variant)
				holder := p.name(at, bySystem, byVariant)
				point, baseline := p.scorePoint(b, holder, 0, at), p.scorePoint(b, holder, 0, p.baselineOf(at))
				if point.Y -= baseline.Y; !math.IsNaN(point.Y + baseline.Y) {
					if ok, why := p.paired(at, p.baselineOf(at)); !ok {
						point.Y, point.Word = math.NaN(), notComparable
						p.notes[b].add(holder, why)
					}
				}
				point.Word = cmp.Or(point.Word, baseline.Word)
				points = append(points, point)
			}
			p.addSeries(b, p.name(a, series...), points, func(i int) stats.Estimate {
				at := a.with(byVariant, values[i])
				return p.difference(at, p.baselineOf(at))
			})
		}
	}
}

func (p *plotter) learning() {
	c, notes := p.choose(p.spec.Selection)
	variants := slices.DeleteFunc(c[byVariant], func(v string) bool { return p.variants[v].Share == 0 })
	slices.SortStableFunc(variants, func(a, b string) int { return cmp.Compare(p.variants[a].Share, p.variants[b].Share) })
	series := seriesDimensions(c, bySystem, byCategory)
	for _, panel := range p.panels(c, notes, series, byVariant) {
		b := p.start(plot.Lines, panel.suffix, p.describe(panel.shared)+", "+whiskerText+" as bands", panel.notes)
		b.X, b.Y, b.Legend = plot.Axis{Title: "Share of the training data (%)", Digits: 2}, p.axis(panel.shared), series[0].title()
		for _, a := range panel.series {
			name := p.name(a, series...)
			var points []plot.Point
			for _, variant := range variants {
				points = append(points, p.scorePoint(b, name, 100*p.variants[variant].Share, a.with(byVariant, variant)))
			}
			p.addSeries(b, name, points, func(i int) stats.Estimate { return p.interval(a.with(byVariant, variants[i])) })
		}
	}
}

// published leaves out the figures that are not comparable.
func (p *plotter) published() {
	s := p.spec.Selection
	asked := choice{bySplit: s.Split, bySetup: s.Setup, bySystem: s.System, byCategory: s.Category, byMetric: s.Metric}
	suffix := ""
	if p.unit.percent {
		suffix = " (%)"
	}
	b := p.start(plot.Scatter, "", "Our figures against the published ones. On the diagonal they agree", nil)
	b.X, b.Y = plot.Axis{Title: "Published" + suffix, Digits: p.unit.digits}, plot.Axis{Title: "Ours" + suffix, Digits: p.unit.digits}
	b.Legend = bySystem.title()
	var sources set
	for _, j := range p.judgeAll() {
		wanted := !j.ofCorpus() && !j.printed.Undefined && j.verdict != notComparable && j.verdict != notRun && p.claimAt[j.address] == j.claim
		for d, values := range asked {
			wanted = wanted && (len(values) == 0 || slices.Contains(values, j.address[d]))
		}
		if !wanted {
			continue
		}
		name := p.name(j.address, bySystem)
		i := slices.IndexFunc(b.Series, func(s plot.Series) bool { return s.Name == name })
		if i < 0 {
			i, b.Series = len(b.Series), append(b.Series, plot.Series{Name: name})
		}
		point := p.scorePoint(b, p.name(j.address, bySystem, bySetup), p.unit.scaled(fraction(j.printed)), j.address)
		point.Name = p.name(j.address, bySplit, bySetup, byCategory, byMetric)
		b.Series[i].Points = append(b.Series[i].Points, point)
		sources.add(j.block.Source)
	}
	b.Notes = append(b.Notes, sentence("Published: "+joinAnd(sources.list)))
}
