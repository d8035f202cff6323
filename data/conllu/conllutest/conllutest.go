// Package conllutest writes CoNLL-U, for tests that need it as input.
package conllutest

import (
	"cmp"
	"strconv"
	"strings"

	"reprise/data"
	"reprise/data/conllu"
)

// separators would end a field or a line early.
var separators = strings.NewReplacer("\t", " ", "\n", " ", "\r", " ")

// Text returns sentences as CoNLL-U, with their tags as XPOS, and with a newdoc
// comment wherever the document changes.
func Text(sentences []data.Sentence) string {
	var text strings.Builder
	document := ""
	for i := range sentences {
		s := &sentences[i]
		if s.Document != document {
			document = s.Document
			text.WriteString("# newdoc id = " + separators.Replace(document) + "\n")
		}
		text.WriteString("# sent_id = " + separators.Replace(s.ID) + "\n")
		for word := range s.Forms {
			text.WriteString(row(s, word) + "\n")
		}
		text.WriteString("\n")
	}
	return text.String()
}

func row(s *data.Sentence, i int) string {
	fields := make([]string, conllu.Fields)
	fields[conllu.ID], fields[conllu.Form] = strconv.Itoa(i+1), s.Forms[i]
	if s.Lemmas != nil {
		fields[conllu.Lemma] = s.Lemmas[i]
	}
	if s.Tags != nil {
		fields[conllu.XPOS] = s.Tags[i]
	}
	if s.Heads != nil {
		fields[conllu.Head], fields[conllu.Deprel] = strconv.Itoa(s.Heads[i]+1), s.Relations[i]
	}
	for k, field := range fields {
		fields[k] = cmp.Or(separators.Replace(field), conllu.Blank)
	}
	return strings.Join(fields, "\t")
}
