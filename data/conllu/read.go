package conllu

import (
	"slices"
	"strconv"
	"strings"

	"reprise/data"
	"reprise/data/tree"
)

// Read returns the sentences of a file. One without a sent_id is named after
// the split and its place in the file, as in "dev-12". IDs must not repeat.
func Read(split string, f data.File) ([]data.Sentence, error) {
	var sentences []data.Sentence
	err := Each(split, f, func(_ *Block, s data.Sentence) error {
		sentences = append(sentences, s)
		return nil
	})
	return sentences, err
}

// Each is [Read] for a caller that also needs each sentence's block.
func Each(split string, f data.File, each func(*Block, data.Sentence) error) error {
	return Scan(f, WithSentences(split, f, each))
}

// WithSentences returns a visitor of a file's blocks that hands on each with its
// sentence, and refuses an ID that repeats.
func WithSentences(split string, f data.File, each func(*Block, data.Sentence) error) func(*Block) error {
	lines := map[string]int{}
	return func(b *Block) error {
		s, err := b.Sentence(split, f)
		if err != nil {
			return err
		}
		if line, ok := lines[s.ID]; ok {
			return f.Errorf(b.Line, "the sent_id %q was already used at line %d; give each sentence its own, or none", s.ID, line)
		}
		lines[s.ID] = b.Line
		return each(b, s)
	}
}

// Values returns one field of every word.
func (b *Block) Values(field int) []string { return values(b.Words(), field) }

// tagField returns XPOS, or UPOS if no word of the block has an XPOS.
func (b *Block) tagField() int {
	if slices.ContainsFunc(b.Rows, func(r Row) bool { return r.IsWord() && r.Fields[XPOS] != Blank }) {
		return XPOS
	}
	return UPOS
}

// Sentence returns the block's words. A column that is blank throughout is nil,
// and the tags are XPOS, or UPOS if the sentence has no XPOS. Heads and relations
// come together and form a tree, perhaps with several roots. Without a newdoc
// comment, the document is the sent_id up to its last hyphen.
func (b *Block) Sentence(split string, f data.File) (data.Sentence, error) {
	words := b.Words()
	s := data.Sentence{
		ID:        b.Value("sent_id"),
		Document:  b.Document,
		Forms:     values(words, Form),
		Lemmas:    column(words, Lemma),
		Tags:      column(words, b.tagField()),
		Relations: column(words, Deprel),
	}
	if document, _, found := strings.CutLast(s.ID, "-"); found && s.Document == "" {
		s.Document = document
	}
	if s.ID == "" {
		s.ID = split + "-" + strconv.Itoa(b.Number)
	}
	if column(words, Head) == nil && s.Relations == nil {
		return s, nil
	}

	s.Heads = make([]int, len(words))
	for i, w := range words {
		head, err := strconv.Atoi(w.Fields[Head])
		if err != nil {
			return s, f.Errorf(w.Line, "found the head %q; give a word's number or 0 for the root, or leave out the whole sentence's heads and relations", w.Fields[Head])
		}
		if w.Fields[Deprel] == Blank {
			return s, f.Errorf(w.Line, "the word has a head but no relation; give one in the eighth field, such as dep")
		}
		s.Heads[i] = head - 1
	}
	if fault := tree.Check(s.Heads); fault != nil {
		return s, f.Errorf(words[fault.Token].Line, "%s", fault.Message)
	}
	return s, nil
}

func values(words []Row, field int) []string {
	values := make([]string, len(words))
	for i, w := range words {
		values[i] = w.Fields[field]
	}
	return values
}

// column returns nil if no word has the field.
func column(words []Row, field int) []string {
	if !slices.ContainsFunc(words, func(w Row) bool { return w.Fields[field] != Blank }) {
		return nil
	}
	return values(words, field)
}
