package tree

import (
	"slices"
	"strings"
	"unicode"

	"reprise/data"
)

// None is the answer of a rule that finds no token.
const None = -1

// A scheme lists a convention's relations by what they mark. A relation also
// matches through the part before its colon, so "nsubj" covers "nsubj:pass".
type scheme struct {
	subject, passive, auxiliary, punctuation []string
	conjunct, coordinator                    []string
	prepositionObject                        []string // empty where the noun heads its preposition
}

var schemes = map[data.Convention]*scheme{
	data.Stanford: {
		subject:           []string{"nsubj", "nsubjpass", "csubj", "csubjpass", "expl"},
		passive:           []string{"auxpass", "nsubjpass", "csubjpass"},
		auxiliary:         []string{"aux", "auxpass"},
		punctuation:       []string{"punct"},
		conjunct:          []string{"conj"},
		coordinator:       []string{"cc", "preconj"},
		prepositionObject: []string{"pobj", "pcomp"},
	},
	data.CoNLL2009: {
		subject:           []string{"SBJ"},
		passive:           []string{"LGS"},
		punctuation:       []string{"P"},
		conjunct:          []string{"CONJ", "COORD"},
		coordinator:       []string{"COORD"},
		prepositionObject: []string{"PMOD"},
	},
	// Version 1's names are included.
	data.UD: {
		subject:     []string{"nsubj", "csubj", "expl", "nsubjpass", "csubjpass"},
		passive:     []string{"aux:pass", "nsubj:pass", "csubj:pass", "obl:agent", "auxpass", "nsubjpass", "csubjpass"},
		auxiliary:   []string{"aux", "auxpass"},
		punctuation: []string{"punct"},
		conjunct:    []string{"conj"},
		coordinator: []string{"cc"},
	},
}

// scheme reads a tree of no stated convention as UD.
func (t *Tree) scheme() *scheme {
	if s := schemes[t.Convention]; s != nil {
		return s
	}
	return schemes[data.UD]
}

// Recognise tells the convention of parsed sentences from the relations that
// only it has. Without any such relation it answers UD.
func Recognise(sentences []data.Sentence) data.Convention { return RecogniseOr(sentences, data.UD) }

// RecogniseOr is [Recognise] with another answer for sentences that do not tell.
func RecogniseOr(sentences []data.Sentence, otherwise data.Convention) data.Convention {
	var ud, stanford, conll int
	for i := range sentences {
		for _, relation := range sentences[i].Relations {
			switch relation {
			case "case", "obj", "obl", "nmod:poss":
				ud++
			case "prep", "pobj", "nn", "poss":
				stanford++
			case "NMOD", "PMOD", "SBJ":
				conll++
			}
		}
	}
	switch max(ud, stanford, conll) {
	case 0:
		return otherwise
	case ud:
		return data.UD
	case stanford:
		return data.Stanford
	}
	return data.CoNLL2009
}

// is reports whether a token has one of the relations, or a subtype of one.
func (t *Tree) is(i int, relations ...string) bool {
	if t.Relations == nil {
		return false
	}
	relation := t.Relations[i]
	return slices.ContainsFunc(relations, func(r string) bool {
		return strings.HasPrefix(relation, r) && (len(relation) == len(r) || relation[len(r)] == ':')
	})
}

// child returns the first dependent with one of the relations, or None.
func (t *Tree) child(i int, relations ...string) int {
	for _, c := range t.Children(i) {
		if t.is(c, relations...) {
			return c
		}
	}
	return None
}

// tagged reports whether a token's tag starts with one of the prefixes.
func (t *Tree) tagged(i int, prefixes ...string) bool {
	return t.Tags != nil && slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(t.Tags[i], p) })
}

// IsVerb reports whether a token has a verb's Penn or universal tag.
func (t *Tree) IsVerb(i int) bool { return t.tagged(i, "VB", "MD", "VERB", "AUX") }

