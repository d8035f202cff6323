package examples

import (
	"database/sql"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"reprise/cmd/reprise/cli"
	"reprise/experiments"
	"reprise/systems"
)

// accuracy runs an experiment and returns one system's accuracy in a split.
func accuracy(t *testing.T, experiment, system, split string) float64 {
	t.Helper()
	out := t.TempDir()
	reprise(t, "run", experiment, "--out", out)
	return score(t, out, experiments.NameOf(experiment), system, split, "accuracy")
}

func reprise(t *testing.T, arguments ...string) {
	t.Helper()
	defer func(before []string) { os.Args = before }(os.Args)
	os.Args = append([]string{"reprise"}, arguments...)
	if status := cli.Main(systems.Tasks()); status != 0 {
		t.Fatalf("%v: exit status %d", arguments, status)
	}
}

// score returns a system's total in the database of an output folder.
func score(t *testing.T, out, experiment, system, split, metric string) float64 {
	t.Helper()
	db, err := sql.Open("sqlite3", filepath.Join(out, "results.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	var value float64
	err = db.QueryRow(`SELECT sum(value * n) / sum(n) FROM scores
		WHERE experiment = ? AND system = ? AND split = ? AND variant = 'base' AND category = 'all' AND metric = ?`,
		experiment, system, split, metric).Scan(&value)
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func TestCommandExample(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("the example needs python3")
	}
	if got := accuracy(t, "command/bayes.toml", "bayes", "dev"); !(got >= 0.5) {
		t.Errorf("the accuracy is %v, and chance gives 0.25", got)
	}
}

func TestPredictionsExample(t *testing.T) {
	if got := accuracy(t, "predictions/elsewhere.toml", "elsewhere", "test"); got != 5.0/6 {
		t.Errorf("the accuracy is %v, but five of the six answers are right", got)
	}
}
