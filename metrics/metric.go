package metrics

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
)

// A Metric is a named function of counts. A task lists the metrics that it is
// scored by, and may define more.
//
// The function is written as data, a ratio of two weighted sums, so that it is
// stored with the results and a report needs nothing but the database.
type Metric struct {
	Name  string // in experiment files and in the database
	Label string `key:"-"` // in headings

	// The weight of each count above and below the line.
	Numerator, Denominator Counts

	// Summary says how the metric is made from the counts of all the classes. It
	// is empty for a plain ratio, which has a value in every category.
	Summary Summary
}

// The plain ratios.
var (
	Precision       = Metric{Name: "precision", Label: "Precision", Numerator: Counts{Matched: 1}, Denominator: Counts{Predicted: 1}}
	Recall          = Metric{Name: "recall", Label: "Recall", Numerator: Counts{Matched: 1}, Denominator: Counts{Gold: 1}}
	F1              = Metric{Name: "f1", Label: "F1", Numerator: Counts{Matched: 2}, Denominator: Counts{Predicted: 1, Gold: 1}}
	Accuracy        = shareOfItems("accuracy", "Accuracy", Counts{Correct: 1})
	Unlabelled      = shareOfItems("unlabelled_accuracy", "Unlabelled accuracy", Counts{Located: 1})
	CandidateRecall = shareOfItems("candidate_recall", "Candidate recall", Counts{Located: 1})
)

// The summaries of the classes, which have a value for the total only.
var (
	MacroPrecision = Precision.averaged("macro_precision", "Macro precision", Mean)
	MacroRecall    = Recall.averaged("macro_recall", "Macro recall", Mean)
	MacroF1        = F1.averaged("macro_f1", "Macro F1", Mean)
	WeightedF1     = F1.averaged("weighted_f1", "Weighted F1", WeightedMean)
	Matthews       = Metric{Name: "matthews", Label: "Matthews' correlation", Summary: Correlation}
)

func shareOfItems(name, label string, numerator Counts) Metric {
	return Metric{Name: name, Label: label, Numerator: numerator, Denominator: Counts{Items: 1}}
}

func (m Metric) averaged(name, label string, summary Summary) Metric {
	m.Name, m.Label, m.Summary = name, label, summary
	return m
}

// Named returns the metric of a list that has a name.
func Named(list []Metric, name string) (m Metric, found bool) {
	i := slices.IndexFunc(list, func(m Metric) bool { return m.Name == name })
	if i < 0 {
		return Metric{}, false
	}
	return list[i], true
}

// Names returns the names of some metrics.
func Names(list []Metric) []string {
	names := make([]string, len(list))
	for i, m := range list {
		names[i] = m.Name
	}
	return names
}

func (m Metric) String() string { return m.Name }

// UnmarshalJSON also reads a bare name, which is how version 1 of the database
// holds a metric.
func (m *Metric) UnmarshalJSON(text []byte) error {
	var name string
	if json.Unmarshal(text, &name) != nil {
		type fields Metric
		return json.Unmarshal(text, (*fields)(m))
	}
	version1 := []Metric{Precision, Recall, F1, Accuracy, Unlabelled, CandidateRecall, MacroPrecision, MacroRecall, MacroF1}
	named, found := Named(version1, name)
	if !found {
		return fmt.Errorf("there is no metric %q", name)
	}
	*m = named
	return nil
}

// Ratio returns the numerator and the denominator for one category's counts.
func (m Metric) Ratio(c Counts) (numerator, denominator float64) {
	return c.weighted(&m.Numerator), c.weighted(&m.Denominator)
}

func (c *Counts) weighted(w *Counts) float64 {
	return float64(w.Matched*c.Matched) + float64(w.Predicted*c.Predicted) + float64(w.Gold*c.Gold) +
		float64(w.Correct*c.Correct) + float64(w.Items*c.Items) + float64(w.Located*c.Located)
}

// Of returns the ratio for one category's counts, or NaN where it is undefined.
func (m Metric) Of(c Counts) float64 {
	numerator, denominator := m.Ratio(c)
	if denominator == 0 {
		return math.NaN()
	}
	return numerator / denominator
}

// Size returns the number of items behind an accuracy, and the gold support
// behind precision, recall and F1.
func (m Metric) Size(c Counts) float64 {
	if m.Denominator.Items != 0 {
		return c.Items
	}
	return c.Gold
}

// Distinct leaves out the metrics that repeat another or mean nothing, given the
// counts of the total. Where each item has one label, the precision, recall and F1
// of the total are its accuracy, and the accuracy of a class is its recall.
func Distinct(list []Metric, total Counts, ofClass bool) []Metric {
	return slices.DeleteFunc(slices.Clone(list), func(m Metric) bool {
		switch {
		case !total.OneLabelEach():
			return m.Summary == Correlation
		case ofClass:
			return m.Name == Accuracy.Name && has(list, Recall)
		}
		return has([]Metric{Precision, Recall, F1}, m) && has(list, Accuracy)
	})
}

func has(list []Metric, m Metric) bool {
	_, found := Named(list, m.Name)
	return found
}

// OneLabelEach reports whether a total's items each have one gold label and one
// predicted label, which are all that is judged.
func (c Counts) OneLabelEach() bool {
	return c.Gold == c.Items && c.Predicted == c.Items && c.Matched == c.Correct
}
