package data

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
)

func lines(text, encoding string) (string, error) {
	var all []string
	f := File{Name: "f", Path: "f.txt", Encoding: encoding, FS: fstest.MapFS{"f": {Data: []byte(text)}}}
	err := f.Lines(func(number int, line string) error {
		all = append(all, fmt.Sprint(number, ":", line))
		return nil
	})
	return strings.Join(all, " "), err
}

func packed(text string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	fmt.Fprint(w, text)
	w.Close()
	return b.String()
}

func TestLinesAsPeopleSaveThem(t *testing.T) {
	for _, c := range []struct{ text, encoding string }{
		{"a\n\né\n", ""}, {"a\n\né", ""}, {"a\r\n\r\né\r\n", ""}, {"a\r\ré\r", ""}, {"a\r\r\né", ""},
		{"\ufeffa\n\n\ufeffé\n", ""}, {packed("a\n\né\n"), ""}, {"a\n\né\n", "UTF-8"},
		{"a\n\n\xe9\n", "latin1"}, {"\xff\xfea\x00\n\x00\n\x00\xe9\x00", ""},
	} {
		if got, err := lines(c.text, c.encoding); got != "1:a 2: 3:é" || err != nil {
			t.Errorf("%q: %q, %v", c.text, got, err)
		}
	}
}

func TestBadBytesNameTheLine(t *testing.T) {
	whole := packed("a\nb\n")
	for _, c := range []struct{ text, encoding, want string }{
		{"a\n\xe9\n", "", "f.txt:2: these bytes are not UTF-8"},
		{"\ufeffa\n\xe9\n", "", "f.txt:2: these bytes are not UTF-8"},
		{"a\x00\n\x00", "", "f.txt:1: these bytes are not UTF-8"},
		{"a\n\x81\n", "shift_jis", "f.txt:2: these bytes are not shift_jis"},
		{"a", "klingon", `unknown encoding "klingon"`},
		{whole[:len(whole)-4], "", "cut off or damaged"},
		{"a\n" + strings.Repeat("x", MaxLineBytes+1), "", "f.txt:2: the line is longer than the limit"},
	} {
		if _, err := lines(c.text, c.encoding); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.20q gives %v, want %s", c.text, err, c.want)
		}
	}
}
