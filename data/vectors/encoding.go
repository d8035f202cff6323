package vectors

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"reprise/data"
)

// An encodingCheck tells a few broken words from a wrong encoding. word2vec cuts long
// words after a number of bytes, even inside a character, so many good UTF-8 files have
// some words that are not UTF-8. Under a wrong encoding, most words beyond ASCII are amiss.
type encodingCheck struct {
	file  data.File
	named encoding.Encoding // nil for UTF-8

	whole, broken int // the words beyond ASCII
	misread       int // whole words whose bytes are UTF-8, though another encoding is named
	firstBroken   int // the line, or zero in a binary file
}

func newEncodingCheck(file data.File) (encodingCheck, error) {
	c := encodingCheck{file: file}
	if file.Encoding == "" {
		return c, nil
	}
	named, err := htmlindex.Get(file.Encoding)
	if err != nil {
		return c, file.Errorf(0, "unknown encoding %q; use a name such as utf-8 or windows-1252", file.Encoding)
	}
	if named != unicode.UTF8 {
		c.named = named
	}
	return c, nil
}

// count notes a decoded word, and reports whether it is whole.
func (c *encodingCheck) count(line int, word string) bool {
	if isASCII(word) {
		return true
	}
	if !utf8.ValidString(word) {
		if c.broken == 0 {
			c.firstBroken = line
		}
		c.broken++
		return false
	}
	c.whole++
	if c.named != nil {
		raw, err := c.named.NewEncoder().String(word)
		if err == nil && !isASCII(raw) && utf8.ValidString(raw) {
			c.misread++
		}
	}
	return true
}

// verdict returns an error if the file as a whole is in another encoding.
func (c *encodingCheck) verdict() error {
	switch {
	case c.broken > c.whole:
		return c.file.Errorf(c.firstBroken, "these bytes are not UTF-8 text, nor are most words beyond ASCII; "+
			`save the file as UTF-8 or name its encoding, as in encoding = "windows-1252"`)
	case 2*c.misread > c.whole:
		return c.file.Errorf(0, "the file is UTF-8, so its words beyond ASCII would be misread as %s; remove the encoding", c.file.Encoding)
	}
	return nil
}

func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf })
}
