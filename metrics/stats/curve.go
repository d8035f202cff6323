package stats

import (
	"cmp"
	"slices"

	"reprise/metrics"
)

// A Point is the precision and recall of the answers that reach a threshold.
type Point struct{ Threshold, Precision, Recall float64 }

// PrecisionRecall returns a point for each distinct confidence, the highest
// first, or nil if the system gives none or nothing is annotated.
//
// If a task has two labels, positive names one of them, and every item is ranked
// by that label's probability. Otherwise the system's answers are ranked, and
// the curve ends at its own precision and recall.
func PrecisionRecall(outcomes []metrics.Outcome, positive string) []Point {
	type answer struct{ confidence, matched, predicted float64 }
	var answers []answer
	if !slices.ContainsFunc(outcomes, func(o metrics.Outcome) bool { return o.Confidence > 0 }) {
		return nil
	}
	// A task that is scored by accuracy alone has items and no gold counts.
	byItem := !slices.ContainsFunc(outcomes, func(o metrics.Outcome) bool { return o.Counts.Gold > 0 })
	gold := 0.0
	for i := range outcomes {
		o := &outcomes[i]
		a, annotated := answer{o.Confidence, o.Counts.Matched, o.Counts.Predicted}, o.Counts.Gold
		switch {
		case positive != "" && o.Echo():
			continue
		case positive != "":
			a.matched, a.predicted, annotated = 0, 1, 0
			if o.Gold == positive {
				a.matched, annotated = 1, 1
			}
			if o.Predicted != positive {
				a.confidence = 1 - o.Confidence
			}
		case byItem:
			a.matched, a.predicted, annotated = o.Counts.Correct, o.Counts.Items, o.Counts.Items
		}
		gold += annotated
		if a.predicted > 0 {
			answers = append(answers, a)
		}
	}
	if gold == 0 {
		return nil
	}
	slices.SortStableFunc(answers, func(a, b answer) int { return cmp.Compare(b.confidence, a.confidence) })
	var points []Point
	var matched, predicted float64
	for i, a := range answers {
		matched, predicted = matched+a.matched, predicted+a.predicted
		if i+1 == len(answers) || answers[i+1].confidence != a.confidence {
			points = append(points, Point{a.confidence, matched / predicted, matched / gold})
		}
	}
	return points
}
