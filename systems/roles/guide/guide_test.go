package guide

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"reprise/data"
	"reprise/data/catalogue"
	"reprise/systems/step"
	"reprise/systems/task/tasktest"
	"reprise/systems/words"
)

type sentences [][]string

func (s sentences) Compute(*step.Env) ([][]string, error) { return s, nil }

// example annotates "Xxx lent ...": the first word has one role, and all after the verb another.
func example(text, first, rest string) string {
	return fmt.Sprintf(`<sentence><text>%s</text><annotationSet><layer name="Target"><label start="4" end="7" name="Target"/></layer>
<layer name="FE"><label start="0" end="2" name=%q/><label start="9" end="%d" name=%q/></layer></annotationSet></sentence>`, text, first, len(text)-1, rest)
}

const evaluated = "Zoe lent the old red bicycle that she never rode any more ."

func fit(t *testing.T, examples ...string) *Guide {
	t.Helper()
	b := tasktest.New(t, catalogue.Finder{})
	unit := `<lexUnit name="lend.v" frame="Lending">` + strings.Join(examples, "") + "</lexUnit>"
	f := Fit{
		Release:    data.Source{FS: fstest.MapFS{"lu/lu1.xml": {Data: []byte(unit)}}},
		Evaluation: step.New(b.Planner, step.Transient, "text", sentences{strings.Fields(evaluated)}),
	}
	clusters := words.DefaultClusters()
	clusters.Corpus, clusters.Count = catalogue.Sample, 5
	var err error
	if f.Clusters, err = clusters.Declare(b.Planner, f.Evaluation); err != nil {
		t.Fatal(err)
	}
	g, err := step.New(b.Planner, step.Cached, "guide", f).Get(b.Env)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

var ordinary = example("Ann lent a book", "Lender", "Theme") + example("Bob lent money", "Lender", "Theme")

func TestLearnsRolesFromWordsAlone(t *testing.T) {
	r, p := Reader{Guide: fit(t, ordinary)}, map[string]float64{}
	forms, target := strings.Fields("Today Eve lent tools"), &data.Item{Span: data.TokenSpan(2), Type: "lend.v"}
	r.LogProbabilities(forms, target, "Lending", data.Range{Start: 1, End: 2}, func(role string, logP float64) { p[role] = math.Exp(logP) })
	if !(p["Lender"] >= 0.7) || !(math.Abs(p["Lender"]+p["Theme"]-1) <= 1e-9) {
		t.Errorf("the subject has %v", p)
	}
	r.LogProbabilities(forms, target, "Giving", data.Range{Start: 1, End: 2}, func(role string, _ float64) {
		t.Errorf("%s in a frame without examples", role)
	})
}

func TestSentencesOfTheEvaluationCorpusLeaveNoTrace(t *testing.T) {
	without := fit(t, ordinary)
	for text, dropped := range map[string]bool{
		evaluated: true,
		"ZOE lent the old, red bicycle that she never rode any more":  true,
		"Amy lent the old red bicycle that she never rode any more .": true,
		"Zoe lent a ladder": false,
	} {
		with := fit(t, example(text, "Secret", "Theme"), ordinary)
		if same := reflect.DeepEqual(with, without); same != dropped {
			t.Errorf("%q: the model is unchanged: %t, want %t", text, same, dropped)
		}
	}
}
