package classify

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"reprise/data"
	"reprise/systems/learn/svm"
	"reprise/systems/task/tasktest"
)

// The scores are those of scikit-learn 1.9.1: LinearSVC(tol=1e-10), inside
// OneVsRestClassifier for several labels. Each text has two of
// TfidfVectorizer(sublinear_tf=True): one with ngram_range=(1, 2) and token_pattern=r"\S+",
// and one with analyzer="char_wb" and ngram_range=(2, 5).
func TestSVMAgreesWithScikitLearn(t *testing.T) {
	pairs := own(t, "a,b,label\ncafé au lait,naïve café,yes\ntea,not tea,no\nnot café,tea tea,no\na tea,a café,yes\n",
		"a,b,label\nnot tea,café,yes\ncafé,not tea,no\n")
	pairs.Texts = []string{"a", "b"}
	for name, test := range map[string]struct {
		task   Task
		c      float64
		ngrams int
		scores [][]float64
		labels []string
	}{
		"one label": {
			own(t, trainRows, testRows), 1, 208,
			[][]float64{{0.33996, -0.25664, -0.97311}, {-0.89169, 0.6751, -0.70109}, {-0.28235, -0.15093, -0.23237}},
			[]string{"guide", "news", "news"},
		},
		"several labels": {
			own(t, dishes, "text,label\nhot soup now,food\ncold tea,drink\ntea,hot\n"), 4, 102,
			[][]float64{{-1.50283, 0.9941, 0.92331}, {0.84256, -0.92722, -0.94262}, {0.10232, -1.21102, -0.03269}},
			[]string{"food hot", "drink", "drink"},
		},
		"two texts": {pairs, 1, 126, [][]float64{{-0.29605, 0.29605}, {0.748, -0.748}}, []string{"yes", "no"}},
	} {
		t.Run(name, func(t *testing.T) {
			b, model := tasktest.New(t, nil), DefaultSVM()
			model.C, model.Tolerance = test.c, 1e-5
			corpus, err := read(b, test.task)
			if err != nil {
				t.Fatal(err)
			}
			fitted, err := model.Fit(b.Env, corpus.With(corpus.Train))
			if err != nil {
				t.Fatal(err)
			}
			if got := fitted.Vocabulary.Names.Len() - 1; got != test.ngrams {
				t.Errorf("got %d n-grams, want %d", got, test.ngrams)
			}
			model.eachVector(1, fitted.Vocabulary, corpus.Split(data.Test), func(i int, x svm.Vector) {
				near := func(got float32, want float64) bool { return math.Abs(float64(got)-want) < 1e-4 }
				if got := fitted.Model.Scores(x); !slices.EqualFunc(got, test.scores[i], near) {
					t.Errorf("text %d: got %v, want %v", i+1, got, test.scores[i])
				}
			})
			for i, answers := range b.Run(test.task, Type().Models[2], model, data.Test, data.Train).Answers {
				if got := strings.Join(answers[0].LabelSet(), " "); got != test.labels[i] {
					t.Errorf("text %d: got %q, want %q", i+1, got, test.labels[i])
				}
			}
		})
	}
}

func TestCharacterNgramsLieBetweenSpaces(t *testing.T) {
	text := newText("Don't  go!")
	v := TFIDF{CharNgrams: []int{5}}.newVocabulary([]data.Sentence{text})
	var got []string
	for id := range int32(v.Names.Len()) {
		got = append(got, strings.TrimSpace(v.Names.Name(id)))
	}
	if want := []string{"(bias)", `" Don'"`, `"Don't"`, `"on't "`, `" go! "`}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSVMGivesTheLabelsAboveItsThreshold(t *testing.T) {
	c := own(t, dishes, "text,label\ntea,hot\n")
	for threshold, want := range map[float64]data.Answer{
		-0.5: {Labels: []string{"drink", "hot"}},
		5:    {Label: "drink"}, // every training text has a label
	} {
		model := DefaultSVM()
		model.C, model.Tolerance, model.Threshold = 4, 1e-5, threshold
		r := tasktest.New(t, nil).Run(c, Type().Models[2], model, data.Test, data.Train)
		if got := r.Answers[0][0]; !reflect.DeepEqual(got, want) {
			t.Errorf("threshold %v: got %+v, want %+v", threshold, got, want)
		}
	}
}

func TestSVMAnswersATextWithNoKnownNgram(t *testing.T) {
	c := own(t, "text,label\na,x\nb,y\nc,y\n", "text,label\n猫,y\n")
	r := tasktest.New(t, nil).Run(c, Type().Models[2], DefaultSVM(), data.Test, data.Train)
	if got := r.Answers[0][0].Label; got != "y" {
		t.Errorf("got %q, want the commoner label", got)
	}
}

func TestSVMSaysIfItStoppedEarly(t *testing.T) {
	b, model := tasktest.New(t, nil), DefaultSVM()
	model.MaxIterations = 1
	b.Run(own(t, trainRows, testRows), Type().Models[2], model, data.Test, data.Train)
	if got := strings.Join(b.Env.Record.Cautions, " "); !strings.Contains(got, "before it converged") {
		t.Errorf("the footnotes are %q", got)
	}
}
