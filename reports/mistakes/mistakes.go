// Package mistakes finds the wrong answers of a system, and shows them in their sentences.
package mistakes

import (
	"cmp"
	"fmt"
	"slices"

	"reprise/experiments"
	"reprise/metrics"
	"reprise/reports/ordered"
	"reprise/reports/results"
	"reprise/runner/store"
)

// NoLabel is the predicted label of a miss, and the gold label of a false alarm.
const NoLabel = "(none)"

// A Mistake is a wrong row, in the run that it came from.
type Mistake struct {
	*metrics.Outcome
	Run *store.Run
	// Categories are those in which it lowers a score. A wrong label is in the
	// categories of the gold label and of the predicted one.
	Categories []string
	// Labels holds the wrong rows of single labels, if the answer is a set of labels.
	Labels []*metrics.Outcome
}

// All returns the wrong answers of a group's first seed, each once.
func All(g *results.Group) []Mistake {
	var found []Mistake
	for _, run := range g.Seeds[0] {
		rows := g.Experiment.Outcomes(run)
		for i := range rows {
			o := &rows[i]
			if !o.Wrong() || o.Echo() {
				continue
			}
			if o.Kind == metrics.Label && len(found) > 0 {
				set := &found[len(found)-1]
				set.Labels, set.Categories = append(set.Labels, o), ordered.Union(set.Categories, o.Categories)
				continue
			}
			m := Mistake{Outcome: o, Run: run, Categories: o.Categories}
			if i+1 < len(rows) && rows[i+1].Echo() {
				m.Categories = ordered.Union(o.Categories, rows[i+1].Categories)
			}
			found = append(found, m)
		}
	}
	return found
}

// GoldLabel returns the gold label as it is shown.
func (m Mistake) GoldLabel() string { return cmp.Or(m.Gold, NoLabel) }

// PredictedLabel returns the predicted label as it is shown.
func (m Mistake) PredictedLabel() string { return predictedLabel(m.Gold, m.Predicted) }

// predictedLabel says so where the label is right and something else is not,
// such as a dependent's head or a role's frame.
func predictedLabel(gold, predicted string) string {
	if predicted == gold {
		return predicted + " (wrongly attached)"
	}
	return cmp.Or(predicted, NoLabel)
}

// A LabelPair is a gold label and the one that was predicted in its place.
type LabelPair struct{ Gold, Predicted string }

// LabelPairs returns the labels by which a [Filter] finds the mistake: those of the
// whole answer, and of each wrong label of a set.
func (m Mistake) LabelPairs() []LabelPair {
	var pairs []LabelPair
	for _, o := range append([]*metrics.Outcome{m.Outcome}, m.Labels...) {
		pairs = append(pairs, LabelPair{cmp.Or(o.Gold, NoLabel), cmp.Or(o.Predicted, NoLabel)})
	}
	return pairs
}

// A Filter picks mistakes. What is empty picks all.
type Filter struct {
	Category        string
	Gold, Predicted string
	Label           string // the gold label or the predicted one
}

// Passes reports whether the filter picks a mistake.
func (f Filter) Passes(m Mistake) bool {
	inCategory := m.In(f.Category) || slices.Contains(m.Categories, f.Category)
	return inCategory && slices.ContainsFunc(m.LabelPairs(), f.hasLabels)
}

func (f Filter) hasLabels(pair LabelPair) bool {
	gold, predicted := pair.Gold, pair.Predicted
	return cmp.Or(f.Gold, gold) == gold && cmp.Or(f.Predicted, predicted) == predicted &&
		(f.Label == "" || f.Label == gold || f.Label == predicted)
}

func (f Filter) labels() []string { return ordered.Of(f.Gold, f.Predicted, f.Label) }

// check refuses a misspelt category or label, which would look like one without errors.
func (f Filter) check(groups []*results.Group) error {
	if _, err := results.CategoriesOf(f.Category, groups...); err != nil || f.labels() == nil {
		return err
	}
	var known ordered.Set
	known.Add(NoLabel)
	for _, g := range groups {
		for _, o := range g.FirstSeed(metrics.All) {
			known.Add(o.Gold, o.Predicted)
		}
	}
	for _, label := range f.labels() {
		if !known.Has(label) {
			return fmt.Errorf("no item has the label %q%s", label, experiments.Suggest(label, known.List))
		}
	}
	return nil
}
