package sequence

import (
	"maps"
	"slices"

	"reprise/data"
	"reprise/metrics"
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

// Describe implements [task.Describer]: it counts the spans of each type, or the
// tokens of each tag.
func (t Task) Describe(d *data.Dataset) (scores []metrics.Score) {
	statistic, counts := "tagged", map[string]float64{}
	for i := range d.Sentences {
		if notationOf(&d.Sentences[i]) != tags {
			statistic = "spans"
		}
		for _, label := range t.GoldLabels(&d.Sentences[i]) {
			counts[metrics.All]++
			counts[metrics.LabelCategory(label)]++
		}
	}
	for _, category := range slices.Sorted(maps.Keys(counts)) {
		scores = append(scores, metrics.Score{Category: category, Metric: statistic, Value: counts[category], N: counts[category]})
	}
	return scores
}
