package columns

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"reprise/data"
)

const treebank = `# newdoc id = news-1
# genre = news
1-2	Orla's	_	_	_	_	_	_	_	_
1	Orla	_	PROPN	_	_	_	_	_	SpaceAfter=No|name=B-PER
2	's	_	PART	_	_	_	_	_	name=O
2.1	own	_	ADJ	_	_	_	_	_	_
3	 	_	X	_	_	_	_	_	name=O
`

const lists = `{"document": "news-1", "genre": "news", "tokens": ["Orla", "'s", " "], "upos": ["PROPN", "PART", "X"], "ner": ["B-PER", "O", "O"]}

{"tokens": [], "upos": [], "ner": []}
`

func TestEveryFormatGivesTheSameSentence(t *testing.T) {
	plain := strings.NewReplacer("SpaceAfter=No|", "", "name=", "").Replace(treebank)
	for _, c := range []struct {
		text   string
		layout Layout
		lines  [2]int // of the first B-PER and the first O
	}{
		{plain, Layout{Names: strings.Fields("_ form _ upos _ _ _ _ _ ner")}, [2]int{4, 5}},
		{plain, Layout{Names: strings.Fields("_ form _ upos _ _ _ _ _ ner"), Label: "ner"}, [2]int{4, 5}},
		{plain, Layout{Names: []string{"form", "upos"}, Label: "MISC"}, [2]int{4, 5}},
		{plain, Layout{Names: []string{"form", "upos", "misc"}, Label: "misc"}, [2]int{4, 5}},
		{treebank, Layout{Names: []string{"form", "upos"}, Label: "misc.name"}, [2]int{4, 5}},
		{lists, Layout{Names: []string{"form", "upos"}, Label: "NER"}, [2]int{1, 1}},
		{lists, Layout{Names: []string{"form", "upos", "ner"}}, [2]int{1, 1}},
	} {
		got, err := c.layout.Read(file(c.text), "dev")
		if err != nil {
			t.Fatalf("%v: %v", c.layout, err)
		}
		want := []data.Sentence{{
			ID: "dev-1", Document: "news-1", Forms: []string{"Orla", "'s", " "},
			Columns: []data.Column{{Name: "upos", Values: []string{"PROPN", "PART", "X"}}},
			Items:   data.TokenItems(3), Answers: []data.Answer{{Label: "B-PER"}, {Label: "O"}, {Label: "O"}},
			Comments: got.Sentences[0].Comments,
		}}
		if !reflect.DeepEqual(got.Sentences, want) || !slices.Contains(want[0].Comments, data.Field{Name: "genre", Value: "news"}) {
			t.Errorf("%v: %+v", c.layout, got.Sentences)
		}
		if want := []LabelUse{{"B-PER", c.lines[0], 1}, {"O", c.lines[1], 2}}; !slices.Equal(got.Labels, want) {
			t.Errorf("%v: the labels are %v", c.layout, got.Labels)
		}
	}
}

func TestOtherNumberingsKeepEveryRow(t *testing.T) {
	for _, text := range []string{"1-1 a X\n1-2 b Y\n", "0.5 a X\n0.7 b Y\n", "1 a X\n1.5 b Y\n7 c Z\n"} {
		got, err := Read(file(text), "dev", []string{"_", "form", "label"})
		if err != nil || len(got[0].Forms) != strings.Count(text, "\n") {
			t.Errorf("%q: %+v, %v", text, got, err)
		}
	}
}

func TestNamedColumnsNeverShowTheLabel(t *testing.T) {
	if err := (Layout{Names: []string{"form", "misc"}, Label: "MISC.name"}).Check(); err == nil {
		t.Error("a feature may read MISC, which holds the label")
	}
	if inputs := (Layout{Names: []string{"form", "upos"}, Label: "UPOS"}).Inputs(); !slices.Equal(inputs, []string{"form"}) {
		t.Errorf("the inputs are %q", inputs)
	}
	got, err := Read(file(`{"tokens": ["a"], "tag": [7]}`), "dev", []string{"form", "tag", "label"})
	if err != nil || got[0].Tags != nil || got[0].Answers[0].Label != "7" {
		t.Errorf("the only list beside the tokens gives %+v, %v", got, err)
	}
}

func TestFaultsOfLists(t *testing.T) {
	const good = `{"tokens": ["a"], "ner": ["O"]}` + "\n"
	long := strings.Repeat(`"O",`, data.MaxSentenceTokens)
	for text, want := range map[string]string{
		`{"tokens": ["a"], "pos": ["X"], "ner": ["O"]}`: `f.txt:1: cannot tell which list holds the labels; set label_column to one of ["ner" "pos"]`,
		"// my data\n" + good:                           "this line is JSON",
		`{"words": ["a"], "ner": ["O"]}`:                "set text_column",
		good + `{"tokens": ["a", "b"], "ner": ["O"]}`:   `f.txt:2: the list "ner" has 1 values and "tokens" has 2`,
		good + `{"tokens": ["a"]}`:                      `f.txt:2: expected "ner" to be a list`,
		good + `{"tokens": ["a"], "ner": [["O"]]}`:      `f.txt:2: expected "ner" to be a list`,
		good + `{"tokens": ["a"], "ner": [null]}`:       `f.txt:2: value 1 of the list "ner" is empty`,
		good + `{"tokens": ["a"], "ner": ["O"]`:         "f.txt:2: the line is not one whole JSON object",
		good + `{"ner": [` + long + `"O"]}`:             "f.txt:2: this sentence is longer than the limit",
	} {
		if _, err := Read(file(text), "train", three); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzNamedColumns(f *testing.F) {
	f.Add(treebank, "misc.name")
	f.Add(lists, "ner")
	f.Fuzz(func(t *testing.T, text, label string) {
		got, err := Layout{Names: []string{"form", "upos"}, Label: label}.Read(file(text), "train")
		if err != nil {
			if _, located := errors.AsType[*data.Error](err); !located {
				t.Fatalf("an error without a file: %v", err)
			}
			return
		}
		tokens := 0
		for _, s := range got.Sentences {
			if n := len(s.Forms); n == 0 || len(s.Answers) != n || len(s.Items) != n {
				t.Fatalf("uneven sentence: %+v", s)
			}
			tokens += len(s.Forms)
		}
		for _, use := range got.Labels {
			tokens -= use.Count
		}
		if tokens != 0 {
			t.Fatalf("the counts of the labels are off by %d", tokens)
		}
	})
}

func TestDetect(t *testing.T) {
	for text, want := range map[string]Format{treebank: CoNLLU, lists: JSONLines, clean: Plain, "{\t(\tO\n": Plain, "": Plain} {
		if got, err := Detect(file(text)); got != want || err != nil {
			t.Errorf("%.30q is of format %d, %v", text, got, err)
		}
	}
}
