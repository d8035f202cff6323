package metrics

import (
	"maps"
	"slices"
)

// A Tally sums the rows of one category.
type Tally struct {
	Category string
	Class    bool // macro averages run over this category
	Counts   Counts
}

// Tallies sums the rows by category: All first, then the others by name.
func Tallies(outcomes []Outcome) []Tally {
	total := Tally{Category: All}
	byName := map[string]*Tally{}
	for i := range outcomes {
		o := &outcomes[i]
		total.Counts.Add(o.Counts)
		for k, name := range o.Categories {
			t := byName[name]
			if t == nil {
				t = &Tally{Category: name}
				byName[name] = t
			}
			t.Class = t.Class || k == 0 && o.HasClass()
			t.Counts.Add(o.Counts)
		}
	}
	tallies := []Tally{total}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		tallies = append(tallies, *byName[name])
	}
	return tallies
}

// Pool sums the tallies of several folds.
func Pool(folds ...[]Tally) []Tally {
	var pooled []Tally
	index := map[string]int{}
	for _, t := range slices.Concat(folds...) {
		i, ok := index[t.Category]
		if !ok {
			i = len(pooled)
			index[t.Category] = i
			pooled = append(pooled, Tally{Category: t.Category})
		}
		pooled[i].Class = pooled[i].Class || t.Class
		pooled[i].Counts.Add(t.Counts)
	}
	return pooled
}

// A Score is the value of a metric, or of a corpus's statistic, in a category.
type Score struct {
	Category string
	Metric   string
	Value    float64 // NaN where undefined
	N        float64 // the size of the category in the gold data
}

// Scores computes each metric in each category where it has a meaning.
func Scores(tallies []Tally, wanted []Metric) []Score {
	var scores []Score
	for _, t := range tallies {
		for _, m := range wanted {
			if !m.ExistsIn(t) {
				continue
			}
			s := Score{Category: t.Category, Metric: m.Name, Value: m.Of(t.Counts), N: m.Size(t.Counts)}
			if m.Summary != "" {
				s.Value = m.OfClasses(Classes(tallies))
			}
			scores = append(scores, s)
		}
	}
	return scores
}

// ExistsIn reports false for a summary anywhere but in the total, and for a
// correlation unless each item has one label.
func (m Metric) ExistsIn(t Tally) bool {
	if m.Summary == Correlation && !t.Counts.OneLabelEach() {
		return false
	}
	return m.Summary == "" || t.Category == All
}

// Classes returns the counts of the categories that summaries run over.
func Classes(tallies []Tally) []Counts {
	var classes []Counts
	for _, t := range tallies {
		if t.Class {
			classes = append(classes, t.Counts)
		}
	}
	return classes
}
