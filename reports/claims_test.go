package reports

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"reprise/experiments"
	"reprise/reports/check"
	"reprise/reports/thesis"
	"reprise/runner/store"
)

// If one system is right on k more sentences, and the two agree on all others, only 2
// of the 2^k ways to swap their answers give a difference as large. Holm's correction
// multiplies the smallest p by the number of tests, the next by one less, and so on.
func TestClaimsAgainstExactPValues(t *testing.T) {
	exact := func(k float64) float64 { return 2 / math.Pow(2, k) }
	type want struct {
		verdict       check.Verdict
		difference, p float64
	}
	const claim = "claim.%s = {better = [%q], than = [%q]}\n"
	for name, c := range map[string]struct {
		declarations string
		wants        []want
	}{
		"one claim": {
			fmt.Sprintf(claim, "a", "s26", "s20"),
			[]want{{check.Supported, 0.15, exact(6)}},
		},
		"the tests of a table do not count": {
			fmt.Sprintf(claim, "a", "s26", "s20") + `table.t = {baseline = "s20"}`,
			[]want{{check.Supported, 0.15, exact(6)}},
		},
		"a second claim does": {
			fmt.Sprintf(claim, "a", "s26", "s20") + fmt.Sprintf(claim, "b", "s30", "s26"),
			[]want{{check.NotSignificant, 0.15, 2 * exact(6)}, {check.NotSignificant, 0.1, exact(4)}},
		},
		"the wrong way round": {
			fmt.Sprintf(claim, "a", "s20", "s30") + fmt.Sprintf(claim, "b", "s20", "s26"),
			[]want{{check.Reversed, -0.25, 2 * exact(10)}, {check.Reversed, -0.15, exact(6)}},
		},
		"a lower score alone reverses nothing": {
			fmt.Sprintf(claim, "a", "s26", "s30"),
			[]want{{check.NotSignificant, -0.1, exact(4)}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, c.declarations, "s20", "s26", "s30")
			for _, right := range []int{20, 26, 30} {
				f.add(fmt.Sprint("s", right), right, 40)
			}
			e := f.experiment()
			findings := check.Claims(e).Findings
			if len(findings) != len(c.wants) {
				t.Fatalf("got %d findings", len(findings))
			}
			for i, want := range c.wants {
				got := findings[i]
				near := math.Abs(got.Effect.Value-want.difference) <= 1e-9 && math.Abs(got.Test.Adjusted-want.p) <= 0.012
				if got.Verdict != want.verdict || !near {
					t.Errorf("got %q, want %+v", got.Sentence(), want)
				}
			}
			if ok, err := check.Print(new(strings.Builder), e); !ok || err != nil {
				t.Errorf("a claim failed the check: %v, %v", ok, err)
			}
		})
	}
}

// audited has two systems, two setups and a variant of s, each with a score of its own.
func audited(t *testing.T, declarations string) *fixture {
	f := newFixture(t, declarations, "s", "r")
	f.Setups = []store.Setup{{Name: "small"}, {Name: "large"}}
	f.Studies = []store.Study{{
		Name: "steps", Kind: experiments.Ablation, Split: "test", Systems: []string{"s"},
		Variants: []store.Variant{{Name: "steps/refit", Label: "refit", Baseline: experiments.Base}},
	}}
	for i, setup := range f.Setups {
		f.add("s", 20+i, 40, under(setup.Name))
		f.add("r", 10+i, 40, under(setup.Name))
		f.add("s", 30+i, 40, under(setup.Name), variant("steps/refit"))
	}
	return f
}

func otherExperiment(t *testing.T, sentences int) *fixture {
	f := newFixture(t, "", "s", "new")
	f.Name, f.Setups = "y", []store.Setup{{Name: "small"}}
	f.add("s", 4, sentences)
	f.add("new", 36, sentences)
	return f
}

func TestWhatAClaimCompares(t *testing.T) {
	for _, c := range []struct {
		claim string
		want  []string // the sentences that each side gets right
	}{
		{`better = ["s"], than = ["r"]`, []string{"20 10", "21 11"}},
		{`better = ["s"], than = ["r"], setup = ["large"]`, []string{"21 11"}},
		{`better = ["large"], than = ["small"]`, []string{"21 20", "11 10"}},
		{`better = ["refit"], than = ["base"], study = "steps"`, []string{"30 20", "31 21"}},
		{`better = ["s", "steps/refit", "large"], than = ["r", "small"]`, []string{"31 10"}},
		{`better = ["new"], than = ["r"], experiment = ["x", "y"], setup = ["small"]`, []string{"36 10"}},
		{`better = ["new"], than = ["x", "s"], experiment = ["y", "x"], setup = ["small"]`, []string{"36 20"}},
		{`better = ["x"], than = ["y.toml"], experiment = ["x", "y.toml"], system = ["s"], setup = ["small"]`, []string{"20 4"}},
	} {
		var got []string
		for _, f := range check.Claims(audited(t, "claim.c = {"+c.claim+"}").experiment(otherExperiment(t, 40))).Findings {
			got = append(got, fmt.Sprintf("%.0f %.0f", 40*f.Figure.Value, 40*f.Baseline.Value))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.claim, got, c.want)
		}
	}
}

func TestRowsWithOtherSidesHaveTheirOwnHeading(t *testing.T) {
	f := audited(t, `claim.c = {better = ["new"], than = ["s"], experiment = ["x", "y"], setup = ["small"]}`)
	mustHave(t, f.printed(otherExperiment(t, 40)), "new, y > s, x 90.00 50.00", "new > s y 90.00 10.00")
}

