package metrics

import (
	"maps"
	"math"
	"slices"
)

// A Metric is a ratio of counts, or the mean of one over categories.
type Metric string

// The metrics.
const (
	Precision       Metric = "precision"
	Recall          Metric = "recall"
	F1              Metric = "f1"
	Accuracy        Metric = "accuracy"
	Unlabelled      Metric = "unlabelled_accuracy" // unlabelled attachment
	CandidateRecall Metric = "candidate_recall"
	MacroPrecision  Metric = "macro_precision"
	MacroRecall     Metric = "macro_recall"
	MacroF1         Metric = "macro_f1"
)

// Macro returns the metric that m averages over categories, if it does.
func (m Metric) Macro() (Metric, bool) {
	switch m {
	case MacroPrecision:
		return Precision, true
	case MacroRecall:
		return Recall, true
	case MacroF1:
		return F1, true
	}
	return m, false
}

// Ratio returns the numerator and the denominator of a metric that is not a
// macro average.
func (m Metric) Ratio(c Counts) (numerator, denominator float64) {
	switch m {
	case Precision:
		return c.Matched, c.Predicted
	case Recall:
		return c.Matched, c.Gold
	case F1:
		return 2 * c.Matched, c.Predicted + c.Gold
	case Accuracy:
		return c.Correct, c.Items
	case Unlabelled, CandidateRecall:
		return c.Located, c.Items
	}
	return 0, 0
}

// Of returns the metric as a fraction, or NaN where it is undefined.
func (m Metric) Of(c Counts) float64 {
	numerator, denominator := m.Ratio(c)
	if denominator == 0 {
		return math.NaN()
	}
	return numerator / denominator
}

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
			t.Class = t.Class || k == 0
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

// A Score is the value of a metric in a category.
type Score struct {
	Category string
	Metric   Metric
	Value    float64 // NaN where undefined
	N        float64 // the size of the category in the gold data
}

// Scores computes each metric in each category. A macro average exists for All
// only; it runs over the classes that were annotated or predicted, and counts an
// undefined value as zero, as scikit-learn does.
func Scores(tallies []Tally, wanted []Metric) []Score {
	var scores []Score
	for _, t := range tallies {
		for _, m := range wanted {
			s := Score{Category: t.Category, Metric: m, Value: m.Of(t.Counts), N: m.size(t.Counts)}
			if base, macro := m.Macro(); macro {
				if t.Category != All {
					continue
				}
				s.Value = macroAverage(tallies, base)
			}
			scores = append(scores, s)
		}
	}
	return scores
}

// size is the number of items behind an accuracy, and the gold support behind
// precision, recall and F1.
func (m Metric) size(c Counts) float64 {
	if m == Accuracy || m == Unlabelled || m == CandidateRecall {
		return c.Items
	}
	return c.Gold
}

func macroAverage(tallies []Tally, m Metric) float64 {
	sum, n := 0.0, 0.0
	for _, t := range tallies {
		if !t.Class || t.Counts.Gold+t.Counts.Predicted == 0 {
			continue
		}
		n++
		if v := m.Of(t.Counts); !math.IsNaN(v) {
			sum += v
		}
	}
	return sum / n
}
