package task

import (
	"testing"

	"reprise/data"
)

func TestIDsAreUniqueAcrossSplits(t *testing.T) {
	for _, c := range []struct{ train, test, want string }{{"1", "2", "1 2"}, {"1", "1", "1 test-1"}} {
		splits := Splits{Train: data.File{Path: c.train}, Test: data.File{Path: c.test}}
		corpus, err := splits.Read(func(_ string, f data.File) ([]data.Sentence, error) {
			return []data.Sentence{{ID: f.Path}}, nil
		})
		if err != nil {
			t.Fatal(err)
		}
		if got := corpus.Train[0].ID + " " + corpus.Split(data.Test)[0].ID; got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
