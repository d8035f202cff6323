// Package prose puts names and numbers into the sentences of captions and notes.
package prose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"reprise/reports/ordered"
)

// Sentence ends text with a full stop, unless it has an end.
func Sentence(text string) string {
	text = strings.TrimSpace(text)
	if text == "" || strings.ContainsAny(text[len(text)-1:], ".!?") {
		return text
	}
	return text + "."
}

// Paragraph joins texts as sentences, without repeats.
func Paragraph(texts ...string) string {
	var sentences ordered.Set
	for _, text := range texts {
		sentences.Add(Sentence(text))
	}
	return strings.Join(sentences.List, " ")
}

// Capital starts text with a capital letter.
func Capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// Plural counts a regular noun: "1 run", "2 runs".
func Plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// And lists at most eight names: "a, b and c".
func And(names []string) string {
	const most = 8
	if len(names) > most {
		names = append(slices.Clone(names[:most-1]), fmt.Sprintf("%d others", len(names)-most+1))
	}
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	separator := ", "
	if strings.Contains(strings.Join(names, ""), ",") {
		separator = "; "
	}
	return strings.Join(names[:len(names)-1], separator) + " and " + names[len(names)-1]
}

// Notes gathers the footnotes of several holders, such as the series of a plot.
// The zero value is ready.
type Notes struct {
	holders, notes ordered.Set
	holdersOf      map[string]*ordered.Set
}

// Add records a holder and its notes, if it has any.
func (n *Notes) Add(holder string, notes ...string) {
	holder = cmp.Or(holder, " ")
	n.holders.Add(holder)
	n.notes.Add(notes...)
	if n.holdersOf == nil {
		n.holdersOf = map[string]*ordered.Set{}
	}
	for _, note := range notes {
		if n.holdersOf[note] == nil {
			n.holdersOf[note] = &ordered.Set{}
		}
		n.holdersOf[note].Add(holder)
	}
}

// List returns each note once. It names the holders of a note that not all have.
func (n *Notes) List() []string {
	var notes []string
	for _, note := range n.notes.List {
		if holders := n.holdersOf[note].List; len(holders) < len(n.holders.List) {
			note = And(holders) + ": " + note
		}
		notes = append(notes, note)
	}
	return notes
}
