package page

import (
	"fmt"
	"slices"
	"strings"

	"reprise/experiments"
	"reprise/reports/mistakes"
	"reprise/reports/ordered"
	"reprise/reports/prose"
	"reprise/reports/results"
)

// What a page lists of the errors, however large the experiment is.
const (
	listedGroups = 24 // systems and setups
	listedErrors = 2400
)

type errorsView struct {
	Notes               []string
	Systems, Categories []string
	Rows                []errorView

	position map[string]int // of each category in Categories
}

type errorView struct {
	mistakes.Passage
	System, Category, Gold, Predicted string
	Categories                        string // positions in errorsView.Categories
}

// listErrors takes wrong answers at even intervals, so that a long list still
// covers the whole split.
func listErrors(e *results.Experiment) errorsView {
	splits := e.ExploredSplits()
	groups := slices.DeleteFunc(slices.Clone(e.Groups), func(g *results.Group) bool {
		return !g.Done() || !slices.Contains(splits, g.Place.Split) || g.Place.Variant != experiments.Base
	})
	var notes ordered.Set
	notes.Add("Wrong answers" + e.On(prose.And(splits)) + ", of the first seed where there are several. The command reprise errors lists them all.")
	if len(groups) > listedGroups {
		groups = groups[:listedGroups]
		notes.Add(fmt.Sprintf("Only the first %d systems are listed.", listedGroups))
	}
	v := errorsView{position: map[string]int{}}
	var cautions prose.Notes
	locator := mistakes.Locator{Experiment: e}
	for _, g := range groups {
		system := e.Describe(g.Place, results.BySystem, results.BySetup)
		if len(splits) > 1 {
			system += "," + e.On(g.Place.Split)
		}
		v.Systems = append(v.Systems, system)
		all := mistakes.All(g)
		n := min(len(all), listedErrors/max(4, len(groups)))
		if n < len(all) {
			notes.Add(fmt.Sprintf("%s: %d of %d, evenly spaced.", system, n, len(all)))
		}
		if !g.Runs[0].Evaluation.Open {
			notes.Add("The corpus is not open, so items are named by id and its sentences stay out of this page.")
		}
		cautions.Add(system, g.Runs[0].AllCautions()...)
		for i := range n {
			m := all[i*len(all)/n]
			v.addRow(e, m, errorView{Passage: locator.Passage(m), System: system, Gold: m.GoldLabel(), Predicted: m.PredictedLabel()})
		}
	}
	v.Notes = ordered.Union(notes.List, cautions.List())
	return v
}

// addRow fills in the row's categories.
func (v *errorsView) addRow(e *results.Experiment, m mistakes.Mistake, row errorView) {
	var labels []string
	for _, category := range m.Categories {
		label := e.Label(results.ByCategory, category)
		if _, seen := v.position[category]; !seen {
			v.position[category] = len(v.Categories)
			v.Categories = append(v.Categories, label)
		}
		labels = append(labels, label)
		row.Categories += fmt.Sprint(" ", v.position[category])
	}
	row.Category = strings.Join(labels, ", ")
	v.Rows = append(v.Rows, row)
}
