package main

import (
	"cmp"
	"slices"
	"strings"

	"reprise/data"
)

// A sentence is a projective UD tree.
type sentence []token

func (s sentence) forms() []string {
	forms := make([]string, len(s))
	for i := range s {
		forms[i] = s[i].form
	}
	return forms
}

// joined says whether token i is written without a space before it.
func (s sentence) joined(i int) bool {
	return i < len(s) && (s[i].isPunctuation() || s[i].is("POS") || s[i].form == "n't")
}

// text returns the sentence as it would be typed.
func (s sentence) text() string {
	var b strings.Builder
	for i := range s {
		if i > 0 && !s.joined(i) {
			b.WriteByte(' ')
		}
		b.WriteString(s[i].form)
	}
	return b.String()
}

// children returns the dependents of a token: all, or those with the relations.
func (s sentence) children(head int, relations ...string) []int {
	var found []int
	for i := range s {
		if s[i].head == head && (len(relations) == 0 || s[i].has(relations...)) {
			found = append(found, i)
		}
	}
	return found
}

// phrase returns the words under a token, without punctuation at the edges.
func (s sentence) phrase(head int) data.Range {
	r := data.Range{Start: head, End: head + 1}
	for _, child := range s.children(head) {
		if !s[child].isPunctuation() {
			below := s.phrase(child)
			r = data.Range{Start: min(r.Start, below.Start), End: max(r.End, below.End)}
		}
	}
	return r
}

func (s sentence) entities() []string {
	labels := make([]string, len(s))
	for i := range s {
		labels[i] = cmp.Or(s[i].entity, "O")
	}
	return labels
}

// chunks returns IOB2 labels in the manner of CoNLL-2000.
func (s sentence) chunks() []string {
	labels := make([]string, len(s))
	lastKind, lastOwner := "", data.Root
	for i := range s {
		kind, owner := s.chunk(i)
		switch {
		case kind == "":
			labels[i] = "O"
		case kind == lastKind && owner == lastOwner:
			labels[i] = "I-" + kind
		default:
			labels[i] = "B-" + kind
		}
		lastKind, lastOwner = kind, owner
	}
	return labels
}

// chunk returns the type of a token's chunk, and the word that the chunk is built on.
func (s sentence) chunk(i int) (kind string, owner int) {
	t := &s[i]
	switch {
	case t.has("punct", "cc"):
		return "", i
	case t.is("POS"): // it opens the chunk of the thing possessed
		return "NP", s[t.head].head
	case t.has("case"):
		return "PP", i
	case t.has("compound:prt"):
		return "PRT", i
	case t.has("mark") && !t.is("TO"):
		return "SBAR", i
	case t.has("mark", "aux", "aux:pass", "cop"):
		return "VP", t.head
	case t.has("det", "compound", "flat", "nummod"), t.has("amod") && i < t.head, t.is("PRP$"):
		return s.chunk(t.head)
	case t.has("advmod") && i < t.head && s[t.head].is("JJ"):
		return s.chunk(t.head)
	case t.has("advmod") && i < t.head && s[t.head].is("VB") && slices.Contains(s.children(t.head, "aux", "aux:pass"), i-1):
		return "VP", t.head
	case t.is("RB", "WRB"):
		return "ADVP", i
	case t.is("JJ"):
		return "ADJP", i
	case t.is("VB"):
		return "VP", i
	}
	return "NP", i
}
