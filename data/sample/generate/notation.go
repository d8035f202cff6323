package main

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"reprise/data"
)

// A token carries its own annotation and that of the phrase that it heads.
type token struct {
	form, lemma, tag string
	head             int
	relation         string
	entity           string // an IOB2 label, or empty

	mark  string // of a modifier: + or ~
	role  string // that the phrase fills for the target above it
	frame string
	outer string // the role of a target's understood subject or antecedent
}

// is reports whether the tag starts with one of the prefixes.
func (t *token) is(prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(t.tag, p) })
}

// has reports whether the relation is one of those given.
func (t *token) has(relations ...string) bool { return slices.Contains(relations, t.relation) }

// isVerb leaves out the participles that stand before a noun.
func (t *token) isVerb() bool { return t.is("VB", "MD") && t.mark == "" }

func (t *token) isPunctuation() bool { return t.is(".", ",", ":") }

var (
	piece   = regexp.MustCompile(`\]|[^\s\]]+`)
	opening = regexp.MustCompile(`^\[([a-z]+(?::[a-z]+)?)([+~])?(?::([A-Z]\w+))?$`)
	word    = regexp.MustCompile(`^(\^)?(?:([POL]):)?(.+?)(?:/([A-Z$]+))?([+~])?(?:@(\w+))?(?:<(\w+))?(?::([A-Z]\w+))?$`)

	abbreviations = map[string]string{"s": "nsubj", "o": "obj", "rel": "acl:relcl", "poss": "nmod:poss", "tmod": "obl:tmod"}
	entityTypes   = map[string]string{"P": "person", "O": "organization", "L": "location"}
)

type parser struct {
	pieces []string
	words  wordList
	tokens sentence
}

func parse(line string, words wordList) (sentence, error) {
	if strings.Count(line, "[") != strings.Count(line, "]") {
		return nil, errors.New("the brackets do not balance")
	}
	p := parser{pieces: piece.FindAllString(line, -1), words: words}
	_, err := p.phrase("root")
	return p.tokens, err
}

// phrase reads up to the closing bracket and returns the index of the head.
func (p *parser) phrase(relation string) (int, error) {
	var bare, nested []int
	head := data.Root
	for len(p.pieces) > 0 {
		text := p.pieces[0]
		p.pieces = p.pieces[1:]
		if text == "]" {
			break
		}
		if m := opening.FindStringSubmatch(text); m != nil {
			child, err := p.phrase(m[1])
			if err != nil {
				return 0, err
			}
			p.tokens[child].mark, p.tokens[child].role = m[2], m[3]
			nested = append(nested, child)
			continue
		}
		m := word.FindStringSubmatch(text)
		i, err := p.word(m)
		if err != nil {
			return 0, err
		}
		if m[1] != "" {
			head = i
		}
		bare = append(bare, i)
	}
	if len(bare) == 0 {
		return 0, fmt.Errorf("a phrase [%s has no word of its own", relation)
	}
	p.retag(bare, relation)
	if head == data.Root {
		head = p.head(bare)
	}
	p.attach(head, bare, nested)
	if full, ok := abbreviations[relation]; ok {
		relation = full
	}
	p.tokens[head].relation = relation
	return head, nil
}

// word adds a word, or the words of a name, and returns the index of its head.
func (p *parser) word(m []string) (int, error) {
	t := token{form: m[3], tag: m[4], mark: m[5], frame: m[6], outer: m[7], role: m[8], head: data.Root}
	start := len(p.tokens)
	if m[2] == "" {
		if t.tag == "" {
			t.tag = p.words.tag(t.form, start == 0, t.mark != "")
		}
		var err error
		t.lemma, err = p.words.lemma(&t)
		p.tokens = append(p.tokens, t)
		return start, err
	}
	// UD heads a personal name with its first word, and any other with its last.
	forms := strings.Split(t.form, "_")
	head, relation := start+len(forms)-1, "compound"
	if m[2] == "P" {
		head, relation = start, "flat"
	}
	for _, form := range forms {
		p.tokens = append(p.tokens, token{form: form, lemma: form, tag: "NNP", head: head, relation: relation, entity: "I-" + entityTypes[m[2]]})
	}
	p.tokens[start].entity = "B-" + entityTypes[m[2]]
	p.tokens[head].head, p.tokens[head].role = data.Root, t.role
	return head, nil
}

// retag settles the tags that depend on the other words of the phrase.
func (p *parser) retag(bare []int, relation string) {
	auxiliary := false
	for k, i := range bare {
		t := &p.tokens[i]
		switch {
		case t.tag == "VBD" && (auxiliary || t.mark != "" || relation == "acl"):
			t.tag = "VBN"
		case t.lemma == "to" && p.verbAmong(bare[k+1:]):
			t.tag = "TO"
		}
		auxiliary = auxiliary || t.lemma == "be" || t.lemma == "have"
	}
}

func (p *parser) verbAmong(words []int) bool {
	return slices.ContainsFunc(words, func(i int) bool { return p.tokens[i].isVerb() })
}

// head prefers the last verb, except a copula, to the last content word.
func (p *parser) head(bare []int) int {
	verb, content := data.Root, data.Root
	for _, i := range bare {
		if t := &p.tokens[i]; t.isVerb() {
			verb, content = i, data.Root
		} else if t.is("NN", "JJ", "CD") || t.tag == "PRP" {
			content = i
		}
	}
	switch {
	case verb != data.Root && (p.tokens[verb].lemma != "be" || content == data.Root):
		return verb
	case content != data.Root:
		return content
	}
	return bare[len(bare)-1]
}

func (p *parser) attach(head int, bare, nested []int) {
	h := &p.tokens[head]
	passive, copula := false, 0
	for k, i := range bare {
		if i == head {
			continue
		}
		t := &p.tokens[i]
		t.head, t.relation = head, bareRelation(t, h, p.verbAmong(bare[k+1:]))
		passive = passive || t.has("aux:pass")
		if t.has("cop") {
			copula = i
		}
	}
	for _, i := range nested {
		t := &p.tokens[i]
		t.head = head
		if t.has("p") {
			t.relation = "obl"
			if h.is("NN", "CD", "DT") && i > copula {
				t.relation = "nmod"
			}
		}
	}
	for _, i := range slices.Concat(bare, nested) {
		if t := &p.tokens[i]; passive && t.has("nsubj") {
			t.relation = "nsubj:pass"
		}
	}
}

// bareRelation returns the relation that the tags of a word and its head imply.
func bareRelation(t, head *token, beforeVerb bool) string {
	switch {
	case t.isPunctuation():
		return "punct"
	case t.isVerb() && t.lemma == "be" && !head.is("VB"):
		return "cop"
	case t.isVerb() && t.lemma == "be" && head.tag == "VBN":
		return "aux:pass"
	case t.isVerb():
		return "aux"
	case t.is("TO", "IN") && beforeVerb:
		return "mark"
	case t.is("IN", "POS"):
		return "case"
	case t.is("CC"):
		return "cc"
	case t.is("RP"):
		return "compound:prt"
	case t.is("EX"):
		return "expl"
	case t.is("RB", "WRB"):
		return "advmod"
	case t.is("PRP$", "WP$"):
		return "nmod:poss"
	case beforeVerb:
		return "nsubj"
	case head.is("VB") && t.is("JJ"):
		return "xcomp"
	case head.is("VB"):
		return "obj"
	case t.is("JJ", "VB"):
		return "amod"
	case t.is("DT", "WDT"):
		return "det"
	case t.is("CD"):
		return "nummod"
	}
	return "compound"
}
