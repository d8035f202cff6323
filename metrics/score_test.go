package metrics

import (
	"math"
	"testing"
)

// The expected values were recorded from scikit-learn 1.9.1. Label e is never
// annotated, and the second system never predicts d.
func TestScoresAgreeWithScikitLearn(t *testing.T) {
	const gold = "aacbaababaababbdabbaadaacbbcabaabcababbacbbcaccacababacababaabcbcacadbbdccaaaaacaabcdbabbababbbbbababbcaababaacaaababcbbccbccabaababbaaabaababaacaaaaabcaabcdabcabaccbaaacabaabaacbc"
	nan := math.NaN()
	for predicted, want := range map[string][]Score{
		"aaceabbaebabcabdabbaadaacbbcaaacebabebbacbbceceacababacaacbaabceeacadbbcccacaaabcabcdbabaaaabbbbbabbbbcaaaabaaecaaeabcbeccbccaeaababbeabbbababaaaaaaabbcaabcdaecacaccbacaceeaabaacbc": {
			{All, Accuracy, 0.77777778, 180}, {All, MacroPrecision, 0.69951246, 180},
			{All, MacroRecall, 0.63499439, 180}, {All, MacroF1, 0.66390383, 180},
			{"a", Precision, 0.90140845, 81}, {"a", Recall, 0.79012346, 81}, {"a", F1, 0.84210526, 81},
			{"e", Precision, 0, 0}, {"e", Recall, nan, 0}, {"e", F1, 0, 0},
		},
		"cacbcacacabcbcbaabbabaaacbbcabaaacccabbbccbbaabacaaabbccbabacbbbcaccbcbaccaaaaacaabcabababcaccbbaabacbbaabccaacbacbbabbbccbbcaaaababbaaabcababacaaaaacacabbbccbcaaaacbaaacabaabacccc": {
			{All, Accuracy, 0.67222222, 180}, {All, MacroPrecision, 0.48843147, 180},
			{All, MacroRecall, 0.51884119, 180}, {All, MacroF1, 0.49698025, 180},
			{"c", Precision, 0.46, 33}, {"c", Recall, 0.6969697, 33}, {"c", F1, 0.55421687, 33},
			{"d", Precision, nan, 6}, {"d", Recall, 0, 6}, {"d", F1, 0, 6},
		},
	} {
		var outcomes []Outcome
		for i := range predicted {
			outcomes = AppendLabelled(outcomes, Outcome{Gold: gold[i : i+1], Predicted: predicted[i : i+1]}, gold[i] == predicted[i])
		}
		for _, w := range want {
			var got Score
			for _, s := range Scores(Tallies(outcomes), []Metric{w.Metric}) {
				if s.Category == w.Category {
					got = s
				}
			}
			if got.Metric != w.Metric || got.N != w.N || math.IsNaN(got.Value) != math.IsNaN(w.Value) || math.Abs(got.Value-w.Value) > 1e-8 {
				t.Errorf("got %v, want %v", got, w)
			}
		}
	}
}
