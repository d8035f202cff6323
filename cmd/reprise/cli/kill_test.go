package cli

import (
	"bytes"
	"cmp"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

const (
	killedExperiment = `extends = "toy.toml"
seeds = [1, 2, 3]
split = ["dev", "test"]
[system.memory]
forget = 0.3
pause = 15
search.letters = [1, 2, 3, 4]
[select]
refit = true
[curve.size]
shares = [0.3, 0.6]
`
	allScores = `SELECT system, variant, seed, split, category, metric, value, n FROM scores ORDER BY 1, 2, 3, 4, 5, 6`
)

// Runs are killed at random moments, from start-up to writing the report, and resumed.
// Whenever one gets through, its scores must be those of an undisturbed run.
func TestKillsLoseNothing(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if err := cmp.Or(writeToyFiles(dir), os.WriteFile(filepath.Join(dir, "x.toml"), []byte(killedExperiment), 0o666)); err != nil {
		t.Fatal(err)
	}
	// run reports whether the program ended by itself, before the signal.
	run := func(out string, after time.Duration, signal syscall.Signal) bool {
		c := exec.Command("reprise", "run", "x.toml", "--out", out)
		c.Dir = dir
		var output bytes.Buffer
		c.Stderr = &output
		if err := c.Start(); err != nil {
			t.Fatal(err)
		}
		timer := time.AfterFunc(after, func() { _ = c.Process.Signal(signal) })
		defer timer.Stop()
		err := c.Wait()
		if status := c.ProcessState.ExitCode(); status > 0 && status != exitInterrupted {
			t.Fatalf("%v\n%s", err, &output)
		}
		return err == nil
	}
	ask := func(out, statement string) string {
		text, err := query(filepath.Join(dir, out, "results.db"), statement)
		if err != nil {
			t.Fatal(err)
		}
		return text
	}

	start := time.Now()
	run("calm", time.Hour, syscall.SIGKILL)
	whole, want := time.Since(start), ask("calm", allScores)
	if want == "" {
		t.Fatal("the undisturbed run has no scores")
	}
	random := rand.New(rand.NewPCG(1, 2))
	wanted := 100
	if testing.Short() {
		wanted = 8
	}
	for kills := 0; kills < wanted; {
		// Up to four kills and a Ctrl-C, and then a run to the end.
		for attempt := range 5 {
			signal := syscall.SIGKILL
			if attempt == 4 {
				signal = syscall.SIGINT
			}
			start := time.Now()
			if run("killed", time.Duration(random.Float64()*0.8*float64(whole)), signal) {
				// The machine may have been busier when the first run was timed.
				if attempt == 0 {
					whole = time.Since(start)
				}
				break
			}
			if signal == syscall.SIGKILL {
				kills++
			}
			if _, err := os.Stat(filepath.Join(dir, "killed", "results.db")); err == nil {
				if verdict := ask("killed", "PRAGMA integrity_check"); verdict != "ok\n" {
					t.Fatalf("after kill %d: %s", kills, verdict)
				}
			}
		}
		run("killed", time.Hour, syscall.SIGKILL)
		if got := ask("killed", allScores); got != want {
			t.Fatalf("after kill %d:\n%s\nwant\n%s", kills, got, want)
		}
		if err := os.RemoveAll(filepath.Join(dir, "killed")); err != nil {
			t.Fatal(err)
		}
	}
}
