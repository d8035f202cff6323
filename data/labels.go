package data

import "slices"

// AnswerWith returns the answer that gives a text these labels. A set has one
// form only: a single label stands in Label, two or more stand sorted in Labels,
// and both fields are empty if there is no label.
func AnswerWith(labels ...string) Answer {
	set := slices.Compact(slices.Sorted(slices.Values(labels)))
	if len(set) == 1 {
		return Answer{Label: set[0]}
	}
	return Answer{Labels: set}
}

// LabelSet returns all the labels of an answer, sorted. The caller must not
// change the slice.
func (a Answer) LabelSet() []string {
	if a.Label != "" {
		return []string{a.Label}
	}
	return a.Labels
}

// MultiLabel reports whether any answer has no label, or more than one.
func MultiLabel(sentences []Sentence) bool {
	for i := range sentences {
		for _, a := range sentences[i].Answers {
			if a.Label == "" {
				return true
			}
		}
	}
	return false
}
