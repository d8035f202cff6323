package outside

import (
	"cmp"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"reprise/data"
)

func file(text string) data.File {
	return data.File{Name: "f", Path: "f", Digest: text, FS: fstest.MapFS{"f": {Data: []byte(text)}}}
}

var pair = []data.Sentence{
	{ID: "a", Forms: []string{"We", "ran"}, Items: data.TokenItems(2), Answers: []data.Answer{{Label: "1"}, {Label: "yes"}}},
	{ID: "b", Forms: []string{"Go"}, Items: data.TokenItems(1), Answers: []data.Answer{{Label: "1"}}},
}

func answersIn(text string, known Scheme) ([][]data.Answer, error) {
	s, err := readSheet([]data.File{file(text)}, [][]data.Sentence{pair}, known)
	if err != nil {
		return nil, err
	}
	return s.lookUp(pair, file(text), "")
}

func TestFormatOfExport(t *testing.T) {
	s := data.Sentence{
		ID: "s", Forms: []string{"We", "ran", "<off>"}, Heads: []int{1, data.Root, 1},
		Items: []data.Item{{Span: data.Span{{Start: 1, End: 3}}, Type: "run.v"}},
	}
	answers := [][]data.Answer{{{Label: "Go", Confidence: 0.5, Arguments: []data.Argument{{Role: "Goer", Span: data.TokenSpan(0)}}}}}
	const want = `{"id":"s","text":"We ran <off>","tokens":["We","ran","<off>"],"heads":[2,0,2],"items":[{"id":"s#1","span":[[2,3]],"text":"ran <off>",` +
		`"type":"run.v","label":"Go","arguments":[{"role":"Goer","span":[[1,1]],"text":"We"}],"confidence":0.5}]}` + "\n"
	var got strings.Builder
	if err := Write(&got, []data.Sentence{s}, answers); err != nil || got.String() != want {
		t.Errorf("got %s, %v", &got, err)
	}
}

func TestLexiconLacksWithheldUnits(t *testing.T) {
	var got strings.Builder
	d := &data.Dataset{
		Sentences: []data.Sentence{{Items: []data.Item{{Type: "jog.v", Unseen: true}, {Type: "run.v"}}}},
		Lexicon:   &data.Lexicon{Frames: []data.Frame{{Name: "Go", Units: []data.Unit{{Name: "jog.v"}, {Name: "run.v"}, {Name: "walk.v"}}}}},
	}
	err := cmp.Or(writeLexicon(&got, d), writeTrainingLexicon(&got, d))
	const frame = `{"frame":"Go","definition":"","roles":[],"units":`
	if want := frame + `["run.v","walk.v"]}` + "\n" + frame + `["run.v"]}` + "\n"; err != nil || got.String() != want {
		t.Errorf("got %s, %v", &got, err)
	}
}

