package reports

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"reprise/metrics"
	"reprise/metrics/stats"
	"reprise/reports/page"
	"reprise/reports/results"
	"reprise/runner/store"
)

// equallyGood makes systems that are all right 80% of the time, on documents of 50
// sentences. Each system's accuracy on a document is drawn from Beta(4, 1).
func equallyGood(t *testing.T, declarations string, systems, documents int) *results.Experiment {
	t.Helper()
	const length = 50
	f, random := newFixture(t, declarations), rand.New(rand.NewPCG(1, 1))
	var sentences []store.Sentence
	for i := range documents * length {
		sentences = append(sentences, store.Sentence{ID: fmt.Sprint(i), Document: fmt.Sprint("d", i/length)})
	}
	for s := range systems {
		f.Systems = append(f.Systems, store.System{Name: fmt.Sprint("s", s)})
		f.add(fmt.Sprint("s", s), 1, 1)
		b := f.bundles[s]
		b.Sentences, b.Outcomes = sentences, make([]metrics.Outcome, len(sentences))
		var accuracy float64
		for i := range b.Outcomes {
			if i%length == 0 {
				accuracy = math.Pow(random.Float64(), 0.25)
			}
			b.Outcomes[i] = metrics.Outcome{Sentence: i, Counts: metrics.Counts{Items: 1}}
			if random.Float64() < accuracy {
				b.Outcomes[i].Counts.Correct = 1
			}
		}
		b.Tallies = metrics.Tallies(b.Outcomes)
	}
	return f.experiment()
}

// calibration returns the share of the intervals that hold the truth, and the share of
// the pairs of systems that are called different.
func calibration(e *results.Experiment) (held, different float64) {
	var pairs []results.Pair
	for names := range slices.Chunk(e.SystemNames(), 2) {
		a, _ := e.Figure(e.Address(names[0]))
		b, _ := e.Figure(e.Address(names[1]))
		pairs = append(pairs, results.Pair{Figure: a, Baseline: b})
		for _, interval := range []stats.Estimate{a.Interval(), b.Interval()} {
			if interval.Low <= 0.8 && 0.8 <= interval.High {
				held++
			}
		}
	}
	tests, _ := results.TestFamily(pairs)
	for _, test := range tests {
		if !(test.P >= 0.05) {
			different++
		}
	}
	return held / float64(2*len(pairs)), different / float64(len(pairs))
}

func TestErrorsThatComeByDocumentGiveNoFalseSignificance(t *testing.T) {
	t.Parallel()
	held, different := calibration(equallyGood(t, "", 400, 20))
	t.Logf("by document, %.4f of 400 intervals hold the truth, and %.3f of 200 pairs differ", held, different)
	if held < 0.9 || different > 0.1 {
		t.Fail()
	}
	held, different = calibration(equallyGood(t, `statistics.by = "sentence"`, 40, 20))
	t.Logf("by sentence, %.4f of 40 intervals hold the truth, and %.3f of 20 pairs differ", held, different)
	if held > 0.8 || different < 0.2 {
		t.Error("the simulation does not tell sentences from documents")
	}
}

func TestTablesAndPlotsSayWhatWasResampled(t *testing.T) {
	for _, c := range []struct {
		documents int
		by, want  string
	}{{10, "", "documents"}, {9, "", "sentences"}, {9, "document", "documents"}, {10, "sentence", "sentences"}} {
		e := equallyGood(t, fmt.Sprintf("statistics.by = %q\ntable.t = {spread = 'interval', baseline = 's0'}", c.by), 2, c.documents)
		files := written(t, New(e), t.TempDir(), "md", "html")
		mustHave(t, string(files["tables/t.md"]), "resamples of the "+c.want, "randomisation of the "+c.want)
		mustHave(t, string(files[page.FileName]), "intervals over "+c.want)
	}
}
