package propbank

import (
	"slices"
	"strings"
	"testing"

	"reprise/data"
	"reprise/data/catalogue/cataloguetest"
)

func TestRelease(t *testing.T) {
	c, err := ReadEWT(t.Context(), cataloguetest.Source(t, "propbank-ewt"), cataloguetest.Source(t, "ud-ewt-2.7"))
	if err != nil {
		t.Fatal(err)
	}
	lexicon, err := ReadLexicon(t.Context(), cataloguetest.Source(t, "propbank-frames"), 2)
	if err != nil {
		t.Fatal(err)
	}
	for split, want := range map[string][2]int{data.Train: {12542, 31180}, data.Dev: {1974, 3807}, data.Test: {2062, 3655}} {
		got, listed := [2]int{len(c.Split(split)), 0}, 0
		for _, s := range c.Split(split) {
			got[1] += len(s.Items)
			for i, item := range s.Items {
				if item.Type != strings.ToLower(s.Lemmas[item.Span[0].Start])+".v" {
					t.Fatalf("%s: the unit %s is not UD's lemma", s.ID, item.Type)
				}
				if f := lexicon.Frame(s.Answers[i].Label); f != nil && slices.Contains(f.Units, data.Unit{Name: item.Type}) {
					listed++
				}
			}
		}
		if got != want {
			t.Errorf("%s: %v sentences and predicates, want %v", split, got, want)
		}
		// A join that was off by a sentence or a word would pair verbs with the wrong rolesets.
		if listed < got[1]*96/100 {
			t.Errorf("%s: the lexicon lists the roleset under the verb for only %d of %d predicates", split, listed, got[1])
		}
	}
	if len(c.Notes) == 0 || !strings.Contains(c.Notes[0], "answers-20111107175720AAlb2TB_ans-0015") {
		t.Errorf("notes %q should name the one sentence that does not align", c.Notes)
	}
}
