package runner

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"reprise/data"
	"reprise/data/catalogue"
	"reprise/runner/cache"
	"reprise/runner/code"
	"reprise/systems"
)

func newRunner(t testing.TB, c cache.Cache, source code.Trees) *Runner {
	t.Helper()
	r, err := New(Options{Tasks: systems.Tasks(), Finder: catalogue.Finder{}, Cache: c, Cores: 2, Source: source})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func plan(t testing.TB, r *Runner, file string, overrides ...string) *Plan {
	t.Helper()
	e, err := r.Load(file, overrides)
	if err != nil {
		t.Fatal(err)
	}
	p, err := r.Plan(e, Filter{})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// edited returns our source with a text replaced in all the files of a folder.
func edited(t *testing.T, folder, old, now string) code.Trees {
	t.Helper()
	source, found := Source(), false
	root, dir, _ := strings.Cut(folder, "/")
	tree := fstest.MapFS{}
	err := fs.WalkDir(source["reprise/"+root], ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(name, "_test.go") {
			return err
		}
		text, err := fs.ReadFile(source["reprise/"+root], name)
		if filepath.Dir(name) == dir && strings.Contains(string(text), old) {
			text, found = []byte(strings.ReplaceAll(string(text), old, now)), true
		}
		tree[name] = &fstest.MapFile{Data: text}
		return err
	})
	if err != nil || !found {
		t.Fatalf("%s has no %q: %v", folder, old, err)
	}
	source["reprise/"+root] = tree
	return source
}

// redone returns the systems that two plans would not fit or score with the same steps, or
// would count as different configurations.
func redone(before, after *Plan) []string {
	var names []string
	for _, slot := range before.Slots {
		old := slot.Expected()
		if !slices.ContainsFunc(after.Slots, func(s *Slot) bool {
			now := s.Expected()
			return now.FitKey == old.FitKey && now.EvaluationKey == old.EvaluationKey && now.Basis == old.Basis
		}) {
			names = appendNew(names, old.System)
		}
	}
	return names
}

func TestAChangeToOurCodeRedoesOnlyWhatItCanChange(t *testing.T) {
	const anyFunction, extraStatement = "error) {\n", "error) {\n_ = 1\n"
	c := cache.Cache{Dir: t.TempDir()}
	for _, change := range []struct {
		experiment, folder, old, now string
		want                         []string
	}{
		{"sample-chunking", "systems/words", `help:"`, `help:"Now, `, nil},
		{"sample-frames", "systems/words", `help:"`, `help:"Now, `, nil},
		{"sample-frames", "systems/frames", `"a log-linear model over`, `"a classifier of`, nil},
		{"sample-chunking", "data/columns", anyFunction, extraStatement, nil},
		{"sample-genres", "data/records", anyFunction, extraStatement, nil},
		{"sample-frames", "data/plainframes", anyFunction, extraStatement, nil},
		{"sample-roles", "data/framenet", anyFunction, extraStatement, nil},
		{"sample-parsing", "data/conllu", anyFunction, extraStatement, nil},
		{"sample-restrictiveness", "data/conll2009", anyFunction, extraStatement, nil},
		{"sample-chunking", "systems/learn/crf", anyFunction, extraStatement, []string{"crf_words", "crf"}},
		{"sample-genres", "systems/learn/loglinear", anyFunction, extraStatement, []string{"loglinear"}},
		{"sample-frames", "systems/learn/wsabie", anyFunction, extraStatement, []string{"wsabie", "wsabie_words", "improved"}},
	} {
		before := plan(t, newRunner(t, c, nil), change.experiment)
		after := plan(t, newRunner(t, c, edited(t, change.folder, change.old, change.now)), change.experiment)
		if got := redone(before, after); !slices.Equal(got, change.want) {
			t.Errorf("a change to %s redoes %q of %s, want %q", change.folder, got, change.experiment, change.want)
		}
	}
}

// writeFiles writes files by their names, and returns their folder.
func writeFiles(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestAChangeToTheDataRedoesOnlyWhatItCanChange(t *testing.T) {
	const experiment = `task = "classify"
data = { train = "train.csv", dev = "dev.csv", test.a = "a.csv" }
system.loglinear.search.l2 = [0.1, 1.0]`
	c := cache.Cache{Dir: t.TempDir()}
	planWith := func(name, text string, overrides ...string) *Plan {
		files := map[string]string{
			"e.toml": experiment, "train.csv": "id,text,label\n1,good,x\n2,bad,y\n",
			"dev.csv": "id,text,label\n3,fine,x\n", "a.csv": "id,text,label\n4,poor,y\n",
		}
		files[name] = text
		return plan(t, newRunner(t, c, nil), filepath.Join(writeFiles(t, files), "e.toml"), overrides...)
	}
	before := planWith("unused", "")
	if got := redone(before, planWith("train.csv", "id,text,label\r\n\r\n1,good,x\r\n2,bad,y\r\n\r\n")); got != nil {
		t.Errorf("blank lines redo %q", got)
	}
	if got := redone(before, planWith("train.csv", "id,text,label\n1,good,y\n2,bad,x\n")); got == nil {
		t.Error("other labels redo nothing")
	}
	// The new test set has the ids of train.
	other := filepath.Join(writeFiles(t, map[string]string{"b.csv": "id,text,label\n1,nice,x\n"}), "b.csv")
	if got := redone(before, planWith("unused", "", "data.test.b="+other)); got != nil {
		t.Errorf("a further test set redoes %q", got)
	}
	for i, slot := range planWith("a.csv", "id,text,label\n1,nice,x\n").Slots {
		old, now := before.Slots[i].Expected(), slot.Expected()
		if old.FitKey != now.FitKey || (old.EvaluationKey != now.EvaluationKey) != (now.Split == "test.a") {
			t.Errorf("a changed test set: %s on %s is fitted again, or is not scored again when it should be", now.Name(), now.Split)
		}
	}
}

func TestReadingAgainReplacesAValueInAnEarlierEncoding(t *testing.T) {
	c := cache.Cache{Dir: t.TempDir()}
	train := plan(t, newRunner(t, c, nil), "sample-genres").Runs()[0].task.corpus.Train().Read.Node()
	if err := errors.Join(c.Save(train.Key, &data.Dataset{}, &cache.Entry{}), os.RemoveAll(c.MemoDir())); err != nil {
		t.Fatal(err)
	}
	plan(t, newRunner(t, c, nil), "sample-genres")
	value, _, err := c.Load(train.Key, train.Decode)
	if err != nil || len(value.(*data.Dataset).Sentences) != 224 {
		t.Errorf("the cache still has the earlier value: %v", err)
	}
}

func TestPruningKeepsTheWordsOfWhatWasScored(t *testing.T) {
	parse := func(word string) string { return "1\t" + word + "\t_\t_\tVB\t_\t0\troot\t_\t_\n\n" }
	sentence := func(word string) string { return word + "\n# target = 1 go.v Going\n" }
	_, p := planFiles(t, map[string]string{
		"a.txt": sentence("go"), "b.txt": sentence("goes"), "c.txt": sentence("went"), "p.conllu": parse("go") + parse("goes") + parse("went"),
		"e.toml": `task = "frames"
data = { train = "a.txt", test.b = "b.txt", test.c = "c.txt", syntax = "file", syntax_files = ["p.conllu"] }
[system.most_frequent]`,
	})
	for _, run := range p.Runs() {
		if !slices.Contains(p.steps(), run.data.sentenceSteps()) {
			t.Errorf("the words of %s would be pruned", run.Split)
		}
	}
}

// Lock files hold this digest, which covers the last bit of each confidence.
func TestMajorityByTypeVerifiesAgainstALockOfTheFirstRelease(t *testing.T) {
	r := newRunner(t, cache.Cache{Dir: t.TempDir()}, nil)
	runs := plan(t, r, "sample-restrictiveness").Runs()
	i := slices.IndexFunc(runs, func(run *Run) bool { return run.System == "majority_by_type" })
	if got := mustGet(t, r, runs[i].evaluation).Predictions; got != "ff0f9627e7f61ba582b63cc7a19663a6" {
		t.Errorf("its predictions have the digest %s", got)
	}
}

func BenchmarkPlanAgain(b *testing.B) {
	c := cache.Cache{Dir: b.TempDir()}
	for b.Loop() {
		plan(b, newRunner(b, c, nil), "sample-roles")
	}
}
