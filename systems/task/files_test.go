package task

import (
	"slices"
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

func TestNoTestSetKeepsAnIDThatAnotherHas(t *testing.T) {
	c := &data.Corpus{Train: []data.Sentence{{ID: "t"}}}
	for _, test := range [][2]string{{"test.a", "1"}, {"test.b", "1"}, {"test.c", "2"}} {
		c.Set(test[0], []data.Sentence{{ID: test[1]}})
	}
	separateIDs(c)
	var got []string
	for _, s := range c.Sentences() {
		got = append(got, s.ID)
	}
	if want := []string{"t", "test.a-1", "test.b-1", "2"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
