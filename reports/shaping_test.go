package reports

import (
	"cmp"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"reprise/experiments"
	"reprise/metrics"
	"reprise/reports/compare"
	"reprise/reports/format"
	"reprise/reports/mistakes"
	"reprise/reports/page"
	"reprise/reports/results"
	"reprise/runner/store"
)

func (f *fixture) file(name string, others ...*fixture) string {
	return squeezed(string(written(f.t, f.report(others...), f.t.TempDir(), formatOf(name))[name]))
}

func mustLack(t *testing.T, text string, unwanted ...string) {
	t.Helper()
	for _, part := range unwanted {
		if strings.Contains(text, part) {
			t.Errorf("%q in\n%.3000s", part, text)
		}
	}
}

func TestAMeanOverExperimentsHasTheSdOfEachSeedsMean(t *testing.T) {
	f := newFixture(t, `table.t = {experiment = ["x", "y.toml"], rows = ["system"], columns = ["experiment"], mean = ["experiment"]}`,
		"crf", "rule", "mixed", "lone", "reseeded")
	y := newFixture(t, "", "crf", "rule", "mixed", "reseeded")
	y.Name, y.Title = "y", "Other"
	for s, right := range [][2]int{{6, 4}, {8, 2}, {7, 6}} { // the seeds' means are 50, 50 and 65
		f.add("crf", right[0], 10, seed(s))
		y.add("crf", right[1], 10, seed(s))
		f.add("mixed", right[0], 10, seed(s))
		f.add("reseeded", right[0], 10, seed(s))
		y.add("reseeded", right[1], 10, seed(s+1))
	}
	f.add("rule", 3, 10)
	y.add("rule", 20, 40) // the larger test set counts no more
	y.add("mixed", 1, 10)
	f.add("lone", 9, 10)
	mustHave(t, f.printed(y), "System x Other Mean", "70.00 ± 10.00 40.00 ± 20.00 55.00 ± 8.66", "rule 30.00 50.00 40.00\n",
		"40.00 ± 5.00", "lone 90.00 missing", "55.00 (", "different seeds", "The mean is over x and Other")
}

func TestExperimentsShowTheirOwnMetricAndSplitAndSaySo(t *testing.T) {
	f := newFixture(t, `table.t = {experiment = ["x", "y", "z"], rows = ["experiment"], columns = ["system"], system = ["s", "typo"]}`, "s")
	y := newFixture(t, "", "s")
	y.Name, y.Splits, y.Metrics = "y", []string{"dev"}, []metrics.Metric{metrics.MacroRecall}
	f.add("s", 8, 10)
	y.add("s", 10, 10)
	mustHave(t, f.printed(y), "x 80.00\n", "y 100.00\n", "z missing", "x: Accuracy on test.", "y: Macro recall on dev.",
		"The experiment z has no results", "No result has the system “typo”")
}

func TestASystemKeepsTheLabelOfItsOwnExperiment(t *testing.T) {
	f := newFixture(t, `
table.apart = {experiment = ["x", "y"], rows = ["experiment", "system"], metric = ["accuracy"]}
table.together = {experiment = ["x", "y"], columns = ["experiment"]}`, "s")
	y := newFixture(t, "", "s")
	y.Name, f.Systems[0].Label, y.Systems[0].Label = "y", "Small", "Large"
	f.add("s", 8, 10)
	y.add("s", 9, 10)
	mustHave(t, f.printed(y), "x Small 80.00", "y Large 90.00", "\ns 80.00 90.00")
}

func TestASystemOfAnotherExperimentCanBeTheBaseline(t *testing.T) {
	f := newFixture(t, `table.t = {experiment = ["x", "y"], metric = ["accuracy"], baseline = "old"}`, "better", "worse")
	y := newFixture(t, "", "old", "elsewhere")
	y.Name = "y"
	f.add("better", 90, 100)
	f.add("worse", 30, 100)
	y.add("old", 60, 100)
	y.add("elsewhere", 50, 50)
	mustHave(t, f.file("tables/t.md", y), `**90.00**↑\*\*\*`, `30.00↓\*\*\*`, "| 100.00<sup>", "other gold data")
	mustHave(t, f.file("tables/t.csv", y), "30.00,0.0002,***,lower")
}

