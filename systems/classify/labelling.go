package classify

import (
	"maps"
	"slices"
	"strings"

	"reprise/data"
	"reprise/systems/learn/feature"
	"reprise/systems/step"
)

// A labelling is what a linear model knows of its training texts' labels.
type labelling struct {
	Names      []string // sorted
	MultiLabel bool     // some text has no label, or several
	MayBeEmpty bool     // some text has no label
}

func newLabelling(texts []data.Sentence) (labelling, error) {
	l := labelling{Names: slices.Sorted(maps.Keys(countLabels(texts))), MultiLabel: data.MultiLabel(texts)}
	if len(l.Names) == 0 {
		return l, errNoTexts
	}
	for i := range texts {
		l.MayBeEmpty = l.MayBeEmpty || len(texts[i].Answers[0].LabelSet()) == 0
	}
	return l, nil
}

// numbers returns the numbers of a training text's labels.
func (l labelling) numbers(text *data.Sentence) (numbers []int32) {
	for _, label := range text.Answers[0].LabelSet() {
		i, _ := slices.BinarySearch(l.Names, label)
		numbers = append(numbers, int32(i))
	}
	return numbers
}

// all returns the number of every label.
func (l labelling) all() []int32 {
	all := make([]int32, len(l.Names))
	for i := range all {
		all[i] = int32(i)
	}
	return all
}

// decide gives the label with the best score, or with several labels to a text, each
// label whose score is above the threshold. If every training text has a label, the
// best label is given in any case. It also returns the lowest score that it accepted,
// or zero.
func decide[F float32 | float64](l labelling, scores []F, threshold float64) (answer data.Answer, lowest F) {
	best := slices.Index(scores, slices.Max(scores))
	var labels []string
	for i, score := range scores {
		if l.MultiLabel && float64(score) > threshold || i == best && !l.MayBeEmpty {
			if labels == nil || score < lowest {
				lowest = score
			}
			labels = append(labels, l.Names[i])
		}
	}
	return data.AnswerWith(labels...), lowest
}

// shownWeights is how many features of each label are recorded.
const shownWeights = 25

// record tells the reports how many weights a model has, and which are the heaviest.
func (l labelling) record(env *step.Env, weights feature.Weights, names *feature.Index) {
	env.Record.Features = len(weights.Values)
	for _, h := range weights.Heaviest(shownWeights) {
		name := strings.TrimSpace(names.Name(h.Feature))
		env.Record.Heaviest = append(env.Record.Heaviest, step.Weight{Label: l.Names[h.Label], Feature: name, Value: h.Value})
	}
}
