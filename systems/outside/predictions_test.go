package outside

import (
	"bytes"
	"errors"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"reprise/data"
	"reprise/data/catalogue"
	"reprise/systems"
	"reprise/systems/task"
	"reprise/systems/task/tasktest"
)

func file(text string) data.File {
	return data.File{Name: "f", Path: "f", Digest: text, FS: fstest.MapFS{"f": {Data: []byte(text)}}}
}

// onSample returns a task's defaults with the sample as the corpus.
func onSample(t task.Type) task.Task {
	settings := reflect.New(reflect.TypeOf(t.Defaults)).Elem()
	settings.Set(reflect.ValueOf(t.Defaults))
	settings.FieldByName("CorpusName").SetString(catalogue.Sample)
	if clusters := settings.FieldByName("Clusters"); clusters.IsValid() {
		clusters.FieldByName("Corpus").SetString(catalogue.Sample)
		clusters.FieldByName("Count").SetInt(8)
	}
	return settings.Interface().(task.Task)
}

func TestExportedGoldIsPerfectInEveryTask(t *testing.T) {
	for _, shipped := range systems.Tasks() {
		t.Run(shipped.Name, func(t *testing.T) {
			b, settings := tasktest.New(t, catalogue.Finder{}), onSample(shipped)
			steps, err := settings.Corpus(b.Planner)
			if err != nil {
				t.Fatal(err)
			}
			c, err := steps.Ready(b.Planner).Get(b.Env)
			var labelled, blind bytes.Buffer
			if err != nil {
				t.Fatal(err)
			}
			if err := errors.Join(Write(&labelled, c.Dev, c.With(c.Dev).Answers()), Write(&blind, c.Dev, nil)); err != nil {
				t.Fatal(err)
			}
			for _, key := range []string{`"label":`, `"head":`, `"arguments":`} {
				if strings.Contains(blind.String(), key) {
					t.Errorf("the unlabelled file has %s", key)
				}
			}
			r := b.Run(settings, Models()[1], Predictions{Files: []data.File{file(labelled.String())}}, data.Dev, data.Train)
			if len(r.Outcomes) == 0 {
				t.Fatal("nothing was scored")
			}
			for _, o := range r.Outcomes {
				if o.Wrong() {
					t.Fatalf("wrong: %+v", o)
				}
			}
		})
	}
}

var pair = []data.Sentence{
	{ID: "a", Forms: []string{"We", "ran"}, Items: data.TokenItems(2), Answers: []data.Answer{{Label: "1"}, {Label: "yes"}}},
	{ID: "b", Forms: []string{"Go"}, Items: data.TokenItems(1), Answers: []data.Answer{{Label: "1"}}},
}

func answersIn(text string, known scheme) ([][]data.Answer, error) {
	s, err := readSheet([]data.File{file(text)}, pair, known)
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
	err := writeLexicon(&got, &data.Dataset{
		Sentences: []data.Sentence{{Items: []data.Item{{Type: "jog.v", Unseen: true}, {Type: "run.v"}}}},
		Lexicon:   &data.Lexicon{Frames: []data.Frame{{Name: "Go", Units: []data.Unit{{Name: "jog.v"}, {Name: "run.v"}}}}},
	})
	if want := `{"frame":"Go","definition":"","roles":[],"units":["run.v"]}` + "\n"; err != nil || got.String() != want {
		t.Errorf("got %s, %v", &got, err)
	}
}

func TestFormatsOfAnswers(t *testing.T) {
	want := [][]data.Answer{{{Label: "1", Confidence: 0.5}, {Label: "no"}}, {{Label: "yes"}}}
	for _, text := range []string{
		"id,label,confidence\nb#1,yes,\na#2,no,\na#1,1,0.5\n",
		"My answers\r\nLabel;ID;Confidence\r\n1;a#1;0,5\r\nno;a#2;\r\nyes;b;\r\n",
		`{"id":"a#1","label":1,"confidence":0.5}` + "\n\n" + `{"id":"a","items":[{"id":"a#2","label":"no"}]}` + "\n" + `{"id":"b","label":"yes"}`,
	} {
		if got, err := answersIn(text, schemeOf(pair)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
}

func TestFaultsInAnswers(t *testing.T) {
	for text, want := range map[string]string{
		"id,label\na#1,1\n":                  `f: no answer for 2 of the 3 items, the first of them "a#2"`,
		"id,label\nb,1\nb#1,1\n":             `f:3: the item "b#1" was already answered at f:2`,
		"id,label\na,1\n":                    `f:2: no item has the id "a"`,
		"id,label\nb,1.0\n":                  `f:2: found the label "1.0", which the training data spells "1"`,
		"id,label\nb,YES\n":                  `spells "yes"`,
		"id,label,confidence\nb,1,NaN\n":     "f:2: found the confidence",
		`{"id":"b","prediction":"1"}`:        `f:1: the answer has no "label"`,
		`{"id":"b","label":"1","head":"me"}`: `cannot be a JSON string`,
		`{"id":"b","label":"1","arguments":[{"role":"R","span":[[0,1]]}]}`: "f:1: R: the span 0-1 lies outside",
		`{"id":"b","label":"1","arguments":[{"role":"R"}]}`:                "lacks its role or span",
	} {
		if _, err := answersIn(text, schemeOf(pair)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", text, err)
		}
	}
	for _, text := range []string{"id,label\nb,root\n", "id,label,head\nb,root,2\n"} {
		if _, err := answersIn(text, scheme{trees: true}); err == nil || !strings.Contains(err.Error(), `needs a "head"`) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func FuzzAnswers(f *testing.F) {
	f.Add("id,label,head\na#1,1,2\na#2,1,0\nb,1,0")
	f.Add(`{"items":[{"id":"a#1","label":1,"arguments":[{"role":"R","span":[[1,2]]}]},{"id":"a#2","label":1},{"id":"b","label":1}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		answers, _ := answersIn(text, schemeOf(pair))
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
