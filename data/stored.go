package data

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
)

// MarshalBinary writes each distinct text once, and then the corpus as numbers. Gob
// would allocate every word of every column apart, at ten times the time to load.
func (c *Corpus) MarshalBinary() ([]byte, error) {
	w := codec{numbers: map[string]uint64{}, table: []string{""}}
	w.corpus(c)
	out, size := binary.AppendUvarint(nil, uint64(len(w.table))), len(w.bytes)
	for _, text := range w.table {
		out = binary.AppendUvarint(out, uint64(len(text)))
		size += len(text)
	}
	out = slices.Grow(out, size)
	for _, text := range w.table {
		out = append(out, text...)
	}
	return append(out, w.bytes...), nil
}

// UnmarshalBinary reads what MarshalBinary wrote.
func (c *Corpus) UnmarshalBinary(in []byte) error {
	r := codec{reading: true, bytes: in}
	sizes, total := make([]int, r.length(0)), 0
	for i := range sizes {
		sizes[i] = r.length(0)
		total += sizes[i]
	}
	if len(sizes) == 0 || total > len(r.bytes) {
		return errStoredCorpus
	}
	texts := string(r.bytes[:total])
	r.bytes, r.table = r.bytes[total:], make([]string, len(sizes))
	for i, size := range sizes {
		r.table[i], texts = texts[:size], texts[size:]
	}
	*c = Corpus{}
	r.corpus(c)
	if r.failed || len(r.bytes) > 0 {
		return errStoredCorpus
	}
	return nil
}

// MarshalBinary writes the dataset as a corpus with one split.
func (d *Dataset) MarshalBinary() ([]byte, error) {
	return (&Corpus{Train: d.Sentences, Lexicon: d.Lexicon, Convention: d.Convention}).MarshalBinary()
}

// UnmarshalBinary reads what MarshalBinary wrote.
func (d *Dataset) UnmarshalBinary(in []byte) error {
	var c Corpus
	err := c.UnmarshalBinary(in)
	*d = *c.With(c.Train)
	return err
}

var errStoredCorpus = errors.New("the stored corpus is damaged")

// A codec goes over a corpus to write it or to read it, so that the two cannot disagree.
// In writing, it changes nothing that it is pointed to.
type codec struct {
	reading, failed bool
	bytes           []byte // written so far, or yet to be read
	table           []string
	numbers         map[string]uint64 // of the texts in the table, when writing

	// What a reader cuts its slices from.
	strings   []string
	ints      []int
	ranges    []Range
	fieldList []Field
	arguments []Argument
	tokens    map[string]*SharedItems // by type

	columns sharedLists[Column]
	items   sharedLists[Item]
	answers sharedLists[Answer]
}

// sharedLists numbers the slices that have been stored, from 1. Sentences that share a
// slice then share it again when they are read.
type sharedLists[T any] struct {
	numbers map[sliceAt[T]]uint64 // when writing
	lists   [][]T                 // when reading
	spare   []T                   // what a reader cuts them from
}

type sliceAt[T any] struct {
	first  *T
	length int
}

// code deals with the number of a slice that was stored before, or else with its elements.
func (l *sharedLists[T]) code(c *codec, s *[]T, element func(*codec, *T)) {
	var at sliceAt[T]
	if len(*s) > 0 {
		at = sliceAt[T]{&(*s)[0], len(*s)}
	}
	if earlier := c.number(l.numbers[at]); earlier > 0 {
		if c.reading && earlier > uint64(len(l.lists)) {
			c.failed = true
		} else if c.reading {
			*s = l.lists[earlier-1]
		}
		return
	}
	for i := range c.list(s, &l.spare) {
		element(c, &(*s)[i])
	}
	switch {
	case len(*s) == 0:
	case c.reading:
		l.lists = append(l.lists, *s)
	case l.numbers == nil:
		l.numbers = map[sliceAt[T]]uint64{at: 1}
	default:
		l.numbers[at] = uint64(len(l.numbers) + 1)
	}
}

func (c *codec) corpus(x *Corpus) {
	c.sentences(&x.Train)
	c.sentences(&x.Dev)
	for i := range c.list(&x.Tests, nil) {
		c.text(&x.Tests[i].Name)
		c.sentences(&x.Tests[i].Sentences)
	}
	c.text((*string)(&x.Convention))
	c.texts(&x.Notes)
	c.texts(&x.Cautions)
	hasLexicon := x.Lexicon != nil
	c.flag(&hasLexicon)
	if !hasLexicon {
		return
	}
	if c.reading {
		x.Lexicon = new(Lexicon)
	}
	for i := range c.list(&x.Lexicon.Frames, nil) {
		c.frame(&x.Lexicon.Frames[i])
	}
}

func (c *codec) frame(f *Frame) {
	c.text(&f.Name)
	c.text(&f.Definition)
	for i := range c.list(&f.Roles, nil) {
		c.text(&f.Roles[i].Name)
		c.text(&f.Roles[i].Type)
	}
	for i := range c.list(&f.Units, nil) {
		c.text(&f.Units[i].Name)
		c.flag(&f.Units[i].Exemplified)
	}
}

func (c *codec) sentences(sentences *[]Sentence) {
	for i := range c.list(sentences, nil) {
		c.sentence(&(*sentences)[i])
	}
}

