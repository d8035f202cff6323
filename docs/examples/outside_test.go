package examples

import (
	"database/sql"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"reprise/cmd/reprise/cli"
	"reprise/systems"
)

// accuracy runs an experiment and returns one system's accuracy in a split.
func accuracy(t *testing.T, experiment, system, split string) float64 {
	t.Helper()
	out := t.TempDir()
	defer func(arguments []string) { os.Args = arguments }(os.Args)
	os.Args = []string{"reprise", "run", experiment, "--out", out}
	if status := cli.Main(systems.Tasks()); status != 0 {
		t.Fatalf("%s: exit status %d", experiment, status)
	}
	db, err := sql.Open("sqlite3", filepath.Join(out, "results.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	var value float64
	err = db.QueryRow(`SELECT sum(value * n) / sum(n) FROM scores
		WHERE system = ? AND split = ? AND variant = 'base' AND category = 'all' AND metric = 'accuracy'`, system, split).Scan(&value)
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