func TestTestSetsAgainstTrainingData(t *testing.T) {
	f := newFixture(t, `
table.t = {rows = ["setup"], columns = ["split"], split = ["test"], mean = ["split"]}
table.only = {rows = ["setup"], metric = ["accuracy"], mean = ["split"]}
table.typo = {split = ["test.mail", "test.blgs"]}
plot.heat = {kind = "heat"}
labels.split."test.mail" = "Mail"`, "s")
	f.Setups, f.Splits = []store.Setup{{Name: "news"}, {Name: "web"}}, []string{"dev", "test.mail", "test.blogs"}
	for i, setup := range []string{"news", "web"} {
		for k, split := range f.Splits {
			f.add("s", 1+3*i+k*k, 10, under(setup), on(split))
		}
	}
	mustHave(t, f.printed(), "Setup Mail test.blogs Mean", "news 20.00 50.00 35.00", "web 50.00 80.00 65.00", "news 35.00\n", "the split “test.blgs”")
	mustHave(t, f.file("plots/heat.csv"), "news,Mail,20.00", "web,test.blogs,80.00")
	mustLack(t, f.file("plots/heat.csv"), "Dev")

	history := results.WithHistory(database(f), nil)
	a, errA := history.Find("s:web", "")
	b, errB := history.Find("s:news", "")
	var out strings.Builder
	if err := cmp.Or(errA, errB); err != nil {
		t.Fatal(err)
	}
	if err := cmp.Or(compare.Print(&out, a, b, compare.Query{}), mistakes.Print(&out, a, mistakes.Query{Split: "test"})); err != nil {
		t.Fatal(err)
	}
	mustHave(t, squeezed(out.String()), "Accuracy on Mail", "All 10 50.00 20.00 +30.00", "All 10 80.00 50.00 +30.00", "web, on Mail", "web, on test.blogs")
}

func TestCostsAreAskedForLikeMetrics(t *testing.T) {
	f := newFixture(t, `table.t = {metric = ["accuracy", "training_time", "prediction_time", "model_size"], baseline = "u"}`, "s", "u")
	f.add("s", 6, 10, seed(1))
	f.add("s", 8, 10, seed(2))
	f.add("u", 1, 10)
	mustHave(t, f.printed(), "Training time (s) Prediction time (s) Model size (MB)", "7.00 ± 1.41 unknown 1.00 ± 0.00", "u 10.00 1.00 unknown 1.00")
	mustLack(t, f.printed(), "Holm") // only the score is tested
}

func TestCautionsOfSeedsAreMerged(t *testing.T) {
	f := newFixture(t, "table.t = {}", "s")
	for s, cautions := range [][]string{
		{"A document is missing", `12 of 40 answers have a label such as "7"`},
		{"A document is missing", `9 of 40 answers have a label such as "7"`, "Stopped after 100 iterations"},
		{"A document is missing"},
	} {
		f.cautions = cautions
		f.add("s", 6, 10, seed(s))
	}
	for name, content := range written(t, f.report(), t.TempDir(), "text", "md", "tex", "csv", "json", "html") {
		if strings.Contains(name, "/t.") || name == page.FileName {
			mustHave(t, string(content), "A document is missing.", "In 2 of 3 runs: 9", "In 1 of 3 runs: Stopped after 100 iterations.")
		}
	}
	mustHave(t, f.printed(), "\nA document is missing.\n", `In 2 of 3 runs: 9–12 of 40 answers have a label such as "7".`)
}

