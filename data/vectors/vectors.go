// Package vectors reads what other programs have learnt about words: vectors as
// GloVe, word2vec and fastText write them, and Brown clusters.
//
// All vector files are a list of entries, each a word and its numbers, with the
// commonest words first. word2vec and fastText put a header before them, with the
// number of entries and of dimensions, and word2vec may write the numbers as raw
// floats. The format is told from the bytes, never from the file's name.
package vectors

import (
	"bufio"
	"bytes"
	"context"
	"strconv"
	"strings"
	"unicode/utf8"

	"reprise/data"
)

// MaxDimensions is the limit on the length of a vector.
const MaxDimensions = 16_384

// A Table is the entries that were kept from a file.
type Table struct {
	Words      []string
	Dimensions int
	Values     []float32 // a row for each word

	Entries    int // in the whole file
	Duplicates int // entries passed over because their word was already kept
	Broken     int // entries passed over because their word is not valid UTF-8
}

type reader struct {
	Table
	ctx      context.Context
	file     data.File
	keep     func(word string) bool
	kept     map[string]bool
	promised int // entries, by the header; −1 without one
	encoding encodingCheck
}

// Read reads the entries for which keep, asked in the file's order, returns true.
// Only their numbers are parsed, so a large file costs little more than a scan.
// Of two entries for a word the first counts. Keep must copy a word to retain it.
func Read(ctx context.Context, file data.File, keep func(word string) bool) (*Table, error) {
	raw, err := file.Open()
	if err != nil {
		return nil, err
	}
	defer raw.Close()
	in := bufio.NewReaderSize(raw, 32*MaxDimensions)
	start, _ := in.Peek(in.Size()) // a fault shows again when the entries are read
	for _, other := range otherFormats {
		if bytes.HasPrefix(start, []byte(other.magic)) {
			return nil, file.Errorf(0, "%s", other.advice)
		}
	}

	r := &reader{ctx: ctx, file: file, keep: keep, kept: map[string]bool{}, promised: -1}
	if r.encoding, err = newEncodingCheck(file); err != nil {
		return nil, err
	}
	if isBinary(start) {
		err = r.readBinary(in)
	} else {
		err = file.UncheckedLines(r.readLine)
	}
	switch {
	case err != nil:
		return nil, err
	case r.Entries < r.promised:
		return nil, file.Errorf(0, "the header promises %d vectors, but the file ends after %d; it is cut off. "+
			"If you shortened it yourself, correct the header", r.promised, r.Entries)
	case r.promised >= 0 && r.Entries > r.promised:
		return nil, file.Errorf(0, "the header promises %d vectors, but the file has %d; correct the header", r.promised, r.Entries)
	case r.Entries == 0:
		return nil, file.Errorf(0, "the file holds no word vector")
	}
	if err := r.encoding.verdict(); err != nil {
		return nil, err
	}
	r.Broken = r.encoding.broken
	return &r.Table, nil
}

var otherFormats = []struct{ magic, advice string }{
	{"\xba\x16\x4f\x2f", "this is a fastText model; give the .vec file that goes with it"},
	{"PK\x03\x04", "this is a zip archive; unpack it and give the vector file inside"},
	{"\x80", "this is a Python pickle; in gensim, write the vectors with save_word2vec_format"},
	{"\x93NUMPY", "this is a NumPy array, which has no words; write each word and its numbers on a line"},
}

// parseHeader reads a line that has the numbers of entries and of dimensions.
func parseHeader(line string) (entries, dimensions int, ok bool) {
	fields := strings.Fields(line)
	if len(fields) != 2 {
		return 0, 0, false
	}
	entries, err1 := strconv.Atoi(fields[0])
	dimensions, err2 := strconv.Atoi(fields[1])
	return entries, dimensions, err1 == nil && err2 == nil && entries >= 0 && dimensions > 0
}

// isBinary reports whether a header is followed by something other than text.
func isBinary(start []byte) bool {
	header, body, _ := strings.Cut(string(start), "\n")
	_, dimensions, ok := parseHeader(header)
	if !ok {
		return false
	}
	first, _, _ := strings.Cut(strings.TrimLeft(body, "\r\n"), "\n")
	if trailingNumbers(strings.TrimSpace(first)) >= dimensions {
		return false
	}
	_, numbers, _ := strings.Cut(body, " ")
	for i, r := range numbers {
		if i/4 >= dimensions {
			break
		}
		if r == utf8.RuneError || r < ' ' && r != '\t' && r != '\n' && r != '\r' {
			return true
		}
	}
	return false
}

func (r *reader) setDimensions(line, dimensions int) error {
	r.Dimensions = dimensions
	if dimensions > MaxDimensions {
		return r.file.Errorf(line, "vectors of %d dimensions are past the limit of %d", dimensions, MaxDimensions)
	}
	return nil
}

// admit counts an entry, and reports whether its numbers are to be appended.
func (r *reader) admit(line int, word string) bool {
	r.Entries++
	if !r.encoding.count(line, word) {
		return false
	}
	if r.kept[word] {
		r.Duplicates++
		return false
	}
	if !r.keep(word) {
		return false
	}
	word = strings.Clone(word) // or it would keep its whole line alive
	r.kept[word] = true
	r.Words = append(r.Words, word)
	return true
}
