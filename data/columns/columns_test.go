package columns

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"reprise/data"
)

var three = []string{"form", "pos", "label"}

func file(text string) data.File {
	return data.File{Name: "f", Path: "f.txt", FS: fstest.MapFS{"f": {Data: []byte(text)}}}
}

// spell writes sentences as "form/pos/label ... | ...".
func spell(sentences []data.Sentence) string {
	var all []string
	for _, s := range sentences {
		var tokens []string
		for i, form := range s.Forms {
			tokens = append(tokens, form+"/"+s.Column("pos")[i]+"/"+s.Answers[i].Label)
		}
		all = append(all, strings.Join(tokens, " "))
	}
	return strings.Join(all, " | ")
}

const clean = "It PRP B-NP\ncosts VBZ O\n# # B-NP\n5 CD I-NP\n\n# # B-NP\n5\u00a0000 CD I-NP\n"

func TestFilesAsPeopleSaveThem(t *testing.T) {
	tabbed := strings.ReplaceAll(clean, " ", "\t")
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	fmt.Fprint(w, clean)
	w.Close()
	for name, text := range map[string]string{
		"clean":             clean,
		"tabs":              tabbed,
		"runs of spaces":    strings.ReplaceAll(clean, " ", "   "),
		"aligned with tabs": strings.ReplaceAll(clean, " ", " \t\t"),
		"tabs and spaces":   strings.ReplaceAll(clean, " B", "\tB"),
		"Windows":           "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"no final newline":  strings.TrimSuffix(clean, "\n"),
		"trailing spaces":   strings.ReplaceAll(clean, "\n", " \n"),
		"empty rows":        "\n\n" + strings.ReplaceAll(tabbed, "\n\n", "\n\t\t\n\n"),
		"gzip":              packed.String(),
		"documents":         "-DOCSTART- -X- -X- O\n\n" + strings.ReplaceAll(clean, "\n\n", "\n-DOCSTART- O\n"),
		"comments":          "# sent_id = 1\n# a comment\n#\n#note\n" + clean + "# the very end\n",
		"comments and tabs": "# form\tpos\tlabel\n# sentence 1\n" + tabbed + "# the end\n",
		"header":            "Word POS Chunk\n" + clean,
	} {
		sentences, err := Read(file(text), "train", three)
		if got, want := spell(sentences), "It/PRP/B-NP costs/VBZ/O #/#/B-NP 5/CD/I-NP | #/#/B-NP 5\u00a0000/CD/I-NP"; err != nil || got != want {
			t.Errorf("%s: %q, %v", name, got, err)
		}
	}
}

func TestTokensThatLookLikeSomethingElse(t *testing.T) {
	for text, want := range map[string]string{
		"New York\tNNP\tB-LOC\n":  "New York/NNP/B-LOC",
		"#nlp HT O\nrocks V O\n":  "#nlp/HT/O rocks/V/O",
		"#nlp\tX\thashtag\n":      "#nlp/X/hashtag",
		"# NN B-new-type\n":       "#/NN/B-new-type",
		"a x DT\n# x SYM\n":       "a/x/DT #/x/SYM",
		"\"a\"\t\"DT\"\t\"O\"\n":  "a/DT/O",
		"\"\"\"\"\t\",\"\tO\n":    `"/,/O`,
		"\"a\"\t\"\tO\n":          `"a"/"/O`,
		" \tSP\tO\na\tDT\tO\n":    " /SP/O a/DT/O",
		"a\tDT\tO\n  \tSP\tO\n":   "a/DT/O  /SP/O",
		"# x #\n":                 "#/x/#",
		"Word NN B-NP\nis VB O\n": "Word/NN/B-NP is/VB/O",
	} {
		if sentences, err := Read(file(text), "train", three); err != nil || spell(sentences) != want {
			t.Errorf("%q: %q, %v", text, spell(sentences), err)
		}
	}
}

func TestErrorsNameTheLineAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"a DT O\nb NN\n":               "f.txt:2: expected 3 columns (form, pos, label) but found 2",
		"a DT O\n# O\n":                "f.txt:2: expected 3 columns",
		"a\tDT\tO\nNew York\tO\n":      "f.txt:2: expected 3 columns",
		"a DT O\nNew York NNP O\n":     "only where tabs separate",
		"a\tDT\tO\n\tSP\tO\n":          "f.txt:2: expected 3 columns (form, pos, label) but found 2 in \"SP\\tO\"; the token is empty",
		"a\tDT\tO\nb\tNN\t \n":         "f.txt:2: expected 3 columns",
		"a DT O\n  SP O\n":             "can be a space only where tabs",
		"1 a _ X _ _ _ _ _ _\n":        "set label_column",
		"a,DT,O\n":                     "separate columns with tabs or spaces",
		"a DT O\n# check this\n":       `f.txt:2: "# check this" could be a comment or a token`,
		"a DT O\ncaf\xe9 NN O\n":       "f.txt:2: these bytes are not UTF-8",
		strings.Repeat("a b O\n", 2e4): "f.txt:1: this sentence is longer than the limit",
	} {
		if _, err := Read(file(text), "train", three); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func TestTheLabelIsNotAColumn(t *testing.T) {
	for _, c := range []struct {
		text  string
		names []string
	}{
		{"1 cats cat NNS x B-NP", []string{"_", "form", "lemma", "tag", "extra", "chunk"}},
		{"B-NP cats cat NNS x 1 2", []string{"label", "form", "lemma", "tag", "extra", "_", "_"}},
	} {
		got, err := Read(file("-DOCSTART-\n\n"+c.text), "dev", c.names)
		want := []data.Sentence{{
			ID: "dev-1", Document: "dev-document-1",
			Forms: []string{"cats"}, Lemmas: []string{"cat"}, Tags: []string{"NNS"},
			Columns: []data.Column{{Name: "extra", Values: []string{"x"}}},
			Items:   data.TokenItems(1), Answers: []data.Answer{{Label: "B-NP"}},
		}}
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%v: %+v, %v", c.names, got, err)
		}
		if inputs := (Layout{Names: c.names}).Inputs(); !reflect.DeepEqual(inputs, []string{"form", "lemma", "tag", "extra"}) {
			t.Errorf("inputs of %v: %v", c.names, inputs)
		}
	}
	for _, names := range [][]string{nil, {"form"}, {"word", "label"}, {"form", "pos", "pos"}, {"form", "_"}} {
		if (Layout{Names: names}).Check() == nil {
			t.Errorf("%q passes", names)
		}
	}
}

func TestWhatIsWrittenIsRead(t *testing.T) {
	word := rapid.StringMatching(`[#a-cé\x{a0}.-]{0,3}[#a-c]`)
	label := rapid.SampledFrom([]string{"B-A", "I-A-B", "E-A"})
	rapid.Check(t, func(t *rapid.T) {
		separator := rapid.SampledFrom([]string{" ", "\t", "  "}).Draw(t, "separator")
		var text string
		var want []string
		for range rapid.IntRange(1, 4).Draw(t, "sentences") {
			var tokens []string
			for range rapid.IntRange(1, 4).Draw(t, "tokens") {
				row := []string{word.Draw(t, "form"), word.Draw(t, "pos"), label.Draw(t, "label")}
				text += strings.Join(row, separator) + "\n"
				tokens = append(tokens, strings.Join(row, "/"))
			}
			text += "\n"
			want = append(want, strings.Join(tokens, " "))
		}
		if got, err := Read(file(text), "train", three); err != nil || spell(got) != strings.Join(want, " | ") {
			t.Fatalf("%q gave %q, %v", text, spell(got), err)
		}
	})
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{clean, "# a b\n-DOCSTART-\n#\ta\tb\n", "word pos label\n\n\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		sentences, err := Read(file(text), "train", three)
		if _, located := errors.AsType[*data.Error](err); err != nil && !located {
			t.Fatalf("an error without a file: %v", err)
		}
		for _, s := range sentences {
			if n := len(s.Forms); n == 0 || len(s.Column("pos")) != n || len(s.Answers) != n || len(s.Items) != n {
				t.Fatalf("uneven sentence: %+v", s)
			}
		}
	})
}