func TestBoldIsExplainedAndNotGivenBelowAQuotedFigure(t *testing.T) {
	f := newFixture(t, `
table.t = {columns = ["category"], category = ["a", "b"], metric = ["accuracy"], published = "quoted"}
published.p = {source = "Table 2", category = ["a", "b"], quoted.das = ".9 .5"}`, "s", "u")
	caution := func(r *store.Run) { r.Cautions = []string{"A reconstruction"} }
	f.add("s", 8, 10, caution)
	f.add("u", 6, 10, caution)
	mustHave(t, f.file("tables/t.md"), "| s | 80.00 | **80.00** |", "unless a quoted figure is higher", "\nA reconstruction.")
	mustLack(t, f.printed(), "Bold")
}

func TestTheLegendOffersOnlyTheMarksThatCanBeReached(t *testing.T) {
	for tests, want := range map[int]string{10: "*** p < 0.001.", 11: "** p < 0.01.", 101: "* p < 0.05.", 501: "with fewer."} {
		if note := new(format.Units).TestNote("b", tests); !strings.HasSuffix(note, " "+want) {
			t.Errorf("%d tests: %s", tests, note)
		}
	}
}

func TestOnlyTheUsersPhrasesAreLaTeX(t *testing.T) {
	f := newFixture(t, `
latex = {"F1" = '$F_1$', "Macro F1" = 'Macro-$F_1$', "Das (2014)" = '\citet{das}'}
labels.heading.category = "F1 of"
[table.t]
caption = "Macro F1, not F12 or $x$"
short_caption = "F1 [short]"
latex_label = "tab:mine"
rows = ["category"]
notes = ["After Das (2014)."]`, "s")
	f.labels = []string{"F1", `\input{x}`, "c"}
	f.add("s", 8, 10)
	mustHave(t, f.file("tables/t.tex"), `\caption[{{$F_1$} {[}short{]}}]{{Macro-$F_1$}, not F12 or \$x\$.`, `\label{tab:mine}`,
		`After {\citet{das}}.`, "{$F_1$} of &", "\nF1 &", `\textbackslash{}input`)
	mustHave(t, f.file("tabulars/t.tex"), `After {\citet{das}}.`)
	mustLack(t, f.file("tabulars/t.tex"), `\caption`, `\begin{table}`)
	mustLack(t, f.file("tables/t.md")+f.file("tables/t.json"), "F_1", "citet")
}

func TestNotesOnMethodCanBeWithheldAndCautionsStay(t *testing.T) {
	f := newFixture(t, `table.t = {caption = "Mine", explain = false, baseline = "u"}`, "s", "u")
	f.cautions = []string{"Unconverged"}
	f.add("s", 30, 40, seed(1))
	f.add("s", 32, 40, seed(2))
	f.add("u", 10, 40)
	method := []string{"Scores on test", "sd of 2 seeds", "randomisation", "Bold marks"}
	mustHave(t, f.file("tables/t.tex"), `\caption{Mine.}`, "Unconverged.")
	mustLack(t, f.file("tables/t.tex"), method...)
	mustHave(t, f.file("notes.tex"), method...)
}

func TestTheDataTable(t *testing.T) {
	f := newFixture(t, `table.t = {of = "data", split = ["train", "test"]}`, "s")
	f.add("s", 1, 2)
	for split, counts := range map[string][]float64{"train": {8, 8, 2, 6}, "test": {3, 3, 0, 3}, "all": {11, 11, 2, 9}} {
		for i, s := range []metrics.Score{{Category: "all", Metric: "sentences"}, {Category: "all", Metric: "labels"}, {Category: "rare", Metric: "labels"}, {Category: "usual", Metric: "labels"}} {
			if s.Value = counts[i]; s.Value > 0 {
				f.statistics = append(f.statistics, store.Statistic{Setup: experiments.DefaultSetup, Split: split, Score: s})
			}
		}
	}
	mustHave(t, f.printed(), "Size Sentences 8 3\n", "Labels usual 6 75.0 3 100.0\nrare 2 25.0 0 0.0\nAll 8 3\n", "Scores on test")
}

