package reports

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"reprise/experiments"
	"reprise/reports/mistakes"
	"reprise/reports/page"
	"reprise/reports/results"
	"reprise/runner/store"
)

// written writes a report and returns the folder's files.
func written(t testing.TB, r *Report, dir string, formats ...string) map[string][]byte {
	t.Helper()
	files := map[string][]byte{}
	err := cmp.Or(r.Write(dir, formats...), fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = os.ReadFile(filepath.Join(dir, name))
		}
		return err
	}))
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestTheSameDatabaseGivesTheSameBytes(t *testing.T) {
	f, parent := everything(t), t.TempDir()
	first := written(t, f.report(), filepath.Join(parent, "a", "first"))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	second := written(t, f.report(), filepath.Join(parent, "a", "second"))
	if !maps.EqualFunc(first, second, bytes.Equal) {
		t.Error("the files differ")
	}
	var plots, tables []string
	for _, name := range slices.Sorted(maps.Keys(first)) {
		switch base := strings.TrimSuffix(path.Base(name), path.Ext(name)); path.Ext(name) {
		case ".pdf":
			plots = append(plots, base)
		case ".md":
			tables = append(tables, base)
		}
	}
	mustHave(t, fmt.Sprint(plots, tables), "[bars confusion gone pr published search size training] [Published chosen gone-categories gone published-2 search-a_b-50-1 size wide]")
	if beside, _ := filepath.Glob(filepath.Join(parent, "a", "*")); len(beside) != 2 {
		t.Errorf("files have left the folder: %v", beside)
	}
	mustHave(t, string(first["plots/confusion.csv"]), "a,a,12,", "a,c,8,", "b,c,9,")
	mustHave(t, string(first["plots/gone.csv"]), "without a_b,-25.00,")
	mustHave(t, string(first["plots/size.csv"]), "10.00,35.00,", "50.00,45.00,")
	mustHave(t, string(first["plots/published.csv"]), "60.00,57.50,")
	mustHave(t, string(first["plots/search.csv"]), ",2,30.00,")
	mustHave(t, string(first["references.bib"]), "@misc{corpus,", "holm1979")
	// The plot's interval is the table's.
	interval := strings.Split(strings.SplitAfter(string(first["plots/bars.csv"]), "<b>,All,")[1], ",")
	mustHave(t, string(first["tables/wide.txt"]), fmt.Sprintf("%s [%s, %s]", interval[0], interval[1], interval[2]))
}

func TestCautionsAndTheSampleAreMarkedEverywhere(t *testing.T) {
	f := everything(t)
	for i := range f.runs {
		f.runs[i].Sources[0].Sample = true
	}
	for name, content := range written(t, f.report(), t.TempDir(), "text", "md", "tex", "csv", "json", "html", "svg") {
		if strings.HasPrefix(name, ".written") || name == "references.bib" {
			continue
		}
		if text := string(content); !strings.Contains(text, "model-labelled") || !strings.Contains(text, "faulty scorer") {
			t.Errorf("%s lacks a note", name)
		} else if strings.Contains(text, "Table #1") || strings.Contains(text, "Das_et") {
			t.Errorf("%s sets the sample beside published figures", name)
		}
	}
}

func TestLicensedSentencesStayOutOfTheReport(t *testing.T) {
	f := newFixture(t, "", "s")
	f.open = false
	f.add("s", 3, 4)
	runs, err := results.WithHistory(database(f), func(_, _ string) []string { return []string{"a", "secret", "text"} }).Find("s", "")
	if err != nil {
		t.Fatal(err)
	}
	files := written(t, New(runs.Experiment), t.TempDir(), "text", "tex", "csv", "html")
	for name, content := range files {
		if bytes.Contains(content, []byte("secret")) {
			t.Errorf("%s has the text", name)
		}
	}
	mustHave(t, string(files[page.FileName]), "s3#1, tokens 2")

	var b strings.Builder
	if err := mistakes.Print(&b, runs, mistakes.Query{}); err != nil {
		t.Fatal(err)
	}
	mustHave(t, b.String(), "a [[secret]] text")
}

func TestOnlyItsOwnStaleFilesAreRemoved(t *testing.T) {
	report := func(declarations string) *Report {
		f := newFixture(t, declarations, "s")
		f.add("s", 3, 4)
		return f.report()
	}
	parent := t.TempDir()
	dir, outside := filepath.Join(parent, "x"), filepath.Join(parent, "outside.md")
	manifest := written(t, report("table.old = {}\ntable.edited = {}"), dir, "md", "tex")[".written"]
	if err := cmp.Or(
		os.WriteFile(outside, nil, 0o666),
		os.WriteFile(filepath.Join(dir, ".written"), fmt.Appendf(manifest, "%x  ../outside.md\n", sha256.Sum256(nil)), 0o666),
		os.WriteFile(filepath.Join(dir, "tables", "mine.md"), nil, 0o666),
		os.WriteFile(filepath.Join(dir, "tables", "edited.md"), nil, 0o666),
	); err != nil {
		t.Fatal(err)
	}
	renamed := report("table.new = {}")
	names := func(format string) string {
		return fmt.Sprint(slices.Sorted(maps.Keys(written(t, renamed, dir, format))))
	}
	mustHave(t, names("md"), "references.bib tables/edited.md tables/edited.tex tables/mine.md tables/new.md tables/old.tex tabulars/edited.tex tabulars/old.tex]")
	mustHave(t, names("tex"), "references.bib tables/edited.md tables/mine.md tables/new.md tables/new.tex tabulars/new.tex]")
	if _, err := os.Stat(outside); err != nil {
		t.Error(err)
	}
}

func BenchmarkWrite(b *testing.B) {
	for _, size := range []struct{ variants, sentences int }{{1000, 10}, {10000, 10}, {1, 50000}, {1, 500000}} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			f := newFixture(b, "", "s")
			f.Studies = []store.Study{{Name: "sweep", Kind: experiments.Sweep, Split: "test", Systems: []string{"s"}, Keys: []string{"k"}}}
			f.add("s", size.sentences/2, size.sentences)
			for i := range size.variants {
				name := fmt.Sprint("sweep/", i)
				f.Studies[0].Variants = append(f.Studies[0].Variants, store.Variant{Name: name, Label: name})
				f.add("s", i%10, 10, variant(name))
			}
			db := database(f)
			for b.Loop() {
				e, _ := results.New(db).Experiment(f.Name)
				written(b, New(e), b.TempDir())
			}
		})
	}
}
