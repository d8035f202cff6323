// Package data holds the corpus types that every task shares, and the one way
// in which text files are read. Its subpackages read one format each.
//
// Every task has the same shape: a [Sentence] poses items, and a system gives
// an [Answer] to each. An item is a token to tag or attach, a modifier, a
// target that evokes a frame, or a whole text to classify. Splitting, hiding
// the answers and exchanging files with outside systems are therefore written
// once.
package data

import (
	"slices"
	"strconv"
)

// Root is the head of a token that has none.
const Root = -1

// A Sentence holds its tokens column by column. Only Forms is always present;
// any other column is nil or as long as Forms. Sentences are shared between
// steps that run at once, so a slice is replaced and never written to.
type Sentence struct {
	ID       string // unique in its corpus
	Document string // empty if the format has no documents

	Forms     []string
	Lemmas    []string
	Tags      []string
	Heads     []int // the index of each token's head, or Root
	Relations []string
	Columns   []Column // whatever else the file has

	Fields []Field // of a row of a table: all its columns but the label's

	// Comments such as "# genre = news" are held only until Categories, such as
	// "genre=news", have been made from them. Scores are broken down by those.
	Comments   []Field
	Categories []string

	Items   []Item
	Answers []Answer // one for each item; nil once they are hidden
}

// A Column is a named value for each token.
type Column struct {
	Name   string
	Values []string
}

// A Field is a named value for a whole sentence.
type Field struct {
	Name, Value string
}

// An Item is one question about a sentence. Systems see all of it, so it must
// not reveal its answer.
type Item struct {
	Span       Span
	Type       string   // the modifier's type or the target's lexical unit
	Categories []string // those that are known without the answer
	Unscored   bool     // trained on and predicted, but left out of the scores
	Unseen     bool     // the setup withholds this lexical unit from the lexicon
	Given      string   // a label that the setup hands to the system, such as the gold frame
}

// An Answer is the gold annotation of an item, or a system's prediction.
type Answer struct {
	Label      string   // a tag, relation, class or frame
	Labels     []string // in place of Label, if a text has two or more; see [AnswerWith]
	Head       int      // parsing only: the index of the token's head, or Root
	Arguments  []Argument
	Confidence float64 // the probability of Label; zero if the system has none
}

// An Argument fills a role of a frame.
type Argument struct {
	Role string
	Span Span
}

// A Range is the tokens from Start up to, but without, End.
type Range struct{ Start, End int }

// A Span is one or more ranges, in order and disjoint.
type Span []Range

// TokenSpan returns the span of token i alone.
func TokenSpan(i int) Span { return Span{{i, i + 1}} }

// TokenItems returns an item for each of n tokens.
func TokenItems(n int) []Item {
	items, ranges := make([]Item, n), make(Span, n)
	for i := range items {
		ranges[i] = Range{i, i + 1}
		items[i].Span = ranges[i : i+1 : i+1]
	}
	return items
}

// SharedItems gives sentences the [TokenItems] of a type from one array, which spares
// a corpus half its memory.
type SharedItems struct {
	Type  string
	items []Item
}

// For returns the items of n tokens, which nobody may change.
func (s *SharedItems) For(n int) []Item {
	if n > len(s.items) {
		s.items = TokenItems(2 * n)
		for i := range s.items {
			s.items[i].Type = s.Type
		}
	}
	return s.items[:n:n]
}

// Overlaps reports whether the ranges share a token.
func (r Range) Overlaps(o Range) bool { return r.Start < o.End && o.Start < r.End }

// Contains reports whether token i lies in the span.
func (s Span) Contains(i int) bool {
	return slices.ContainsFunc(s, func(r Range) bool { return r.Start <= i && i < r.End })
}

// String counts tokens from 1 and includes the last, as CoNLL files do: "2-4,7".
func (s Span) String() string {
	text := make([]byte, 0, 32)
	for i, r := range s {
		if i > 0 {
			text = append(text, ',')
		}
		if text = strconv.AppendInt(text, int64(r.Start+1), 10); r.End > r.Start+1 {
			text = strconv.AppendInt(append(text, '-'), int64(r.End), 10)
		}
	}
	return string(text)
}

// ItemID names item i of the sentence with the given ID.
func ItemID(sentence string, i int) string { return sentence + "#" + strconv.Itoa(i+1) }

// Column returns the values of "form", "lemma", "tag", "relation" or one of
// the further columns, and nil if the sentence has no such column.
func (s *Sentence) Column(name string) []string {
	for _, c := range s.Columns {
		if c.Name == name {
			return c.Values
		}
	}
	switch name {
	case "form":
		return s.Forms
	case "lemma":
		return s.Lemmas
	case "tag":
		return s.Tags
	case "relation":
		return s.Relations
	}
	return nil
}
