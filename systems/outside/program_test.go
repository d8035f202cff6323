//go:build unix

package outside

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"reprise/systems/step"
	"reprise/systems/task"
	"reprise/systems/task/tasktest"
)

// twoCommands returns a system whose fit is a shell script that gets {model} as $1. Each
// call adds a line to the file "calls".
func twoCommands(t *testing.T, fit string) Command {
	dir := t.TempDir()
	write(t, dir, "fit", "#!/bin/sh\necho fit >>calls\n"+fit)
	write(t, dir, "predict", "#!/bin/sh\necho predict >>calls\nprintf 'id,label\\nb,%s\\n' $(cat \"$1/word\") >\"$3\"")
	return Command{
		FitWords:     []string{"./fit", "{model}", "{train}"},
		PredictWords: []string{"./predict", "{model}", "{test}", "{predictions}"},
		Dir:          task.Dir(dir),
	}
}

const learnYes = `echo yes >"$1/word"`

// wantCalls checks the calls since it was last used.
func wantCalls(t *testing.T, c Command, want ...string) {
	t.Helper()
	path := filepath.Join(string(c.Dir), "calls")
	text, _ := os.ReadFile(path)
	os.Remove(path)
	if got := strings.Fields(string(text)); !slices.Equal(got, want) {
		t.Errorf("the calls were %q, want %q", got, want)
	}
}

// again returns a bench as a later run has it: with the same folders, and with code of
// ours that has the given version.
func again(t *testing.T, before *tasktest.Bench, version string) *tasktest.Bench {
	b := tasktest.New(t, nil)
	b.Planner = step.NewPlanner(nil, func([]reflect.Type) string { return version })
	b.Env.OpenFolder = before.Env.OpenFolder
	return b
}

func mustPredict(t *testing.T, b *tasktest.Bench, c Command, want string) {
	t.Helper()
	if got, err := predict(b, c); err != nil || got[0][0].Label != want {
		t.Fatalf("got %+v, %v; want %s", got, err, want)
	}
}

func mustFail(t *testing.T, b *tasktest.Bench, c Command, want string) {
	t.Helper()
	if _, err := predict(b, c); err == nil || !strings.Contains(err.Error(), want) {
		t.Fatalf("got %v; want %s", err, want)
	}
}

func TestNoChangeOfOurCodeRunsAProgramAgain(t *testing.T) {
	alone := script(t, `echo both >>calls; printf 'id,label\nb,yes\n' >"$2"`, "{train}")
	for calls, c := range map[string]Command{"fit predict": twoCommands(t, learnYes), "both": alone} {
		old := again(t, tasktest.New(t, nil), "1.0")
		mustPredict(t, old, c, "yes")
		wantCalls(t, c, strings.Fields(calls)...)

		upgraded := again(t, old, "2.0")
		c.Resources = Resources{Cores: 2, Memory: "1 GB"}
		mustPredict(t, upgraded, c, "yes")
		wantCalls(t, c)
		before, _, _ := declare(old, c)
		after, _, _ := declare(upgraded, c)
		if before.Node().Key == after.Node().Key {
			t.Error("the test did not change the step's key")
		}
	}
}

// If this test fails, a new version would run every user's programs again.
func TestNamesOfFoldersStayAsReleased(t *testing.T) {
	b, c := tasktest.New(t, nil), twoCommands(t, learnYes)
	c.FitWords = append(c.FitWords, "{settings}")
	c.Options = task.Options{{Key: "depth", JSON: "2"}}
	var names []string
	open := b.Env.OpenFolder
	b.Env.OpenFolder = func(name string) (step.Folder, error) {
		names = append(names, name)
		return open(name)
	}
	mustPredict(t, b, c, "yes")
	names = slices.Compact(names)
	if want := []string{"9b80cec075f31fb7423135e7bc67ed5e", "4b5e27ac84e1bd8a6435af26eb5528b4"}; !slices.Equal(names, want) {
		t.Errorf("got %q", names)
	}
}

func TestWhatOnlyPredictUsesFitsNothing(t *testing.T) {
	b, c := tasktest.New(t, nil), twoCommands(t, learnYes)
	c.PredictWords = append(c.PredictWords, "{options.beam}")
	for _, beam := range []string{"1", "2"} {
		c.Options = task.Options{{Key: "beam", JSON: beam}}
		mustPredict(t, again(t, b, ""), c, "yes")
	}
	write(t, string(c.Dir), "predict", "#!/bin/sh\necho new >>calls\nprintf 'id,label\\nb,1\\n' >\"$3\"")
	mustPredict(t, again(t, b, ""), c, "1")
	wantCalls(t, c, "fit", "predict", "predict", "new")
}

