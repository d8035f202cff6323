package runner

import (
	"errors"
	"slices"
	"testing"

	"reprise/data"
	"reprise/runner/cache"
)

func TestLocalWordsOfEveryRelease(t *testing.T) {
	type sentence struct {
		ID    string
		Forms []string
	}
	c, words := cache.Cache{Dir: t.TempDir()}, []string{"two", "words"}
	if err := errors.Join(
		c.Save("first", struct{ Dev []sentence }{[]sentence{{"s", words}}}, cache.Entry{}),
		c.Save("now", &data.Corpus{Dev: []data.Sentence{{ID: "s", Forms: words}}}, cache.Entry{}),
	); err != nil {
		t.Fatal(err)
	}
	for key, want := range map[string][]string{"first": words, "now": words, "pruned": nil} {
		if got := LocalWords(c)(key, "s"); !slices.Equal(got, want) {
			t.Errorf("%s: got %q", key, got)
		}
	}
}
