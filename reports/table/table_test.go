package table

import (
	"encoding/csv"
	"encoding/json"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func example() *Table {
	faulty := []string{"Faulty."}
	return &Table{
		Name: "t", Label: "tab:t", Caption: "Scores.", Stubs: []string{"Split", "System"},
		Columns: [][]Head{Heads("Old", "P"), Heads("Old", "R"), Heads("New", "P")},
		Rows: []Row{
			{Heads("Dev", "Rule"), []Cell{{Figure: "5.25", Notes: faulty}, {Word: Undefined, Notes: faulty}, {Figure: "100.00", Bold: true}}},
			{Heads("Dev", "CRF"), []Cell{{Figure: "81.50", SD: "0.25", Notes: faulty}, {Figure: "-3.10", Notes: faulty}, {Figure: "7.00", Stars: "*", P: "0.0300"}}},
			{Heads("Test", "中文"), []Cell{{Figure: "60.00", Notes: faulty}, {}, {Figure: "+1.50", Low: "-0.50", High: "+2.75", Notes: []string{"Few."}}}},
		},
	}
}

func TestText(t *testing.T) {
	const want = `Scores.
─────────────────────────────────────────────────────────────────
                       Old (a)                     New
               ───────────────────────  ─────────────────────────
Split  System       P            R                  P
─────────────────────────────────────────────────────────────────
Dev    Rule     5.25         undefined  100.00
       CRF     81.50 ± 0.25    -3.10      7.00*

Test   中文    60.00                     +1.50 [-0.50, +2.75] (b)
─────────────────────────────────────────────────────────────────
(a) Faulty.
(b) Few.
`
	if got := example().Text(); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestRound(t *testing.T) {
	for _, c := range []struct {
		value  float64
		digits int
		want   string
	}{
		{0.625, 2, "0.63"}, {1.005, 2, "1.01"}, {100 * 0.285, 0, "29"}, {0.62499, 2, "0.62"}, {-0.625, 2, "-0.63"},
		{-0.001, 2, "0.00"}, {99.995, 2, "100.00"}, {math.NaN(), 2, ""},
	} {
		if got := Round(c.value, c.digits); got != c.want {
			t.Errorf("Round(%v, %d) = %q, want %q", c.value, c.digits, got, c.want)
		}
	}
	if up, flat := Signed(0.016, 2), Signed(0.004, 2); up != "+0.02" || flat != "0.00" {
		t.Errorf("got %q and %q", up, flat)
	}
}

func TestFiguresAreTheSameInEveryFormat(t *testing.T) {
	table := example()
	asJSON, err := json.Marshal(table)
	if err != nil {
		t.Fatal(err)
	}
	phantoms := regexp.MustCompile(`(?m)\\hphantom\{(\$[-+]\$|\d)*\}|\\hphantom.*?( & | \\\\$)`)
	want := strings.Fields("5.25 100.00 81.50 0.25 -3.10 7.00 60.00 1.50 -0.50 2.75")
	for format, text := range map[string]string{
		"text": table.Text(), "md": table.Markdown(), "csv": table.CSV(), "long": LongCSV([]*Table{table}), "json": string(asJSON),
		"html": regexp.MustCompile(`</span><span[^>]*>`).ReplaceAllString(table.HTML(), ""),
		"tex":  strings.ReplaceAll(phantoms.ReplaceAllString(table.LaTeX(), " "), "$-$", "-"),
	} {
		if got := regexp.MustCompile(`-?\d+\.\d\d\b`).FindAllString(text, -1); !slices.Equal(got, want) {
			t.Errorf("%s has %q", format, got)
		}
		for _, word := range []string{Undefined, "Faulty.", "Few."} {
			if !strings.Contains(text, word) {
				t.Errorf("%s lacks %q", format, word)
			}
		}
	}
}

func named(name string) *Table {
	return &Table{
		Caption: name, Stubs: []string{name}, Columns: [][]Head{Heads(name)}, Notes: []string{name},
		Rows: []Row{{Heads(name), []Cell{{Word: name, Notes: []string{"x" + name}}}}},
	}
}

func TestNamesStayText(t *testing.T) {
	for name, want := range map[string][4]string{ // in LaTeX, Markdown, HTML and CSV
		"a_b & 50% #1": {`a\_b \& 50\% \#1`, `a\_b &amp; 50% \#1`, "a_b &amp; 50% #1", "a_b & 50% #1"},
		"<b>":          {`\textless{}b\textgreater{}`, "&lt;b&gt;", "&lt;b&gt;", "<b>"},
		"=1+1":         {"=1+1", "=1+1", "=1+1", "'=1+1"},
		"Müller":       {`M\"{u}ller`, "Müller", "Müller", "Müller"},
		"a|b\nc":       {`a\textbar{}b c`, `a\|b c`, "a|b c", "a|b c"},
		`\input{x}`:    {`\textbackslash{}input\{x\}`, `\\input{x}`, `\input{x}`, `\input{x}`},
	} {
		table := named(name)
		for i, text := range []string{table.LaTeX(), table.Markdown(), table.HTML(), table.CSV()} {
			if n := strings.Count(text, want[i]); n < 5 {
				t.Errorf("%q shows %d times as %q in\n%s", name, n, want[i], text)
			}
		}
	}
}

func TestLargeTablesContinue(t *testing.T) {
	table := &Table{Label: "tab:t", Stubs: []string{"Row"}}
	for c := range 40 {
		table.Columns = append(table.Columns, Heads(string(rune('a'+c/10)), "x"+Round(float64(c), 0)))
	}
	for range 70 {
		table.Rows = append(table.Rows, Row{Heads("r"), slices.Repeat([]Cell{{Figure: "12.34"}}, 40)})
	}
	tex := table.LaTeX()
	if cells, groups, labels := strings.Count(tex, "12.34"), strings.Count(tex, `\multicolumn{10}`), strings.Count(tex, `\label`); cells != 2800 || groups != 12 || labels != 1 {
		t.Errorf("%d cells, %d whole groups and %d labels", cells, groups, labels)
	}
}

func FuzzNames(f *testing.F) {
	for _, name := range []string{"", "a,\"b\"", " =1", "\x00+1", "\x1b[2J", "\xff", "}{", "1. x", "<script>", strings.Repeat("<i>", 9)} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		table := named(name)
		records, err := csv.NewReader(strings.NewReader(table.CSV())).ReadAll()
		if err != nil || len(records) != 2 {
			t.Fatalf("%d records: %v", len(records), err)
		}
		for _, field := range slices.Concat(records...) {
			if strings.IndexAny(strings.TrimSpace(field), "=+-@") == 0 {
				t.Errorf("%q is a formula", field)
			}
		}
		if text := table.Text(); strings.Contains(text, "\x1b") || !utf8.ValidString(text) {
			t.Errorf("the text is %q", text)
		}
		// A long name gets tags of ours that let it break, so the harmless name is as long.
		harmless := named(strings.NewReplacer("<", "x", ">", "x", "&", "x").Replace(name))
		if got, want := strings.Count(table.HTML(), "<"), strings.Count(harmless.HTML(), "<"); got != want {
			t.Errorf("%d tags, want %d", got, want)
		}
		tex := strings.NewReplacer(`\{`, "", `\}`, "", `\%`, "", `\&`, "").Replace(TeX(name))
		if strings.Count(tex, "{") != strings.Count(tex, "}") || strings.ContainsAny(tex, "%&") {
			t.Errorf("the LaTeX is %q", tex)
		}
	})
}
