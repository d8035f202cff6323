package trial

import (
	"slices"
	"strings"
	"testing"

	"reprise/data"
	"reprise/metrics"
	"reprise/systems/step"
	"reprise/systems/task/tasktest"
)

// letters is a corpus in which each letter is a sentence.
type letters struct{ train, dev, test string }

func (l letters) Compute(*step.Env) (*data.Corpus, error) {
	split := func(text string) (sentences []data.Sentence) {
		for letter := range strings.SplitSeq(text, "") {
			sentences = append(sentences, data.Sentence{Forms: []string{letter}})
		}
		return sentences
	}
	return &data.Corpus{Train: split(l.train), Dev: split(l.dev), Tests: []data.Split{{Name: data.Test, Sentences: split(l.test)}}}, nil
}

func TestRepeatedSentencesAreCounted(t *testing.T) {
	b := tasktest.New(t, nil)
	got, err := Statistics{Corpus: step.New(b.Planner, step.Transient, "corpus", letters{"ab", "cd", "accde"})}.Compute(b.Env)
	if err != nil {
		t.Fatal(err)
	}
	want := []string{"test sentences that are also in train: 1 of 5", "test sentences that are also in dev: 3 of 5"}
	if !slices.Equal(b.Env.Record.Notes, want) || !slices.Contains(got[2].Scores, count(metrics.All, InDev, 3)) {
		t.Errorf("got the notes %q and the test statistics %v", b.Env.Record.Notes, got[2])
	}
}
