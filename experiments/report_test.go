package experiments

import (
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
)

func TestReportProblems(t *testing.T) {
	vocabulary := Vocabulary{Systems: []string{"crf"}, Metrics: []string{"f1"}, Categories: []string{"rare"}, Studies: []string{"size"}}
	vocabulary.Systems = append(vocabulary.Systems, "rule")
	vocabulary.Variants = []Variant{{Study: "size", Name: "size/10%", Label: "10%"}}
	const recorded = `figures.crf = ".5", expect.crf = ".6", reason = "Size", `
	const p = `published.p = {source = "Table 1", `
	for text, want := range map[string]string{
		p + `category = ["all", "rare"], figures.crf = ".5 | -", quoted.das = "41.3% undefined"}
		table.t = {system = ["das", "crf"], baseline = "crf"}`: "",
		`table.t.rows = ["sytem"]`:                                 `table.t.rows: unknown dimension "sytem"`,
		`table.t = {rows = ["split"], columns = ["split"]}`:        "table.t.columns: \"split\" is in both",
		`table.t.category = ["rare", "rare"]`:                      `table.t.category: lists "rare" twice`,
		`table.t.digits = 9`:                                       "table.t.digits: must be",
		`plot.p.kind = "pie"`:                                      "plot.p.kind: unknown kind",
		`plot.p.kind = "learning"`:                                 "plot.p: needs study",
		`published.p.figures.crf = ".5"`:                           "published.p: needs a source",
		p + `figures.crf = ".5 .6"}`:                               "published.p.figures.crf: has 2 figures",
		p + `figures.crf = "0,5"}`:                                 `published.p.figures.crf: "0,5" is not a figure`,
		p + `figures.crf = "84.7"}`:                                "published.p.figures.crf: has a score above 1",
		p + `figures.svm = ".5"}`:                                  "published.p.figures.svm: unknown system",
		p + `figures.crf = ".5", reason = "A bug"}`:                "published.p.reason: needs the figures",
		p + `figures.crf = ".5", expect.crf = ".6"}`:               "published.p.expect.crf: needs a reason",
		p + `of = "corpus", metric = ["f1"], figures.items = "5"}`: "published.p: figures about a corpus take no metric",

		`claim.c = {better = ["crf", "size/10%"], than = ["rule"]}`:              "",
		`claim.c = {better = ["base"], than = ["10%"], study = "size"}`:          "",
		`claim.c = {better = ["crf"], than = ["10%"]}`:                           "claim.c.than: unknown system, setup or variant",
		`claim.c = {better = ["crf"]}`:                                           "claim.c: needs two sides",
		`claim.c = {better = ["crf"], than = ["crf"]}`:                           "claim.c.than: is the same",
		`claim.c = {better = ["crf", "rule"], than = ["crf"]}`:                   "claim.c.better: names more than one system",
		`claim.c = {better = ["crf"], than = ["rule"], mean = ["split"]}`:        "claim.c.mean: a mean cannot",
		`claim.c = {better = ["crf"], than = ["rule"], metric = ["model_size"]}`: "claim.c.metric: times and sizes",

		p + recorded + `shown_by.crf.variant = "size/10%"}`:     "",
		p + recorded + `shown_by.crf.variant = "size/20%"}`:     "published.p.shown_by.crf.variant: unknown variant",
		p + recorded + `shown_by.crf.system = "crf"}`:           "published.p.shown_by.crf: names no other runs",
		p + `figures.crf = ".5", shown_by.crf.system = "rule"}`: "published.p.shown_by.crf: needs a reason",
	} {
		var r Report
		if _, err := toml.Decode(text, &r); err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, problem := range r.Validate(vocabulary) {
			got += strings.Join(problem.Key, ".") + ": " + problem.Message + "\n"
		}
		if !strings.HasPrefix(got, want) || strings.Count(got, "\n") != min(1, len(want)) {
			t.Errorf("%s\ngives %q, want %q", text, got, want)
		}
	}
}

func FuzzPublishedLine(f *testing.F) {
	for _, line := range []string{".83", "41.36%", "-", "undefined", "1e9", "NaN", "-.5 |", "%"} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		figures, err := (&Published{}).Line(line)
		if err == nil && (len(figures) != 1 || figures[0].Value != figures[0].Value || !strings.Contains(line, figures[0].Text)) {
			t.Errorf("%q gives %+v", line, figures)
		}
	})
}
