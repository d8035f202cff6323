package results

import (
	"cmp"
	"slices"
	"strconv"

	"reprise/experiments"
	"reprise/metrics"
	"reprise/reports/ordered"
	"reprise/runner/store"
)

// A Search is the points from which one system's settings were chosen.
type Search struct {
	Criterion Address  // the figure by which it chooses
	OuterFold int      // the fold that it chooses for, if any
	Keys      []string // the settings that it varies
	Points    []*Group
}

func (e *Experiment) indexSearches(points []*store.Run) {
	type key struct {
		place     Address
		outerFold int
	}
	for _, runs := range partition(points, func(run *store.Run) key { return key{placeOf(run), run.OuterFold} }) {
		s := &Search{
			Criterion: placeOf(runs[0]).At(cmp.Or(e.Select.Category, metrics.All), cmp.Or(e.Select.Metric, e.Metrics[0].Name)),
			OuterFold: runs[0].OuterFold,
		}
		if system := e.System(runs[0].System); system != nil {
			s.Keys = system.Searched
		}
		for _, point := range partition(runs, func(run *store.Run) string { return run.Point }) {
			s.Points = append(s.Points, e.newGroup(point, 0))
		}
		e.Searches = append(e.Searches, s)
	}
}

// cautionChosenOnDev gives a footnote to each dev score by which a search chose its settings.
func (e *Experiment) cautionChosenOnDev() {
	const caution = "The system's settings were chosen on dev, so its score on dev is optimistic."
	for _, s := range e.Searches {
		g := e.groups[s.Points[0].Place]
		if g != nil && g.Done() && g.Place.Split == experiments.Dev && len(s.Points) > 1 {
			g.Cautions = append(g.Cautions, caution)
		}
	}
}

// Chosen returns the point that the search chose, or nil if it is unfinished.
func (s *Search) Chosen() *Group {
	if i := slices.IndexFunc(s.Points, func(g *Group) bool { return g.Runs[0].Chosen }); i >= 0 {
		return s.Points[i]
	}
	return nil
}

// WaitsForSearch reports whether a system has no runs because its search is unfinished.
func (e *Experiment) WaitsForSearch(a Address) bool {
	return slices.ContainsFunc(e.Searches, func(s *Search) bool {
		return s.Criterion.System == a.System && s.Criterion.Setup == a.Setup && s.Chosen() == nil
	})
}

// ValuesOf returns the values that a setting has in some groups. Numbers come in
// rising order, and other values as they were planned.
func ValuesOf(key string, groups []*Group) []string {
	var values ordered.Set
	for _, g := range groups {
		values.Add(g.Runs[0].Setting(key))
	}
	slices.SortStableFunc(values.List, byValue)
	return values.List
}

// byValue compares numbers that are written as text. Any other text counts as zero.
func byValue(a, b string) int {
	x, _ := strconv.ParseFloat(a, 64)
	y, _ := strconv.ParseFloat(b, 64)
	return cmp.Compare(x, y)
}
