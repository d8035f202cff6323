package classify

import (
	"slices"
	"strings"

	"reprise/data"
)

// bias is the feature that every text has. No n-gram starts with a space.
const bias = " (bias)"

// ngramFeatures numbers the bias and a row's distinct word n-grams. Where a row has
// several texts, no n-gram spans two, and each starts with its column's name.
func ngramFeatures(s *data.Sentence, lengths []int, lowercase bool, number func(name []byte) int32) []int32 {
	name := []byte(bias)
	ids := []int32{number(name)}
	for _, text := range textsOf(s) {
		words := text.words
		if lowercase {
			words = lowered(words)
		}
		for _, n := range lengths {
			for i := range len(words) - n + 1 {
				name = append(append(name[:0], text.prefix...), words[i]...)
				for _, word := range words[i+1 : i+n] {
					name = append(append(name, ' '), word...)
				}
				ids = append(ids, number(name))
			}
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// A namedText is one of a row's texts.
type namedText struct {
	prefix string // of its features' names; empty if the row has one text
	words  []string
}

func textsOf(s *data.Sentence) []namedText {
	columns := s.Column(data.TextColumn)
	if columns == nil {
		return []namedText{{words: s.Forms}}
	}
	var texts []namedText
	start := 0
	for i, column := range columns {
		if i+1 == len(columns) || columns[i+1] != column {
			texts = append(texts, namedText{column + ": ", s.Forms[start : i+1]})
			start = i + 1
		}
	}
	return texts
}

func lowered(words []string) []string {
	lower := make([]string, len(words))
	for i, word := range words {
		lower[i] = strings.ToLower(word)
	}
	return lower
}
