// Package propbank reads PropBank's frame files, and its annotation in the
// layout of the CoNLL-2012 shared task.
//
// The English Web Treebank's annotation is open, but is released as skeletons
// without the words: [ReadEWT] joins them with Universal Dependencies.
// OntoNotes, which Hermann et al. used, has the words in place and no
// dependency trees: see [ReadOntoNotes].
//
// An item is a verbal predicate's one token, and its answer is a roleset such
// as "give.01" with the arguments as they are annotated, C- and R- labels too.
// Nothing that a system sees comes from the annotation. The files' lemma column
// is never read as a lemma, because it names the frame file and so the answer.
// Nor does the item span a particle, which would tell "give_up.07" from "give.01".
package propbank

import (
	"slices"
	"strings"

	"reprise/data"
)

// Unit returns the lexical unit of a verb, as in "give.v".
func Unit(lemma string) string { return strings.ToLower(lemma) + ".v" }

// NameUnits returns the sentences with the lexical unit of every item that has
// none, taken from the lemma of its first token. Sentences without lemmas are
// left as they are.
func NameUnits(sentences []data.Sentence) []data.Sentence {
	named := slices.Clone(sentences)
	for i := range named {
		s := &named[i]
		if s.Lemmas == nil {
			continue
		}
		s.Items = slices.Clone(s.Items)
		for k := range s.Items {
			if item := &s.Items[k]; item.Type == "" {
				item.Type = Unit(s.Lemmas[item.Span[0].Start])
			}
		}
	}
	return named
}
