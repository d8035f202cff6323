package classify

import (
	"slices"
	"strconv"

	"reprise/data"
	"reprise/systems/syntax/tokenise"
)

// A textMaker turns texts into sentences. Those with equal items or equal spacing share
// the slices that hold them, which spares a large file a third of its memory.
type textMaker struct {
	names   []string // of the text columns
	items   map[int][]data.Item
	columns map[string][]data.Column

	tokens          []tokenise.Token
	spaces, origins []string
	key             []byte
}

func newTextMaker(names ...string) *textMaker {
	return &textMaker{names: names, items: map[int][]data.Item{}, columns: map[string][]data.Column{}}
}

// newText returns a text as a sentence; see [textMaker.sentence].
func newText(text string) data.Sentence { return newTextMaker("").sentence(text) }

// sentence joins a row's texts, which a line break parts. The sentence has one item, or
// none if it has no token.
func (m *textMaker) sentence(texts ...string) data.Sentence {
	m.tokens, m.spaces, m.origins, m.key = m.tokens[:0], m.spaces[:0], m.origins[:0], m.key[:0]
	for k, text := range texts {
		first := len(m.tokens)
		m.tokens = tokenise.AppendTokens(m.tokens, text)
		m.key = append(strconv.AppendInt(m.key, int64(len(m.tokens)), 10), ':')
		for i := first; i < len(m.tokens); i++ {
			space := "\n"
			if i+1 < len(m.tokens) {
				space = text[m.tokens[i].End:m.tokens[i+1].Start]
			}
			m.spaces, m.origins = append(m.spaces, space), append(m.origins, m.names[k])
			m.key = append(append(m.key, space...), ',')
		}
	}
	n := len(m.tokens)
	if n == 0 {
		return data.Sentence{}
	}
	m.spaces[n-1] = ""
	if m.items[n] == nil {
		m.items[n] = []data.Item{{Span: data.Span{{End: n}}}}
	}
	return data.Sentence{Forms: tokenise.Forms(m.tokens), Columns: m.sharedColumns(), Items: m.items[n]}
}

// sharedColumns returns the columns of the sentence at hand.
func (m *textMaker) sharedColumns() []data.Column {
	if columns := m.columns[string(m.key)]; columns != nil {
		return columns
	}
	columns := []data.Column{{Name: data.SpaceAfter, Values: slices.Clone(m.spaces)}}
	if len(m.names) > 1 {
		columns = append(columns, data.Column{Name: data.TextColumn, Values: slices.Clone(m.origins)})
	}
	m.columns[string(m.key)] = slices.Clip(columns)
	return slices.Clip(columns)
}
