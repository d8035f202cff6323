package metrics

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"testing"
)

var all = []Metric{Accuracy, F1, Precision, Recall, MacroF1, MacroPrecision, MacroRecall, WeightedF1, Matthews}

// The expected values were recorded from scikit-learn 1.9.1. Label e is never
// annotated, and the second system never predicts d.
func TestScoresAgreeWithScikitLearn(t *testing.T) {
	const gold = "aacbaababaababbdabbaadaacbbcabaabcababbacbbcaccacababacababaabcbcacadbbdccaaaaacaabcdbabbababbbbbababbcaababaacaaababcbbccbccabaababbaaabaababaacaaaaabcaabcdabcabaccbaaacabaabaacbc"
	nan := math.NaN()
	for predicted, want := range map[string][]Score{
		"aaceabbaebabcabdabbaadaacbbcaaacebabebbacbbceceacababacaacbaabceeacadbbcccacaaabcabcdbabaaaabbbbbabbbbcaaaabaaecaaeabcbeccbccaeaababbeabbbababaaaaaaabbcaabcdaecacaccbacaceeaabaacbc": {
			{All, Accuracy.Name, 0.77777778, 180}, {All, MacroPrecision.Name, 0.69951246, 180},
			{All, MacroRecall.Name, 0.63499439, 180}, {All, MacroF1.Name, 0.66390383, 180},
			{All, WeightedF1.Name, 0.81463342, 180}, {All, Matthews.Name, 0.68455581, 180},
			{"a", Precision.Name, 0.90140845, 81}, {"a", Recall.Name, 0.79012346, 81}, {"a", F1.Name, 0.84210526, 81},
			{"e", Precision.Name, 0, 0}, {"e", Recall.Name, nan, 0}, {"e", F1.Name, 0, 0},
		},
		"cacbcacacabcbcbaabbabaaacbbcabaaacccabbbccbbaabacaaabbccbabacbbbcaccbcbaccaaaaacaabcabababcaccbbaabacbbaabccaacbacbbabbbccbbcaaaababbaaabcababacaaaaacacabbbccbcaaaacbaaacabaabacccc": {
			{All, Accuracy.Name, 0.67222222, 180}, {All, MacroPrecision.Name, 0.48843147, 180},
			{All, MacroRecall.Name, 0.51884119, 180}, {All, MacroF1.Name, 0.49698025, 180},
			{All, WeightedF1.Name, 0.66832500, 180}, {All, Matthews.Name, 0.50828219, 180},
			{"c", Precision.Name, 0.46, 33}, {"c", Recall.Name, 0.6969697, 33}, {"c", F1.Name, 0.55421687, 33},
			{"d", Precision.Name, nan, 6}, {"d", Recall.Name, 0, 6}, {"d", F1.Name, 0, 6},
		},
	} {
		var outcomes []Outcome
		for i := range predicted {
			outcomes = AppendLabelled(outcomes, Outcome{Gold: gold[i : i+1], Predicted: predicted[i : i+1]}, gold[i] == predicted[i])
		}
		for _, w := range want {
			var got Score
			for _, s := range Scores(Tallies(outcomes), all) {
				if s.Category == w.Category && s.Metric == w.Metric {
					got = s
				}
			}
			if got.Metric != w.Metric || got.N != w.N || math.IsNaN(got.Value) != math.IsNaN(w.Value) || math.Abs(got.Value-w.Value) > 1e-8 {
				t.Errorf("got %v, want %v", got, w)
			}
		}
	}
}

func TestAConstantAnswerHasNoCorrelation(t *testing.T) {
	if got := Matthews.OfClasses([]Counts{{Matched: 3, Predicted: 5, Gold: 3}, {Gold: 2}}); got != 0 {
		t.Errorf("got %v, and scikit-learn gives 0", got)
	}
}

func TestDistinctLeavesOutRepeats(t *testing.T) {
	list := []Metric{Accuracy, F1, Precision, Recall, Matthews}
	oneLabel := Counts{Matched: 7, Predicted: 10, Gold: 10, Correct: 7, Items: 10}
	spans := Counts{Matched: 2, Predicted: 3, Gold: 4, Correct: 7, Items: 10}
	got := fmt.Sprint(Distinct(list, oneLabel, false), Distinct(list[:4], oneLabel, true), Distinct(list, spans, false))
	if want := "[accuracy matthews] [f1 precision recall] [accuracy f1 precision recall]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAMetricIsStoredWholeAndReadByNameToo(t *testing.T) {
	f2 := Metric{Name: "f2", Label: "F2", Numerator: Counts{Matched: 5}, Denominator: Counts{Predicted: 1, Gold: 4}}
	stored, _ := json.Marshal([]any{f2, "macro_f1"})
	var got []Metric
	if err := json.Unmarshal(stored, &got); err != nil || !slices.Equal(got, []Metric{f2, MacroF1}) {
		t.Errorf("got %#v, %v", got, err)
	}
}