func (c *codec) sentence(s *Sentence) {
	c.rareText(&s.ID)
	c.text(&s.Document)
	for _, column := range [...]*[]string{&s.Forms, &s.Lemmas, &s.Tags, &s.Relations} {
		c.texts(column)
	}
	for i := range c.list(&s.Heads, &c.ints) {
		c.integer(&s.Heads[i])
	}
	c.columns.code(c, &s.Columns, (*codec).column)
	c.fields(&s.Fields)
	c.fields(&s.Comments)
	c.texts(&s.Categories)
	if !c.tokenItems(s) {
		c.items.code(c, &s.Items, (*codec).item)
	}
	c.answers.code(c, &s.Answers, (*codec).answer)
}

func (c *codec) column(x *Column) {
	c.text(&x.Name)
	c.texts(&x.Values)
}

// tokenItems handles the common case in which every token is an item and all have one type.
// Only that type is then stored. It reports false if the items must be stored one by one.
func (c *codec) tokenItems(s *Sentence) (plain bool) {
	var kind string
	if !c.reading && len(s.Items) > 0 && len(s.Items) == len(s.Forms) {
		kind, plain = s.Items[0].Type, true
		for i := 0; i < len(s.Items) && plain; i++ {
			x := &s.Items[i]
			plain = len(x.Span) == 1 && x.Span[0] == Range{i, i + 1} && x.Type == kind &&
				len(x.Categories) == 0 && !x.Unscored && !x.Unseen && x.Given == ""
		}
	}
	c.flag(&plain)
	if !plain {
		return false
	}
	c.text(&kind)
	if c.reading {
		if c.tokens == nil {
			c.tokens = map[string]*SharedItems{}
		}
		if c.tokens[kind] == nil {
			c.tokens[kind] = &SharedItems{Type: kind}
		}
		s.Items = c.tokens[kind].For(len(s.Forms))
	}
	return true
}

func (c *codec) fields(fields *[]Field) {
	for i := range c.list(fields, &c.fieldList) {
		c.text(&(*fields)[i].Name)
		c.rareText(&(*fields)[i].Value)
	}
}

func (c *codec) item(x *Item) {
	c.span(&x.Span)
	c.text(&x.Type)
	c.texts(&x.Categories)
	c.flag(&x.Unscored)
	c.flag(&x.Unseen)
	c.text(&x.Given)
}

func (c *codec) answer(a *Answer) {
	c.text(&a.Label)
	c.texts(&a.Labels)
	c.integer(&a.Head)
	if bits := c.number(math.Float64bits(a.Confidence)); c.reading {
		a.Confidence = math.Float64frombits(bits)
	}
	for i := range c.list(&a.Arguments, &c.arguments) {
		c.text(&a.Arguments[i].Role)
		c.span(&a.Arguments[i].Span)
	}
}

func (c *codec) span(s *Span) {
	for i := range c.list((*[]Range)(s), &c.ranges) {
		c.integer(&(*s)[i].Start)
		c.integer(&(*s)[i].End)
	}
}

func (c *codec) texts(texts *[]string) {
	for i := range c.list(texts, &c.strings) {
		c.text(&(*texts)[i])
	}
}

// list deals with a slice's length, and returns it. A reader cuts the slice from a
// larger one, if there is one, and leaves an empty slice nil.
func (c *codec) list[T any](s, from *[]T) int {
	n := c.length(len(*s))
	switch {
	case !c.reading || n == 0:
	case from == nil:
		*s = make([]T, n)
	default:
		if len(*from) < n {
			*from = make([]T, max(n, min(2048, len(c.bytes))))
		}
		*s, *from = slices.Clip((*from)[:n]), (*from)[n:]
	}
	return n
}

func (c *codec) length(n int) int {
	read := c.number(uint64(n))
	if c.reading && read > uint64(len(c.bytes)) {
		c.failed, c.bytes = true, nil
		return 0
	}
	return int(read)
}

func (c *codec) text(s *string) {
	if c.reading {
		n := c.number(0)
		if n >= uint64(len(c.table)) {
			n, c.failed = 0, true
		}
		*s = c.table[n]
		return
	}
	var n uint64
	if *s != "" {
		n = c.numbers[*s]
		if n == 0 {
			n = uint64(len(c.table))
			c.numbers[*s], c.table = n, append(c.table, *s)
		}
	}
	c.number(n)
}

// rareText is [codec.text] for one that seldom recurs, and so is not worth looking up.
func (c *codec) rareText(s *string) {
	if c.reading {
		c.text(s)
		return
	}
	c.number(uint64(len(c.table)))
	c.table = append(c.table, *s)
}

// integer is shortest from [Root] up.
func (c *codec) integer(i *int) {
	if n := c.number(uint64(*i - Root)); c.reading {
		*i = int(n) + Root
	}
}

func (c *codec) flag(b *bool) {
	var n uint64
	if *b {
		n = 1
	}
	if n = c.number(n); c.reading {
		*b = n != 0
	}
}

// number writes and returns n, or else returns what it reads.
func (c *codec) number(n uint64) uint64 {
	if !c.reading {
		c.bytes = binary.AppendUvarint(c.bytes, n)
		return n
	}
	n, size := binary.Uvarint(c.bytes)
	if size <= 0 {
		c.failed, c.bytes = true, nil
		return 0
	}
	c.bytes = c.bytes[size:]
	return n
}