// IsNoun reports whether a token has a noun's Penn or universal tag.
func (t *Tree) IsNoun(i int) bool { return t.tagged(i, "NN", "NOUN", "PROPN") }

// IsAdjective reports whether a token has an adjective's Penn or universal tag.
func (t *Tree) IsAdjective(i int) bool { return t.tagged(i, "JJ", "ADJ") }

// IsPunctuation reports whether a token is attached as punctuation.
func (t *Tree) IsPunctuation(i int) bool { return t.is(i, t.scheme().punctuation...) }

// IsSubject reports whether a token is the subject of its head.
func (t *Tree) IsSubject(i int) bool { return t.is(i, t.scheme().subject...) }

// Subject returns the subject of a predicate's own clause, or None. It looks
// through auxiliaries and a copula, but not into a conjunct or a governing verb.
func (t *Tree) Subject(predicate int) int {
	return t.child(t.ClauseHead(predicate), t.scheme().subject...)
}

// ClauseHead returns the token on which a predicate's subject and adjuncts hang:
// the highest auxiliary in CoNLL-2009; the predicate of an auxiliary or a copula
// in the other conventions; and otherwise the token itself.
func (t *Tree) ClauseHead(i int) int {
	for t.Heads[i] != data.Root && (t.is(i, "VC", "IM", "cop") || t.is(i, t.scheme().auxiliary...)) {
		i = t.Heads[i]
	}
	return i
}

// IsAuxiliary reports whether a token is an auxiliary verb.
func (t *Tree) IsAuxiliary(i int) bool {
	return t.is(i, t.scheme().auxiliary...) || t.child(i, "VC") != None
}

// IsCopula reports whether a token is a copula that hangs below its predicate,
// as "is" below "red" in "it is red". In CoNLL-2009 the copula is the head, like
// any verb, so no token is.
func (t *Tree) IsCopula(i int) bool { return t.is(i, "cop") && t.Heads[i] != data.Root }

// Copula returns the copula that hangs below a predicate, or None.
func (t *Tree) Copula(predicate int) int { return t.child(predicate, "cop") }

// IsClausal reports whether a dependent belongs to its head's clause rather than
// to its phrase. In "she is a good doctor now", all but "a" and "good" do.
func (t *Tree) IsClausal(i int) bool {
	return t.IsSubject(i) || t.IsPunctuation(i) ||
		t.is(i, "cop", "aux", "auxpass", "mark", "complm", "advcl", "parataxis", "discourse", "vocative", "dislocated", "cc")
}

// IsPassive reports whether a verb is in the passive voice: it has a passive
// auxiliary, subject or agent, or is a past participle that no "have" governs,
// as in "the money raised".
func (t *Tree) IsPassive(verb int) bool {
	if t.child(verb, t.scheme().passive...) != None {
		return true
	}
	if !t.tagged(verb, "VBN") || t.IsAuxiliary(verb) || t.IsCopula(verb) {
		return false
	}
	// A conjunct without an auxiliary shares that of the first.
	for t.IsConjunct(verb) && t.child(verb, t.scheme().auxiliary...) == None {
		verb = t.FirstConjunct(verb)
	}
	if t.child(verb, t.scheme().passive...) != None {
		return true
	}
	if t.is(verb, "VC") && t.Heads[verb] != data.Root {
		return !t.isHave(t.Heads[verb])
	}
	return !slices.ContainsFunc(t.Children(verb), func(c int) bool { return t.IsAuxiliary(c) && t.isHave(c) })
}

func (t *Tree) isHave(i int) bool {
	switch strings.ToLower(t.Forms[i]) {
	case "have", "has", "had", "having", "'ve", "’ve", "ve", "'d", "’d":
		return true
	}
	return false
}

// Voice returns "passive" or "active" for a verb, and "none" for other words.
func (t *Tree) Voice(i int) string {
	switch {
	case !t.IsVerb(i):
		return "none"
	case t.IsPassive(i):
		return "passive"
	}
	return "active"
}

