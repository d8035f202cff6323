package template

import (
	"bytes"
	"encoding/gob"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"reprise/data"
	"reprise/systems/learn/crf"
	"reprise/systems/step"
	"reprise/systems/task"
	"reprise/systems/task/tasktest"
)

var (
	schema  = Schema{Text: []string{"form", "size", "vowel"}, Vectors: []string{"vector"}}
	virtual = Columns{
		Text: map[string]func(*data.Sentence) []string{"vowel": func(s *data.Sentence) (values []string) {
			for _, form := range s.Forms {
				values = append(values, strings.Trim(form[:1], "bcdfghjklmnpqrstvwxyzT"))
			}
			return values
		}},
		Vectors: map[string]func(*data.Sentence) [][]float32{"vector": func(s *data.Sentence) [][]float32 {
			vectors := make([][]float32, len(s.Forms))
			vectors[0] = []float32{1, -1}
			return vectors
		}},
	}
)

// sentence makes an item of each word that has a label after a slash.
func sentence(text string) (s data.Sentence) {
	sizes := data.Column{Name: "size"}
	for i, word := range strings.Fields(text) {
		form, label, item := strings.Cut(word, "/")
		s.Forms, sizes.Values = append(s.Forms, form), append(sizes.Values, strconv.Itoa(len(form)))
		if item {
			s.Items, s.Answers = append(s.Items, data.Item{Span: data.TokenSpan(i)}), append(s.Answers, data.Answer{Label: label})
		}
	}
	s.Columns = []data.Column{sizes}
	return s
}

func dataset(texts ...string) *data.Dataset {
	d := &data.Dataset{}
	for _, text := range texts {
		d.Sentences = append(d.Sentences, sentence(text))
	}
	return d
}

func TestAttributes(t *testing.T) {
	for _, c := range []struct{ text, templates, want string }{
		{"The/x old/x owl/x", "form[-1] form[2]", "form[2]=owl form[-1]=The form[-1]=old"},
		{"The old/x owl", "form[-1]|form[+1] edges", "form[-1]=The|form[1]=owl"},
		{"The/x old/x owl/x", "form[-1]|form[0]|form[1]|size[0]", "form[-1]=The|form[0]=old|form[1]=owl|size[0]=3"},
		{"The/x old/x owl/x", "edges bias", "edges=first edges=last bias"},
		{"Go/x", "edges edges|form[0]", "edges=first edges=last edges=both|form[0]=Go"},
		{"The/x old/x", "vowel[0] vowel[0]|form[0]", "vowel[0]=o vowel[0]=o|form[0]=old"},
		{"The/x", "form[0]|size[0] size[0]|form[0] form[0]|size[−0]", "form[0]=The|size[0]=3"},
		{"Über/x", "prefix2(lower(form[0])) suffix9(form[0])", "prefix2(lower(form[0]))=üb suffix9(form[0])=Über"},
		{"The/x old/x", "vector[-1]|form[0] number(size[0])", "number(size[0]) vector[-1]#1|form[0]=old vector[-1]#2|form[0]=old"},
	} {
		settings := Defaults(strings.Fields(c.templates)...)
		if err := settings.Check(schema); err != nil {
			t.Fatal(err)
		}
		p, _ := settings.compile(virtual)
		d, s := newDictionary(p), sentence(c.text)
		e := newEncoder(p, &d, true)
		if err := e.encode(&crf.Chains{}, &s); err != nil {
			t.Fatal(err)
		}
		var got []string
		for a := range e.originOf[crf.Binary] {
			got = append(got, e.name(crf.Binary, int32(a)))
		}
		for a := range slices.Max(d.Starts) {
			got = append(got, e.name(crf.Real, a))
		}
		if want := strings.Fields(c.want); !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
			t.Errorf("%s on %q gives %q, want %q", c.templates, c.text, got, want)
		}
	}
}

