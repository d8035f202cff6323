package data

import (
	"bytes"
	"encoding/gob"
	"errors"
	"reflect"
	"testing"

	"pgregory.net/rapid"
)

// byGob has a corpus's fields without its methods. Gob finds every field by
// reflection, so it notices one that the codec lacks.
type byGob Corpus

func through[T any](t *rapid.T, in *T) (out T) {
	var stored bytes.Buffer
	if err := errors.Join(gob.NewEncoder(&stored).Encode(in), gob.NewDecoder(&stored).Decode(&out)); err != nil {
		t.Fatal(err)
	}
	return out
}

func TestAStoredCorpusIsWhatGobWouldGive(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := Corpus{
			Train: []Sentence{rapid.Make[Sentence]().Draw(t, "sentence")}, Lexicon: rapid.Make[*Lexicon]().Draw(t, "lexicon"),
			Convention: rapid.Make[Convention]().Draw(t, "convention"), Notes: rapid.Make[[]string]().Draw(t, "notes"),
			Cautions: rapid.Make[[]string]().Draw(t, "cautions"),
		}
		// Token items, with one field of one of them changed or none.
		for _, n := range []int{2, 70, 3} {
			s := Sentence{Forms: make([]string, n), Items: TokenItems(n)}
			other := reflect.ValueOf(rapid.Make[Item]().Draw(t, "item"))
			if field := rapid.IntRange(-2, other.NumField()-1).Draw(t, "field"); field >= 0 {
				reflect.ValueOf(&s.Items[n-1]).Elem().Field(field).Set(other.Field(field))
			} else if field == -1 {
				s.Items = (&SharedItems{Type: "spans"}).For(n)
			}
			c.Dev, c.Tests = append(c.Dev, s), append(c.Tests, Split{"test.a", c.Dev})
		}
		if got, want := through(t, &c), Corpus(through(t, (*byGob)(&c))); !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v\nwant %+v", got, want)
		}
	})
	if n := reflect.TypeFor[Corpus]().NumField(); n != 7 {
		t.Errorf("a corpus has %d fields, of which this test fills 7", n)
	}
}

func TestSentencesThatShareASliceShareItAgain(t *testing.T) {
	answers := []Answer{{Label: "a"}, {Label: "b"}}
	c := Corpus{Train: []Sentence{{Answers: answers[:1]}, {}, {Answers: answers}, {Answers: answers[1:]}, {Answers: answers}}}
	stored, _ := c.MarshalBinary()
	var got Corpus
	if err := got.UnmarshalBinary(stored); err != nil || !reflect.DeepEqual(got, c) {
		t.Fatalf("got %+v, %v", got, err)
	}
	if &got.Train[2].Answers[0] != &got.Train[4].Answers[0] {
		t.Error("the shared answers were read twice")
	}
}

func TestAStoredCorpusThatIsCutOffIsRefused(t *testing.T) {
	c := Corpus{Train: []Sentence{{ID: "a", Forms: []string{"b", "c"}, Heads: []int{Root, 0}}}, Lexicon: &Lexicon{[]Frame{{Name: "d"}}}}
	whole, _ := c.MarshalBinary()
	for n := range len(whole) + 1 {
		if err := new(Corpus).UnmarshalBinary(whole[:n]); (err == nil) != (n == len(whole)) {
			t.Errorf("%d of %d bytes: %v", n, len(whole), err)
		}
	}
}
