package sequence

import (
	"reprise/data"
	"reprise/systems/task"
)

// GoldLabels implements [task.LabelLister]: a span counts once, under its type.
func (Task) GoldLabels(s *data.Sentence) (labels []string) {
	if notationOf(s) == tags {
		return task.ScoredLabels(s)
	}
	for _, span := range notationOf(s).spans(s.Answers) {
		labels = append(labels, span.spanType)
	}
	return labels
}
