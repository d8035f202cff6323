package reports

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"

	"reprise/data"
	"reprise/experiments"
	"reprise/metrics"
	"reprise/reports/results"
	"reprise/runner/store"
)

// A fixture is an experiment whose runs are made up, in a real database.
type fixture struct {
	t testing.TB
	store.Experiment
	source     store.Source
	open       bool
	labels     []string // of the even and the odd sentences, and the wrong answer
	cautions   []string // found by the runs that are added next
	runs       []store.Run
	bundles    []*store.Bundle
	failures   []store.Failure
	statistics []store.Statistic
}

func newFixture(t testing.TB, declarations string, systems ...string) *fixture {
	f := &fixture{t: t, open: true, labels: []string{"a", "b", "c"}, source: store.Source{Name: "corpus", Digest: "d", Corpus: true, Known: true, Citation: "@misc{corpus,\n title={C}}"}}
	f.Experiment = store.Experiment{
		Name: "x", Task: "toy", Metrics: []metrics.Metric{metrics.Accuracy, metrics.Precision, metrics.MacroF1},
		Setups: []store.Setup{{Name: experiments.DefaultSetup}}, Splits: []string{"test"},
		CrossValidation: experiments.CrossValidation{Folds: 2},
	}
	for _, name := range systems {
		f.Systems = append(f.Systems, store.System{Name: name})
	}
	if meta, err := toml.Decode(declarations, &f.Report); err != nil || len(meta.Undecoded()) > 0 {
		t.Fatal(err, meta.Undecoded())
	}
	return f
}

// add makes a run of n sentences, whose gold labels are a and b in turn. It gets
// the first ones right, and answers c for the rest.
func (f *fixture) add(system string, right, n int, change ...func(*store.Run)) {
	run := store.Run{
		Experiment: f.Name, System: system, Variant: experiments.Base, Setup: f.Setups[0].Name, Seed: 1,
		Split: f.Splits[0], Training: "train", Sources: []store.Source{f.source},
	}
	for _, c := range change {
		c(&run)
	}
	key := fmt.Sprint(f.Name, len(f.runs))
	run.Key, run.FitKey, run.EvaluationKey, run.Basis = key, key, key, cmp.Or(run.Basis, system)
	f.runs = append(f.runs, run)
	if run.Failure != "" {
		f.failures = append(f.failures, store.Failure{EvaluationKey: key, Message: run.Failure})
	}
	if n == 0 {
		return
	}
	b := &store.Bundle{Key: key, Fit: store.Fit{Key: key}, Gold: fmt.Sprint(n, run.Fold), Open: f.open}
	b.Cautions, b.Fit.Seconds, b.Fit.Bytes = f.cautions, float64(right), int64(n)*1e5
	for i := range n {
		row := metrics.Outcome{Kind: metrics.Token, Sentence: i, Span: data.TokenSpan(1), Gold: f.labels[i%2], Predicted: f.labels[2], Confidence: 1 / float64(i+1)}
		if i < right {
			row.Predicted = row.Gold
		}
		b.Outcomes = metrics.AppendLabelled(b.Outcomes, row, i < right)
		b.Sentences = append(b.Sentences, store.Sentence{ID: fmt.Sprint("s", i), Words: []string{"<i>secret", fmt.Sprint("word", i), "."}})
	}
	b.Tallies, b.Curve = metrics.Tallies(b.Outcomes), []float64{900, 50, float64(1 + right)}
	f.bundles = append(f.bundles, b)
}

func seed(n int) func(*store.Run)          { return func(r *store.Run) { r.Seed, r.Seeded = n, true } }
func on(split string) func(*store.Run)     { return func(r *store.Run) { r.Split = split } }
func under(setup string) func(*store.Run)  { return func(r *store.Run) { r.Setup = setup } }
func variant(name string) func(*store.Run) { return func(r *store.Run) { r.Variant = name } }

// database stores some made-up experiments.
func database(fixtures ...*fixture) *store.Store {
	t := fixtures[0].t
	db, err := store.Create(filepath.Join(t.TempDir(), store.FileName))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	for _, f := range fixtures {
		if err := cmp.Or(db.Declare(&f.Experiment, f.runs, f.statistics), db.Save(f.bundles, f.failures)); err != nil {
			t.Fatal(err)
		}
	}
	return db
}

// experiment returns the fixture's results, from a database that also holds the others.
func (f *fixture) experiment(others ...*fixture) *results.Experiment {
	e, err := results.New(database(append(others, f)...)).Experiment(f.Name)
	if err != nil {
		f.t.Fatal(err)
	}
	return e
}

func (f *fixture) report(others ...*fixture) *Report { return New(f.experiment(others...)) }

// printed returns the tables as text, with single spaces between words.
func (f *fixture) printed(others ...*fixture) string {
	var b strings.Builder
	if err := f.report(others...).Print(&b, "text"); err != nil {
		f.t.Fatal(err)
	}
	return squeezed(b.String())
}

func squeezed(text string) string {
	var lines []string
	for line := range strings.Lines(text) {
		lines = append(lines, strings.Join(strings.Fields(line), " "))
	}
	return strings.Join(lines, "\n")
}

func mustHave(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%.3000s", want, text)
		}
	}
}

var hostileNames = []string{"a_b & 50% #1", "<b>", "=1+1", "Müller", `[x] \def~^{ "κ" 中`, "../../up"}

// everything declares each kind of table and plot, under hostile names.
func everything(t testing.TB) *fixture {
	f := newFixture(t, `
table."../wide" = {caption = "50% <b> & $x_1$", rows = ["metric"], columns = ["system", "category"], spread = "interval", baseline = "<b>"}
table.Published = {published = "difference", counts = true}
table.published = {published = "quoted", percent = false}
plot.bars = {}
plot.training = {kind = "training"}
plot.search = {kind = "search"}
plot.confusion = {kind = "confusion", system = ["<b>"], size = "column"}
plot."/pr" = {kind = "precision_recall"}
plot.published = {kind = "published"}
published.p = {source = "Müller & Co., Table #1", figures = {"<b>" = ".60"}, quoted = {"Das_et_al" = ".55"}}
`, hostileNames...)
	f.Title, f.Description, f.Command = "<script>alert(1)</script>", "</p><b>", "reprise run 'a&b'"
	f.Systems[0].Searched = []string{"l_2"}
	f.Studies = []store.Study{
		{Name: "gone", Kind: experiments.Ablation, Split: "test", Systems: hostileNames[:1], Variants: []store.Variant{{Name: "gone/without a_b", Label: "without a_b", Baseline: "base"}}},
		{Name: "size", Kind: experiments.Curve, Split: "test", Systems: hostileNames[:1], Variants: []store.Variant{{Name: "size/10%", Label: "10%", Share: 0.1}, {Name: "size/50%", Label: "50%", Share: 0.5}}},
	}
	caution := func(r *store.Run) { r.Cautions = []string{"Scored by a faulty scorer"} }
	for i, name := range hostileNames {
		f.add(name, 20+3*i, 40, caution)
	}
	for i, name := range []string{"gone/without a_b", "size/10%", "size/50%"} {
		f.add(hostileNames[0], 10+4*i, 40, caution, variant(name))
		f.add(hostileNames[0], 10+i, 40, caution, func(r *store.Run) {
			r.Point, r.Chosen, r.Settings = fmt.Sprint("l_2=", i), i == 2, []store.Setting{{Key: "l_2", Value: fmt.Sprint(i)}}
		})
	}
	return f
}
