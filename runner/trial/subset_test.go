package trial

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"reprise/data"
)

func drawSentences(t *rapid.T) []data.Sentence {
	sentences := make([]data.Sentence, rapid.IntRange(30, 90).Draw(t, "sentences"))
	for i := range sentences {
		sentences[i].ID = fmt.Sprint(i)
		// The first few make sure that there are enough documents.
		if d := rapid.IntRange(0, 12).Draw(t, "document"); i >= 6 && d > 0 {
			sentences[i].Document = fmt.Sprint(d)
		}
	}
	return sentences
}

func TestFoldsPartitionAndKeepDocumentsWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sentences := drawSentences(t)
		cut := Cut{Folds: rapid.IntRange(2, 6).Draw(t, "folds"), ByDocument: rapid.Bool().Draw(t, "by document"), Seed: rapid.IntRange(0, 9).Draw(t, "seed")}
		heldOut := map[string]int{}
		for cut.Fold = 1; cut.Fold <= cut.Folds; cut.Fold++ {
			cut.HeldOut = true
			test, _ := cut.apply(sentences)
			cut.HeldOut = false
			train, _ := cut.apply(sentences)
			if len(test) == 0 || len(test)+len(train) != len(sentences) {
				t.Fatalf("%d held out and %d trained on, of %d", len(test), len(train), len(sentences))
			}
			for _, s := range test {
				heldOut[s.ID]++
				if slices.ContainsFunc(train, func(o data.Sentence) bool {
					return o.ID == s.ID || cut.ByDocument && s.Document != "" && o.Document == s.Document
				}) {
					t.Fatalf("sentence %s of document %q leaks into training", s.ID, s.Document)
				}
			}
		}
		for _, s := range sentences {
			if heldOut[s.ID] != 1 {
				t.Fatalf("sentence %s is held out %d times", s.ID, heldOut[s.ID])
			}
		}
	})
}

func TestSamplesAreNested(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sentences, share := drawSentences(t), rapid.Float64Range(0.01, 0.5).Draw(t, "share")
		small, large := Sample{share, 1}.apply(sentences), Sample{2 * share, 1}.apply(sentences)
		if want := share * float64(len(sentences)); float64(len(small)) < want-0.5 || float64(len(small)) > max(1, want+0.5) {
			t.Fatalf("%d sentences for %v", len(small), want)
		}
		for _, s := range small {
			if !slices.ContainsFunc(large, func(o data.Sentence) bool { return o.ID == s.ID }) {
				t.Fatalf("sentence %s is in the smaller sample only", s.ID)
			}
		}
	})
}
