package reports

import (
	"strings"
	"testing"

	"reprise/experiments"
	"reprise/metrics"
	"reprise/reports/check"
	"reprise/runner/store"
)

func TestSeedsAreAveragedAndNothingElse(t *testing.T) {
	f := newFixture(t, "", "once", "seeded", "broken", "unfinished", "changed", "absent")
	f.add("once", 5, 10)
	for s, right := range []int{6, 7, 8} {
		f.add("seeded", right, 10, seed(s))
	}
	for _, system := range []string{"broken", "unfinished", "changed"} {
		f.add(system, 9, 10, seed(1))
	}
	f.add("broken", 0, 0, seed(2), func(r *store.Run) { r.Failure = "it diverged\nat line 3" })
	f.add("unfinished", 0, 0, seed(2))
	f.add("changed", 9, 10, seed(2), func(r *store.Run) { r.Basis = "other settings" })
	text := f.printed()
	mustHave(t, text, "System Accuracy Macro F1\n", "once 50.00 ", "seeded (a) 70.00 ± 10.00", "(a) Mean ± sd of 3 seeds.",
		"broken failed", "1 of 2 runs failed: it diverged.", "unfinished missing", "changed mixed", "absent missing")
	if strings.Contains(text, "90.00") {
		t.Errorf("a part of some runs is shown as a score:\n%s", text)
	}
}

func TestSomeFoldsDoNotPassForAll(t *testing.T) {
	f := newFixture(t, "", "s")
	f.Splits = []string{experiments.CV}
	f.add("s", 10, 10, func(r *store.Run) { r.Fold = 2 })
	mustHave(t, f.printed(), "s missing", "1 of 2 folds not finished")
}

func TestFoldsArePooled(t *testing.T) {
	f := newFixture(t, `table.t = {metric = ["accuracy"], counts = true, spread = "interval"}`, "s")
	f.Splits = []string{experiments.CV}
	f.add("s", 10, 10, func(r *store.Run) { r.Fold = 1 })
	f.add("s", 10, 30, func(r *store.Run) { r.Fold = 2 })
	// The mean of the folds would be 66.67. The interval is the binomial's for 20 of 40.
	mustHave(t, f.printed(), "s 40 50.00 [35.00, 65.00]\n", "in 2-fold cross-validation")
}

func TestADimensionThatIsLeftOutGoesToTheRows(t *testing.T) {
	f := newFixture(t, `table.t = {rows = ["system"], columns = ["category"], metric = ["precision"], category = ["a", "b"], percent = false, digits = 2}`, "s")
	f.Setups = []store.Setup{{Name: "full", Label: "Full"}, {Name: "poor"}}
	f.add("s", 8, 10)
	f.add("s", 1, 10, func(r *store.Run) { r.Setup = "poor" })
	mustHave(t, f.printed(), "Setup System a b", "Full s 1.00 1.00", "poor s 1.00 undefined")
}

func TestAnUnscoredSplitIsReplacedOpenly(t *testing.T) {
	f := newFixture(t, `table.t = {split = ["test"]}`, "s")
	f.Splits = []string{"dev"}
	f.add("s", 8, 10)
	mustHave(t, f.printed(), "Scores on dev", "s 80.00", "Nothing was scored on test")
}

func TestAblationEffectsAreCorrectedAsAFamily(t *testing.T) {
	f := newFixture(t, `table.t = {study = "a"}`, "s")
	f.Studies = []store.Study{{Name: "a", Kind: experiments.Ablation, Split: "test", Systems: []string{"s"}, Variants: []store.Variant{
		{Name: "a/big", Label: "big", Baseline: "base"}, {Name: "a/small", Label: "small", Baseline: "base"},
		{Name: "a/none", Label: "none", Baseline: "a/small"}, {Name: "a/other", Label: "other", Baseline: "base"},
	}}}
	f.add("s", 80, 100)
	f.add("s", 50, 100, variant("a/big"))
	f.add("s", 76, 100, variant("a/small"))
	f.add("s", 76, 100, variant("a/none"))
	f.add("s", 45, 50, variant("a/other"))
	// Thirty sentences give the least p, 1/10001, and four give 2/16.
	mustHave(t, f.printed(), "big 50.00 -30.00 [-39.00, -21.00] 0.0003***", "small 76.00 -4.00 [-8.00, -1.00] 0.2", "none 76.00 0.00 [0.00, 0.00]",
		"table's 3 comparisons", "other 90.00 (", "other gold data")
}

