package cache

import (
	"crypto/rand"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestFilesListsOnlyOurs(t *testing.T) {
	c := Cache{t.TempDir()}
	key := func(digit string) string { return strings.Repeat(digit, 32) }
	err := errors.Join(
		c.Save(key("a"), "value", &Entry{Name: "needed"}),
		c.Save(key("b"), "value", &Entry{Name: "unneeded"}),
		c.Save(key("b")+".backup", "value", &Entry{Name: "a user's copy"}),
		c.SetNeeded("thesis", []string{key("a"), key("c")}),
		os.Mkdir(c.path(key("f")), 0o777),
		os.Mkdir(filepath.Join(c.needed(), "thesis"), 0o777),
	)
	killed, underWay := key("e")+"."+rand.Text()+partialSuffix, key("e")+"."+rand.Text()+partialSuffix
	for _, name := range []string{"notes.txt", "notes.partial", key("c"), key("d"), killed, underWay} {
		err = errors.Join(err, os.WriteFile(c.path(name), []byte("my notes"), 0o666))
		if name != underWay {
			err = errors.Join(err, os.Chtimes(c.path(name), time.Time{}, time.Now().Add(-2*abandoned)))
		}
	}
	files, listErr := c.Files()
	if err := errors.Join(err, listErr); err != nil {
		t.Fatal(err)
	}
	needed := map[string]bool{}
	for _, f := range files {
		needed[filepath.Base(f.Path)] = f.Needed
	}
	if want := map[string]bool{key("a"): true, key("b"): false, key("c"): true, killed: false}; !maps.Equal(needed, want) {
		t.Errorf("got %v\nwant %v", needed, want)
	}
}

// A second user of a shared folder must be able to open the lock.
func TestLockFilesAreAsOpenAsOthers(t *testing.T) {
	c := Cache{t.TempDir()}
	unlock, err := c.Lock(t.Context(), "key", func() {})
	if err != nil {
		t.Fatal(err)
	}
	defer unlock(true)
	saveErr := c.Save("key", "value", &Entry{})
	lock, lockErr := os.Stat(filepath.Join(c.Dir, "locks", "key"))
	value, valueErr := os.Stat(c.path("key"))
	if err := errors.Join(saveErr, lockErr, valueErr); err != nil {
		t.Fatal(err)
	}
	if lock.Mode() != value.Mode() {
		t.Errorf("the lock has the mode %v, and a value %v", lock.Mode(), value.Mode())
	}
}
