// Package cataloguetest gives tests the real corpora, where a machine has them.
package cataloguetest

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"reprise/data"
	"reprise/data/catalogue"
)

// Finder returns a finder for the folder that REPRISE_DATA names. It skips the
// test if that is unset, or lacks one of the corpora that the test needs.
func Finder(t testing.TB, needed ...string) catalogue.Finder {
	t.Helper()
	finder := catalogue.Finder{DataDir: os.Getenv("REPRISE_DATA")}
	if finder.DataDir == "" {
		t.Skip("set REPRISE_DATA to the folder of corpora to run this test")
	}
	if cache, err := os.UserCacheDir(); err == nil {
		finder.MemoDir = filepath.Join(cache, "reprise-test", "digests")
	}
	for _, name := range needed {
		find(t, finder, name)
	}
	return finder
}

// Source returns one corpus, or skips the test as [Finder] does.
func Source(t testing.TB, name string) data.Source {
	t.Helper()
	return find(t, Finder(t), name)
}

func find(t testing.TB, finder catalogue.Finder, name string) data.Source {
	t.Helper()
	source, err := finder.Find(name)
	if _, missing := errors.AsType[*catalogue.Missing](err); missing {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
	return source
}
