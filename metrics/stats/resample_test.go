package stats

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"reprise/metrics"
)

// simulate returns a system whose accuracy is 0.7, and whose items are right or
// wrong together: a sentence is easy (0.95) or hard (0.45).
func simulate(r *rand.Rand, lengths []int) []metrics.Outcome {
	var outcomes []metrics.Outcome
	for sentence, n := range lengths {
		chance := 0.45 + 0.5*float64(r.IntN(2))
		for range n {
			c := metrics.Counts{Items: 1, Gold: 1, Predicted: 1}
			if r.Float64() < chance {
				c.Correct, c.Matched = 1, 1
			}
			outcomes = append(outcomes, metrics.Outcome{Sentence: sentence, Counts: c})
		}
	}
	return outcomes
}

func lengths(r *rand.Rand, sentences, longest int) []int {
	all := make([]int, sentences)
	for i := range all {
		all[i] = 1 + r.IntN(longest)
	}
	return all
}

func TestNominalRates(t *testing.T) {
	const trials = 1000
	r := rand.New(rand.NewPCG(1, 2))
	var rejected, covered, coveredZero float64
	for trial := range trials {
		n := lengths(r, 120, 12)
		// The first two seeds agree, which pooling them would take for more evidence.
		twice := simulate(r, n)
		a, b := NewSample(twice, twice, simulate(r, n)), NewSample(simulate(r, n))
		o := Options{Resamples: 499, Seed: uint64(trial)}
		if Randomise(a, b, metrics.All, metrics.F1, o).P <= 0.05 {
			rejected++
		}
		if e := a.Interval(metrics.All, metrics.Accuracy, o); e.Low <= 0.7 && 0.7 <= e.High {
			covered++
		}
		if e := Difference(a, b, metrics.All, metrics.Accuracy, o); e.Low <= 0 && 0 <= e.High {
			coveredZero++
		}
	}
	t.Logf("of %d: %v rejected, %v and %v covered", trials, rejected, covered, coveredZero)
	near(t, "rejections under the null", rejected/trials, 0.05, 0.02)
	near(t, "coverage of a score", covered/trials, 0.95, 0.025)
	near(t, "coverage of a difference", coveredZero/trials, 0.95, 0.025)
}

func TestMultinomialMoments(t *testing.T) {
	const draws, n = 100000, 1000.0
	sizes := []int{1, 2, 47, 950}
	m, taken := newMultinomial(sizes, rand.NewPCG(1, 2)), make([][lanes]float64, len(sizes))
	var seen [4][]float64
	for range draws / lanes {
		m.draw(taken)
		for lane := range lanes {
			if total := taken[0][lane] + taken[1][lane] + taken[2][lane] + taken[3][lane]; total != n {
				t.Fatalf("a resample has %v sentences", total)
			}
			for i := range taken {
				seen[i] = append(seen[i], taken[i][lane])
			}
		}
	}
	for i, size := range sizes {
		mean, sd := MeanSD(seen[i])
		want := math.Sqrt(float64(size) * (1 - float64(size)/n))
		near(t, "mean", mean, float64(size), 4*want/math.Sqrt(draws))
		near(t, "sd", sd, want, 0.015*want)
	}
}

// With k sentences that only one system gets right, the exact p is 2/2ᵏ.
func TestRandomiseMatchesEnumeration(t *testing.T) {
	for k, want := range []float64{1, 1, 0.5, 0.25, 0.125, 0.0625, 0.03125} {
		var a, b []metrics.Outcome
		for i := range 200 {
			right := metrics.Outcome{Sentence: i, Counts: metrics.Counts{Items: 1, Correct: 1}}
			a, b = append(a, right), append(b, right)
			if i < k {
				b[i].Counts.Correct = 0
			}
		}
		test := Randomise(NewSample(a), NewSample(b), metrics.All, metrics.Accuracy, Options{})
		near(t, "p", test.P, want, 4*math.Sqrt(want*(1-want)/Resamples))
		if warned := len(test.Warnings) > 0; warned != (k < 6) {
			t.Errorf("%d differences: warnings %q", k, test.Warnings)
		}
	}
}

func TestSeedsAreNotMoreItems(t *testing.T) {
	run := judged(firstSeed)
	once := NewSample(run).Interval(metrics.All, metrics.Accuracy, Options{})
	five := NewSample(run, run, run, run, run).Interval(metrics.All, metrics.Accuracy, Options{})
	near(t, "low", five.Low, once.Low, 1e-12)
	near(t, "high", five.High, once.High, 1e-12)
}

func TestOrderOfRowsDoesNotMatter(t *testing.T) {
	run, shuffled := judged(firstSeed), judged(firstSeed)
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(run), reflect.Swapper(shuffled))
	want := NewSample(run).Interval(metrics.All, metrics.MacroF1, Options{})
	if got := NewSample(shuffled).Interval(metrics.All, metrics.MacroF1, Options{}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestUndefinedAndWarnings(t *testing.T) {
	a, b := NewSample(judged(firstSeed)), NewSample(judged(baseline))
	for what, v := range map[string]float64{
		"precision of a label never predicted": b.Interval("d", metrics.Precision, Options{}).Low,
		"its difference":                       Difference(a, b, "d", metrics.Precision, Options{}).Value,
		"its p":                                Randomise(a, b, "d", metrics.Precision, Options{}).P,
		"a macro average of one category":      a.Interval("a", metrics.MacroF1, Options{}).Value,
		"a score without rows":                 NewSample(nil).Interval(metrics.All, metrics.F1, Options{}).Value,
	} {
		if !math.IsNaN(v) {
			t.Errorf("%s is %v, want undefined", what, v)
		}
	}
	if got := a.Interval("d", metrics.Recall, Options{}).Warnings; !slices.Equal(got, []string{FewSentences}) {
		t.Errorf("six items give the warnings %q", got)
	}
	perfect := NewSample(judged(goldLabels)).Interval(metrics.All, metrics.F1, Options{})
	if !slices.Equal(perfect.Warnings, []string{NoVariation}) {
		t.Errorf("a perfect score gives the warnings %q", perfect.Warnings)
	}
}

func TestHolm(t *testing.T) {
	got := Holm([]float64{0.01, 0.04, math.NaN(), 0.03, 0.005, 0.9})
	for i, want := range map[int]float64{0: 0.04, 1: 0.09, 3: 0.09, 4: 0.025, 5: 0.9} {
		near(t, "adjusted p", got[i], want, 1e-15)
	}
	if !math.IsNaN(got[2]) {
		t.Errorf("an undefined p became %v", got[2])
	}
}

func TestQuantileMatchesSorting(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		values := make([]float64, 1+r.IntN(60))
		for i := range values {
			values[i] = float64(r.IntN(20))
		}
		q, sorted := r.Float64(), slices.Sorted(slices.Values(values))
		k, part := math.Modf(q * float64(len(values)-1))
		want := (1-part)*sorted[int(k)] + part*sorted[min(int(k)+1, len(values)-1)]
		near(t, "quantile", quantile(values, q), want, 1e-12)
	}
}

func BenchmarkPaired(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 2))
	n := lengths(r, 2000, 24)
	x, y := NewSample(simulate(r, n)), NewSample(simulate(r, n))
	b.Run("randomise", func(b *testing.B) {
		for b.Loop() {
			Randomise(x, y, metrics.All, metrics.F1, Options{})
		}
	})
	b.Run("bootstrap", func(b *testing.B) {
		for b.Loop() {
			Difference(x, y, metrics.All, metrics.F1, Options{})
		}
	})
}
