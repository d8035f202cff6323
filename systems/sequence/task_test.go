package sequence

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"reprise/data"
	"reprise/data/catalogue"
	"reprise/metrics"
	"reprise/systems/step"
	"reprise/systems/task"
	"reprise/systems/task/tasktest"
	"reprise/systems/template"
)

var crfType, mostFrequentType = Type().Models[0], Type().Models[1]

func bench(t *testing.T, corpus string) (*tasktest.Bench, Task) {
	settings := Defaults()
	settings.CorpusName = corpus
	return tasktest.New(t, catalogue.Finder{DataDir: os.Getenv("REPRISE_DATA"), MemoDir: t.TempDir()}), settings
}

func file(t *testing.T, text string) data.File {
	path := filepath.Join(t.TempDir(), "file.txt")
	err := os.WriteFile(path, []byte(text), 0o666)
	f, digestErr := data.NewFile(path)
	if err := errors.Join(err, digestErr); err != nil {
		t.Fatal(err)
	}
	return f
}

func TestCRFBeatsTheBaselineOnTheSample(t *testing.T) {
	b, sample := bench(t, "sample")
	baseline := metrics.F1.Of(b.Run(sample, mostFrequentType, MostFrequent{"tag"}, data.Dev, data.Train).Counts(metrics.All))
	model := CRF{Settings: template.Defaults("form[0]", "tag[-1]", "tag[0]", "tag[1]")}
	if f1 := metrics.F1.Of(b.Run(sample, crfType, model, data.Dev, data.Train).Counts(metrics.All)); !(f1 > baseline+0.05 && baseline > 0.6) {
		t.Errorf("the CRF has F1 %v and the baseline %v", f1, baseline)
	}
}

func TestNoModelReadsTheLabel(t *testing.T) {
	for _, names := range [][]string{{"form", "chunk"}, {"form", "tag"}, {"label", "form"}, {"form", "cluster"}} {
		label := names[1-slices.Index(names, "form")]
		plan := &task.Plan{Task: Task{Columns: names}}
		for _, model := range []task.Preparer{&CRF{Settings: template.Defaults("lower(" + label + "[0])")}, &MostFrequent{label}} {
			var fault *task.SettingError
			if err := model.Prepare(plan); !errors.As(err, &fault) || fault.Found != label || slices.Contains(fault.Choices, label) {
				t.Errorf("%T reading %s of %v gives %v", model, label, names, err)
			}
		}
	}
}

func TestMistypedLabel(t *testing.T) {
	b, own := bench(t, "")
	own.Train, own.Test = file(t, "A DT B-NP\ncat NN I-NP\n"), file(t, "A DT B-NP\n\nA DT B-NP\ndog NN I_NP\n")
	corpus, err := own.Corpus(b.Planner)
	if err != nil {
		t.Fatal(err)
	}
	var fault *data.Error
	if _, err := corpus.Read.Get(b.Env); !errors.As(err, &fault) || fault.Path != own.Test.Path || fault.Line != 4 {
		t.Errorf("the error is %v", err)
	}
	own.Scoring = byTags
	if c := b.Run(own, crfType, DefaultCRF(), data.Test, data.Train).Counts("I_NP"); c.Gold != 1 || c.Matched != 0 {
		t.Errorf("as a tag it has %+v", c)
	}
}

func TestBadNumberIsFoundByReading(t *testing.T) {
	b, own := bench(t, "")
	own.Columns = []string{"form", "score", "label"}
	own.Train, own.Test = file(t, "a 0.5 X\nb _ Y\n"), file(t, "a 1e3 X\nb 0,5 Y\n")
	model := CRF{Settings: template.Defaults("number(score[-1])|form[0]")}
	if err := model.Prepare(&task.Plan{Planner: b.Planner, Task: own}); err != nil {
		t.Fatal(err)
	}
	var fault *data.Error
	if _, err := model.checked.Get(b.Env); !errors.As(err, &fault) || fault.Path != own.Test.Path || fault.Line != 2 {
		t.Errorf("the error is %v", err)
	}
}

