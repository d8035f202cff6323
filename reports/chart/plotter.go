package chart

import (
	"fmt"
	"slices"
	"sync/atomic"

	"reprise/experiments"
	"reprise/reports/format"
	"reprise/reports/ordered"
	"reprise/reports/plot"
	"reprise/reports/prose"
	"reprise/reports/results"
)

// Limits that keep a plot legible and a report small.
const (
	maxGroups      = 40 // on the axis of a bar chart
	maxPlotsOfKind = 48 // from one declaration
)

// A plotter builds the plots of one declaration.
type plotter struct {
	*results.View
	home     *results.Experiment
	declared experiments.Plot
	style    format.Style
	drafts   []*draft
	jobs     []func() // fill in the intervals
}

// A draft is a plot whose caption and notes are still being gathered.
type draft struct {
	*plot.Plot
	notes  prose.Notes // by series
	units  format.Units
	narrow atomic.Bool // an interval has a warning
}

// kinds holds what builds each kind of plot.
var kinds = map[string]func(*plotter){
	"":                 (*plotter).bars,
	"bars":             (*plotter).bars,
	"heat":             (*plotter).heat,
	"ablation":         (*plotter).ablation,
	"learning":         (*plotter).learning,
	"training":         (*plotter).training,
	"search":           (*plotter).searchMaps,
	"confusion":        (*plotter).confusion,
	"precision_recall": (*plotter).precisionRecall,
	"published":        (*plotter).published,
}

// draw returns the plots that have something to show. If there are several, each
// has a name that is a suffix to the declaration's.
func draw(e *results.Experiment, declared experiments.Plot) []*plot.Plot {
	p := &plotter{View: e.View(declared.Selection), home: e, declared: declared, style: format.NewStyle(declared.Percent, nil)}
	kinds[declared.Kind](p)
	results.InParallel(len(p.jobs), func(i int) { p.jobs[i]() })
	var plots []*plot.Plot
	for _, d := range p.drafts {
		if !d.Empty() {
			plots = append(plots, p.finish(d))
		}
	}
	if len(plots) == 1 {
		plots[0].Name = ""
	}
	return plots
}

// show takes the view in which some dimensions have all their values.
func (p *plotter) show(dimensions ...results.Dimension) {
	p.View = p.home.View(p.declared.Selection, dimensions...)
}

func (p *plotter) explains() bool { return p.declared.Explain == nil || *p.declared.Explain }

func (p *plotter) start(form plot.Form, panel panel, caption string) *draft {
	d := &draft{Plot: &plot.Plot{Name: panel.suffix, Form: form, Size: plot.Page, Caption: caption}}
	d.Notes = ordered.Union(p.Notes, panel.notes)
	if p.declared.Size == "column" {
		d.Size = plot.Column
	}
	p.drafts = append(p.drafts, d)
	return d
}

func (p *plotter) finish(d *draft) *plot.Plot {
	if d.units.Any() {
		d.Caption += ", with 95% bootstrap intervals over " + d.units.String()
	}
	if d.narrow.Load() {
		d.Notes = append(d.Notes, fmt.Sprintf("Some intervals rest on few %s or on none that vary, and may be too narrow.", &d.units))
	}
	if p.explains() {
		d.Notes = append(d.Notes, p.MeanNotes()...)
	}
	if p.explains() || p.declared.Caption == "" {
		d.Caption = prose.Paragraph(append([]string{p.declared.Caption, d.Caption}, p.Scored()...)...)
	} else {
		d.Caption = prose.Sentence(p.declared.Caption)
	}
	d.Notes = ordered.Union(d.Notes, d.notes.List())
	return d.Plot
}

// A panel is one picture's worth of a view.
type panel struct {
	shared results.Address
	suffix string
	series []results.Address // each overlaid on shared
	notes  []string
}

// panels gives each combination of the unused dimensions its own picture, and
// splits series that are too many for one.
func (p *plotter) panels(series []results.Dimension, used ...results.Dimension) []panel {
	varying, fixed := p.Others(slices.Concat(series, used)...)
	var all []panel
	for _, shared := range p.Product(fixed, varying...) {
		members := p.Product(shared, series...)
		for i, chunk := range slices.Collect(slices.Chunk(members, plot.MaxSeries)) {
			suffix := format.Suffix(p.Labeller, shared, varying...)
			if len(members) > plot.MaxSeries {
				suffix += fmt.Sprint("-", i+1)
			}
			all = append(all, panel{shared: shared, suffix: suffix, series: chunk})
		}
	}
	if len(all) > maxPlotsOfKind {
		note := fmt.Sprintf("Only the first %d of this selection's %d plots are drawn.", maxPlotsOfKind, len(all))
		all = all[:maxPlotsOfKind]
		for i := range all {
			all[i].notes = []string{note}
		}
	}
	return all
}

// seriesDimensions returns those of the experiment and some other dimensions that
// have several values, or else the first of the others.
func (p *plotter) seriesDimensions(others ...results.Dimension) []results.Dimension {
	several := slices.DeleteFunc(append([]results.Dimension{results.ByExperiment}, others...), func(d results.Dimension) bool {
		return len(p.Values[d]) < 2
	})
	if len(several) > 0 {
		return several
	}
	return others[:1]
}

// measured says what a panel measures, for its axis and its caption.
func (p *plotter) measured(a results.Address) string {
	return p.Quantity(a, p.style.Percent) + p.Context(a)
}

func (p *plotter) axis(a results.Address) plot.Axis {
	return plot.Axis{Title: p.measured(a), Digits: p.style.Digits}
}

// point returns a figure without its interval, and notes its cautions under a holder.
func (p *plotter) point(d *draft, holder string, x float64, f results.Figure) plot.Point {
	switch {
	case f.Seeds == 0 && f.Cautions == nil && !f.Defined():
	case p.explains():
		d.notes.Add(holder, format.Notes(f, false)...)
	default:
		d.notes.Add(holder, f.Cautions...)
	}
	point := plot.At(x, p.style.For(f.Kind).Scaled(f.Value))
	point.Word = format.Word(f)
	return point
}
