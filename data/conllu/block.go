// Package conllu reads CoNLL-U, the format of Universal Dependencies
// (https://universaldependencies.org/format.html).
//
// A file is a series of [Block]s: comments, then a row of ten tab-separated
// fields for each word, then an empty line. A block keeps all that the file has,
// multiword ranges and empty nodes too, so formats that add comments or columns
// can build on it. [Block.Sentence] gives the words and their basic tree.
package conllu

import (
	"cmp"
	"strconv"
	"strings"

	"reprise/data"
)

// The fields of a row.
const (
	ID = iota
	Form
	Lemma
	UPOS
	XPOS
	Feats
	Head
	Deprel
	Deps
	Misc
	Fields // their number
)

// FieldNames are the names of the fields, in lower case.
var FieldNames = [Fields]string{"id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc"}

// Blank is the value of a field that is not given.
const Blank = "_"

// A Block is the lines of one sentence.
type Block struct {
	Line     int    // of its first line
	Number   int    // its place in the file, from 1
	Document string // from the latest "# newdoc" comment, if there was one
	Comments []Comment
	Rows     []Row
}

// A Comment is a line that starts with "#".
type Comment struct {
	Line int
	Text string // after the "#", without surrounding spaces
}

// Pair splits a comment of the form "key = value". Any other is all key.
func (c Comment) Pair() (key, value string) {
	key, value, _ = strings.Cut(c.Text, "=")
	return strings.TrimSpace(key), strings.TrimSpace(value)
}

// Pairs returns the comments that have the form "key = value".
func Pairs(comments []Comment) []data.Field {
	var pairs []data.Field
	for _, c := range comments {
		if key, value := c.Pair(); value != "" {
			pairs = append(pairs, data.Field{Name: key, Value: value})
		}
	}
	return pairs
}

// NewDocument reports whether the comment starts a document, and gives the
// document's ID if the comment has one.
func (c Comment) NewDocument() (id string, ok bool) {
	key, value := c.Pair()
	switch strings.ToLower(key) {
	case "newdoc", "newdoc id", "newdoc_id":
		return value, true
	}
	return "", false
}

// A Row is a word, a multiword range ("3-4") or an empty node ("3.1").
type Row struct {
	Line   int
	Fields []string
}

// IsWord reports whether the row is a node of the basic tree.
func (r Row) IsWord() bool { return !strings.ContainsAny(r.Fields[ID], "-.") }

// Attribute returns the value of a key in a field such as FEATS or MISC, which
// lists "Key=Value" pairs between bars. It returns [Blank] if the key is absent.
func Attribute(field, key string) string {
	for pair := range strings.SplitSeq(field, "|") {
		name, value, _ := strings.Cut(pair, "=")
		if value != "" && strings.EqualFold(name, key) {
			return value
		}
	}
	return Blank
}

// Value returns the value of the first comment "key = value", or "".
func (b *Block) Value(key string) string {
	for _, c := range b.Comments {
		if k, value := c.Pair(); strings.EqualFold(k, key) {
			return value
		}
	}
	return ""
}

// Words returns the rows that are words.
func (b *Block) Words() []Row {
	words := make([]Row, 0, len(b.Rows))
	for _, r := range b.Rows {
		if r.IsWord() {
			words = append(words, r)
		}
	}
	return words
}

// Scan calls each with every block of a file, and stops at the first error.
// Comments that no row follows directly belong to the next block. Words are
// numbered from 1 without a gap, and every row has ten fields.
func Scan(f data.File, each func(*Block) error) error {
	s := scanner{file: f, each: each, block: &Block{}}
	if err := f.Lines(s.line); err != nil {
		return err
	}
	return s.flush()
}

type scanner struct {
	file data.File
	each func(*Block) error

	block         *Block
	words, blocks int
	document      string
}

func (s *scanner) line(number int, line string) error {
	line = strings.TrimSpace(line)
	if line == "" {
		return s.flush()
	}
	if s.block.Line == 0 {
		s.block.Line = number
	}
	if text, ok := strings.CutPrefix(line, "#"); ok {
		s.block.Comments = append(s.block.Comments, Comment{number, strings.TrimSpace(text)})
		return nil
	}
	row := Row{number, strings.Split(line, "\t")}
	if len(row.Fields) == 1 {
		// Editors turn tabs into spaces; that is harmless unless a field holds one.
		row.Fields = strings.Fields(line)
	}
	if len(row.Fields) != Fields {
		return s.file.Errorf(number, "found %d fields; a CoNLL-U row has %d, separated by tabs, with _ for those left out, and a comment starts with #", len(row.Fields), Fields)
	}
	for k, field := range row.Fields {
		trimmed := strings.Trim(field, " ")
		switch {
		case trimmed != "":
			row.Fields[k] = trimmed
		case k != Form:
			row.Fields[k] = Blank
		case field == "":
			return s.file.Errorf(number, "the word's form is empty; give it in the second field")
		default:
			row.Fields[k] = " " // the word is a space
		}
	}
	if err := s.checkID(row); err != nil {
		return err
	}
	s.block.Rows = append(s.block.Rows, row)
	return nil
}

func (s *scanner) checkID(row Row) error {
	id := row.Fields[ID]
	if row.IsWord() {
		s.words++
		if n, err := strconv.Atoi(id); err != nil || n != s.words {
			return s.file.Errorf(row.Line, "found the ID %q where %d was due; number each sentence's words from 1, and put an empty line between sentences", id, s.words)
		}
		if s.words > data.MaxSentenceTokens {
			return s.file.Errorf(row.Line, "the sentence is longer than the limit of %d words; split it", data.MaxSentenceTokens)
		}
		return nil
	}
	cut := strings.IndexAny(id, "-.")
	first, err1 := strconv.Atoi(id[:cut])
	second, err2 := strconv.Atoi(id[cut+1:])
	isRange := id[cut] == '-' && first == s.words+1 && second > first
	isEmptyNode := id[cut] == '.' && first == s.words && second > 0
	if err1 != nil || err2 != nil || !isRange && !isEmptyNode {
		return s.file.Errorf(row.Line, "found the ID %q; here it can be %d, a range such as %[2]d-%d or an empty node such as %d.1", id, s.words+1, s.words+2, s.words)
	}
	return nil
}

func (s *scanner) flush() error {
	b := s.block
	if len(b.Rows) == 0 {
		return nil
	}
	if s.words == 0 {
		return s.file.Errorf(b.Rows[0].Line, "the sentence has no word, only ranges or empty nodes")
	}
	s.blocks++
	for _, c := range b.Comments {
		if id, ok := c.NewDocument(); ok {
			s.document = cmp.Or(id, "document at line "+strconv.Itoa(c.Line))
		}
	}
	b.Number, b.Document = s.blocks, s.document
	s.block, s.words = &Block{}, 0
	return s.each(b)
}
