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
		small, _ := Sample{Share: share, Seed: 1}.apply(sentences)
		large, _ := Sample{Size: len(small) + 7, Seed: 1}.apply(sentences)
		if len(large) != len(small)+7 {
			t.Fatalf("%d sentences for %d", len(large), len(small)+7)
		}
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

func folds(t rapid.TB, sentences []data.Sentence, cut Cut) [][]data.Sentence {
	var folds [][]data.Sentence
	for cut.Fold, cut.HeldOut = 1, true; cut.Fold <= cut.Folds; cut.Fold++ {
		fold, err := cut.apply(sentences)
		if err != nil {
			t.Fatal(err)
		}
		folds = append(folds, fold)
	}
	return folds
}

// A sentence that is in every document must not make all of them one group.
func TestEqualTextsShareAFold(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sentences := drawSentences(t)
		for i := range sentences {
			sentences[i].Forms = []string{fmt.Sprint(i)}
			if i >= 6 {
				sentences[i].Forms[0] = rapid.SampledFrom([]string{fmt.Sprint(i), "Thanks", "0", "1"}).Draw(t, "text")
			}
		}
		foldOf := map[string]int{}
		for k, fold := range folds(t, sentences, Cut{Folds: 4, ByDocument: rapid.Bool().Draw(t, "by document")}) {
			if len(fold) == 0 {
				t.Fatalf("fold %d is empty", k+1)
			}
			for _, s := range fold {
				if other, seen := foldOf[s.Forms[0]]; seen && other != k {
					t.Fatalf("%q is in the folds %d and %d", s.Forms[0], other+1, k+1)
				}
				foldOf[s.Forms[0]] = k
			}
		}
	})
}

func TestFoldsAreStratified(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sentences, totals := drawSentences(t), map[string]int{}
		for i := range sentences {
			label := rapid.SampledFrom([]string{"a", "a", "a", "b", "c"}).Draw(t, "label")
			sentences[i].Answers = []data.Answer{{Label: label}}
			totals[label]++
		}
		for _, fold := range folds(t, sentences, Cut{Folds: 5, Seed: rapid.IntRange(0, 9).Draw(t, "seed")}) {
			counts := map[string]int{}
			for _, s := range fold {
				counts[s.Answers[0].Label]++
			}
			for label, total := range totals {
				if n := counts[label]; n < total/5 || n > (total+4)/5 {
					t.Fatalf("a fold has %d of the %d sentences labelled %s", n, total, label)
				}
			}
		}
	})
}

func TestATenthIsSetAsideFromFewDocuments(t *testing.T) {
	sentences := make([]data.Sentence, 40)
	for i := range sentences {
		sentences[i].Document = "the only one"
	}
	for n, want := range map[int]int{40: 4, 3: 1} {
		if got, err := (Cut{Folds: 10, Fold: 1, ByDocument: true, HeldOut: true, AtMost: true}).apply(sentences[:n]); err != nil || len(got) != want {
			t.Errorf("%d of %d sentences are set aside: %v", len(got), n, err)
		}
	}
}