func TestFunctions(t *testing.T) {
	for _, c := range [][3]string{
		{"shape", "McDonald's", "XxXx'x"}, {"shape", "1,200.5", "d,d.d"}, {"suffix2", "café", "fé"},
		{"capitalisation", "Paris", "initial"}, {"capitalisation", "iPod", "mixed"}, {"capitalisation", "U.S.", "upper"},
		{"capitalisation", "of", "lower"}, {"capitalisation", "12", "none"},
		{"has_hyphen", "e-mail", "yes"}, {"has_digit", "e-mail", "no"}, {"has_punctuation", "U.S.", "yes"},
	} {
		if got := function(c[0])(c[1]); got != c[2] {
			t.Errorf("%s(%s) = %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

func TestCheckRefuses(t *testing.T) {
	for _, c := range []struct{ template, found, choice, message string }{
		{"from[0]", "from", "form", "unknown column"},
		{"form[0]|lowr(form[1])", "lowr", "lower", "unknown function"},
		{"edge", "edge", "edges", "needs an offset"},
		{"label[-1]", "label", "form", "no template can read it"},
		{"suffix0(form[0])", "suffix0", "suffix1", "unknown function"},
		{"form[0]|", "", "", "cannot read"},
		{"form[0], form[1]", "", "", "cannot read"},
		{"form[99999999999999999999]", "", "", "longer than any sentence"},
		{"lower(vector[0])", "", "", "no function takes"},
		{"lower(number(size[0]))", "", "", "outermost"},
		{"vector[0]|number(size[0])", "", "", "at most one"},
	} {
		var fault *task.SettingError
		if err := Defaults("bias", c.template).Check(schema); !errors.As(err, &fault) || fault.Key != "features" || fault.Found != c.found ||
			!strings.Contains(fault.Message, c.message) || c.choice != "" && !slices.Contains(fault.Choices, c.choice) {
			t.Errorf("%s gives %#v", c.template, err)
		}
	}
	if err := (Settings{Transitions: []string{"vector[0]"}}).Check(schema); err == nil || !strings.HasPrefix(err.Error(), "transitions:") {
		t.Errorf("a vector on a transition gives %v", err)
	}
	if s := (Settings{Transitions: []string{"lower(vowel[1])"}}); !s.Uses("vowel") || s.Uses("form") {
		t.Error("Uses misses a column, or finds one too many")
	}
}

// fitAndPredict passes the labeller through its encoding.
func fitAndPredict(t *testing.T, s Settings, train, test *data.Dataset) ([][]data.Answer, step.Record) {
	t.Helper()
	env := tasktest.New(t, nil).Env
	fitted, err := s.Fit(env, train, virtual)
	if err != nil {
		t.Fatal(err)
	}
	var stored bytes.Buffer
	var loaded Labeller
	if err := errors.Join(step.Encode(&stored, fitted), gob.NewDecoder(&stored).Decode(&loaded)); err != nil {
		t.Fatal(err)
	}
	answers, err := loaded.Predict(env, test.Blind(), virtual)
	if err != nil {
		t.Fatal(err)
	}
	env.Workers = 1
	if direct, _ := fitted.Predict(env, test.Blind(), virtual); !reflect.DeepEqual(direct, answers) {
		t.Error("storing the labeller, or a second worker, changes its answers")
	}
	return answers, env.Record
}

func TestLabellerLearns(t *testing.T) {
	// The label flips at each "not", which only a feature of the transition can say.
	r := rand.New(rand.NewPCG(1, 1))
	var flips []string
	for range 200 {
		text, label := "so/0", 0
		for range 8 {
			flip := r.IntN(2)
			label ^= flip
			text += " " + []string{"so", "not"}[flip] + "/" + strconv.Itoa(label)
		}
		flips = append(flips, text)
	}
	for name, c := range map[string]struct {
		Settings
		train, test *data.Dataset
	}{
		"transitions": {Settings{Features: []string{"edges"}, Transitions: []string{"form[0]"}, L2: 0.1}, dataset(flips[:100]...), dataset(flips[100:]...)},
		"numbers": {
			Settings{Features: []string{"bias", "number(size[0])"}, L2: 0.01},
			dataset("a/short", "bb/short", "ccccc/long", "dddddd/long"), dataset("z/short", "zzzzzzzzz/long"),
		},
		"a chain over some tokens": {
			Settings{Features: []string{"form[-1]", "vector[0]"}, L1: 0.01},
			dataset("a , b/after c d/other", "none", "a b/other , c/after"), dataset("none", "x , y/after c z/other", ""),
		},
		"a word that only began a sentence": {
			Settings{Features: []string{"bias"}, Transitions: []string{"form[0]"}, L2: 1},
			dataset("a/x b/x", "c/x"), dataset("a/x c/x"),
		},
		"no features": {Settings{}, dataset("a/only"), dataset("b/only c/only")},
	} {
		answers, record := fitAndPredict(t, c.Settings, c.train, c.test)
		for i, s := range c.test.Sentences {
			if !slices.EqualFunc(answers[i], s.Answers, func(a, b data.Answer) bool { return a.Label == b.Label && a.Confidence > 0.5 && a.Confidence <= 1 }) {
				t.Fatalf("%s: %v is labelled %v", name, s.Forms, answers[i])
			}
		}
		if name == "numbers" && (record.Features != 4 || len(record.Curve) == 0 || record.Heaviest[0].Feature != "number(size[0])") {
			t.Errorf("%s: the record is %+v", name, record)
		}
	}
}

func TestBadValuesAreNamed(t *testing.T) {
	for template, want := range map[string]string{"number(form[0])": `token 2: the column form has "1,5"`, "lemma[0]": `no column "lemma"`} {
		_, err := Defaults(template).Fit(tasktest.New(t, nil).Env, dataset("_/a 1,5/b"), Columns{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", template, err)
		}
	}
}

func TestPairsAgreeWithAMap(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	var pairs Pairs
	known := map[[2]int32]int32{}
	for range 20_000 {
		a, b := r.Int32N(90), r.Int32N(90)
		if got, want := pairs.find(a, b), known[[2]int32{a, b}]-1; got != want {
			t.Fatalf("(%d, %d) is %d, want %d", a, b, got, want)
		} else if got == absent {
			pairs.add(a, b, pairs.Len)
			known[[2]int32{a, b}] = pairs.Len
		}
	}
}

func FuzzTemplate(f *testing.F) {
	for _, seed := range []string{"form[-1]|edges", "suffix2( lower(form[ +1 ]) )", "vector[0]|bias", "number(size[0])", "a(("} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		settings := Defaults(text)
		if settings.Check(schema) != nil {
			return
		}
		templates, _ := parseAll("", []string{text})
		for _, term := range templates[0].terms {
			if again, fault := parseTerm(term.String()); fault != nil || !reflect.DeepEqual(again, term) {
				t.Fatalf("%v reads back as %v, %v", term, again, fault)
			}
		}
		if !strings.Contains(text, number) {
			d := dataset("The/a owl/b", "Go/a")
			fitAndPredict(t, settings, d, d)
		}
	})
}