func TestAClaimThatCannotBeTestedSaysWhy(t *testing.T) {
	const quoted = `published.p = {source = "T", setup = ["small"], quoted.old = ".45"}` + "\n"
	for claim, want := range map[string]string{
		`better = ["s"], than = ["old"]`:                               "s > old 50.00 45.00 +5.00 not tested",
		`better = ["s"], than = ["r"], category = ["z"]`:               "The results have no such figure",
		`better = ["s"], than = ["new"], experiment = ["x", "y"]`:      "scored against other gold data",
		`better = ["s"], than = ["new"], experiment = ["x", "gone"]`:   "The experiment gone has no results here",
		`better = ["s"], than = ["r"], experiment = ["gone"]`:          "The experiment gone has no results here",
		`better = ["s", "r"], than = ["new"], experiment = ["x", "y"]`: "more than one system",
	} {
		printed := audited(t, quoted+`claim.c = {setup = ["small"], `+claim+"}").printed(otherExperiment(t, 50))
		_, claims, _ := strings.Cut(printed, "Claims.")
		mustHave(t, claims, "not tested", want)
	}
}

// The test figures must not stand in for those of a split that was not scored.
func TestAClaimIsNotTestedOnAnotherSplit(t *testing.T) {
	f := audited(t, `claim.c = {better = ["s"], than = ["r"], split = ["dev"], setup = ["small"]}`)
	got := check.Claims(f.experiment()).Findings[0]
	if got.Verdict != check.NotTested || got.Sentence() != "The claim c is not tested. Nothing was scored on dev." {
		t.Errorf("got %q", got.Sentence())
	}
}

func TestClaimsAsSentencesAndMacros(t *testing.T) {
	f := audited(t, `claim.both = {better = ["s"], than = ["r"]}
claim.one = {better = ["r"], than = ["s"], setup = ["large"]}`)
	e := f.experiment()
	mustHave(t, check.Claims(e).Findings[2].Sentence(),
		"The claim that r beats s in Accuracy on test (large) is reversed: 27.50 against 52.50, a difference of -25.00 [")
	mustHave(t, thesis.Macros(e, New(e).tables()),
		`{x/table/claims/both/small/difference}{\ensuremath{+}25.00}`, `{x/table/claims/both/large/verdict}{supported}`,
		`{x/table/claims/one/verdict}{reversed}`, `{x/table/claims/one/difference/low}`, `{x/table/claims/one/p}`)
}

func TestAReasonIsShownOrAConjecture(t *testing.T) {
	const section = `published.p = {source = "A (2020), Table 1", setup = ["small"], figures.s = ".75", expect.s = ".50", reason = "No refit"`
	for shownBy, want := range map[string][]string{
		``: {"Conjecture: No refit.\n"},
		`, shown_by.s = {variant = "steps/refit"}`:                   {"0.50 0.750 differs, as recorded", "No refit. This is shown by the variant steps/refit."},
		`, shown_by.s = {experiment = "y"}`:                          {"0.50 0.100 differs, as recorded", "This is shown by the experiment y."},
		`, shown_by.s = {experiment = "gone"}`:                       {"Conjecture: No refit. The file says"},
		`, shown_by.s = {experiment = "y", variant = "steps/refit"}`: {"Conjecture: No refit. The file says"},
	} {
		e := audited(t, section+shownBy+"}").experiment(otherExperiment(t, 40))
		var b strings.Builder
		if ok, err := check.Print(&b, e); !ok || err != nil {
			t.Errorf("%s: got %v, %v", shownBy, ok, err)
		}
		mustHave(t, squeezed(b.String()), want...)
		conjectures := check.Counts(e, check.Judge(e))[0].Conjectures
		if (conjectures == 1) != strings.HasPrefix(want[0], "Conjecture") {
			t.Errorf("%s: counted %d conjectures", shownBy, conjectures)
		}
	}
}

func TestFiguresAreCountedOnceForEachWork(t *testing.T) {
	counts := func(name, declarations string) []check.Count {
		f := audited(t, declarations)
		f.Name = name
		for i := range f.runs {
			f.runs[i].Experiment = name
		}
		e := f.experiment()
		return check.Counts(e, check.Judge(e))
	}
	const line = `published.%s = {source = %q, setup = ["small", "large"], figures.s = %q}` + "\n" // ours are .500 and .525
	first := counts("first", fmt.Sprintf(line, "a", "A, B and C (2020), Table 1", ".500 .525")+fmt.Sprintf(line, "b", "D (2021), Table 1", ".500 .9"))
	second := counts("second", fmt.Sprintf(line, "a", "A, B and C (2020), Table 2", ".500 .9")+fmt.Sprintf(line, "b", "D (2021), Table 1", ".500 -"))
	var got []string
	for _, c := range check.ByWork(slices.Concat(first, second)) {
		got = append(got, fmt.Sprintf("%s %s: %d of %d", c.Work, c.Experiment, c.Matches, c.Compared()))
	}
	want := []string{
		"A, B and C (2020) first: 2 of 2", "A, B and C (2020) second: 1 of 2", "A, B and C (2020) : 3 of 4",
		"D (2021) first: 1 of 2", "D (2021) second: 1 of 1", // no sum, since both have Table 1
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

// With 4 more sentences right, p is 2/16, but few resamples leave out all 4.
func TestAClaimExplainsAnIntervalThatDisagreesWithItsVerdict(t *testing.T) {
	for right, disagrees := range map[int]bool{21: false, 24: true, 30: false} {
		f := newFixture(t, `claim.a = {better = ["new"], than = ["old"]}`, "old", "new")
		f.add("old", 20, 40)
		f.add("new", right, 40)
		text := check.Claims(f.experiment()).Table().Text()
		if strings.Contains(text, "does not include zero") != disagrees {
			t.Errorf("with %d right:\n%s", right, text)
		}
	}
}
