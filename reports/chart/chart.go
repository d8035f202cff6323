// Package chart builds an experiment's plots: those that its file declares, and the
// default ones. Package plot draws them.
package chart

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"reprise/experiments"
	"reprise/reports/format"
	"reprise/reports/ordered"
	"reprise/reports/plot"
	"reprise/reports/results"
)

// A Chart is one plot of a report.
type Chart struct {
	*plot.Plot
	SVG func() ([]byte, error) // draws the plot once, for its file and for the page
}

// A builder gathers the plots of an experiment.
type builder struct {
	*results.Experiment
	charts []Chart
	files  format.FileNames
}

// All returns an experiment's plots, and a remark on each declared plot that has
// nothing to show. Check [results.Experiment.Err] afterwards.
func All(e *results.Experiment) (charts []Chart, remarks []string) {
	b := &builder{Experiment: e, files: format.FileNames{}}
	shown := map[string]bool{} // by study, and under "" for the systems as declared
	for _, name := range ordered.Keys(e.Report.Plots, e.Report.PlotOrder...) {
		declared := e.Report.Plots[name]
		if b.add(name, declared) {
			shown[declared.Study] = true
		} else {
			remarks = append(remarks, fmt.Sprintf("The plot “%s” is left out, since %s.", name, whyEmpty(declared)))
		}
	}
	if !shown[""] {
		b.addDefaults()
	}
	kinds := map[experiments.StudyKind]string{experiments.Ablation: "ablation", experiments.Sweep: "search", experiments.Curve: "learning"}
	for _, study := range e.Studies {
		if !shown[study.Name] {
			selection := experiments.Selection{Study: study.Name, Metric: []string{e.Headline()}}
			b.add(study.Name, experiments.Plot{Kind: kinds[study.Kind], Caption: results.StudyTitle(&study), Selection: selection})
		}
	}
	return b.charts, remarks
}

func whyEmpty(declared experiments.Plot) string {
	return cmp.Or(map[string]string{
		"training":         "none of its systems has recorded an objective while it trained",
		"precision_recall": "none of its systems has given confidences",
	}[declared.Kind], "the results hold nothing that it could show")
}

// add reports whether the declaration gave any plot.
func (b *builder) add(name string, declared experiments.Plot) bool {
	plots := draw(b.Experiment, declared)
	for _, p := range plots {
		p.Name = b.files.Unique(name + p.Name)
		b.charts = append(b.charts, Chart{p, sync.OnceValues(p.SVG)})
	}
	return len(plots) > 0
}

// addDefaults adds bars for the headline, and for each metric that the categories have.
func (b *builder) addDefaults() {
	categories := results.Leading(b.CategoriesOn(b.SetupNames(), b.MainSplits()))
	ofCategories := b.MetricsOf(categories[0])
	for _, metric := range ordered.Union([]string{b.Headline()}, ofCategories) {
		selection := experiments.Selection{Metric: []string{metric}}
		selection.Category = categories
		if !slices.Contains(ofCategories, metric) {
			selection.Category = slices.DeleteFunc(slices.Clone(categories), func(category string) bool {
				return !slices.Contains(b.MetricsOf(category), metric)
			})
		}
		b.add("bars-"+metric, experiments.Plot{Selection: selection})
	}
	if len(b.SetupNames()) > 1 && len(b.MainSplits()) > 1 {
		b.add("test-sets", experiments.Plot{Kind: "heat", Metric: []string{b.Headline()}})
	}
	b.add("published", experiments.Plot{Kind: "published"})
	b.add("search", experiments.Plot{Kind: "search"})
}
