package restrict

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"reprise/data"
	"reprise/data/catalogue"
	"reprise/metrics"
	"reprise/systems/step"
	"reprise/systems/task"
	"reprise/systems/task/tasktest"
)

// grams returns the n-grams of each term, such as "tag[%d]", within one token of the head.
func grams(n int, terms ...string) []string {
	var templates []string
	for _, term := range terms {
		for start := -1; start+n <= 2; start++ {
			var parts []string
			for offset := start; offset < start+n; offset++ {
				parts = append(parts, strings.ReplaceAll(term, "%d", fmt.Sprint(offset)))
			}
			templates = append(templates, strings.Join(parts, "|"))
		}
	}
	return templates
}

var (
	fourTerms = []string{"lower(form[%d])", "lemma[%d]", "tag[%d]", "type[%d]"}
	featuresA = append(grams(1, fourTerms...), "edges")
)

// asRun returns the task and a CRF as the thesis's program has them.
func asRun(features []string) (Task, CRF) {
	corpus, crf := on("restrictiveness"), DefaultCRF()
	corpus.Tags, crf.Chain, crf.Features = Gold, OverTokens, features
	return corpus, crf
}

// With L1, about ten test items have a probability within .005 of a half, and fall
// on either side with where the search stops: CRFsuite counts 149, 67, 67, 127 at
// its default stop, and 151, 73, 65, 121 when it runs on (delta 1e-8). So those
// ties may go either way, and the other items must agree.
func TestCRFsuiteObjectivesAndCounts(t *testing.T) {
	for _, want := range []struct {
		l1, l2, objective, tolerance, tie float64
		counts                            [4]float64
	}{
		{0, 1, 826.2079, 1e-4, 0, [4]float64{145, 65, 71, 129}},
		{0.5, 0.001, 923.883, 5e-4, 0.005, [4]float64{149, 67, 67, 127}},
	} {
		b := realBench(t)
		corpus, crf := asRun(featuresA)
		crf.L1, crf.L2 = want.l1, want.l2
		result := b.Run(corpus, model("crf"), crf, data.Test, data.Train, data.Dev)
		record := b.Env.Record
		objective := record.Curve[len(record.Curve)-1]
		if record.Features != 27_767 || !(math.Abs(objective/want.objective-1) <= want.tolerance) {
			t.Errorf("l1 %v: %d weights and objective %.4f, want 27767 and %v", want.l1, record.Features, objective, want.objective)
		}
		t.Logf("l1 %v: objective %.4f, counts %v", want.l1, objective, confusion(result.Counts(metrics.All)))
		var decided metrics.Counts
		for _, o := range result.Outcomes {
			if math.Abs(o.Confidence-0.5) >= want.tie {
				decided.Add(o.Counts)
			}
		}
		counts := confusion(decided)
		if decided.Items < 395 || !slices.EqualFunc(counts[:], want.counts[:], func(got, want float64) bool { return got <= want+2 }) {
			t.Errorf("l1 %v: counts %v without the ties, want %v", want.l1, counts, want.counts)
		}
	}
}

// The expected figures are CRFsuite's on the same features.
func TestTheAuditUnderBothScorers(t *testing.T) {
	const short = "prefix2(tag[%d])"
	b := realBench(t)
	for _, want := range []struct {
		name            string
		features        []string
		thesis, correct float64
	}{
		{"chunking", slices.Concat(featuresA, grams(1, short)), .655, .686},
		{"extended", featuresA, .661, .690},
		{"n-gram/position", slices.Concat(
			[]string{"quarter[0]", "lower(form[0])", "prefix2(tag[0])", "lemma[0]", "type[0]", "edges"},
			grams(3, fourTerms...), grams(2, fourTerms...), grams(2, short, "type[%d]|tag[%d]")), .655, .679},
	} {
		for scorer, f1 := range map[string]float64{ThesisScorer: want.thesis, CorrectScorer: want.correct} {
			corpus, crf := asRun(want.features)
			corpus.Scorer = scorer
			result := b.Run(corpus, model("crf"), crf, data.Test, data.Train, data.Dev)
			if c := result.Counts(metrics.All); c.Items != 410 || !(math.Abs(metrics.F1.Of(c)-f1) <= .012) {
				t.Errorf("%s, %s scorer: F1 %.3f on %v items, want %v on 410", want.name, scorer, metrics.F1.Of(c), c.Items, f1)
			}
			misread := 0
			for _, o := range result.Outcomes {
				if o.Span[0].Start != head(&result.Gold.Sentences[o.Sentence].Items[o.Item]) {
					misread++
				}
			}
			if want := map[string]int{ThesisScorer: 229}[scorer]; misread != want {
				t.Errorf("the %s scorer misreads %d items, want %d", scorer, misread, want)
			}
		}
	}
}

func TestColumnsOnAWorkedExample(t *testing.T) {
	want := map[string]string{
		"comma_before":      "no no yes",
		"comma_after":       "no yes yes",
		"enclosed":          "no no yes",
		"quadrant":          "1 2 ",
		"distance":          "0 0 2",
		"length":            "1 2 2",
		"noun_lemma":        "mayor mayor mayor",
		"noun_determiner":   "the the the",
		"governor_form":     "left left left",
		"first_tag":         "JJ IN WP",
		"object_form":       "none Rome none",
		"object_determiner": "none bare none",
		"before_form":       "The mayor ,",
		"after_relation":    "SBJ P P",
	}
	for name, want := range want {
		s := parse(example)
		addColumns(&s, data.CoNLL2009, []string{name})
		values := s.Column(name)
		if got := strings.Join([]string{values[1], values[3], values[7]}, " "); got != want || values[0] != "" {
			t.Errorf("%s: %q, want %q", name, values, want)
		}
		if got := fmt.Sprint(s.Column("type"), s.Column("quarter")); got != "[_ adjectival _ prepositional _ _ _ relative _ _] [1 1 1 2 2 3 3 3 4 4]" {
			t.Fatalf("types and quarters: %s", got)
		}
	}
}