func TestFormatsOfAnswers(t *testing.T) {
	want := [][]data.Answer{{{Label: "1", Confidence: 0.5}, {Label: "no"}}, {{Label: "yes"}}}
	for _, text := range []string{
		"id,label,confidence\nb#1,yes,\na#2,no,\na#1,1,0.5\n",
		"My answers\r\nLabel;ID;Confidence\r\n1;a#1;0,5\r\nno;a#2;\r\nyes;b;\r\n",
		`{"id":"a#1","label":[1],"confidence":"0.5"}` + "\n\n" + `{"id":"a","items":[{"id":"a#2","label":"no"}]}` + "\n" + `{"id":"b","label":"yes"}`,
	} {
		if got, err := answersIn(text, SchemeOf(pair)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
}

func TestFaultsInAnswers(t *testing.T) {
	for text, want := range map[string]string{
		"id,label\na#1,1\n":                             `f: no answer for 2 of the 3 items, the first of them "a#2"`,
		"id,label\nb,1\nb#1,1\n":                        `f:3: the item "b#1" was already answered at f:2`,
		"id,label\na,1\n":                               `f:2: no item has the id "a"`,
		"id,label,confidence\nb,1,NaN\n":                "f:2: found the confidence",
		`{"id":"b","prediction":"1"}`:                   `f:1: the answer has no "label"`,
		`{"id":"b","label":"1","confidence":NaN}`:       `f:1: found NaN or Infinity`,
		`{"id":"b","label":"1","confidence":-Infinity}`: `f:1: found NaN or Infinity`,
		`{"id":"b","label":"1","confidence":"high"}`:    `f:1: found the confidence high`,
		`{"id":"b","label":["1","yes"]}`:                `f:1: found 2 labels`,
		`{"id":"b","label":[]}`:                         `f:1: the answer has no "label"`,
		`{"id":"a#1","label":"1","arguments":[{"role":"R","span":[[1,2],[2,2]]}]}`: "overlaps itself",
		"We 1\nwalked yes\nGo 1\n":                      `f:2: found "walked yes" where the token "ran" (a#2)`,
		"We 1\nran yes\n":                               `f: the file ends after 2 of 3 tokens, where "Go" (b#1) was due`,
		"We 1\nran yes\n\nGo 1\nhome 1\n":               `f:5: the file goes on`,
		"We 1\nran\nGo 1\n":                             `f:2: found "ran" where`,
		"1\nyes\n1\n":                                   `f:1: found "1" where the token "We"`,
		"We 1 yes\nran 1 1\nGo 1 1\n":                   `f:1: both column 2 and column 3 hold labels`,
		"We 1 LABEL_0\nran yes LABEL_0\nGo 1 LABEL_0\n": `f:1: column 2 holds the gold labels`,
		"id,prediction\nb,1\n":                          `a table with the columns id and label`,
		`{"id":"b","label":"1","arguments":[{"role":"R","span":[[0,1]]}]}`: "f:1: R: the span 0-1 lies outside",
		`{"id":"b","label":"1","arguments":[{"role":"R"}]}`:                "lacks its role or span",
	} {
		if _, err := answersIn(text, SchemeOf(pair)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", text, err)
		}
	}
	for _, text := range []string{"id,label\nb,root\n", "id,label,head\nb,root,2\n"} {
		if _, err := answersIn(text, Scheme{Trees: true}); err == nil || !strings.Contains(err.Error(), `needs a "head"`) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestColumnFiles(t *testing.T) {
	want := [][]data.Answer{{{Label: "yes"}, {Label: "yes"}}, {{Label: "1"}}}
	for name, text := range map[string]string{
		"plain":             "We\tyes\nran\tyes\n\nGo\t1\n",
		"spaces, one block": "\ufeffWe  yes\r\nran yes \r\nGo 1",
		"conlleval":         "-DOCSTART- -X- O O\n\nWe PRP 1 yes\nran VBD yes yes\n\nGo VB 1 1\n",
		"gold last":         "We yes 1\nran yes yes\n\nGo 1 1\n",
		"title and header":  "My tagger\ntoken\tlabel\nWe\tyes\nran\tyes\n\nGo\t1\n",
		"CoNLL-U":           "1 We _ yes _ _ _ _ _ _\n2 ran _ yes _ _ _ _ _ _\n\n1 Go _ 1 _ _ _ _ _ _\n",
		"numbered":          "# sent_id = a\n1-2\tWe\t_\t_\n1\tWe\tyes\t-\n2\tran\tyes\t-\n\n# sent_id = b\n1\tGo\t1\t-\n",
	} {
		if got, err := answersIn(text, SchemeOf(pair)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestColumnFileFindsItsSplitAndOddTokens(t *testing.T) {
	odd := []data.Sentence{{ID: "c", Forms: []string{"#", " ", "1-2", "ID"}, Items: data.TokenItems(4)}}
	got, err := readSheet([]data.File{file("# id = c\n#\t1\n \tyes\n1-2\t1\nID\tyes\n")}, [][]data.Sentence{odd, pair}, SchemeOf(pair))
	if want := (sheet{"c#1": {Label: "1"}, "c#2": {Label: "yes"}, "c#3": {Label: "1"}, "c#4": {Label: "yes"}}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestCoNLLUGivesHeads(t *testing.T) {
	text := "1\tWe\twe\tPRON\t_\t_\t2\tnsubj\t_\t_\n2\tran\trun\tVERB\t_\t_\t0\troot\t_\t_\n\n1\tGo\tgo\tVERB\t_\t_\t0\troot\t_\t_\n"
	got, err := answersIn(text, Scheme{Labels: map[string]bool{"nsubj": true, "root": true}, Trees: true})
	want := [][]data.Answer{{{Label: "nsubj", Head: 1}, {Label: "root", Head: data.Root}}, {{Label: "root", Head: data.Root}}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestTouchingPiecesStayApart(t *testing.T) {
	got, err := readSheet([]data.File{file(`{"id":"a#1","label":"1","arguments":[{"role":"R","span":[[1,1],[2,2]]}]}`)}, [][]data.Sentence{pair}, SchemeOf(pair))
	if want := (data.Span{{Start: 0, End: 1}, {Start: 1, End: 2}}); err != nil || !reflect.DeepEqual(got["a#1"].Arguments[0].Span, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestSeveralLabelsAndTextsGoOutAndComeBack(t *testing.T) {
	row := func(id string, labels ...string) data.Sentence {
		return data.Sentence{
			ID: id, Forms: []string{"Hi", "Go", "on"}, Items: []data.Item{{Span: data.Span{{End: 3}}}}, Answers: []data.Answer{data.AnswerWith(labels...)},
			Columns: []data.Column{{Name: data.TextColumn, Values: []string{"title", "body", "body"}}}, Fields: []data.Field{{Name: "year", Value: "1999"}},
		}
	}
	d := data.Dataset{Sentences: []data.Sentence{row("1", "<a>"), row("2", "<a>", "b c"), row("3")}}
	scheme := SchemeOf(d.Sentences)
	var out strings.Builder
	err := scheme.Write(&out, d.Sentences, d.Answers())
	const first = `{"id":"1","text":"Hi Go on","texts":["Hi","Go on"],"fields":{"year":"1999"},"tokens":["Hi","Go","on"],` +
		`"items":[{"id":"1#1","span":[[1,3]],"text":"Hi Go on","label":["<a>"]}]}`
	if err != nil || !strings.HasPrefix(out.String(), first) {
		t.Errorf("got %s, %v", &out, err)
	}
	for _, text := range []string{
		out.String(),
		"id,label\n1,<a>\n2,\"b c, <a>\"\n3,\n",
		"id\tlabel\n1\t['<a>']\n2\t<a>|b c\n3\t[]\n",
	} {
		s, err := readSheet([]data.File{file(text)}, [][]data.Sentence{d.Sentences}, scheme)
		if err != nil {
			t.Fatal(text, err)
		}
		if got, err := s.lookUp(d.Sentences, file(text), ""); err != nil || !reflect.DeepEqual(got, d.Answers()) {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
	if _, err := readSheet([]data.File{file(`{"id":"1","labels":["<a>"]}`)}, [][]data.Sentence{d.Sentences}, scheme); err == nil {
		t.Error(`an answer without "label" was taken for an empty set`)
	}
}

func FuzzAnswers(f *testing.F) {
	f.Add("# a\n1 We 1 yes\n2 ran 1 yes\n\n1 Go 1 1\n")
	f.Add("id,label,head\na#1,1,2\na#2,1,0\nb,1,0")
	f.Add(`{"items":[{"id":"a#1","label":1,"arguments":[{"role":"R","span":[[1,2]]}]},{"id":"a#2","label":1},{"id":"b","label":1}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		answers, _ := answersIn(text, SchemeOf(pair))
		for i := range answers {
			for _, a := range answers[i] {
				for _, argument := range a.Arguments {
					if pair[i].Text(argument.Span) == "" {
						t.Fatalf("an empty argument: %+v", a)
					}
				}
			}
		}
	})
}
