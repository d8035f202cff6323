package classify

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"reprise/data"
	"reprise/metrics"
	"reprise/systems/task/tasktest"
)

// The values are those of scikit-learn 1.9.1: accuracy_score, and
// precision_recall_fscore_support with zero_division=0, on the binarised labels.
func TestLabelSetsAreScoredAsInScikitLearn(t *testing.T) {
	answersOf := func(sets ...string) (answers [][]data.Answer) {
		for _, letters := range sets {
			answers = append(answers, []data.Answer{data.AnswerWith(strings.Split(letters, "")...)})
		}
		return answers
	}
	gold := &data.Dataset{}
	for i, answers := range answersOf("ab", "a", "", "bc", "c", "abc", "a", "b", "d", "") {
		s := newText("text")
		s.Answers = answers
		if i < 4 {
			s.Items[0].Categories = []string{"site=p"}
		}
		gold.Sentences = append(gold.Sentences, s)
	}
	outcomes, err := Task{}.Score(gold, answersOf("ab", "ab", "", "c", "", "abc", "b", "be", "a", "c"))
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]float64{}
	for _, s := range metrics.Scores(metrics.Tallies(outcomes), Type().Metrics) {
		got[s.Category+" "+s.Metric] = s.Value
	}
	for name, want := range map[string]float64{
		"all accuracy": 0.3, "all precision": 0.6153846153846154, "all recall": 0.6666666666666666, "all f1": 0.64,
		"all macro_precision": 0.4033333333333333, "all macro_recall": 0.4333333333333333, "all macro_f1": 0.41666666666666663,
		"all weighted_f1": 0.6388888888888888, "b precision": 0.6, "b recall": 0.75, "b f1": 2.0 / 3,
		"site=p accuracy": 0.5, "site=p f1": 0.8, // counted by hand
	} {
		if !(math.Abs(got[name]-want) < 1e-12) {
			t.Errorf("%s: got %v, want %v", name, got[name], want)
		}
	}
}

const dishes = `{"text": "hot soup", "label": ["food", "hot"]}
{"text": "hot tea", "label": ["hot"]}
{"text": "cold soup", "label": "food"}
{"text": "cold tea", "label": ["drink"]}
{"text": "hot hot stew", "label": ["hot", "food"]}
{"text": "soup of the day", "label": ["food"]}
`

// The probabilities are those of scikit-learn 1.9.1: OneVsRestClassifier over
// LogisticRegression(C=1), on the features of TestLogLinearAgreesWithScikitLearn.
func TestEachLabelIsDecidedAsInScikitLearn(t *testing.T) {
	c := own(t, dishes, "text,label\nhot soup now,food\ncold tea,drink\nsoup,hot\n")
	for threshold, want := range map[float64][]data.Answer{
		0.5: {{Labels: []string{"food", "hot"}, Confidence: 0.70702442}, {Label: "drink", Confidence: 0.57033936}, {Label: "food", Confidence: 0.70251998}},
		0.4: {2: {Labels: []string{"food", "hot"}, Confidence: 0.45632949}},
		0.9: {{Label: "food", Confidence: 0.77197316}}, // every training text has a label
	} {
		model := DefaultLogLinear()
		model.Threshold = threshold
		r := tasktest.New(t, nil).Run(c, Type().Models[0], model, data.Test, data.Train)
		for i, want := range want {
			got := r.Answers[i][0]
			if want.Confidence > 0 && !(slices.Equal(got.LabelSet(), want.LabelSet()) && math.Abs(got.Confidence-want.Confidence) < 1e-4) {
				t.Errorf("threshold %v, text %d: got %+v, want %+v", threshold, i+1, got, want)
			}
		}
	}
}

func TestATextMayGetNoLabelIfATrainingTextHasNone(t *testing.T) {
	c := own(t, dishes+`{"text": "the bill please", "label": []}`, "text,label\nthe bill please,food\n")
	run := func(workers int) [][]data.Answer {
		b := tasktest.New(t, nil)
		b.Env.Workers = workers
		return b.Run(c, Type().Models[0], DefaultLogLinear(), data.Test, data.Train).Answers
	}
	if one, two := run(1), run(2); one[0][0].LabelSet() != nil || !reflect.DeepEqual(one, two) {
		t.Errorf("got %+v and %+v", one, two)
	}
}
