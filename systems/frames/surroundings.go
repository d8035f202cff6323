package frames

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"reprise/data"
	"reprise/data/tree"
)

// The members of the setting context that go beyond the paper. All but Grammar
// need no tree.
const (
	Unit     = "unit"
	Window   = "window"
	Sentence = "sentence"
	Grammar  = "grammar"

	FromEncoder = "encoder"
)

// reach is how many words on either side of a target are pooled.
const reach = 5

// surroundings returns the positions that need no tree.
func (c Context) surroundings(forms []string, item *data.Item) []position {
	var found []position
	start, end := item.Span[0].Start, item.Span[len(item.Span)-1].End
	between := func(from, to int) []string { return forms[max(0, from):max(0, min(to, len(forms)))] }
	if c.has(Unit) {
		lemma, _ := splitUnit(item.Type)
		found = append(found, position{name: "lemma", words: lemma})
	}
	if c.has(Window) {
		for k := 1; k <= 2; k++ {
			found = append(found,
				position{name: "-" + strconv.Itoa(k), words: between(start-k, start-k+1)},
				position{name: "+" + strconv.Itoa(k), words: between(min(end+k-1, len(forms)), end+k)})
		}
		found = append(found,
			position{name: "before", words: contentWords(between(start-reach, start)), pooled: true},
			position{name: "after", words: contentWords(between(end, end+reach)), pooled: true})
	}
	if c.has(Sentence) {
		found = append(found, position{name: "sentence", words: contentWords(slices.Concat(forms[:start], forms[end:])), pooled: true})
	}
	return found
}

// contentWords leaves out punctuation, numbers and the shortest words, most of
// which are function words.
func contentWords(words []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		first, _ := utf8.DecodeRuneInString(word)
		return !unicode.IsLetter(first) || utf8.RuneCountInString(word) < 4
	})
}

// spelling returns features of the target and its neighbours as they are written.
func spelling(forms []string, item *data.Item) []string {
	start, end := item.Span[0].Start, item.Span[len(item.Span)-1].End
	at := func(i int) string {
		if i < 0 || i >= len(forms) {
			return ""
		}
		return forms[i]
	}
	return []string{
		"form=" + strings.ToLower(at(start)), "previous=" + strings.ToLower(at(start-1)), "next=" + strings.ToLower(at(end)),
		"shapes=" + shape(at(start-1)) + shape(at(start)) + shape(at(end)),
	}
}

func shape(word string) string {
	switch first, _ := utf8.DecodeRuneInString(word); {
	case word == "":
		return "_"
	case unicode.IsUpper(first):
		return "A"
	case unicode.IsLetter(first):
		return "a"
	case unicode.IsDigit(first):
		return "0"
	}
	return "."
}

// grammar returns features of the target's place in the tree.
func grammar(t *tree.Tree, item *data.Item) []string {
	head := t.SpanHead(item.Span)
	tag := func(i int) string {
		if i < 0 || i >= len(t.Tags) {
			return ""
		}
		return t.Tags[i]
	}
	found := []string{
		"tag=" + tag(head), "relation=" + t.Relations[head], "voice=" + t.Voice(head),
		"previous_tag=" + tag(head-1), "next_tag=" + tag(head+1), "head_tag=" + tag(t.Heads[head]),
	}
	for _, child := range t.Children(head) {
		if !t.IsPunctuation(child) {
			found = append(found, "has="+t.Relations[child], "has="+t.Relations[child]+"/"+tag(child))
		}
	}
	return found
}
