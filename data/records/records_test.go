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

func file(text string) data.File {
	return data.File{Name: "f", Path: "f", FS: fstest.MapFS{"f": {Data: []byte(text)}}}
}

func read(text string, names ...string) ([][]string, error) {
	records, err := ReadNamed(file(text), names, columns...)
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

// Each row must give what it gives when it is alone in the file.
func TestNoTSVRowDependsOnAnother(t *testing.T) {
	const header = "text\tlabel\tnote\n"
	rapid.Check(t, func(t *rapid.T) {
		line := rapid.StringMatching(`("a|a"|"a"|"a" b|"a ""b"""|"a\nb"|a)\t(pos|neg)(\tx|\t|)\n`)
		lines := rapid.SliceOfN(line, 1, 8).Draw(t, "lines")
		var want [][]string
		for _, line := range lines {
			alone, err := read(header + line)
			if err != nil || len(alone) != 1 {
				t.Fatalf("%q alone: got %q, %v", line, alone, err)
			}
			want = append(want, alone[0])
		}
		if got, err := read(header + strings.Join(lines, "")); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %q, %v\nwant %q", got, err, want)
		}
	})
}

func TestRowsAsTheyAreRead(t *testing.T) {
	for _, c := range []struct{ text, names, want string }{
		{"text\tlabel\tnote\n\"Great\tpos\tx\nfine\tpos\n6 foot 2\"\tneg\tx\nok\tpos\n", "", `"Great|pos fine|pos 6 foot 2"|neg ok|pos`},
		{"text\tlabel\n\"a\tb\"\tpos\n\"c\" d\tneg\n", "", "a\tb|pos \"c\" d|neg"},
		{"label\ttext\tnote\npos\t\"a\nb\"\tx\n", "", "a\nb|pos"},
		{"text\tlabel\nwarm\rsoup\tgood\ncold\tbad\n", "", "warm\rsoup|good cold|bad"},
		{"label,text\r\ngood,warm\rsoup\r\n", "", "warm\rsoup|good"},
		{"text,label\r\"a\nb\",good\rc,bad\r", "", "a\nb|good c|bad"},
		{"text,label\r\r\na,good\r\r\n", "", "a|good"},
		{"good\twarm, rich\nbad\tcold, stale\n", "label text", "warm, rich|good cold, stale|bad"},
		{"sep=;\ngood;1;warm, rich\n\nbad;2;\"a;b\"\n", "label _ text", "warm, rich|good a;b|bad"},
		{"Reviews\nLabel,Text\ngood,warm\n", "label text", "warm|good"},
		{"__label__good warm,  rich\n\nstale __label__bad\n", "", "warm,  rich|good stale|bad"},
	} {
		rows, err := read(c.text, strings.Fields(c.names)...)
		var got []string
		for _, row := range rows {
			got = append(got, row[0]+"|"+row[1])
		}
		if err != nil || strings.Join(got, " ") != c.want {
			t.Errorf("%q: got %q, %v", c.text, got, err)
		}
	}
}

func TestListsAndFields(t *testing.T) {
	for text, want := range map[string][]string{
		`{"label": ["a", " ", 3], "text": "x"}`:   {"a", " ", "3"},
		`{"label": [], "text": "x"}`:              {},
		`{"label": "a", "text": "x"}`:             nil,
		"label\ttext\n[\"a\", \"b\"]\tx":          {"a", "b"},
		"label\ttext\n['a', \"it's\", '\\\\']\tx": {"a", "it's", `\`},
		"label\ttext\n[ 4 27]\tx":                 {"4", "27"},
		"label\ttext\n[NEG]\tx":                   nil,
		"__label__a __label__b x":                 {"a", "b"},
	} {
		records, err := Read(file(text), Column{Name: "label", List: true})
		if err != nil || !reflect.DeepEqual(records[0].Lists[0], want) || records[0].Fields[1] != (data.Field{Name: "text", Value: "x"}) {
			t.Errorf("%q: got %+v, %v", text, records, err)
		}
	}
}

func TestFaultsWithoutAHeader(t *testing.T) {
	for text, message := range map[string]string{
		"good;warm, rich\nbad;cold, stale\n": "may be parted by ',' or by ';'",
		"good\ta\tb\n":                       "f:1: found 3 fields, but columns names 2",
		"good\ta\nstale\n":                   "f:2: found too few fields",
		"good\ta, b\tx\nbad\tc\ty\n":         "f:1: found 3 fields",
	} {
		if _, err := read(text, "label", "text"); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("%q: got %v", text, err)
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
		{"good\twarm, rich\nbad\tstale\n", `among ["good" "warm, rich"]`, 1},
		{"a,pos\ntext,label\nb,pos\n", "move the header", 1},
		{"text,label\n\"Great,pos\nfine,neg\n6 foot 2\",neg\nok,pos\n", "rows of their own", 2},
		{"text\tlabel\n\"a\tpos\nb\nc\"\tneg\n", "closes at line 4", 2},
		{"text,label\na,pos\rb,neg\n", "carriage return", 2},
		{"__label__a b\nc\n", "no label", 2},
		{"text,label" + strings.Repeat(",x", MaxColumns), "the limit", 1},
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
	f.Add("title\ntext;label\n\"a\nb\";c", true)
	f.Add("text\tlabel\n\"a\rb\t['b', 1]", true)
	f.Add(`{"text":"a","label":[1]}`, true)
	f.Add("__label__a b __label__c", true)
	f.Add("sep=,\na,1,b", false)
	f.Fuzz(func(t *testing.T, text string, hasHeader bool) {
		var names []string
		if !hasHeader {
			names = []string{"text", "_", "label"}
		}
		rows, err := ReadNamed(file(text), names, Column{Name: "text"}, Column{Name: "label", List: true})
		if fault := new(data.Error); err != nil && !errors.As(err, &fault) {
			t.Fatalf("the error %v has no file", err)
		}
		for _, row := range rows {
			if row.Values[0] == "" || row.Values[1] == "" {
				t.Fatalf("a required value is empty in %q", row.Values)
			}
		}
	})
}
