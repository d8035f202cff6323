package runner

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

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

func BenchmarkPlanAgain(b *testing.B) {
	c := cache.Cache{Dir: b.TempDir()}
	for b.Loop() {
		plan(b, newRunner(b, c, nil), "sample-roles")
	}
}
