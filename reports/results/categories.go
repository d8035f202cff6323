package results

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"reprise/metrics"
	"reprise/reports/ordered"
)

// indexCategories sums the counts of all systems on a dataset. That tells a score
// that is undefined for one system from a score that does not apply.
func (e *Experiment) indexCategories(g *Group) {
	on := dataset{g.Place.Setup, g.Place.Split}
	if e.scored[on] == nil && g.Done() {
		e.scored[on] = map[string]metrics.Tally{}
	}
	for _, seed := range g.tallies {
		for category, t := range seed.byCategory {
			sum := e.scored[on][category]
			t.Class = t.Class || sum.Class
			t.Counts.Add(sum.Counts)
			e.scored[on][category] = t
			if t.Class && len(e.Categories) == 0 {
				e.classes.Add(category)
			}
		}
	}
}

// applies reports whether a metric means anything in a category of a dataset. The
// accuracy of tokens, for one, has no chunk types.
func (e *Experiment) applies(m metrics.Metric, category string, on dataset) bool {
	tallies, scored := e.scored[on]
	switch {
	case !scored || category == metrics.All && m == e.Metrics[0]:
		return category == metrics.All
	case m.Summary != "":
		return m.ExistsIn(tallies[category])
	case m.Denominator.Predicted != 0:
		m = metrics.F1 // precision applies although nothing was predicted
	}
	_, denominator := m.Ratio(tallies[category].Counts)
	return denominator > 0
}

// MetricsOf returns the metrics that say something of their own about a category:
// those that apply there, and do not repeat another. There is at least one.
func (e *Experiment) MetricsOf(category string) []string {
	if len(e.scored) == 0 {
		return metrics.Names(e.Metrics)
	}
	var own ordered.Set
	for on, tallies := range e.scored {
		for _, m := range metrics.Distinct(e.Metrics, tallies[metrics.All].Counts, tallies[category].Class) {
			if e.applies(m, category, on) {
				own.Add(m.Name)
			}
		}
	}
	names := slices.DeleteFunc(metrics.Names(e.Metrics), func(name string) bool { return !own.Has(name) })
	return ordered.Or(names, e.Metrics[0].Name)
}

// Headline returns the metric that settings are chosen by, which is the task's
// first unless the file selects another.
func (e *Experiment) Headline() string { return e.HeadlineOf(metrics.All) }

// HeadlineOf returns the headline metric if a category has it. A label has no
// accuracy or macro average of its own, and gets F1.
func (e *Experiment) HeadlineOf(category string) string {
	own := e.MetricsOf(category)
	for _, name := range []string{e.Select.Metric, e.Metrics[0].Name} {
		if slices.Contains(own, name) {
			return name
		}
	}
	if category != metrics.All && slices.Contains(own, metrics.F1.Name) {
		return metrics.F1.Name
	}
	return own[0]
}

// CategoriesOn returns the categories of some setups and splits: the task's in its
// order, the rest by size, and the total last.
func (e *Experiment) CategoriesOn(setups, splits []string) []string {
	sizes := map[string]float64{}
	for _, setup := range setups {
		for _, split := range splits {
			addSizes(sizes, e.scored[dataset{setup, split}])
		}
	}
	return append(e.sortCategories(sizes), metrics.All)
}

func addSizes(sizes map[string]float64, tallies map[string]metrics.Tally) {
	for category, t := range tallies {
		sizes[category] += max(t.Counts.Gold, t.Counts.Items)
	}
}

// sortCategories leaves out the total. The values of each column, such as genre=news
// and genre=mail, stand together after the labels.
func (e *Experiment) sortCategories(sizes map[string]float64) []string {
	columnOf := func(category string) string {
		if column, _, found := strings.Cut(category, "="); found && !e.classes.Has(category) {
			return column
		}
		return ""
	}
	bySize := slices.SortedFunc(maps.Keys(sizes), func(a, b string) int {
		return cmp.Or(cmp.Compare(columnOf(a), columnOf(b)), cmp.Compare(sizes[b], sizes[a]), cmp.Compare(a, b))
	})
	return ordered.Without(ordered.Keys(sizes, slices.Concat(e.Categories, bySize)...), metrics.All)
}

// FewCategories is how many categories a default table or plot shows where all
// would be too many.
const FewCategories = 7

// Leading keeps the first few of a list of categories, and the total.
func Leading(categories []string) []string {
	if len(categories) <= FewCategories+1 {
		return categories
	}
	return append(slices.Clone(categories[:FewCategories]), metrics.All)
}
