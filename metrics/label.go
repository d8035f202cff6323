package metrics

import "strings"

// AppendLabelled judges one label against its gold label where the categories
// are labels. The row comes with everything but its counts filled in, and with
// the categories that do not depend on the label; the label's own is put first.
// If right is false, a false alarm follows the miss.
func AppendLabelled(outcomes []Outcome, row Outcome, right bool) []Outcome {
	others := row.Categories
	row.Categories = append([]string{LabelCategory(row.Gold)}, others...)
	row.Counts.Gold, row.Counts.Items = 1, 1
	if right {
		row.Counts.Matched, row.Counts.Predicted, row.Counts.Correct = 1, 1, 1
		return append(outcomes, row)
	}
	alarm := row
	alarm.Categories = append([]string{LabelCategory(row.Predicted)}, others...)
	alarm.Counts = Counts{Predicted: 1}
	return append(outcomes, row, alarm)
}

// LabelCategory returns the category of a label: the label itself, unless it
// would be taken for the total. Then it gets quotes, and so does a label that
// would be taken for the quoted one.
func LabelCategory(label string) string {
	if strings.Trim(label, `"`) == All {
		return `"` + label + `"`
	}
	return label
}
