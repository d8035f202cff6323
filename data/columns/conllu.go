package columns

import (
	"slices"
	"strconv"
	"strings"

	"reprise/data"
	"reprise/data/conllu"
)

// A conlluColumn is a field of CoNLL-U, or one key of FEATS or MISC, as in "misc.name".
type conlluColumn struct {
	field int
	key   string
}

func parseCoNLLUColumn(name string) (c conlluColumn, ok bool) {
	field, key, hasKey := strings.Cut(name, ".")
	c = conlluColumn{slices.Index(conllu.FieldNames[:], strings.ToLower(field)), key}
	if hasKey {
		return c, key != "" && (c.field == conllu.Feats || c.field == conllu.Misc)
	}
	return c, c.field >= 0
}

func (c conlluColumn) of(word conllu.Row) string {
	if c.key == "" {
		return word.Fields[c.field]
	}
	return conllu.Attribute(word.Fields[c.field], c.key)
}

// readCoNLLU reads the words, and neither multiword ranges nor empty nodes.
func (l Layout) readCoNLLU(f data.File, split string) (*Labelled, error) {
	names := append(l.Inputs(), l.Label)
	columns := make([]conlluColumn, len(names))
	for i, name := range names {
		column, ok := parseCoNLLUColumn(name)
		if !ok {
			return nil, f.Errorf(0, "CoNLL-U has no column %q; it has %s, and keys such as misc.name", name, strings.Join(conllu.FieldNames[:], ", "))
		}
		columns[i] = column
	}
	b := newBuilder(split, names, len(names)-1)
	err := conllu.Scan(f, func(block *conllu.Block) error {
		var tokens []row
		for _, word := range block.Words() {
			token := row{Line{Number: word.Line}, make([]string, len(columns))}
			for i, column := range columns {
				token.fields[i] = column.of(word)
			}
			tokens = append(tokens, token)
		}
		b.add(b.sentence(tokens), block.Document, conllu.Pairs(block.Comments))
		return nil
	})
	return b.labelled(), err
}

// words drops the rows that CoNLL-U numbers like "2-3" and "2.1" from a sentence
// whose first column numbers the tokens. The row of a range comes before that of
// its first word, and the row of an empty node after the word that it follows.
// Other formats write "2-3" for the third token of the second sentence, and are left whole.
func words(rows []row) []row {
	count := 0
	for _, r := range rows {
		id := r.fields[0]
		switch {
		case id == strconv.Itoa(count+1):
			count++
		case !strings.HasPrefix(id, strconv.Itoa(count+1)+"-") && !strings.HasPrefix(id, strconv.Itoa(count)+"."):
			return rows
		}
	}
	if count == 0 || count == len(rows) {
		return rows
	}
	return slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return strings.ContainsAny(r.fields[0], "-.") })
}