func TestClustersAndVectorsLabelUnseenWords(t *testing.T) {
	b, own := bench(t, "")
	own.Columns, own.Train, own.Test = []string{"form", "label"}, file(t, "cat N\n\nran V\n"), file(t, "dog N\n\nsat V\n")
	for _, feature := range []string{"cluster[0]", "vector[0]"} {
		model := DefaultCRF()
		model.Features = []string{feature}
		model.Clusters.File = file(t, "0\tcat\t1\n0\tdog\t1\n1\tran\t1\n1\tsat\t1\n")
		model.Vectors.File = file(t, "cat 1 0.1\ndog 0.9 0\nran 0 1\nsat 0.1 0.8\n")
		if c := b.Run(own, crfType, model, data.Test, data.Train).Counts(metrics.All); c.Correct != 2 {
			t.Errorf("%s gives %+v", feature, c)
		}
	}
}

type newText []data.Sentence

func (n newText) Compute(*step.Env) (*data.Dataset, error) { return &data.Dataset{Sentences: n}, nil }

func TestNewTextGetsItsTags(t *testing.T) {
	b, own := bench(t, "")
	own.Columns, own.Train = []string{"form", "pos", "label"}, file(t, strings.Repeat("A DT B-NP\ncat NN I-NP\n\n", 3))
	corpus, err := own.Corpus(b.Planner)
	if err != nil {
		t.Fatal(err)
	}
	text := newText{{Forms: []string{"A", "cat"}}, {Forms: []string{"cat"}, Tags: []string{"given"}}}
	items, _ := own.Items(b.Planner, corpus, step.New(b.Planner, step.Transient, "text", text))
	got, err := items.Get(b.Env)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range [][]string{{"DT", "NN"}, {"given"}} {
		if s := got.Sentences[i]; !slices.Equal(s.Column("pos"), want) || len(s.Items) != len(want) {
			t.Errorf("sentence %d is %+v", i, s)
		}
	}
}

func TestCoNLL2000(t *testing.T) {
	if os.Getenv("REPRISE_DATA") == "" {
		t.Skip("REPRISE_DATA is not set")
	}
	b, conll := bench(t, "conll2000")

	// The shared task's baseline, as conlleval scored it.
	c := b.Run(conll, mostFrequentType, MostFrequent{"tag"}, data.Test, data.Train).Counts(metrics.All)
	for metric, want := range map[metrics.Metric]float64{metrics.Precision: 72.58, metrics.Recall: 82.14, metrics.F1: 77.07} {
		if got := 100 * metric.Of(c); !(math.Abs(got-want) <= 0.005) {
			t.Errorf("the baseline's %s is %v, want %v", metric, got, want)
		}
	}

	// CRFsuite's figures.
	c = b.Run(conll, crfType, CRF{Settings: template.Defaults(strings.Fields(`
		form[-2] form[-1] form[0] form[1] form[2] form[-1]|form[0] form[0]|form[1] edges
		tag[-2] tag[-1] tag[0] tag[1] tag[2] tag[-2]|tag[-1] tag[-1]|tag[0] tag[0]|tag[1] tag[1]|tag[2]
		tag[-2]|tag[-1]|tag[0] tag[-1]|tag[0]|tag[1] tag[0]|tag[1]|tag[2]`)...)}, data.Test, data.Train).Counts(metrics.All)
	record := b.Env.Record
	objective := record.Curve[len(record.Curve)-1]
	t.Logf("objective %.4f after %d iterations, %+v", objective, len(record.Curve), c)
	if record.Features != 452_755 || !(math.Abs(objective/13_139.36-1) <= 1e-4) {
		t.Errorf("%d weights reach the objective %v", record.Features, objective)
	}
	if c.Gold != 23_852 || !(math.Abs(c.Matched-22_289) <= 2) || !(math.Abs(c.Predicted-23_769) <= 2) || !(math.Abs(metrics.Accuracy.Of(c)-0.9596) <= 1e-4) {
		t.Errorf("the counts are %+v", c)
	}
}
