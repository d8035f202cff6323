package plainframes

import (
	"errors"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"reprise/data"
)

const (
	tokens = `# newdoc id = farm
The farmer picked a cow up .
# target = 3,6 pick up.v Buying Buyer=1-2 Goods=4-5

It limped .
`
	lexiconText = `frame: Walking
units: walk.v

frame: Buying
definition: Goods change hands.
core: Buyer, Goods
extra-thematic: Time
units: buy.v, pick up.v
unexemplified: purchase.n
`
)

func file(text string) data.File {
	return data.File{Name: "f", Path: "f", FS: fstest.MapFS{"f": {Data: []byte(text)}}}
}

func span(start, end int) data.Span { return data.Span{{Start: start, End: end}} }

func TestLinesOfTokens(t *testing.T) {
	want := []data.Sentence{{
		ID: "dev-1", Document: "farm", Forms: strings.Fields("The farmer picked a cow up ."),
		Comments: []data.Field{{Name: "newdoc id", Value: "farm"}},
		Items:    []data.Item{{Type: "pick up.v", Span: append(span(2, 3), span(5, 6)...)}},
		Answers:  []data.Answer{{Label: "Buying", Arguments: []data.Argument{{Role: "Buyer", Span: span(0, 2)}, {Role: "Goods", Span: span(3, 5)}}}},
	}, {ID: "dev-2", Document: "farm", Forms: []string{"It", "limped", "."}}}
	for _, change := range [][2]string{
		{"", ""}, {"\n", " \r\n"}, {"\n\n", "\n\t\n\n"}, {"# target =", "#Target:"}, {"target = ", "target "},
		{"Buyer=1-2", "Buyer = 1 – 2,"}, {"3,6", "3, 6"}, {"4-5", "4,5"}, {"up.v ", "up.V\t"},
	} {
		got, err := Read("dev", file(strings.ReplaceAll(tokens, change[0], change[1])), nil)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, %v", change[1], got, err)
		}
	}
}

func TestCoNLLUAndTargetsWithoutFrames(t *testing.T) {
	const text = "# target = 2 run.v\n1\tWe\twe\tPRON\tPRP\t_\t2\tnsubj\t_\t_\n2\tran\trun\tVERB\tVBD\t_\t0\troot\t_\t_\n"
	for _, text := range []string{text, strings.ReplaceAll(text, "\t", " ")} {
		got, err := ReadUnlabelled("new", file(text))
		if err != nil || len(got) != 1 || got[0].Heads[0] != 1 || got[0].Items[0].Type != "run.v" || got[0].Answers != nil {
			t.Errorf("got %+v, %v", got, err)
		}
	}
	_, err := Read("train", file(text), nil)
	expect(t, err, 1, "no frame")
	for _, kind := range []string{"relative", ""} {
		bare := file(strings.Replace(text, "run.v", kind, 1))
		if got, err := ReadUnlabelled("new", bare); err != nil || got[0].Items[0].Type != kind {
			t.Errorf("%q: got %+v, %v", kind, got, err)
		}
		_, err := Read("train", bare, nil)
		expect(t, err, 1, "no frame")
	}
}

func expect(t *testing.T, err error, line int, message string) {
	t.Helper()
	var fault *data.Error
	if !errors.As(err, &fault) || fault.Line != line || !strings.Contains(fault.Message, message) {
		t.Errorf("got %v, want %q at line %d", err, message, line)
	}
}

type fault struct {
	old, new string
	line     int
	message  string
}

func TestFaultsInSentences(t *testing.T) {
	lexicon, err := ReadLexicon(file(lexiconText))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []fault{
		{"a cow", "a\u00a0cow", 2, "no-break"},
		{"3,6", "0", 3, "from 1 to 7"},
		{"4-5", "4-8", 3, "Goods: the span 4-8 lies outside"},
		{"4-5", "5-4", 3, "backwards"},
		{"up.v", "up", 3, "no lexical unit"},
		{"Buying", "buying", 3, "no frame buying"},
		{"Goods=", "Good=", 3, "no role Good"},
		{"Goods=", "Goods ", 3, "where a role was due"},
		{"# target", "# targt", 3, "looks like a target"},
		{"# target", "target", 3, "looks like a target"},
		{"up .\n", "up .\n\n", 4, "has no sentence"},
		{"\n\n", "\n", 4, "empty line between"},
		{"It limped .", "1\tIt\t_\t_\t_\t_\t_\t_\t_\t_", 5, "in one way"},
	} {
		_, err := Read("dev", file(strings.Replace(tokens, c.old, c.new, 1)), lexicon)
		expect(t, err, c.line, c.message)
	}
}

func TestLexicon(t *testing.T) {
	want := &data.Lexicon{Frames: []data.Frame{{
		Name: "Buying", Definition: "Goods change hands.",
		Roles: []data.Role{{Name: "Buyer", Type: data.Core}, {Name: "Goods", Type: data.Core}, {Name: "Time", Type: "Extra-Thematic"}},
		Units: []data.Unit{{Name: "buy.v", Exemplified: true}, {Name: "pick up.v", Exemplified: true}, {Name: "purchase.n"}},
	}, {Name: "Walking", Units: []data.Unit{{Name: "walk.v", Exemplified: true}}}}}
	for _, change := range [][2]string{{"", ""}, {":", ""}, {": ", " = "}, {",", ""}, {",", ";"}, {"core", "  Core"}} {
		got, err := ReadLexicon(file(strings.ReplaceAll(lexiconText, change[0], change[1])))
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, %v", change, got, err)
		}
	}
	for _, c := range []fault{
		{"frame: Walking", "My lexicon", 1, "before any frame"},
		{"Buying", "Walking", 4, "already declared at line 1"},
		{"core", "cor", 6, "a line starts with"},
		{"Time", "Goods", 7, "already has"},
		{"buy.v", "buy", 8, "where a lexical unit was due"},
	} {
		_, err := ReadLexicon(file(strings.Replace(lexiconText, c.old, c.new, 1)))
		expect(t, err, c.line, c.message)
	}
}

func TestUnits(t *testing.T) {
	got, err := ReadUnits(file("# mine\nwalk.v\n\n\"pick up.v\", buy.v walk.v\n"))
	if want := []string{"buy.v", "pick up.v", "walk.v"}; err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(tokens)
	f.Add(lexiconText)
	f.Fuzz(func(t *testing.T, text string) {
		if lexicon, err := ReadLexicon(file(text)); err == nil {
			for _, frame := range lexicon.Frames {
				if lexicon.Frame(frame.Name) == nil {
					t.Fatalf("the frame %q cannot be found", frame.Name)
				}
			}
		}
		sentences, _ := Read("train", file(text), nil)
		for _, s := range sentences {
			for _, item := range s.Items {
				again, err := data.ParseSpan(item.Span.String(), len(s.Forms))
				if err != nil || !reflect.DeepEqual(again, item.Span) {
					t.Fatalf("the span %v came back as %v, %v", item.Span, again, err)
				}
			}
		}
	})
}
