package page

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"reprise/experiments"
	"reprise/reports/mistakes"
	"reprise/reports/ordered"
	"reprise/reports/prose"
	"reprise/reports/results"
	"reprise/reports/table"
)

// What a page lists of the errors, however large the experiment is.
const (
	listedGroups = 24 // systems and setups
	listedErrors = 2400
)

type errorsView struct {
	Notes      []string
	Systems    []erringSystem
	All        int               // the number of errors, listed or not
	Categories map[string]string // the display name of each
	Labels     []string
	Rows       []errorView
}

type erringSystem struct {
	Name string
	All  int
}

type errorView struct {
	mistakes.Passage
	System, Category, Gold, Predicted string

	// For the filters, which pick what [mistakes.Filter] picks.
	Categories string // separated by tabs
	LabelPairs string // a line for each pair, with a tab between gold and predicted
}

// listErrors takes wrong answers at even intervals, so that a long list still
// covers the whole split.
func listErrors(e *results.Experiment) errorsView {
	splits := e.ExploredSplits()
	groups := slices.DeleteFunc(slices.Clone(e.Groups), func(g *results.Group) bool {
		return !g.Done() || !slices.Contains(splits, g.Place.Split) || g.Place.Variant != experiments.Base
	})
	var notes ordered.Set
	notes.Add("Wrong answers" + e.On(prose.And(splits)) + ", of the first seed where there are several.")
	if len(groups) > listedGroups {
		groups = groups[:listedGroups]
		notes.Add(fmt.Sprintf("Only the first %d systems are listed.", listedGroups))
	}
	v := errorsView{Categories: map[string]string{}}
	labels := map[string]bool{}
	var cautions prose.Notes
	locator := mistakes.Locator{Experiment: e}
	for _, g := range groups {
		system := e.Describe(g.Place, results.BySystem, results.BySetup)
		if len(splits) > 1 {
			system += "," + e.On(g.Place.Split)
		}
		all := mistakes.All(g)
		v.Systems = append(v.Systems, erringSystem{system, len(all)})
		v.All += len(all)
		if !g.Runs[0].Evaluation.Open {
			notes.Add("The corpus is not open, so items are named by id and its sentences stay out of this page.")
		}
		cautions.Add(system, g.Runs[0].AllCautions()...)
		n := min(len(all), listedErrors/max(4, len(groups)))
		for i := range n {
			m := all[i*len(all)/n]
			row := errorView{Passage: locator.Passage(m), System: system, Gold: m.GoldLabel(), Predicted: m.PredictedLabel()}
			row.Categories, row.Category = v.addCategories(e, m)
			row.LabelPairs = labelPairs(m, labels)
			v.Rows = append(v.Rows, row)
		}
	}
	if len(v.Rows) < v.All {
		notes.Add(fmt.Sprintf("The page lists %d of the %d errors, evenly spaced for each system, and the filters search only these. "+
			"The command reprise errors lists them all.", len(v.Rows), v.All))
	}
	v.Labels = slices.Sorted(maps.Keys(labels))
	v.Notes = ordered.Union(notes.List, cautions.List())
	return v
}

// addCategories offers a mistake's categories in the filter. It returns them as the
// filter reads them, and as they are shown.
func (v *errorsView) addCategories(e *results.Experiment, m mistakes.Mistake) (forFilter, shown string) {
	var keys, names []string
	for _, category := range m.Categories {
		key, name := table.OneLine(category), e.Label(results.ByCategory, category)
		v.Categories[key] = name
		keys = append(keys, key)
		names = append(names, name)
	}
	return strings.Join(keys, "\t"), strings.Join(names, ", ")
}

// labelPairs returns a mistake's labels as the filters read them, and adds them to seen.
func labelPairs(m mistakes.Mistake, seen map[string]bool) string {
	var lines []string
	for _, pair := range m.LabelPairs() {
		gold, predicted := table.OneLine(pair.Gold), table.OneLine(pair.Predicted)
		seen[gold], seen[predicted] = true, true
		lines = append(lines, gold+"\t"+predicted)
	}
	return strings.Join(lines, "\n")
}
