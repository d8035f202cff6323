package cli

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"reprise/systems"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"reprise": func() { os.Exit(Main(append(systems.Tasks(), toyType()))) },
	})
}

func writeToyFiles(dir string) error {
	for name, text := range toyFiles {
		if _, err := os.Stat(filepath.Join(dir, name)); err != nil {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
				return err
			}
		}
	}
	return nil
}

// TestScripts runs testdata/script. Besides testscript's own commands there are:
//
//	sql QUERY [DATABASE]   prints rows, with | between their values
//	status N ARGS...       runs reprise and wants that exit status
//	fits N                 wants N fits of the toy model since the last call
//
// The condition [slurm] holds if SLURM_CONF is set, as it is by .ci/slurm.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("SLURM_CONF", os.Getenv("SLURM_CONF"))
			env.Setenv("SLURM_THERE", os.Getenv("SLURM_THERE"))
			env.Setenv("GORACE", os.Getenv("GORACE"))
			env.Setenv("TOY_JOURNAL", filepath.Join(env.WorkDir, "journal"))
			return writeToyFiles(env.WorkDir)
		},
		Condition: func(name string) (bool, error) {
			if name != "slurm" {
				return false, fmt.Errorf("unknown condition %s", name)
			}
			return os.Getenv("SLURM_CONF") != "", nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"sql": sqlCommand, "status": statusCommand, "fits": fitsCommand},
	})
}

func query(database, statement string) (string, error) {
	db, err := sql.Open("sqlite3", database)
	if err != nil {
		return "", err
	}
	defer db.Close()
	rows, err := db.Query(statement)
	if err != nil {
		return "", err
	}
	defer rows.Close()
	columns, _ := rows.Columns()
	var text strings.Builder
	for rows.Next() {
		values, into := make([]sql.NullString, len(columns)), make([]any, len(columns))
		for i := range values {
			into[i] = &values[i]
		}
		if err := rows.Scan(into...); err != nil {
			return "", err
		}
		for i, v := range values {
			if i > 0 {
				text.WriteByte('|')
			}
			text.WriteString(v.String)
		}
		text.WriteByte('\n')
	}
	return text.String(), rows.Err()
}

func sqlCommand(ts *testscript.TestScript, _ bool, args []string) {
	text, err := query(ts.MkAbs(append(args, "results/results.db")[1]), args[0])
	ts.Check(err)
	fmt.Fprint(ts.Stdout(), text)
}

func statusCommand(ts *testscript.TestScript, _ bool, args []string) {
	if err := ts.Exec("reprise", args[1:]...); fmt.Sprint(err) != "exit status "+args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
}

func fitsCommand(ts *testscript.TestScript, _ bool, args []string) {
	journal, _ := os.ReadFile(ts.Getenv("TOY_JOURNAL"))
	os.Remove(ts.Getenv("TOY_JOURNAL"))
	fmt.Fprint(ts.Stdout(), string(journal))
	if n := fmt.Sprint(strings.Count(string(journal), "\n")); n != args[0] {
		ts.Fatalf("%s fits, want %s:\n%s", n, args[0], journal)
	}
}
