package stats

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"reprise/metrics"
)

// With so few sentences and values, many questions have the same counts or nearly so.
func TestAMemoChangesNoInterval(t *testing.T) {
	random, memo := rand.New(rand.NewPCG(1, 1)), new(Memo)
	sample := func() *Sample {
		seeds := make([][]metrics.Outcome, 1+random.IntN(2))
		for seed := range seeds {
			for sentence := range 3 {
				matched := float64(random.IntN(2))
				seeds[seed] = append(seeds[seed], metrics.Outcome{
					Sentence: sentence, Categories: []string{fmt.Sprint(sentence % 2)},
					Counts: metrics.Counts{Matched: matched, Predicted: max(matched, float64(random.IntN(2))), Gold: 1},
				})
			}
		}
		return NewSample(seeds...)
	}
	asked := 0
	for range 300 {
		a, b, plain := sample(), sample(), Options{Resamples: 20 + random.IntN(2), Seed: random.Uint64N(2)}
		with := plain
		with.Memo = memo
		for _, m := range []metrics.Metric{metrics.Precision, metrics.Recall, metrics.F1, metrics.MacroRecall, metrics.MacroF1} {
			got := fmt.Sprint(a.Interval(metrics.All, m, with), Difference(a, b, metrics.All, m, with))
			if want := fmt.Sprint(a.Interval(metrics.All, m, plain), Difference(a, b, metrics.All, m, plain)); got != want {
				t.Fatalf("%s: got %s, want %s", m, got, want)
			}
			asked += 2
		}
	}
	for range memo.known.Range {
		asked--
	}
	if asked < 100 {
		t.Errorf("only %d intervals came from the memo", asked)
	}
}
