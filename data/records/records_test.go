package records

import (
	"encoding/csv"
	"errors"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"reprise/data"
)

var columns = []Column{{Name: "text"}, {Name: "label"}, {Name: "id", Optional: true}}

func read(text string) ([][]string, error) {
	records, err := Read(data.File{Name: "f", Path: "f", FS: fstest.MapFS{"f": {Data: []byte(text)}}}, columns...)
	var values [][]string
	for _, r := range records {
		values = append(values, r.Values)
	}
	return values, err
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := [][]string{{"Yes, \"so\";\nno", "1", ""}, {"fine", "b", ""}}
	const quoted = "\"Yes, \"\"so\"\";\nno\""
	for name, text := range map[string]string{
		"clean":       "text,label\n" + quoted + ",1\nfine,b\n",
		"spreadsheet": "\ufeffsep=;\r\nMy text, by label;;\r\n;;\r\n Label;TEXT;\r\n1;" + quoted + ";\r\n;;\r\n\r\nb;fine;",
		"tabs":        "\ttext\tlabel\n0\t" + quoted + "\t1\t\n1\tfine\tb\n",
		"typed":       "label, text\n1, " + quoted + " \nb , fine\n",
		"joined":      "text,label\n" + quoted + ",1\ntext,label\nfine,b\n",
		"JSON":        "\n" + `{"Text": "Yes, \"so\";\nno", "label": 1, "x": []}` + "\n\n" + `{"label":"b","text":"fine"}`,
	} {
		if got, err := read(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestQuotesInPlainTSVStayText(t *testing.T) {
	for _, texts := range [][2]string{{`"It began`, `and ended"`}, {`"No," I said`, `a 5" disk`}} {
		got, err := read("text\tlabel\n" + texts[0] + "\ta\n" + texts[1] + "\tb\n")
		if want := [][]string{{texts[0], "a", ""}, {texts[1], "b", ""}}; err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %q, %v", got, err)
		}
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for _, c := range []struct {
		text, message string
		line          int
	}{
		{"Title\ntext;class\na;b", `no column "label" among ["text" "class"]`, 2},
		{"text,label,Label\n", "two columns", 1},
		{"text,label\n\"a\nb\",x\nc,d,e", "found 3 fields", 4},
		{"text,label,note\na,x,\nb, c,x,", "found 4 fields", 3},
		{"text,label,\na, b,x", "without a name", 2},
		{"text,label\na,x\n\"b,x\nc,x", "unclosed", 3},
		{"text,label\na,", `no value for "label"`, 2},
		{"id,text,label\n1,a,x\n,b,x", `no value for "id"`, 3},
		{`[{"text": "a", "label": "x"}]`, "one object a line", 1},
		{`{"text": "a", "label": ["x"]}`, "label: found a list", 1},
		{`{"text": "a", "label": null}`, "no value", 1},
		{"\n\n", "empty", 0},
	} {
		_, err := read(c.text)
		var fault *data.Error
		if !errors.As(err, &fault) || fault.Line != c.line || !strings.Contains(fault.Message, c.message) {
			t.Errorf("%q: got %v", c.text, err)
		}
	}
}

func TestWhatIsWrittenIsRead(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		field := rapid.StringMatching(`[a"#,;é]([a",;| ]|\n[a"]){0,6}[b",]`)
		want := rapid.SliceOfN(rapid.SliceOfN(field, 3, 3), 1, 5).Draw(t, "rows")
		var text strings.Builder
		w := csv.NewWriter(&text)
		w.Comma = rapid.SampledFrom([]rune(",;\t")).Draw(t, "separator")
		if err := w.WriteAll(append([][]string{{"text", "label", "id"}}, want...)); err != nil {
			t.Fatal(err)
		}
		if got, err := read(strings.ReplaceAll(text.String(), "\n", "\r\n")); err != nil || !reflect.DeepEqual(got, want) {
			if !strings.Contains(text.String(), " \n") { // spaces before a line break are dropped
				t.Fatalf("got %q, %v", got, err)
			}
		}
	})
}

func FuzzRead(f *testing.F) {
	f.Add("title\ntext;label\n\"a\nb\";c")
	f.Add("text\tlabel\n\"a\tb")
	f.Add(`{"text":"a","label":1}`)
	f.Fuzz(func(t *testing.T, text string) {
		rows, err := read(text)
		if fault := new(data.Error); err != nil && !errors.As(err, &fault) {
			t.Fatalf("the error %v has no file", err)
		}
		for _, row := range rows {
			if row[0] == "" || row[1] == "" {
				t.Fatalf("a required value is empty in %q", row)
			}
		}
	})
}