func TestKilledFitFindsItsCheckpointAndKeepsItsCurve(t *testing.T) {
	b, c := tasktest.New(t, nil), twoCommands(t, `exec >>"$REPRISE_REPORT"
if [ ! -e "$1/checkpoint" ]; then
	touch "$1/checkpoint"; printf 'loss 1 9\nloss 2 8\nloss 3 7'; sleep 0.2; kill -9 $$
fi
printf 'loss 2 5\nloss 3 4\nsize 12\nprogress 1\nnote It  ran.\nlos 3\n'
`+learnYes)
	mustFail(t, b, c, "signal: killed")
	for range 2 { // the second time from the cache
		b = again(t, b, "")
		var told []string
		b.Env.Tell = func(message string) { told = append(told, message) }
		fitted, _, _ := declare(b, c)
		if _, err := fitted.Node().Compute(b.Env); err != nil {
			t.Fatal(err)
		}
		r := b.Env.Record
		if !slices.Equal(r.Curve, []float64{9, 5, 4}) || r.Features != 12 || r.Bytes != 4 || r.Seconds < 0.2 || !slices.Equal(r.Notes, []string{"It ran."}) {
			t.Errorf("the record is %+v", r)
		}
		if len(told) == 0 || !strings.Contains(told[0], `"los"`) {
			t.Errorf("the user was told %q", told)
		}
	}
	wantCalls(t, c, "fit", "fit")
}

func TestResultIsStoredOnlyUnderTheBytesThatWereRead(t *testing.T) {
	// The fit copies its configuration, after running the commands in the file "meanwhile".
	setUp := func(meanwhile string) (*tasktest.Bench, Command) {
		c := twoCommands(t, `touch meanwhile; . ./meanwhile; rm meanwhile; cp "$3" "$1/word"; [ ! -e undo ] || mv undo "$3"`)
		c.FitWords = append(c.FitWords, "config")
		write(t, string(c.Dir), "config", "yes")
		write(t, string(c.Dir), "meanwhile", meanwhile)
		return tasktest.New(t, nil), c
	}
	t.Run("edited after the plan", func(t *testing.T) {
		b, c := setUp("")
		if _, _, err := declare(b, c); err != nil {
			t.Fatal(err)
		}
		write(t, string(c.Dir), "config", "1")
		mustFail(t, b, c, "config changed after this run began")
		wantCalls(t, c)
	})
	t.Run("edited while it ran, and put back later", func(t *testing.T) {
		b, c := setUp("echo 1 >config")
		mustFail(t, b, c, "config changed while the program ran")
		write(t, string(c.Dir), "config", "yes")
		mustPredict(t, again(t, b, ""), c, "yes")
	})
	t.Run("edited and put back while it ran", func(t *testing.T) {
		b, c := setUp("sleep 0.05; cp config undo; echo 1 >config")
		mustFail(t, b, c, "config changed while the program ran")
		mustPredict(t, again(t, b, ""), c, "yes")
	})
	t.Run("edited while it ran, and kept", func(t *testing.T) {
		b, c := setUp("echo >>config")
		before, _, _ := declare(b, c)
		mustFail(t, b, c, "reprise keep")
		after, _, _ := declare(again(t, b, ""), c)
		b = again(t, b, "")
		b.Kept = map[string]string{after.Node().Programs[1].Actual: before.Node().Programs[1].Actual}
		mustPredict(t, b, c, "yes")
		wantCalls(t, c, "fit", "predict")
	})
}

func TestProgramIsToldItsCoresAndGPUs(t *testing.T) {
	b, c := tasktest.New(t, nil), twoCommands(t, `echo "$OMP_NUM_THREADS/$CUDA_VISIBLE_DEVICES" | tr , + >"$1/word"`)
	c.Resources = Resources{Cores: 3, GPUs: 2, Memory: "2 GiB"}
	b.Env.GPUs = []string{"1", "5"}
	mustPredict(t, b, c, "3/1+5")
	if fitted, _, _ := declare(b, c); fitted.Node().Needs != (step.Needs{Cores: 3, GPUs: 2, Memory: 2 << 30}) {
		t.Errorf("it needs %+v", fitted.Node().Needs)
	}
}
