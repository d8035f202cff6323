package sequence

import (
	"strings"
	"testing"

	"reprise/data"
	"reprise/metrics"
)

// countSpans scores sentences that are written one after the other, with a slash between them.
func countSpans(t *testing.T, n notation, gold, predicted string) metrics.Counts {
	var d data.Dataset
	var answers [][]data.Answer
	items := data.SharedItems{Type: string(n)}
	for sentence := range strings.SplitSeq(gold, "/") {
		labels := strings.Fields(sentence)
		d.Sentences = append(d.Sentences, data.Sentence{Items: items.For(len(labels)), Answers: answersOf(labels)})
	}
	for sentence := range strings.SplitSeq(predicted, "/") {
		answers = append(answers, answersOf(strings.Fields(sentence)))
	}
	outcomes, err := Task{}.Score(&d, answers)
	if err != nil {
		t.Fatal(err)
	}
	return metrics.Tallies(outcomes)[0].Counts
}

// The counts are what conlleval.pl, version 2004-01-26, printed for these labels.
func TestCountsOfConlleval(t *testing.T) {
	for _, c := range []struct {
		gold, predicted                    string
		phrases, found, correct, rightTags float64
	}{
		{"B-NP I-NP B-VP O B-NP I-NP", "B-NP I-NP B-PP O B-NP B-NP", 3, 4, 1, 4},
		{"O B-A I-A O B-X", "O I-A I-A O I-X", 2, 2, 2, 3},
		{"I-A I-A B-A I-X O I-A", "I-A I-A I-A I-X O B-A", 4, 3, 2, 4},
		{"B-A I-A I-A O", "B-A I-X I-A I-A", 1, 3, 0, 2},
		{"B-A I-A / I-A O B-X-Y", "B-A I-A / B-A O B-X-Y", 3, 3, 3, 4},
		{"I-A E-A E-A O I-X E-X", "I-A I-A E-A O I-X E-X", 3, 2, 1, 5},
		{"B I O B B I", "B I O B I I", 3, 2, 1, 5},
		{
			"O I-A I-X I-X I-X O B-A O I-A I-X I-A I-A B-X I-A I-X O O I-A O I-X I-A I-A I-A I-X I-X O B-X I-A B-A B-X " +
				"I-X O I-A O B-A O O O B-X I-A O I-A B-X O I-A B-X O I-A O I-X I-A I-A I-A O B-A O B-X O I-X I-A",
			"O I-A B-X I-X I-X O B-A O B-X I-X I-A B-X B-X I-A I-A I-A O I-A O I-A I-A I-A I-X I-X I-X O B-X I-A B-A B-X " +
				"I-X O I-A I-A B-A O O O B-X I-A I-A I-A B-X I-A I-A B-X O O O B-X I-A I-A O O B-A I-A B-X I-A I-X I-A",
			32, 29, 17, 45,
		},
	} {
		got := countSpans(t, prefixed, c.gold, c.predicted)
		if got.Gold != c.phrases || got.Predicted != c.found || got.Matched != c.correct || got.Correct != c.rightTags {
			t.Errorf("%s against %s gives %+v", c.predicted, c.gold, got)
		}
	}
}

// conlleval.pl finds one span in each of the first three. With -r, it finds three in the last.
func TestWhereWeDifferFromConlleval(t *testing.T) {
	for labels, n := range map[string]notation{
		"S-A S-A O": prefixed, "B-A E-A B-A E-A": prefixed, "B-A L-A U-A O": prefixed, "PER PER O LOC": bare,
	} {
		if got := countSpans(t, n, labels, labels); got.Gold != 2 || got.Matched != 2 {
			t.Errorf("%s gives %+v, want two spans", labels, got)
		}
	}
}
