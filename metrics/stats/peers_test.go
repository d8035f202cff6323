package stats

import (
	"math"
	"slices"
	"strings"
	"testing"

	"reprise/metrics"
)

// One label a letter, three a sentence. The expected values in this file were
// recorded from scikit-learn 1.9.1 and SciPy 1.18.1, with 60,000 resamples.
const (
	goldLabels = "aacbaababaababbdabbaadaacbbcabaabcababbacbbcaccacababacababaabcbcacadbbdccaaaaacaabcdbabbababbbbbababbcaababaacaaababcbbccbccabaababbaaabaababaacaaaaabcaabcdabcabaccbaaacabaabaacbc"
	firstSeed  = "aaceabbaebabcabdabbaadaacbbcaaacebabebbacbbceceacababacaacbaabceeacadbbcccacaaabcabcdbabaaaabbbbbabbbbcaaaabaaecaaeabcbeccbccaeaababbeabbbababaaaaaaabbcaabcdaecacaccbacaceeaabaacbc"
	secondSeed = "aacbacbaaaaaabbaabbcadaabbbabbaabcccbbbccbbcaccaeaaabaeababaebabcacaeabdccaabaacaaacdbaebabaecabbabbbaccaeaebacaaababcbeceeccebbacaabaaabaababaacceaaabccaeccabcabaccbaaacabaabbaacc"
	baseline   = "cacbcacacabcbcbaabbabaaacbbcabaaacccabbbccbbaabacaaabbccbabacbbbcaccbcbaccaaaaacaabcabababcaccbbaabacbbaabccaacbacbbabbbccbbcaaaababbaaabcababacaaaaacacabbbccbcaaaacbaaacabaabacccc"
)

func judged(predicted string) []metrics.Outcome {
	var outcomes []metrics.Outcome
	for i := range predicted {
		row := metrics.Outcome{Kind: metrics.Token, Sentence: i / 3, Item: i % 3, Gold: goldLabels[i : i+1], Predicted: predicted[i : i+1]}
		outcomes = metrics.AppendLabelled(outcomes, row, row.Gold == row.Predicted)
	}
	return outcomes
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %.12g, want %.12g ± %g", what, got, want, tolerance)
	}
}

func TestResamplingAgreesWithSciPy(t *testing.T) {
	a, b := NewSample(judged(firstSeed), judged(secondSeed)), NewSample(judged(baseline))
	o := Options{Resamples: 60000}
	for _, c := range []struct {
		category                            string
		metric                              metrics.Metric
		value, low, high, gain, from, to, p float64
	}{
		{metrics.All, metrics.Accuracy, 0.761111111111, 0.7250, 0.7972, 0.088888888889, 0.0194, 0.1556, 0.0171},
		{"b", metrics.F1, 0.769003931848, 0.7141, 0.8188, 0.096590138745, 0.0043, 0.1920, 0.0501},
		{metrics.All, metrics.MacroF1, 0.628616038866, 0.5683, 0.6665, 0.131635793078, 0.0584, 0.1890, 0.0794},
		{metrics.All, metrics.WeightedF1, 0.794385725538, 0.7581, 0.8285, 0.126060723639, 0.0559, 0.1938, 0.0010},
		{metrics.All, metrics.Matthews, 0.657231341152, 0.6042, 0.7096, 0.148949150140, 0.0483, 0.2479, 0.0060},
	} {
		t.Run(c.metric.Name, func(t *testing.T) {
			e, d := a.Interval(c.category, c.metric, o), Difference(a, b, c.category, c.metric, o)
			near(t, "value", e.Value, c.value, 1e-11)
			near(t, "low", e.Low, c.low, 0.003)
			near(t, "high", e.High, c.high, 0.003)
			near(t, "difference", d.Value, c.gain, 1e-11)
			near(t, "its low", d.Low, c.from, 0.003)
			near(t, "its high", d.High, c.to, 0.003)
			near(t, "p", Randomise(a, b, c.category, c.metric, o).P, c.p, 0.005)
			near(t, "p, reversed", Randomise(b, a, c.category, c.metric, o).P, c.p, 0.005)
		})
	}
}

func TestAgreementAgreesWithPeers(t *testing.T) {
	g := Agree(Pairs(judged(firstSeed), judged(baseline)))
	if g.OnlyA != 45 || g.OnlyB != 26 || g.Both != 95 || g.Neither != 14 {
		t.Errorf("got %+v", g)
	}
	near(t, "McNemar", g.P, 0.03192716208321237, 1e-12)
	near(t, "McNemar", McNemar(0, 5), 0.0625, 1e-12)
	near(t, "McNemar", McNemar(1200, 1100), 0.03896685268382023, 1e-10)
	near(t, "McNemar", McNemar(3, 4), 1, 1e-12)
	near(t, "κ", g.Kappa, 0.3340465365070875, 1e-12)
	near(t, "κ", Kappa(strings.Split(goldLabels, ""), strings.Split(firstSeed, "")), 0.6772892295280355, 1e-12)
	if k := Kappa([]string{"a", "a"}, []string{"a", "a"}); !math.IsNaN(k) {
		t.Errorf("κ of one label = %v, want undefined", k)
	}
}

func TestConfusionsAgreeWithScikitLearn(t *testing.T) {
	var got [4][5]int
	found := Confusions(judged(firstSeed))
	for _, c := range found {
		got[c.Gold[0]-'a'][c.Predicted[0]-'a'] += c.Count
	}
	if want := [4][5]int{{64, 6, 7, 0, 4}, {6, 44, 1, 0, 9}, {1, 2, 27, 0, 3}, {0, 0, 1, 5, 0}}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	if want := (Confusion{metrics.Token, "b", "e", true, 9}); found[3] != want {
		t.Errorf("the commonest mistake is %v, want %v", found[3], want)
	}
}

func TestPrecisionRecallAgreesWithScikitLearn(t *testing.T) {
	var outcomes []metrics.Outcome
	for i, p := range []float64{.9, .8, .8, .6, .4, .25, .25, .1} {
		row := metrics.Outcome{Gold: "ynyynnyn"[i : i+1], Predicted: "y", Confidence: p}
		if p < 0.5 {
			row.Predicted, row.Confidence = "n", 1-p
		}
		outcomes = metrics.AppendLabelled(outcomes, row, row.Gold == row.Predicted)
	}
	same := func(a, b Point) bool {
		return math.Abs(a.Threshold-b.Threshold)+math.Abs(a.Precision-b.Precision)+math.Abs(a.Recall-b.Recall) < 1e-12
	}
	want := []Point{{.9, 1, .25}, {.8, 2. / 3, .5}, {.6, .75, .75}, {.4, .6, .75}, {.25, 4. / 7, 1}, {.1, .5, 1}}
	if got := PrecisionRecall(outcomes, "y"); !slices.EqualFunc(got, want, same) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := PrecisionRecall(outcomes, ""); !same(got[len(got)-1], Point{.6, .75, .75}) {
		t.Errorf("the curve of all answers ends at %v, not at the accuracy", got[len(got)-1])
	}
	if got := PrecisionRecall(judged(baseline), ""); got != nil {
		t.Errorf("a system without confidences has the curve %v", got)
	}
}
