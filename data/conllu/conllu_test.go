package conllu_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"reprise/data"
	"reprise/data/conllu"
	"reprise/data/conllu/conllutest"
)

const example = `# newdoc id = d1
# sent_id = a
1-2	I'm	_	_	_	_	_	_	_	_
1	I	I	PRON	PRP	_	3	nsubj	_	_
2	'm	be	AUX	VBP	_	3	cop	_	_
2.1	so	so	ADV	RB	_	_	_	3:advmod	_
3	#1	#1	NOUN	NN	_	0	root	_	SpaceAfter=No

1	Go	_	VERB	_	_	_	_	_	_

`

func file(text string) data.File {
	return data.File{Name: "f", Path: "f", FS: fstest.MapFS{"f": {Data: []byte(text)}}}
}

func TestRead(t *testing.T) {
	want := []data.Sentence{{
		ID: "a", Document: "d1", Forms: []string{"I", "'m", "#1"}, Lemmas: []string{"I", "be", "#1"},
		Tags: []string{"PRP", "VBP", "NN"}, Heads: []int{2, 2, data.Root}, Relations: []string{"nsubj", "cop", "root"},
	}, {ID: "dev-2", Document: "d1", Forms: []string{"Go"}, Tags: []string{"VERB"}}}

	written := conllutest.Text(want)
	for name, text := range map[string]string{
		"clean":         example,
		"written":       written,
		"CRLF":          strings.ReplaceAll(example, "\n", "\r\n"),
		"spaces":        strings.ReplaceAll(example, "\t", "  "),
		"no last line":  strings.TrimSpace(example),
		"rows of tabs":  strings.ReplaceAll(example, "\n\n", "\n\t\t\t\n\n"),
		"trailing tabs": strings.ReplaceAll(example, "\n", "\t\n"),
	} {
		if got, err := conllu.Read("dev", file(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for _, c := range []struct {
		old, new, message string
		line              int
	}{
		{"\tcop\t_", "\tcop", "9 fields", 5},
		{"0\troot", "2\troot", "cycle", 7},
		{"3\tcop", "9\tcop", "3 tokens", 5},
		{"3\tcop", "_\tcop", "found the head", 5},
		{"3\tcop", "3\t_", "no relation", 5},
		{"No\n\n", "No\n", "empty line between", 8},
		{"2.1", "7.1", "empty node", 6},
		{"1\tGo", "# sent_id = a\n1\tGo", "already used", 9},
	} {
		_, err := conllu.Read("dev", file(strings.Replace(example, c.old, c.new, 1)))
		var fault *data.Error
		if !errors.As(err, &fault) || fault.Line != c.line || !strings.Contains(fault.Message, c.message) {
			t.Errorf("%q: got %v", c.new, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(example)
	f.Add("1 a _ _ _ _ 1 dep _ _")
	f.Fuzz(func(t *testing.T, text string) {
		sentences, err := conllu.Read("train", file(text))
		if err != nil {
			return
		}
		written := conllutest.Text(sentences)
		again, err := conllu.Read("train", file(written))
		if err != nil || len(again) != len(sentences) {
			t.Fatalf("%d sentences came back as %d: %v", len(sentences), len(again), err)
		}
		for i, s := range sentences {
			if !reflect.DeepEqual(s.Forms, again[i].Forms) || !reflect.DeepEqual(s.Heads, again[i].Heads) {
				t.Fatalf("%+v came back as %+v", s, again[i])
			}
		}
	})
}