func TestEachLabelHasItsOwnMacro(t *testing.T) {
	for _, c := range [][4]string{
		{"-1", "1", "-1", "1"}, {"C++", "C#", "C++", "C<23>"}, {"正面", "负面", "正面", "负面"}, {"a b", "a-b", "a b", "a-b"},
		{"All", "all", "All", `"all"`}, {`"all"`, "all", `""all""`, `"all"`}, {"a/b", "a<2F>b", "a<2F>b", "a<3C>2F>b"}, {"a ", "a", "a<20>", "a"},
	} {
		f := newFixture(t, "", "s")
		f.labels = []string{c[0], c[1], "wrong"}
		f.add("s", 3, 4)
		mustHave(t, f.file("macros.tex"),
			"{x/s/test/"+c[2]+"/accuracy}{100.00}", "{x/s/test/"+c[3]+"/accuracy}{50.00}", "{x/s/test/all/accuracy}{75.00}")
		mustLack(t, f.file("macros.tex"), "Two results")
		if text := f.printed(); strings.Count(text, "\nAll ") != 1 {
			t.Errorf("a label passes for the total:\n%s", text)
		}
	}
}

func TestAMacroOfADefaultTableNeverChangesItsMetric(t *testing.T) {
	for metric, key := range map[string]string{"accuracy": "{x/table/a/a-b/score}", "macro_f1": "{x/table/a/macro_f1/a-b/score}"} {
		f := newFixture(t, "", "s")
		f.Select.Metric = metric
		variants := []store.Variant{{Name: "a/b", Label: "b", Baseline: "base"}}
		f.Studies = []store.Study{{Name: "a", Kind: experiments.Ablation, Split: "test", Systems: []string{"s"}, Variants: variants}}
		f.add("s", 3, 4)
		f.add("s", 1, 4, variant("a/b"))
		mustHave(t, f.file("macros.tex"), key)
	}
}

func TestVariantsThatDifferInASignHaveTheirOwnMacros(t *testing.T) {
	f := newFixture(t, "", "s")
	f.Studies = []store.Study{{Name: "a", Kind: experiments.Ablation, Split: "test", Systems: []string{"s"}}}
	f.add("s", 9, 10)
	for i, label := range []string{"without w[-1]", "without w[1]", "without word-shape", "l2=-1", "l2=1"} {
		f.Studies[0].Variants = append(f.Studies[0].Variants, store.Variant{Name: "a/" + label, Label: label, Baseline: "base"})
		f.add("s", i+1, 10, variant("a/"+label))
	}
	mustHave(t, f.file("macros.tex"), "{x/table/a/a/without w[-1]/score}{10.00}", "{x/table/a/a/without w[1]/score}{20.00}",
		"{x/table/a/a-without-word-shape/score}{30.00}", "{x/table/a/a/l2=-1/score}{40.00}", "{x/table/a/a-l2-1/score}{50.00}")
}

func TestPdflatexFindsEveryMacro(t *testing.T) {
	f, dir := newFixture(t, "", "s"), t.TempDir()
	var uses string
	for _, labels := range [][]string{{"正面", "C#", "50%"}, {"PRP$", "a & b", "~^^"}, {"all", "é", `\{`}} {
		f.labels, f.runs, f.bundles = labels, nil, nil
		f.add("s", 3, 4)
		macros := f.file("macros.tex")
		uses += macros
		for _, key := range regexp.MustCompile(`(?m)^\\reprisedef(\{x/s/.*/precision\})`).FindAllStringSubmatch(macros, -1) {
			uses += `\section{\reprise` + key[1] + "}\n"
		}
	}
	mustWrite(t, filepath.Join(dir, "keys.tex"), `\documentclass{article}\begin{document}`+"\n"+uses+`\tableofcontents\end{document}`)
	for range 2 { // the second time reads the keys from the table of contents
		execIn(t, dir, "pdflatex", "-draftmode", "-halt-on-error", "-interaction=nonstopmode", "keys")
	}
}
