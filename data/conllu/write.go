package conllu

import (
	"io"
	"strconv"
	"strings"

	"reprise/data"
)

// NewBlock returns a sentence's sent_id and words, with its tags as XPOS.
func NewBlock(s *data.Sentence) *Block {
	b := &Block{Document: s.Document, Comments: []Comment{{Text: "sent_id = " + s.ID}}}
	for i, form := range s.Forms {
		fields := make([]string, Fields)
		fields[ID], fields[Form] = strconv.Itoa(i+1), form
		if s.Lemmas != nil {
			fields[Lemma] = s.Lemmas[i]
		}
		if s.Tags != nil {
			fields[XPOS] = s.Tags[i]
		}
		if s.Heads != nil {
			fields[Head], fields[Deprel] = strconv.Itoa(s.Heads[i]+1), s.Relations[i]
		}
		b.Rows = append(b.Rows, Row{Fields: fields})
	}
	return b
}

// separators would end a field or a line early.
var separators = strings.NewReplacer("\t", " ", "\n", " ", "\r", " ")

// String returns the block's lines, with the empty line that ends it.
func (b *Block) String() string {
	var text strings.Builder
	for _, c := range b.Comments {
		text.WriteString("# " + separators.Replace(c.Text) + "\n")
	}
	for _, r := range b.Rows {
		for k, field := range r.Fields {
			if k > 0 {
				text.WriteByte('\t')
			}
			if field == "" {
				field = Blank
			}
			text.WriteString(separators.Replace(field))
		}
		text.WriteByte('\n')
	}
	text.WriteByte('\n')
	return text.String()
}

// Write writes sentences, with a newdoc comment wherever the document changes.
func Write(w io.Writer, sentences []data.Sentence) error {
	document := ""
	for i := range sentences {
		b := NewBlock(&sentences[i])
		if b.Document != document {
			document = b.Document
			b.Comments = append([]Comment{{Text: "newdoc id = " + document}}, b.Comments...)
		}
		if _, err := io.WriteString(w, b.String()); err != nil {
			return err
		}
	}
	return nil
}
