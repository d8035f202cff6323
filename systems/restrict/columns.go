package restrict

import (
	"maps"
	"slices"

	"reprise/data"
	"reprise/data/conll2009"
	"reprise/data/tree"
	"reprise/systems/template"
)

// The columns that are named in code.
const (
	typeColumn    = "type"
	quarterColumn = "quarter"
	entityColumn  = "entity"
	vectorColumn  = "vector"
	encoderColumn = "encoder"
)

// wordColumns have a value on every token.
var wordColumns = []string{"form", "lemma", "tag", "relation", entityColumn, conll2009.Feat, conll2009.PFeat}

// anchors are the words around a modifier. Each has the word columns under its
// own prefix: noun_lemma is the lemma of the modified noun.
var anchors = map[string]func(modifier) int{
	"noun":     modifier.noun,
	"governor": modifier.governor,
	"first":    modifier.first,
	"object":   modifier.object,
	"before":   func(m modifier) int { return m.phrase.Start - 1 },
	"after":    func(m modifier) int { return m.phrase.End },
}

// modifierColumns have a value on the head of each modifier, and are empty elsewhere.
var modifierColumns = func() map[string]func(modifier) string {
	columns := map[string]func(modifier) string{
		"comma_before":      func(m modifier) string { return yes(m.commaBefore()) },
		"comma_after":       func(m modifier) string { return yes(m.commaAfter()) },
		"enclosed":          func(m modifier) string { return yes(m.commaBefore() && m.commaAfter()) },
		"quadrant":          modifier.quadrant,
		"distance":          modifier.distance,
		"length":            func(m modifier) string { return band(m.phrase.End - m.phrase.Start) },
		"noun_determiner":   func(m modifier) string { return m.determiner(m.noun()) },
		"object_determiner": func(m modifier) string { return m.determiner(m.object()) },
	}
	for prefix, anchor := range anchors {
		for _, name := range wordColumns {
			columns[prefix+"_"+name] = func(m modifier) string {
				if values, i := m.Column(name), anchor(m); values != nil && m.has(i) {
					return values[i]
				}
				return none
			}
		}
	}
	return columns
}()

var schema = template.Schema{
	Text:    slices.Concat(wordColumns, []string{typeColumn, quarterColumn}, slices.Sorted(maps.Keys(modifierColumns))),
	Vectors: slices.Concat(vectorColumns(vectorColumn), vectorColumns(encoderColumn)),
}

// vectorSpans are the tokens of which a modifier has a mean vector, by the prefix of its column.
var vectorSpans = map[string]func(modifier) data.Span{
	"": func(m modifier) data.Span { return data.TokenSpan(m.at) },
	"noun_": func(m modifier) data.Span {
		if m.Heads[m.at] == data.Root {
			return nil
		}
		return data.TokenSpan(m.Heads[m.at])
	},
	"phrase_": func(m modifier) data.Span { return data.Span{m.phrase} },
}

// vectorColumns returns the names of the columns that one source of vectors gives.
func vectorColumns(source string) (names []string) {
	for _, prefix := range slices.Sorted(maps.Keys(vectorSpans)) {
		names = append(names, prefix+source)
	}
	return names
}

func yes(holds bool) string {
	if holds {
		return "yes"
	}
	return "no"
}

// addColumns gives a sentence its types, its quarters and the named modifier columns.
func addColumns(s *data.Sentence, convention data.Convention, names []string) {
	types, quarters := make([]string, len(s.Forms)), make([]string, len(s.Forms))
	for i := range s.Forms {
		types[i], quarters[i] = "_", quarter(i, len(s.Forms))
	}
	var added []data.Column
	for _, name := range names {
		added = append(added, data.Column{Name: name, Values: make([]string, len(s.Forms))})
	}
	t := tree.New(s, convention)
	for i := range s.Items {
		if isFiller(&s.Items[i]) {
			continue
		}
		m := newModifier(t, &s.Items[i])
		types[m.at] = string(m.kind)
		for _, c := range added {
			c.Values[m.at] = modifierColumns[c.Name](m)
		}
	}
	s.Columns = slices.Concat(added, []data.Column{{Name: typeColumn, Values: types}, {Name: quarterColumn, Values: quarters}}, s.Columns)
}
