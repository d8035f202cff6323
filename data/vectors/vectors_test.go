package vectors

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"reprise/data"
)

func fileOf(content string) data.File {
	return data.File{Path: "v", Name: "v", FS: fstest.MapFS{"v": {Data: []byte(content)}}}
}

func all(string) bool { return true }

func floats(values ...float32) string {
	b, _ := binary.Append(nil, binary.LittleEndian, values)
	return string(b)
}

func gzipped(content string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = w.Write([]byte(content))
	w.Close()
	return b.String()
}

func TestFormatsAgree(t *testing.T) {
	glove := "the 0.5 -1\n1990 2 0.001\ncafé -0.25 4\n"
	word2vec := "3 2\nthe " + floats(0.5, -1) + "\n1990 " + floats(2, 0.001) + "\ncafé " + floats(-0.25, 4) + "\n"
	for name, content := range map[string]string{
		"GloVe":            glove,
		"fastText":         "3 2\n" + strings.ReplaceAll(glove, "\n", " \n"),
		"tabs":             strings.ReplaceAll("3 2\n"+glove, " ", "\t"),
		"tab after word":   "the\t0.5 -1\n1990\t2 0.001\ncafé\t-0.25 4\n",
		"aligned":          "  the   .5  -1\n 1990  +2  1e-3\n café -0.25 4.0\n",
		"Windows":          "\ufeff3 2\r\n" + strings.ReplaceAll(glove, "\n", "\r\n"),
		"blank lines":      "\n" + strings.TrimSpace(strings.ReplaceAll(glove, "\n", "\n\n")),
		"gzip":             gzipped(glove),
		"word2vec binary":  word2vec,
		"gensim binary":    "3 2\nthe " + floats(0.5, -1) + "1990 " + floats(2, 0.001) + "café " + floats(-0.25, 4),
		"binary with gzip": gzipped(word2vec),
	} {
		table, err := Read(t.Context(), fileOf(content), all)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if !slices.Equal(table.Words, []string{"the", "1990", "café"}) || !slices.Equal(table.Values, []float32{0.5, -1, 2, 0.001, -0.25, 4}) {
			t.Errorf("%s: got %+v", name, table)
		}
	}
}

func TestOddWordsDuplicatesAndKeep(t *testing.T) {
	content := ", 1 1\n. . . 2 2\n  3 3\n\u00a0 4 4\nat a@b.org 5 5\nWindows 7 6 6\n, 7 7\nskip 8 8\n# 9 9\nnan 10 10\n"
	table, err := Read(t.Context(), fileOf(content), func(word string) bool { return word != "skip" })
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(table.Words, []string{",", ". . .", " ", "\u00a0", "at a@b.org", "Windows 7", "#", "nan"}) ||
		!slices.Equal(table.Values, []float32{1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 9, 9, 10, 10}) || table.Entries != 10 || table.Duplicates != 1 {
		t.Errorf("got %+v", table)
	}
}

func TestEncoding(t *testing.T) {
	for _, content := range []string{"1 2\ncaf\xe9 1 2\n", "1 2\ncaf\xe9 " + floats(1, 2)} {
		file := fileOf(content)
		file.Encoding = "latin1"
		if table, err := Read(t.Context(), file, all); err != nil || table.Words[0] != "café" {
			t.Errorf("%q: got %+v, %v", content, table, err)
		}
	}
}

// word2vec cuts a long word after a number of bytes, even inside a character.
func TestWordCutInsideACharacter(t *testing.T) {
	text := "på 1 2\nblåb\xc3 3 4\nsø 5 6\n"
	binary := "3 2\npå " + floats(1, 2) + "blåb\xc3 " + floats(3, 4) + "sø " + floats(5, 6)
	for _, content := range []string{text, "3 2\n" + text, binary} {
		file := fileOf(content)
		table, err := Read(t.Context(), file, all)
		if err != nil || !slices.Equal(table.Words, []string{"på", "sø"}) || !slices.Equal(table.Values, []float32{1, 2, 5, 6}) || table.Broken != 1 {
			t.Errorf("%q: got %+v, %v", content, table, err)
		}
		file.Encoding = "windows-1252"
		if _, err := Read(t.Context(), file, all); err == nil || !strings.Contains(err.Error(), "the file is UTF-8") {
			t.Errorf("%q as windows-1252: got %v", content, err)
		}
	}
}