func sampleResources() Resources {
	r := defaultResources()
	r.Entities.Corpus, r.Vectors.Corpus, r.Vectors.Dimensions, r.Vectors.MinCount = catalogue.Sample, catalogue.Sample, 8, 1
	return r
}

// Every column but the encoder's is read, so this also shows that none fails on any token.
func TestModelsLearnTheSampleWhateverIsPosed(t *testing.T) {
	var features task.Features
	for _, name := range slices.Concat(schema.Text, vectorColumns(vectorColumn)) {
		features = append(features, name+"[0]")
	}
	crf, loglinear := DefaultCRF(), DefaultLogLinear()
	crf.Features, crf.Resources = features, sampleResources()
	loglinear.Features, loglinear.Resources = features, sampleResources()
	overTokens := crf
	overTokens.Chain = OverTokens

	b, corpus, posed := tasktest.New(t, catalogue.Finder{}), on(catalogue.Sample), on(catalogue.Sample)
	posed.Scorer = ThesisScorer
	floor := metrics.Accuracy.Of(b.Run(corpus, model("majority_by_type"), MajorityByType{}, data.Dev, data.Train).Counts(metrics.All))
	for _, system := range []struct {
		model    string
		settings task.Settings
	}{{"crf", crf}, {"crf", overTokens}, {"loglinear", loglinear}} {
		plain := b.Run(corpus, model(system.model), system.settings, data.Dev, data.Train)
		if accuracy := metrics.Accuracy.Of(plain.Counts(metrics.All)); !(accuracy > floor) {
			t.Errorf("%s: accuracy %.3f is not above the majority's %.3f", system.model, accuracy, floor)
		}
		tokens := b.Run(posed, model(system.model), system.settings, data.Dev, data.Train)
		for n, s := range plain.Gold.Sentences {
			for k := range s.Items {
				if got := tokens.Answers[n][head(&s.Items[k])]; !reflect.DeepEqual(got, plain.Answers[n][k]) {
					t.Fatalf("%s: %v among all tokens, but %v among modifiers", system.model, got, plain.Answers[n][k])
				}
			}
		}
	}
}

func TestFrameNetIsNeededOnlyByTemplatesThatReadIt(t *testing.T) {
	for template, needed := range map[string]string{"noun_tag[0]": "", "noun_entity[0]": "framenet-1.5", "vector[0]|type[0]": "framenet-1.7"} {
		b := tasktest.New(t, catalogue.Finder{DataDir: t.TempDir()})
		crf := DefaultCRF()
		crf.Features = task.Features{template}
		err := crf.Prepare(&task.Plan{Planner: b.Planner})
		if needed == "" {
			if err != nil {
				t.Errorf("%s: %v", template, err)
			}
			continue
		}
		missing, ok := errors.AsType[*task.MissingCorpus](err)
		if !ok || !strings.Contains(missing.Message, "reprise data fetch "+needed) || !strings.Contains(missing.Message, "features.entities=[]") {
			t.Errorf("%s: got %v, want both ways on", template, err)
		}
	}
}

func TestEntityTagsFromTheUsersColumn(t *testing.T) {
	r := Resources{Entities: Entities{Column: "pfeat"}, named: true}
	annotate := func(tags string) (*data.Dataset, error) {
		d := dataset(example)
		d.Sentences[0].Columns = []data.Column{{Name: "pfeat", Values: strings.Fields(tags)}}
		return r.addEntities(&step.Env{}, d)
	}
	d, err := annotate("_ B-PER I-PER O WORK-OF-ART _ _ _ _ _")
	if err != nil || fmt.Sprint(d.Sentences[0].Column("entity")) != "[O PER PER O WORK-OF-ART O O O O O]" {
		t.Errorf("%+v, %v", d, err)
	}
	if _, err := annotate("_ _ _ _ _ _ _ _ _ _"); err == nil || !strings.Contains(err.Error(), "is empty") {
		t.Errorf("an empty column: %v", err)
	}
}

func TestChooseThreshold(t *testing.T) {
	// Up to .30 F1 is 6/8 and accuracy 4/6; above .40 they are 4/5 and 5/6.
	guesses := []guess{{.9, true}, {.8, true}, {.4, false}, {.4, false}, {.3, true}, {.1, false}}
	if got, counts := chooseThreshold(guesses, 0); got != .5 || confusion(counts) != [4]float64{2, 0, 1, 3} {
		t.Errorf("threshold %v with %v", got, confusion(counts))
	}
	// Up to .30 F1 is 8/11 and accuracy 5/8; above .40 they are 4/6 and 6/8. The
	// last threshold whose neighbours are all up to .30 is .25.
	guesses = append(guesses, guess{.3, true}, guess{.4, false})
	for slack, want := range map[float64]float64{0: .25, .1: .5} {
		if got, _ := chooseThreshold(guesses, slack); got != want {
			t.Errorf("slack %v: threshold %v, want %v", slack, got, want)
		}
	}
	if got, _ := chooseThreshold(nil, 0); got != .5 {
		t.Errorf("without guesses: %v", got)
	}
}
