package restrict

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"reprise/data"
	"reprise/data/tree"
)

// none is the value of a column where the word that it describes does not exist.
const none = "none"

// A modifier is a token of a tree, with the phrase that it heads.
type modifier struct {
	*tree.Tree
	at     int
	kind   tree.Modifier
	phrase data.Range
}

func newModifier(t *tree.Tree, item *data.Item) modifier {
	return modifier{t, head(item), tree.Modifier(item.Type), t.Extent(head(item))}
}

func (m modifier) has(i int) bool { return 0 <= i && i < len(m.Forms) }

func (m modifier) isComma(i int) bool { return m.has(i) && m.Forms[i] == "," }

// commaBefore reports whether a comma precedes the phrase. UD hangs that comma
// on the modifier, where CoNLL-2009 hangs it on the noun.
func (m modifier) commaBefore() bool {
	return m.isComma(m.phrase.Start-1) || m.Convention == data.UD && m.isComma(m.phrase.Start)
}

func (m modifier) commaAfter() bool {
	return m.isComma(m.phrase.End) || m.Convention == data.UD && m.isComma(m.phrase.End-1)
}

// noun returns the word that is modified, as the tree has it.
func (m modifier) noun() int { return m.Heads[m.at] }

// governor returns the noun's own head.
func (m modifier) governor() int {
	if m.noun() == data.Root {
		return tree.None
	}
	return m.Heads[m.noun()]
}

// first returns the phrase's first word: its preposition, its relative word, or "to".
func (m modifier) first() int {
	i := m.phrase.Start
	for i < m.at && m.IsPunctuation(i) {
		i++
	}
	return i
}

// object returns the object of a prepositional modifier.
func (m modifier) object() int {
	if preposition := m.Preposition(m.at); preposition != tree.None {
		return m.PrepositionObject(preposition)
	}
	return tree.None
}

// determiner says how definite a noun is: the lemma of its determiner, or
// "possessive", "number" or "bare".
func (m modifier) determiner(noun int) string {
	if !m.has(noun) {
		return none
	}
	found := "bare"
	for _, c := range m.Children(noun) {
		switch tag := m.Tags[c]; {
		case c > noun:
		case tag == "DT" || tag == "DET":
			return strings.ToLower(m.Forms[c])
		case tag == "PRP$" || tag == "WP$" || slices.ContainsFunc(m.Children(c), func(d int) bool { return m.Tags[d] == "POS" }):
			return "possessive"
		case tag == "CD" || tag == "NUM":
			found = "number"
		}
	}
	return found
}

// quadrant returns the quarter of the sentence, from 1, that holds the head of a
// prepositional or adjectival modifier (Bal 2019, §4.2). Other types have none.
func (m modifier) quadrant() string {
	if m.kind != tree.Prepositional && m.kind != tree.Adjectival && m.kind != tree.PostAdjectival {
		return ""
	}
	return quarter(m.at, len(m.Forms))
}

func quarter(token, tokens int) string { return strconv.Itoa(1 + 4*token/tokens) }

// distance returns the number of tokens between the phrase and its noun, in bands.
func (m modifier) distance() string {
	if m.noun() == data.Root {
		return none
	}
	return band(max(0, m.phrase.Start-m.noun()-1, m.noun()-m.phrase.End))
}

// band rounds a count down to a power of two.
func band(n int) string { return strconv.Itoa(1 << bits.Len(uint(n)) >> 1) }
