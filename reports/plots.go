package reports

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"reprise/experiments"
	"reprise/metrics"
	"reprise/reports/plot"
)

// Limits that keep a plot legible and a report small.
const (
	maxGroups      = 40 // on the axis of a bar chart
	maxPlotsOfKind = 48 // from one declaration
)

// A plotter builds the plots of one declaration.
type plotter struct {
	*Report
	spec  experiments.Plot
	unit  unit
	built []*plot.Plot
	jobs  []func() // fill in the intervals
	notes map[*plot.Plot]*seriesNotes
}

// buildPlots returns the plots, and a remark on each declared one that has
// nothing to show.
func (r *Report) buildPlots() (plots []*plot.Plot, remarks []string) {
	names, declared := namer{}, r.Report
	add := func(name string, spec experiments.Plot) bool {
		built := r.plot(spec)
		for _, p := range built {
			p.Name = names.unique(slug(name + p.Name))
		}
		plots = append(plots, built...)
		return len(built) > 0
	}
	shown := func(study string) bool {
		return slices.ContainsFunc(slices.Collect(maps.Values(declared.Plots)), func(p experiments.Plot) bool { return p.Study == study })
	}
	for _, name := range inOrder(declared.PlotOrder, declared.Plots) {
		if !add(name, declared.Plots[name]) {
			remarks = append(remarks, fmt.Sprintf("The plot “%s” is left out, since the results hold nothing that it could show.", name))
		}
	}
	if !shown("") {
		for _, spec := range r.defaultBars() {
			add("bars-"+spec.Metric[0], spec)
		}
		add("published", experiments.Plot{Kind: "published"})
		add("search", experiments.Plot{Kind: "search"})
	}
	kinds := map[experiments.StudyKind]string{experiments.Ablation: "ablation", experiments.Sweep: "search", experiments.Curve: "learning"}
	for _, study := range r.Studies {
		if !shown(study.Name) {
			add(study.Name, experiments.Plot{Kind: kinds[study.Kind], Caption: studyTitle(&study), Selection: experiments.Selection{Study: study.Name}})
		}
	}
	return plots, remarks
}

// defaultBars declares a chart for each metric that the categories have.
func (r *Report) defaultBars() []experiments.Plot {
	categories := leading(r.categories(r.setupNames(), []string{r.mainSplit()}), fewCategories)
	var specs []experiments.Plot
	for _, m := range distinct([]string{r.Metrics[0].Name}, r.categoryMetrics(categories[0])) {
		specs = append(specs, experiments.Plot{Selection: experiments.Selection{Metric: []string{m}, Category: categories}})
	}
	return specs
}

func (r *Report) plot(spec experiments.Plot) []*plot.Plot {
	p := &plotter{Report: r, spec: spec, unit: newUnit(spec.Percent, nil), notes: map[*plot.Plot]*seriesNotes{}}
	map[string]func(){
		"": p.bars, "bars": p.bars, "ablation": p.ablation, "learning": p.learning, "training": p.training, "search": p.searchMaps,
		"confusion": p.confusion, "precision_recall": p.precisionRecall, "published": p.published,
	}[spec.Kind]()
	inParallel(p.jobs)
	built := slices.DeleteFunc(p.built, (*plot.Plot).Empty)
	for _, b := range built {
		b.Notes = distinct(b.Notes, p.notes[b].list())
		if len(built) == 1 {
			b.Name = ""
		}
	}
	return built
}

// start begins a plot, whose name is a suffix to the declaration's.
func (p *plotter) start(form plot.Form, suffix, caption string, notes []string) *plot.Plot {
	b := &plot.Plot{Name: suffix, Form: form, Size: plot.Page, Caption: sentence(caption), Notes: slices.Clone(notes)}
	if p.spec.Caption != "" {
		b.Caption = sentence(p.spec.Caption) + " " + b.Caption
	}
	if p.spec.Size == "column" {
		b.Size = plot.Column
	}
	p.built, p.notes[b] = append(p.built, b), &seriesNotes{}
	return b
}

// A panel is one picture's worth of a selection.
type panel struct {
	shared address
	suffix string
	series []address // each overlaid on shared
	notes  []string
}

// panels gives each combination of the unused dimensions its own picture, and
// splits series that are too many for one.
func (p *plotter) panels(c choice, notes []string, series []dimension, used ...dimension) []panel {
	varying, fixed := c.others(slices.Concat(series, used)...)
	var all []panel
	for _, shared := range c.product(fixed, varying...) {
		members := c.product(shared, series...)
		for i, chunk := range slices.Collect(slices.Chunk(members, plot.MaxSeries)) {
			suffix := p.suffix(shared, varying...)
			if len(members) > plot.MaxSeries {
				suffix += fmt.Sprint("-", i+1)
			}
			all = append(all, panel{shared, suffix, chunk, notes})
		}
	}
	if len(all) > maxPlotsOfKind {
		note := fmt.Sprintf("Only the first %d of this selection's %d plots are drawn.", maxPlotsOfKind, len(all))
		all = all[:maxPlotsOfKind]
		for i := range all {
			all[i].notes = distinct(notes, []string{note})
		}
	}
	return all
}

// describe says what a panel measures, for its axis.
func (p *plotter) describe(a address) string { return p.quantity(a, p.unit.percent) + p.context(a) }

// seriesNotes gathers footnotes, and names the series that have one unless all do.
type seriesNotes struct {
	series, notes set
	holders       map[string]*set
}

func (n *seriesNotes) add(series string, notes ...string) {
	n.series.add(cmp.Or(series, " "))
	n.notes.add(notes...)
	for _, note := range notes {
		if n.holders == nil {
			n.holders = map[string]*set{}
		}
		if n.holders[note] == nil {
			n.holders[note] = &set{}
		}
		n.holders[note].add(cmp.Or(series, " "))
	}
}

func (n *seriesNotes) list() []string {
	var notes []string
	for _, note := range n.notes.list {
		if holders := n.holders[note].list; len(holders) < len(n.series.list) {
			note = joinAnd(holders) + ": " + note
		}
		notes = append(notes, note)
	}
	return notes
}

// firstSeed returns the rows of a group's first seed, for a plot that shows one run.
func (p *plotter) firstSeed(b *plot.Plot, series string, g *group, category string) []metrics.Outcome {
	p.notes[b].add(series, g.cautions...)
	if !g.done() {
		return nil
	}
	if len(g.seeds) > 1 {
		p.notes[b].add(series, fmt.Sprintf("Seed %d only.", g.runs[0].Seed))
	}
	return slices.DeleteFunc(slices.Clone(p.pooled(g.seeds[0])), func(o metrics.Outcome) bool { return !inCategory(&o, category) })
}

func inCategory(o *metrics.Outcome, category string) bool {
	return category == "" || category == metrics.All || slices.Contains(o.Categories, category)
}
