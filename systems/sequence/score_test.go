package sequence

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"reprise/data"
	"reprise/metrics"
)

func answersOf(labels []string) (answers []data.Answer) {
	for _, label := range labels {
		answers = append(answers, data.Answer{Label: label})
	}
	return answers
}

func score(t *testing.T, n notation, gold, predicted []string) map[string]metrics.Counts {
	s := data.Sentence{Items: data.TokenItems(len(gold)), Answers: answersOf(gold)}
	s.Items[0].Type = string(n)
	outcomes, err := Task{}.Score(&data.Dataset{Sentences: []data.Sentence{s}}, [][]data.Answer{answersOf(predicted)})
	if err != nil {
		t.Fatal(err)
	}
	counts := map[string]metrics.Counts{}
	for _, tally := range metrics.Tallies(outcomes) {
		counts[tally.Category] = tally.Counts
	}
	return counts
}

func TestSchemesMarkTheSameSpans(t *testing.T) {
	want := []span{
		{data.Range{Start: 0, End: 3}, "A"}, {data.Range{Start: 3, End: 4}, "A"},
		{data.Range{Start: 4, End: 5}, "X-Y"}, {data.Range{Start: 6, End: 8}, "A"},
	}
	for scheme, labels := range map[string]string{
		"IOB1":  "I-A I-A I-A B-A I-X-Y O I-A I-A",
		"IOB2":  "B-A I-A I-A B-A B-X-Y O B-A I-A",
		"IOE1":  "I-A I-A E-A I-A I-X-Y O I-A I-A",
		"IOE2":  "I-A I-A E-A E-A E-X-Y O I-A E-A",
		"IOBES": "B-A I-A E-A S-A S-X-Y O B-A E-A",
		"BILOU": "B-A I-A L-A U-A U-X-Y O B-A L-A",
		"BMES":  "B-A M-A E-A S-A S-X-Y O B-A E-A",
	} {
		if got := prefixed.spans(answersOf(strings.Fields(labels))); !slices.Equal(got, want) {
			t.Errorf("%s gives %v", scheme, got)
		}
	}
}

func TestWorkedExample(t *testing.T) {
	gold, predicted := strings.Fields("B-NP I-NP B-VP O B-NP I-NP B-all"), strings.Fields("I-NP I-NP B-PP O B-NP B-NP B-all")
	want := map[string]metrics.Counts{
		metrics.All: {Matched: 2, Predicted: 5, Gold: 4, Correct: 4, Items: 7},
		"NP":        {Matched: 1, Predicted: 3, Gold: 2, Correct: 2, Items: 4},
		"VP":        {Gold: 1, Items: 1},
		"PP":        {Predicted: 1},
		`"all"`:     {Matched: 1, Predicted: 1, Gold: 1, Correct: 1, Items: 1},
	}
	if got := score(t, prefixed, gold, predicted); !maps.Equal(got, want) {
		t.Errorf("spans give %v, want %v", got, want)
	}
	if got, want := score(t, tags, gold, predicted)["B-NP"], (metrics.Counts{Matched: 1, Predicted: 2, Gold: 2, Correct: 1, Items: 2}); got != want {
		t.Errorf("the tag B-NP has %v, want %v", got, want)
	}
}

// streamCounts counts in one pass and without building spans, as conlleval does,
// by lists of the neighbouring prefixes at which a chunk ends or starts.
func streamCounts(gold, predicted []string) (c metrics.Counts) {
	border := func(labels []string, i int) (ends, starts bool) {
		padded := slices.Concat([]string{"O"}, labels, []string{"O"})
		before, after := padded[i], padded[i+1]
		pair, changes := before[:1]+after[:1], before[1:] != after[1:]
		ends = strings.Contains("BB BS BO IB IS IO", pair) || pair[0] == 'E' || pair[0] == 'S' || changes && before != "O"
		starts = strings.Contains("EE EI SE SI OE OI", pair) || pair[1] == 'B' || pair[1] == 'S' || changes && after != "O"
		return ends, starts
	}
	agreeing := false
	for i := range len(gold) + 1 {
		goldEnds, goldStarts := border(gold, i)
		ends, starts := border(predicted, i)
		if agreeing && goldEnds && ends {
			c.Matched++
		}
		agreeing = agreeing && !goldEnds && !ends || goldStarts && starts && gold[i][1:] == predicted[i][1:]
		if goldStarts {
			c.Gold++
		}
		if starts {
			c.Predicted++
		}
	}
	return c
}

func TestIllFormedSequencesCountAsInOnePass(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	labels := strings.Fields("O O B-A I-A I-A I-A E-A S-A B-X I-X E-X")
	for range 5000 {
		var gold, predicted []string
		for range 1 + r.IntN(8) {
			label := labels[r.IntN(len(labels))]
			if gold = append(gold, label); r.IntN(3) == 0 {
				label = labels[r.IntN(len(labels))]
			}
			predicted = append(predicted, label)
		}
		got := score(t, prefixed, gold, predicted)[metrics.All]
		if got.Correct, got.Items = 0, 0; got != streamCounts(gold, predicted) {
			t.Fatalf("%v against %v gives %v, want %v", predicted, gold, got, streamCounts(gold, predicted))
		}
	}
}