func TestFaults(t *testing.T) {
	packed := gzipped(strings.Repeat("the 0.5 -1\n", 100))
	for content, want := range map[string]string{
		"":                                       "v: the file holds no word vector",
		"a 1 2 3\nb 1 2":                         "v:2: found 2 numbers",
		"a 1 2\nb 1 2\nc 0.5 1 2":                "v:3: found 3 numbers",
		"a 1 2\nb 1 2\nc  2":                     "v:3: found 1 numbers",
		"GloVe 2014\nb 1 2":                      "v:2: found 2 numbers",
		"My vectors\na 1 2":                      "v:1: found \"My vectors\"",
		"a,1,2":                                  "v:1: found",
		"a 0,5 0,25":                             "decimal points",
		"a 1 2\nb 1 NaN":                         "v:2: found \"NaN\"",
		"a 1 2\nb 1 1e99":                        "v:2: found \"1e99\"",
		"3 2\na 1 2\nb 1 2\n":                    "cut off",
		"1 2\na 1 2\nb 1 2\n":                    "the file has 2",
		"2 3\na 1 2\nb 1 2\n":                    "v:2: found 2 numbers",
		"a 1 2\ncaf\xe9 1 2":                     "v:2: these bytes are not UTF-8",
		"1 2\ncaf\xe9 " + floats(1, 2):           "v: these bytes are not UTF-8",
		"1 99999999\na 1":                        "limit",
		"2 2\na " + floats(1, 2):                 "cut off",
		"2 2\na " + floats(1, 2) + "b \x00":      "cut off",
		"1 1\na " + floats(float32(math.Inf(1))): "diverged",
		packed[:len(packed)-9]:                   "cut off",
		"\xba\x16\x4f\x2f\x0c":                   ".vec",
		"PK\x03\x04":                             "unpack",
	} {
		if _, err := Read(t.Context(), fileOf(content), all); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

// Raw floats hold spaces, newlines and digits by chance.
func TestRandomBinaryFiles(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		values := make([]float32, 3*20)
		for i := range values {
			values[i] = float32(r.NormFloat64())
		}
		content := "3 20\na " + floats(values[:20]...) + "b " + floats(values[20:40]...) + "c " + floats(values[40:]...)
		if table, err := Read(t.Context(), fileOf(content), all); err != nil || !slices.Equal(table.Values, values) {
			t.Fatalf("%q: %v", content, err)
		}
	}
}

func TestPaths(t *testing.T) {
	want := []Path{{"0", "the", 90}, {"110", "New York", 7}, {"10", "12", 3}}
	for _, content := range []string{
		"10\t12\t3\n0\tthe\t90\n110\tNew York\t7\n",
		"\ufeff10  12 3 \r\n\r\n0 the 90\r\n110 New York 7",
	} {
		if got, err := ReadPaths(fileOf(content)); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %v, %v", content, got, err)
		}
	}
	if got, err := ReadPaths(fileOf("10\t12\n0\tNew York\n")); err != nil || !slices.Equal(got, []Path{{"10", "12", 0}, {"0", "New York", 0}}) {
		t.Errorf("without counts: got %v, %v", got, err)
	}
	for content, want := range map[string]string{"": "no word cluster", "0\ta\t1\nthe\t01\n": "v:2:", "0,a,1": "v:1:", "0\ta\t1,200": "count", "0\ta\t1\t2": "three columns"} {
		if _, err := ReadPaths(fileOf(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func mustBeDataError(t *testing.T, err error) {
	if _, ok := errors.AsType[*data.Error](err); !ok {
		t.Fatalf("not a data.Error: %v", err)
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"a 1 2\n. . 3 4\n", "1 2\na\t1\t2 \n", "1 2\na " + floats(1, 2) + "\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		table, err := Read(t.Context(), fileOf(content), all)
		if err != nil {
			mustBeDataError(t, err)
		} else if len(table.Values) != len(table.Words)*table.Dimensions || len(table.Words)+table.Duplicates+table.Broken != table.Entries {
			t.Fatalf("got %+v", table)
		}
	})
}

func FuzzReadPaths(f *testing.F) {
	f.Add("10\ta b\t3\n0 c\n")
	f.Fuzz(func(t *testing.T, content string) {
		paths, err := ReadPaths(fileOf(content))
		if err != nil {
			mustBeDataError(t, err)
		} else if slices.ContainsFunc(paths, func(p Path) bool { return p.Word == "" || p.Bits == "" }) {
			t.Fatalf("got %v", paths)
		}
	})
}

func BenchmarkSkipping(b *testing.B) {
	var content strings.Builder
	for i := range 10_000 {
		fmt.Fprintf(&content, "word%d%s\n", i, strings.Repeat(" -0.12345", 300))
	}
	file := fileOf(content.String())
	b.SetBytes(int64(content.Len()))
	for b.Loop() {
		if _, err := Read(b.Context(), file, func(string) bool { return false }); err != nil {
			b.Fatal(err)
		}
	}
}