func TestPublishedBesideOurs(t *testing.T) {
	f := newFixture(t, `
table.t = {metric = ["accuracy"], published = "difference"}
table.corpus = {of = "corpus", published = "quoted"}
labels.quoted.das = "Das et al."
published.p = {source = "Table 2", figures.s = ".835", quoted.das = ".9"}
published.q = {source = "Table 3", figures.u = "10.0%", not_comparable = "another corpus"}
published.c = {source = "Figure 1", of = "corpus", quoted.agreement = "85.10%"}
`, "s", "u")
	f.add("s", 8, 10)
	f.add("u", 7, 10)
	for _, s := range []metrics.Score{{Category: "all", Metric: "items", Value: 2191}, {Category: "all", Metric: "share", Value: 0.51118}} {
		f.statistics = append(f.statistics, store.Statistic{Setup: experiments.DefaultSetup, Split: "all", Score: s})
	}
	mustHave(t, f.printed(), "Das et al. 90 (a)", "(a) Quoted from Table 2.", "s 80.00 83.5 -3.50\n", "u 70.00 10.0 (b)\n",
		"(b) Not comparable with ours: another corpus.", "Items Share (%) Agreement (%)", "All 2191 51.12 85.10 (a)")
}

func TestCheck(t *testing.T) {
	const reason = `, reason = "A bug", expect.s = `
	for name, c := range map[string]struct {
		block   string
		change  func(*fixture, *store.Run)
		verdict string
		ok      bool
	}{
		"within half a digit":     {`figures.s = ".63"`, nil, "matches: 1", true}, // ours is 0.625
		"beyond it":               {`figures.s = ".64"`, nil, "differs: 1", false},
		"the line's finest digit": {`category = ["all", "a"], figures.s = "0.6 .75"`, nil, "matches: 1; differs: 1", false},
		"within the tolerance":    {`percent = true, tolerance = 1.5, figures.s = "64.0"`, nil, "matches: 1", true},
		"beyond the tolerance":    {`percent = true, tolerance = 1.4, figures.s = "64.0"`, nil, "differs: 1", false},
		"explained":               {`figures.s = ".9"` + reason + `".625"`, nil, "differs, as recorded: 1", true},
		"a reason excuses one":    {`figures.s = ".9"` + reason + `".630"`, nil, "differs: 1", false},
		"undefined is not zero":   {`category = ["c"], metric = ["recall"], figures.s = "0.0"`, nil, "no result: 1", false},
		"not comparable":          {`figures.s = ".1", not_comparable = "x"`, nil, "not comparable: 1", true},
		"an unknown category":     {`category = ["z"], figures.s = ".63"`, nil, "no result: 1", false},
		"a split left out":        {`split = ["dev"], figures.s = ".63"`, nil, "not run: 1", true},
		"a failed run":            {`figures.s = ".63"`, func(f *fixture, _ *store.Run) { f.bundles = nil }, "no result: 1", false},
		"another release":         {`figures.s = ".63"`, func(_ *fixture, r *store.Run) { r.Sources[0].Known = false }, "not comparable: 1", true},
		"and another figure":      {`figures.s = ".73"`, func(_ *fixture, r *store.Run) { r.Sources[0].Known = false }, "differs: 1", false},
		"changed by --set":        {`figures.s = ".63"`, func(_ *fixture, r *store.Run) { r.Overrides = []string{"seeds=[1]"} }, "not comparable: 1", true},
		"only a table changed":    {`figures.s = ".63"`, func(_ *fixture, r *store.Run) { r.Overrides = []string{"table.t.digits=1"} }, "matches: 1", true},
		"the sample":              {`figures.s = ".63"`, func(_ *fixture, r *store.Run) { r.Sources[0].Sample = true }, "model-labelled sample", true},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, `published.p = {source = "Table 1", `+c.block+"}", "s")
			f.add("s", 5, 8)
			if c.change != nil {
				c.change(f, &f.runs[0])
			}
			var b strings.Builder
			if ok, err := check.Print(&b, f.experiment()); err != nil || ok != c.ok {
				t.Errorf("got %v, %v", ok, err)
			}
			mustHave(t, b.String(), c.verdict)
		})
	}
}

func TestAnUndefinedScoreMatchesNoNumber(t *testing.T) {
	const block = `source = "Table 1", category = ["b"], metric = ["precision"], figures.s = "0.0"`
	f := newFixture(t, "published.p = {"+block+"}\npublished.q = {"+block+`, reason = "Nothing was predicted", expect.s = "undefined"}`, "s")
	f.add("s", 1, 8)
	var b strings.Builder
	if ok, err := check.Print(&b, f.experiment()); ok || err != nil {
		t.Errorf("got %v, %v", ok, err)
	}
	mustHave(t, squeezed(b.String()), "s 0.0 undefined differs\n", "differs, as recorded: 1; differs: 1")
}
