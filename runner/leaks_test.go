package runner

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"reprise/data"
	"reprise/metrics"
	"reprise/runner/cache"
	"reprise/runner/store"
	"reprise/runner/trial"
	"reprise/systems/step"
	"reprise/systems/task"
)

// planFiles plans the experiment e.toml among some files.
func planFiles(t *testing.T, files map[string]string) (*Runner, *Plan) {
	t.Helper()
	r := newRunner(t, cache.Cache{Dir: t.TempDir()}, nil)
	return r, plan(t, r, filepath.Join(writeFiles(t, files), "e.toml"))
}

func mustGet[T any](t *testing.T, r *Runner, s step.Step[T]) T {
	t.Helper()
	value, err := r.valueOf(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// pooledAccuracy computes all the runs of a plan.
func pooledAccuracy(t *testing.T, r *Runner, p *Plan) float64 {
	t.Helper()
	var total metrics.Counts
	for _, run := range p.Runs() {
		total.Add(mustGet[*trial.Result](t, r, run.evaluation).Tallies[0].Counts)
	}
	return total.Correct / total.Items
}

func TestRepeatedRowsDoNotLeakAcrossFolds(t *testing.T) {
	rows, random := "text,label\n", rand.New(rand.NewPCG(1, 1))
	for i := range 200 {
		rows += strings.Repeat(fmt.Sprintf("word%d,%c\n", i, 'a'+random.IntN(2)), 3)
	}
	r, p := planFiles(t, map[string]string{"d.csv": rows, "e.toml": "task = 'classify'\ndata.train = 'd.csv'\n[system.loglinear]"})
	if got := pooledAccuracy(t, r, p); !(got < 0.6) {
		t.Errorf("random labels score %v", got)
	}
}

func TestABaselineIsAtChanceOnBalancedLabels(t *testing.T) {
	rows := "text,label\n"
	for i := range 100 {
		rows += fmt.Sprintf("word%d,%c\n", i, 'a'+i/50)
	}
	r, p := planFiles(t, map[string]string{"d.csv": rows, "e.toml": "task = 'classify'\ndata.train = 'd.csv'\n[system.most_frequent]"})
	if got := pooledAccuracy(t, r, p); got != 0.5 {
		t.Errorf("the baseline scores %v", got)
	}
}

// What a fold's system is shown must not change when the held-out answers do.
func TestCategoriesComeFromTheFoldsTrainingData(t *testing.T) {
	var text strings.Builder
	for i := range 60 {
		fmt.Fprintf(&text, "we w%d it%d\n# target = 2 w%[1]d.v %[3]c\n\n", i/2, i, 'A'+i%2)
	}
	r, p := planFiles(t, map[string]string{"d.txt": text.String(), "e.toml": "task = 'frames'\ndata.train = 'd.txt'\n[system.most_frequent]"})
	for _, run := range p.Runs() {
		training, frames := mustGet(t, r, run.data.training), map[string]int{}
		for _, s := range training.Sentences {
			frames[s.Items[0].Type]++
		}
		for _, s := range slices.Concat(training.Sentences, mustGet(t, r, run.data.heldOut).Sentences) {
			item := s.Items[0]
			if slices.Contains(item.Categories, "ambiguous_in_training") != (frames[item.Type] == 2) ||
				slices.Contains(item.Categories, "unseen") != (frames[item.Type] == 0) {
				t.Fatalf("fold %d has %d frames of %s, and marks it %q", run.Fold, frames[item.Type], item.Type, item.Categories)
			}
		}
	}
}

func TestSemaforWithholdsUnitsFromAFold(t *testing.T) {
	var text, lexicon strings.Builder
	for i := range 50 {
		fmt.Fprintf(&text, "we w%d it\n# target = 2 w%[1]d.v F%[1]d\n\n", i)
		fmt.Fprintf(&lexicon, "frame: F%d\nunexemplified: w%[1]d.v\n\n", i)
	}
	for name, want := range map[string]float64{"full": 1, "semafor": 0} {
		r, p := planFiles(t, map[string]string{"d.txt": text.String(), "l.txt": lexicon.String(), "e.toml": `task = "frames"
			data = { train = "d.txt", lexicon_file = "l.txt", lexicon = "` + name + `" }
			[system.most_frequent]`})
		if got := pooledAccuracy(t, r, p); got != want {
			t.Errorf("the %s lexicon scores %v", name, got)
		}
	}
}

func TestAFoldScoresTheTargetsOfUnlistedUnits(t *testing.T) {
	var text strings.Builder
	for i := range 10 {
		fmt.Fprintf(&text, "we go w%d\n# target = 2 go.v Going\n\nwe eat w%[1]d\n# target = 2 eat.v Eating\n\n", i)
	}
	r, p := planFiles(t, map[string]string{"d.txt": text.String(), "units.txt": "go.v\n", "e.toml": `task = "frames"
		data = { train = "d.txt", units = "units.txt" }
		[system.most_frequent]`})
	if got := pooledAccuracy(t, r, p); got != 0.5 {
		t.Errorf("with one of two units withheld, the accuracy is %v", got)
	}
	for _, s := range mustGet(t, r, p.Runs()[0].data.training).Sentences {
		if len(s.Items) > 0 && s.Items[0].Type != "go.v" {
			t.Errorf("a fold trains on %s", s.Items[0].Type)
		}
	}
}

func TestAllFoldsAreScoredAsSetsIfOneTextHasSeveralLabels(t *testing.T) {
	rows := "text,label\nboth,a|b\n"
	for i := range 10 {
		rows += fmt.Sprintf("word%d,%c\n", i, 'a'+i%2)
	}
	r, p := planFiles(t, map[string]string{"d.csv": rows, "e.toml": `task = "classify"
		data = { train = "d.csv", label_separator = "|" }
		[system.most_frequent]`})
	for _, run := range p.Runs() {
		if kind := mustGet(t, r, run.evaluation).Outcomes[0].Kind; kind != metrics.LabelSet {
			t.Errorf("fold %d has outcomes of the kind %v", run.Fold, kind)
		}
	}
}

func TestOverlapWithTrainingGetsAFootnote(t *testing.T) {
	for repeats, want := range map[int]int{2: 0, 3: 1} {
		train, test := "text,label\n", "text,label\n"
		for i := range 200 {
			train += fmt.Sprintf("word%d,a\n", i)
			test += fmt.Sprintf("word%d,%c\n", 200-repeats+i, 'a'+i%2)
		}
		r, p := planFiles(t, map[string]string{"train.csv": train + "other,b\n", "test.csv": test, "e.toml": `task = "classify"
			data = { train = "train.csv", test = "test.csv" }
			[system.most_frequent]`})
		got := r.reader.get(r.reader.work(), p.Runs()[0].evaluation.Node())
		if cautions := got.entry.Record.Cautions; got.err != nil || len(cautions) != want {
			t.Errorf("%d of 200 repeated: %q, %v", repeats, cautions, got.err)
		}
	}
}

func TestEarlyStoppingNeverSeesWhatIsScored(t *testing.T) {
	rows := func(from int) string {
		text := "text,label\n"
		for i := range 50 {
			text += fmt.Sprintf("word%d,%c\n", from+i, 'a'+i%2)
		}
		return text
	}
	for refit, wantDevSplit := range map[string][]string{"false": {"dev", "test"}, "true": {"dev"}} {
		r, p := planFiles(t, map[string]string{"a.csv": rows(0), "b.csv": rows(100), "c.csv": rows(200), "e.toml": `task = "classify"
			split = ["dev", "cv", "test"]
			select.refit = ` + refit + `
			data = { train = "a.csv", dev = "b.csv", test = "c.csv" }
			[system.most_frequent]`})
		for _, run := range p.Runs() {
			train, dev, isDevSplit := p.earlyStopping(run.data, run.task.corpus)
			seen := slices.Concat(mustGet(t, r, train).Sentences, mustGet(t, r, dev).Sentences)
			scored := mustGet(t, r, run.data.heldOut).Sentences
			leaks := slices.ContainsFunc(seen, func(s data.Sentence) bool {
				return slices.ContainsFunc(scored, func(o data.Sentence) bool { return o.ID == s.ID })
			})
			if isDevSplit != slices.Contains(wantDevSplit, run.Split) || leaks != (run.Split == "dev") {
				t.Errorf("refit = %s, %s: dev split %v, leaks %v", refit, run.Split, isDevSplit, leaks)
			}
			if n := len(mustGet(t, r, dev).Sentences); !isDevSplit && n != len(seen)/10 {
				t.Errorf("%d of %d sentences are set aside", n, len(seen))
			}
		}
	}
}

func TestAFileThatChangesAfterItsDigestIsRefused(t *testing.T) {
	dir := writeFiles(t, map[string]string{"d.csv": "text,label\na,x\nb,y\n", "e.toml": `task = "classify"
		data = { train = "d.csv", test = "d.csv" }
		[system.most_frequent]`})
	r := newRunner(t, cache.Cache{Dir: t.TempDir()}, nil)
	if _, err := r.File(filepath.Join(dir, "d.csv")); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "d.csv"), []byte("text,label\na,y\nb,x\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	err := r.Read(t.Context(), []*Plan{plan(t, r, filepath.Join(dir, "e.toml"))})
	if err == nil || !strings.Contains(err.Error(), "d.csv: the file changed while reprise was running") {
		t.Errorf("got %v", err)
	}
}

func TestAModelThatTheCacheWouldDamageIsRefused(t *testing.T) {
	type inner struct{ Seen, hidden int }
	type rebuilt struct {
		Words []string
		index map[string]int `cache:"-"`
	}
	for learnt, refused := range map[reflect.Type]bool{
		reflect.TypeFor[map[string][]*inner](): true, reflect.TypeFor[struct{ F func() }](): true,
		reflect.TypeOf(rebuilt{index: nil}): false, reflect.TypeFor[*data.Corpus](): false, reflect.TypeOf(inner{hidden: 0}): true,
	} {
		models := []task.ModelType{{Name: "mine", Defaults: struct{}{}, Learnt: learnt}}
		if _, err := Schemas([]task.Type{{Defaults: struct{ task.Task }{}, Models: models}}); (err != nil) != refused {
			t.Errorf("%v: %v", learnt, err)
		}
	}
}

func TestTooManyRunsAreRefusedBeforeTheyArePlanned(t *testing.T) {
	r := newRunner(t, cache.Cache{Dir: t.TempDir()}, nil)
	e, err := r.Load("sample-parsing", nil)
	if err != nil {
		t.Fatal(err)
	}
	e.Seeds = make([]int, 100_001) // on dev and on test
	p := r.newPlan(e, Filter{})
	if err := p.checkSize(); err == nil || !strings.Contains(err.Error(), "limit of 200000 runs") {
		t.Errorf("got %v", err)
	}
	if e, err = r.Load("sample-genres", nil); err != nil {
		t.Fatal(err)
	}
	e.Seeds = make([]int, 100_001)
	if err := r.newPlan(e, Filter{}).checkSize(); err != nil {
		t.Errorf("systems without a seed: %v", err)
	}
}

func TestDifferencesNameWhatChanged(t *testing.T) {
	run := func(change func(*store.Run)) *store.Run {
		r := &store.Run{
			Split: "test.a", Code: "1",
			Settings: []store.Setting{{Key: "test.a", Value: "a.csv"}, {Key: "test.b", Value: "b.csv"}, {Key: "cross_validation.seed", Value: "1"}},
			Sources:  []store.Source{{Name: "a.csv"}, {Name: "b.csv"}, {Name: "mine.py", Program: true}},
		}
		change(r)
		return r
	}
	for want, change := range map[string]func(*store.Run){
		"":                       func(r *store.Run) { r.Sources[1].Digest = "2" },
		"data changed (a.csv)":   func(r *store.Run) { r.Sources[0].Digest = "2" },
		"code changed":           func(r *store.Run) { r.Code = "2" },
		"code changed (mine.py)": func(r *store.Run) { r.Code, r.Sources[2].Digest = "2", "2" },
		"settings changed (cross_validation.seed: 1 → 2)": func(r *store.Run) { r.Settings[2].Value = "2" },
	} {
		if got := strings.Join(Differences(run(func(*store.Run) {}), run(change)), "; "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
