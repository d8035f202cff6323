package restrict

import (
	"reprise/data"
	"reprise/data/tree"
)

// A modifier is a token of a tree, with the phrase that it heads.
type modifier struct {
	*tree.Tree
	at     int
	phrase data.Range
}

func modifierAt(t *tree.Tree, i int) modifier { return modifier{t, i, t.Extent(i)} }

func (m modifier) isComma(i int) bool { return 0 <= i && i < len(m.Forms) && m.Forms[i] == "," }

// commaBefore reports whether a comma precedes the phrase. UD hangs that comma
// on the modifier, where CoNLL-2009 hangs it on the noun.
func (m modifier) commaBefore() bool {
	return m.isComma(m.phrase.Start-1) || m.Convention == data.UD && m.isComma(m.phrase.Start)
}

func (m modifier) commaAfter() bool {
	return m.isComma(m.phrase.End) || m.Convention == data.UD && m.isComma(m.phrase.End-1)
}
