package folder

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func holds(t *testing.T, dir string, want map[string]string) {
	t.Helper()
	for name, content := range want {
		if got, _ := os.ReadFile(filepath.Join(dir, name)); string(got) != content {
			t.Errorf("%s holds %q, want %q", name, got, content)
		}
	}
}

func put(t *testing.T, dir, name, content string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

// apply gives each named file one content, and returns the names in conflict.
func apply(t *testing.T, dir, content string, names ...string) (inTheWay []string) {
	t.Helper()
	u := Update{Files: map[string][]byte{}}
	for _, name := range names {
		u.Files[name] = []byte(content)
	}
	var conflict *Conflict
	if err := Apply(dir, u); errors.As(err, &conflict) {
		for _, path := range conflict.Paths {
			inTheWay = append(inTheWay, filepath.Base(path))
		}
	} else if err != nil {
		t.Fatal(err)
	}
	return inTheWay
}

func TestOnlyWhatWasWrittenIsReplacedOrRemoved(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, "theirs", "mine")
	put(t, dir, "empty", "")
	if got := apply(t, dir, "1", "empty", "theirs", "ours", "edited", "sub/gone"); !slices.Equal(got, []string{"empty", "theirs"}) {
		t.Errorf("in the way: %v", got)
	}
	put(t, dir, "edited", "mine")
	if got := apply(t, dir, "1", "ours", "edited"); got != nil {
		t.Errorf("an edited copy of what is due is in the way: %v", got)
	}
	if got := apply(t, dir, "2", "ours", "edited"); !slices.Equal(got, []string{"edited"}) {
		t.Errorf("in the way: %v", got)
	}
	holds(t, dir, map[string]string{"theirs": "mine", "empty": "", "edited": "mine", "ours": "2"})

	if err := Remove(dir); err != nil {
		t.Fatal(err)
	}
	if left, _ := fs.Glob(os.DirFS(dir), "*"); !slices.Equal(left, []string{"edited", "empty", "theirs"}) {
		t.Errorf("left: %v", left)
	}
}

// The first release's list has one digest for each file. An update that was killed
// leaves two.
func TestAFileWithAnyListedDigestIsOurs(t *testing.T) {
	dir := t.TempDir()
	line := func(content, name string) string { return digest([]byte(content)) + "  " + name + "\n" }
	put(t, dir, listName, line("1", "a")+line("1", "b")+line("2", "b")+line("1", "c")+line("2", "c"))
	put(t, dir, "a", "1")
	put(t, dir, "b", "1")
	put(t, dir, "c", "2")
	apply(t, dir, "3", "a", "b", "c")
	holds(t, dir, map[string]string{"a": "3", "b": "3", "c": "3", listName: line("3", "a") + line("3", "b") + line("3", "c")})
}
