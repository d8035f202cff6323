package lock

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"reprise/data"
	"reprise/metrics"
	"reprise/runner"
	"reprise/runner/cache"
	"reprise/runner/store"
	"reprise/systems"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// testdata/1.lock is what the first release wrote for testdata/reviews.toml.
func TestFormat1Verifies(t *testing.T) {
	t.Chdir("testdata")
	locked, err := Read("1.lock")
	must(t, err)
	scratch := t.TempDir()
	v := Verifier{Tolerance: new(100.0)}
	v.Runner, err = runner.New(runner.Options{Tasks: systems.Tasks(), Cache: cache.Cache{Dir: scratch}})
	must(t, err)
	v.Scratch, err = store.Create(filepath.Join(scratch, store.FileName))
	must(t, err)
	defer v.Scratch.Close()

	verdicts, err := v.Verify(t.Context(), locked[0])
	must(t, err)
	if len(verdicts) != 1 || verdicts[0].Agreement != Identical || strings.Contains(fmt.Sprint(verdicts), "data changed") {
		t.Errorf("got %+v", verdicts)
	}

	// It has no scores, so no tolerance can pass other predictions.
	locked[0].Runs[0].Predictions = "other"
	verdicts, err = v.Verify(t.Context(), locked[0])
	must(t, err)
	if verdicts[0].Agreement != Differs || !strings.Contains(verdicts[0].Remarks[0], "older lock file") {
		t.Errorf("got %+v", verdicts)
	}
}

func TestOtherSettingsDoNotHideAnotherRelease(t *testing.T) {
	old := &store.Run{Settings: []store.Setting{{Key: "l2", Value: "1"}}, Code: "old", Evaluation: &store.Evaluation{Version: "v1"}}
	again := &store.Run{Settings: []store.Setting{{Key: "l2", Value: "2"}}, Code: "new"}
	for version, want := range map[string]string{
		"v1": "settings changed (l2: 1 → 2)",
		"v2": "settings changed (l2: 1 → 2); code changed",
	} {
		if got := strings.Join(Experiment{}.changes(Run{stored: old}, again, version), "; "); got != want {
			t.Errorf("%s says %q", version, got)
		}
	}
}

func TestFileRoundTrip(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.lock")
	want := []Experiment{{Name: `"é"`, File: "x.toml", Versions: []string{"v"}, Data: []Source{{"train.csv", "d"}}, Runs: []Run{{
		System: "s", Split: "test.blogs", Answers: 1, Sketch: &sketch{-300, 127: 1 << 40}, Scores: map[string]float64{"f1": 1.0 / 3},
	}}}}
	must(t, Write(path, nil))
	must(t, Write(path, want))
	got, err := Read(path)
	must(t, err)
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestBadFiles(t *testing.T) {
	const run = "format = 2\n[[experiment]]\n[[experiment.run]]\n"
	for text, want := range map[string]string{
		"":                      "not a lock file",
		"format = 3\n":          "a newer reprise",
		run + "sead = 1":        "unknown key experiment.run.sead",
		run + `sketch = "AAAA"`: ":4: the sketch of the answers is damaged",
		run + "<<<<<<< HEAD":    ":4: ",
	} {
		path := filepath.Join(t.TempDir(), "a.lock")
		must(t, os.WriteFile(path, []byte(text), 0o666))
		if _, err := Read(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func TestEachItemCountsOnce(t *testing.T) {
	label := func(kind metrics.Kind, item int, predicted string) []metrics.Outcome {
		return metrics.AppendLabelled(nil, metrics.Outcome{Kind: kind, Item: item, Gold: "a", Predicted: predicted}, predicted == "a")
	}
	role := func(item, token int) metrics.Outcome {
		return metrics.Outcome{Kind: metrics.Role, Item: item, Span: data.TokenSpan(token), Predicted: "Buyer"}
	}
	for name, c := range map[string]struct {
		a, b []metrics.Outcome
		want int
	}{
		"a label that became wrong":     {label(metrics.Span, 0, "a"), label(metrics.Span, 0, "b"), 1},
		"the span that a token ends":    {append(label(metrics.Token, 1, "a"), label(metrics.Span, 0, "a")...), label(metrics.Token, 1, "b"), 1},
		"two roles of one target":       {[]metrics.Outcome{role(0, 1), role(0, 2)}, []metrics.Outcome{role(0, 3)}, 1},
		"a role that moved to another":  {[]metrics.Outcome{role(0, 1)}, []metrics.Outcome{role(1, 1)}, 2},
		"the same roles in other order": {[]metrics.Outcome{role(0, 1), role(0, 2)}, []metrics.Outcome{role(0, 2), role(0, 1)}, 0},
	} {
		a, b := answersOf(c.a), answersOf(c.b)
		if exact, estimate := a.differing(b), new(a.sketch()).differing(b.sketch()); exact != c.want || estimate != c.want {
			t.Errorf("%s: counted %d and estimated %d, want %d", name, exact, estimate, c.want)
		}
	}
}

func TestSketchIsUsuallyWithinAQuarter(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	const trials = 200
	good := 0
	for trial := range trials {
		a, b, changed := answers{}, answers{}, 1+random.IntN(400)
		for i := range 400 {
			at := item{trial, i}
			a[at], b[at] = "same", "same"
			if i < changed {
				b[at] = "other"
			}
		}
		estimate := new(a.sketch()).differing(b.sketch())
		if math.Abs(float64(estimate-changed)) <= float64(changed)/4 {
			good++
		}
	}
	if good < trials*9/10 {
		t.Errorf("only %d of %d estimates are within a quarter", good, trials)
	}
}

func TestLargestMove(t *testing.T) {
	nan := math.NaN()
	from := map[string]float64{"accuracy": 0.8, "f1": 0.5, "precision": nan, "dropped": 0}
	m := largestMove(from, map[string]float64{"accuracy": 0.805, "f1": 0.499, "precision": nan, "added": 1})
	if m.metric != "accuracy" || !m.within(0.5) || m.within(0.49) {
		t.Errorf("got %v", m)
	}
	if m := largestMove(from, map[string]float64{"accuracy": 0.8, "f1": nan}); m.metric != "f1" || m.within(100) {
		t.Errorf("a score that became undefined gives %v", m)
	}
}
