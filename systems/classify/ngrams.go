package classify

import (
	"slices"
	"strings"

	"reprise/data"
)

// bias is the feature that every text has. No word n-gram starts with a space.
const bias = " (bias)"

// ngramFeatures numbers the bias and a row's distinct word n-grams.
func ngramFeatures(s *data.Sentence, lengths []int, lowercase bool, number func(name []byte) int32) []int32 {
	ids := make([]int32, 1, 1+len(lengths)*len(s.Forms))
	ids[0] = number([]byte(bias))
	for _, text := range textsOf(s, lowercase) {
		ids = appendNgrams(ids, text, lengths, number)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// appendNgrams appends the number of each word n-gram of a text.
func appendNgrams(ids []int32, text namedText, lengths []int, number func(name []byte) int32) []int32 {
	name := make([]byte, 0, 64)
	for _, n := range lengths {
		for i := range len(text.words) - n + 1 {
			name = append(append(name[:0], text.prefix...), text.words[i]...)
			for _, word := range text.words[i+1 : i+n] {
				name = append(append(name, ' '), word...)
			}
			ids = append(ids, number(name))
		}
	}
	return ids
}

// A namedText is one of a row's texts. Where a row has several, no n-gram spans two,
// and each n-gram's name starts with its column's.
type namedText struct {
	prefix string // of its features' names; empty if the row has one text
	words  []string
	spaces []string // after each word; nil if they are not known
}

func textsOf(s *data.Sentence, lowercase bool) []namedText {
	words := s.Forms
	if lowercase {
		words = lowered(words)
	}
	columns, spaces := s.Column(data.TextColumn), s.Column(data.SpaceAfter)
	if columns == nil {
		return []namedText{{words: words, spaces: spaces}}
	}
	var texts []namedText
	start := 0
	for i, column := range columns {
		if i+1 == len(columns) || columns[i+1] != column {
			texts = append(texts, namedText{column + ": ", words[start : i+1], spaces[start : i+1]})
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

// typedWords yields what stood between the spaces of a text, such as "don't!" for three tokens.
func (t namedText) typedWords(yield func(string) bool) {
	start := 0
	for i := range t.words {
		if i+1 < len(t.words) && t.spaces != nil && t.spaces[i] == "" {
			continue
		}
		if !yield(strings.Join(t.words[start:i+1], "")) {
			return
		}
		start = i + 1
	}
}
