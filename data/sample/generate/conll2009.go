package main

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reprise/data"
)

// links maps the UD relation of a function word to the CoNLL-2009 relation of
// what it governs there.
var links = map[string]string{"cc": "CONJ", "case": "PMOD", "mark": "SUB", "aux": "VC", "aux:pass": "VC", "cop": "PRD"}

// relations2009 holds the relations that do not become NMOD.
var relations2009 = map[string]string{
	"root": "ROOT", "nsubj": "SBJ", "nsubj:pass": "SBJ", "expl": "SBJ", "obj": "OBJ", "iobj": "OBJ", "ccomp": "OBJ",
	"xcomp": "OPRD", "obl": "ADV", "obl:tmod": "TMP", "advcl": "ADV", "advmod": "ADV", "appos": "APPO",
	"conj": "COORD", "punct": "P", "flat": "NAME", "compound:prt": "PRT", "case": "SUFFIX",
}

var restrictiveness = map[string]string{"+": "RESTR", "~": "NON-RESTR"}

// chain returns the function words of a phrase and then its UD head. In
// CoNLL-2009 each of them governs the next, so the first heads the phrase.
func (s sentence) chain(head int) []int {
	chain := slices.DeleteFunc(s.children(head), func(i int) bool { return links[s[i].relation] == "" || i > head })
	return append(chain, head)
}

// governor2009 returns the word of the head's chain on which a dependent hangs.
func (s sentence) governor2009(i int) int {
	head := s[i].head
	if head == data.Root {
		return head
	}
	chain := s.chain(head)
	verb := slices.IndexFunc(chain, func(k int) bool { return s[k].has("aux", "aux:pass", "cop") })
	if verb >= 0 && (i < chain[verb] || s[i].has("punct", "nsubj", "conj") || s[i].lemma == "not") {
		return chain[verb]
	}
	return head
}

// writeCoNLL2009 writes the layout of the restrictiveness corpus. Its columns of
// predicted syntax repeat the gold ones.
func writeCoNLL2009(w *bytes.Buffer, s sentence) error {
	heads, relations := make([]int, len(s)), make([]string, len(s))
	modifiers, filler := make([]string, len(s)), "_\t_"
	for i, t := range s {
		if t.head != data.Root && slices.Contains(s.chain(t.head), i) {
			continue
		}
		chain := s.chain(i)
		top := chain[0]
		heads[top], relations[top] = s.governor2009(i), cmp.Or(relations2009[t.relation], "NMOD")
		for k, below := range chain[1:] {
			above := chain[k]
			heads[below], relations[below] = above, links[s[above].relation]
			if s[above].is("TO") {
				relations[below] = "IM"
			}
		}
		if t.mark != "" {
			kind := modifierType(&t, i < t.head)
			if kind == "" {
				return fmt.Errorf("%q is marked as a modifier, but its relation is %s", t.form, t.relation)
			}
			modifiers[top], filler = restrictiveness[t.mark]+"\t"+kind, "RESTR\t_"
		}
	}
	for i, t := range s {
		fmt.Fprintf(w, "%d\t%s\t%[3]s\t%[3]s\t%[4]s\t%[4]s\t_\t_\t%[5]d\t%[5]d\t%[6]s\t%[6]s\t_\t_\t%[7]s\n",
			i+1, t.form, strings.ToLower(t.lemma), t.tag, heads[i]+1, relations[i], cmp.Or(modifiers[i], filler))
	}
	w.WriteByte('\n')
	return nil
}

func modifierType(t *token, beforeNoun bool) string {
	switch {
	case t.has("amod") && t.is("VB"):
		return "PREVERB-MOD"
	case t.has("amod") && beforeNoun:
		return "PREADJ-MOD"
	}
	return map[string]string{
		"amod": "POSTADJ-MOD", "nmod": "PP-MOD", "appos": "APPOS-MOD", "acl": "INF-MOD", "acl:relcl": "RC-MOD",
	}[t.relation]
}
