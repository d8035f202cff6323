package roles

import (
	"fmt"
	"math"
	"testing"

	"reprise/data"
	"reprise/data/catalogue/cataloguetest"
	"reprise/metrics"
	"reprise/systems/frames"
	"reprise/systems/task/tasktest"
)

func release(t *testing.T, name string, needed ...string) (Task, *data.Corpus) {
	b, settings := tasktest.New(t, cataloguetest.Finder(t, append(needed, name)...)), Defaults()
	settings.CorpusName = name
	return settings, ready(t, b, settings)
}

func total(t *testing.T, settings Task, gold *data.Dataset, answers [][]data.Answer) metrics.Counts {
	outcomes, err := settings.Score(gold, answers)
	if err != nil {
		t.Fatal(err)
	}
	return metrics.Tallies(outcomes)[0].Counts
}

func TestFrameNetPoints(t *testing.T) {
	settings, c := release(t, frames.FrameNet15, "framenet-1.5-parses")
	gold := c.With(c.Split(data.Test))
	if got := total(t, settings, gold, gold.Answers()); got.Gold != 10750 || metrics.F1.Of(got) != 1 {
		t.Errorf("gold against gold: %+v, want 10,750 points, all matched", got)
	}
	bare := make([][]data.Answer, len(c.Split(data.Test)))
	for i, s := range c.Split(data.Test) {
		for _, a := range s.Answers {
			bare[i] = append(bare[i], data.Answer{Label: a.Label})
		}
	}
	if got := total(t, settings, gold, bare); got.Matched != 4427 || fmt.Sprintf("%.2f", 100*metrics.F1.Of(got)) != "58.34" {
		t.Errorf("gold frames without roles: %+v, want 4,427 points and F1 58.34", got)
	}
	settings.Candidates = []string{"dependents", "target", "after_target", "before_target"}
	if got := metrics.CandidateRecall.Of(total(t, settings, c.With(c.Dev), c.With(c.Dev).Answers())); !(got >= 0.74) || got > 0.78 {
		t.Errorf("the paper's rules recall %.3f, want about 0.75", got)
	}
}

func TestPropBankPoints(t *testing.T) {
	settings, c := release(t, frames.WebTreebank, "ud-ewt-2.7", "propbank-frames")
	gold := c.With(c.Dev)
	structure := total(t, settings, gold, gold.Answers())
	settings.Scorer = CoNLL2005
	arguments := total(t, settings, gold, gold.Answers())
	if metrics.F1.Of(structure) != 1 || metrics.F1.Of(arguments) != 1 || structure.Gold-arguments.Gold != 3807 {
		t.Errorf("gold against gold: %+v with rolesets and %+v without", structure, arguments)
	}
	// The figures of an independent implementation, whose rules differ in detail.
	settings.Candidates = nil
	for _, c := range []struct {
		rule string
		want float64
	}{{"dependents", 0.851}, {"ancestors", 0.940}, {"copula", 0.967}} {
		settings.Candidates = append(settings.Candidates, c.rule)
		if got := metrics.CandidateRecall.Of(total(t, settings, gold, gold.Answers())); !(math.Abs(got-c.want) <= 0.01) {
			t.Errorf("%v recall %.3f, want about %.3f", settings.Candidates, got, c.want)
		}
	}
}
