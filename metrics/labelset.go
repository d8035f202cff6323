package metrics

import (
	"slices"
	"strings"
)

// AppendLabelSets judges the labels of a text that may have several. Both sets are
// sorted. The row comes with the categories that do not depend on a label.
//
// One row is for the text. It counts towards accuracy alone, which is therefore
// exact match. A row follows for each label of either set. Those count towards
// precision and recall, whose totals are therefore the micro averages.
func AppendLabelSets(outcomes []Outcome, row Outcome, gold, predicted []string) []Outcome {
	text := row
	text.Kind, text.Gold, text.Predicted = LabelSet, strings.Join(gold, ", "), strings.Join(predicted, ", ")
	text.Counts = Counts{Items: 1}
	if slices.Equal(gold, predicted) {
		text.Counts.Correct = 1
	}
	outcomes = append(outcomes, text)

	either := slices.Concat(gold, predicted)
	slices.Sort(either)
	for _, label := range slices.Compact(either) {
		o := Outcome{Kind: Label, Sentence: row.Sentence, Item: row.Item, Span: row.Span}
		o.Categories = append([]string{LabelCategory(label)}, row.Categories...)
		if _, found := slices.BinarySearch(gold, label); found {
			o.Gold, o.Counts.Gold = label, 1
		}
		if _, found := slices.BinarySearch(predicted, label); found {
			o.Predicted, o.Counts.Predicted, o.Confidence = label, 1, row.Confidence
		}
		o.Counts.Matched = o.Counts.Gold * o.Counts.Predicted
		outcomes = append(outcomes, o)
	}
	return outcomes
}