// GoverningVerb returns the nearest verb above a token's clause, or None.
func (t *Tree) GoverningVerb(i int) int {
	for h := t.Heads[t.ClauseHead(i)]; h != data.Root; h = t.Heads[h] {
		if t.IsVerb(h) {
			return h
		}
	}
	return None
}

// IsCoordinator reports whether a token is a conjunction such as "and".
func (t *Tree) IsCoordinator(i int) bool {
	// CoNLL-2009 gives COORD to a conjunction, and to a conjunct that follows none.
	return t.is(i, t.scheme().coordinator...) && (t.Convention != data.CoNLL2009 || t.tagged(i, "CC"))
}

// IsConjunct reports whether a token heads a second or later conjunct.
func (t *Tree) IsConjunct(i int) bool {
	return t.is(i, t.scheme().conjunct...) && !t.IsCoordinator(i) && t.Heads[i] != data.Root
}

// FirstConjunct returns the head of the first conjunct of a token's
// coordination, and the token itself if it is no later conjunct.
func (t *Tree) FirstConjunct(i int) int {
	for t.is(i, t.scheme().conjunct...) && t.Heads[i] != data.Root {
		i = t.Heads[i]
	}
	return i
}

// IsPreposition reports whether a token is a preposition with an object.
func (t *Tree) IsPreposition(i int) bool { return t.PrepositionObject(i) != None }

// PrepositionObject returns the head of a preposition's object, or None. It is
// the preposition's dependent, except in UD, where it is its head.
func (t *Tree) PrepositionObject(i int) int {
	if relations := t.scheme().prepositionObject; relations != nil {
		return t.child(i, relations...)
	}
	if t.is(i, "case") && !t.tagged(i, "POS", "PART") && t.Heads[i] != data.Root {
		return t.Heads[i]
	}
	return None
}

// Preposition returns the preposition of the phrase that a token heads, or None
// if it heads no prepositional phrase.
func (t *Tree) Preposition(head int) int {
	if t.scheme().prepositionObject != nil {
		if t.IsPreposition(head) {
			return head
		}
		return None
	}
	for _, c := range t.Children(head) {
		if t.IsPreposition(c) {
			return c
		}
	}
	return None
}

// A Modifier is a kind of noun modifier that may or may not be restrictive.
type Modifier string

// The kinds of modifier.
const (
	NoModifier     Modifier = ""
	Prepositional  Modifier = "prepositional"   // the kid from New York
	Adjectival     Modifier = "adjectival"      // the good boys
	PostAdjectival Modifier = "post_adjectival" // something new
	Appositive     Modifier = "appositive"      // Sidonia, the dancer
	NonFinite      Modifier = "non_finite"      // a plan to leave; people living here
	Verbal         Modifier = "verbal"          // the rising prices
	Relative       Modifier = "relative"        // the man who left
)

// Modifier returns the kind of noun modifier that a token heads. Determiners,
// possessives, numbers and compounds are none.
func (t *Tree) Modifier(i int) Modifier {
	noun := t.Heads[i]
	if noun == data.Root || !t.IsNoun(noun) || !strings.ContainsFunc(t.Forms[i], isAlphanumeric) {
		return NoModifier
	}
	before := i < noun
	switch {
	case t.is(i, "appos", "APPO"):
		return Appositive
	case t.is(i, "acl:relcl", "rcmod"):
		return Relative
	case t.is(i, "nmod", "prep", "NMOD", "LOC", "TMP") && !before && t.Preposition(i) != None:
		return Prepositional
	case !t.is(i, "amod", "acl", "partmod", "infmod", "vmod", "NMOD"):
		return NoModifier
	case t.IsAdjective(i) && before:
		return Adjectival
	case t.IsAdjective(i):
		return PostAdjectival
	case t.IsVerb(i) && before:
		return Verbal
	case t.IsVerb(i) && t.Subject(i) != None:
		return Relative
	case t.IsVerb(i) || t.tagged(i, "TO"):
		return NonFinite
	}
	return NoModifier
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
