package store

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"reprise/metrics"
)

// version1 makes the database that the first release wrote for the comma rule on the sample's dev split.
func version1(t *testing.T) string {
	t.Helper()
	script, err := os.ReadFile("testdata/1.sql")
	must(t, err)
	path := filepath.Join(t.TempDir(), FileName)
	raw, err := sql.Open("sqlite3", path)
	must(t, err)
	_, err = raw.Exec(string(script))
	must(t, errors.Join(err, raw.Close()))
	return path
}

// rowsOf returns each row of a query as text, with | between its columns.
func rowsOf(t *testing.T, db *sql.DB, query string) []string {
	t.Helper()
	var lines []string
	must(t, each(db, query, nil, func(rows *sql.Rows) error {
		columns, _ := rows.Columns()
		values := make([]sql.NullString, len(columns))
		targets := make([]any, len(columns))
		for i := range values {
			targets[i] = &values[i]
		}
		err := rows.Scan(targets...)
		for i, v := range values {
			columns[i] = v.String
		}
		lines = append(lines, strings.Join(columns, "|"))
		return err
	}))
	return lines
}

func wantRows(t *testing.T, s *Store, query string, want ...string) {
	t.Helper()
	if got := rowsOf(t, s.db, query); !slices.Equal(got, want) {
		t.Errorf("%s\ngot  %q\nwant %q", query, got, want)
	}
}

func TestUpgradeKeepsEveryRowAndColumnOfVersion1(t *testing.T) {
	path := version1(t)
	old, err := connect(path)
	must(t, err)
	before := map[string][]string{}
	for _, name := range rowsOf(t, old.db, `SELECT name FROM sqlite_schema WHERE type IN ('table', 'view')`) {
		columns := rowsOf(t, old.db, fmt.Sprintf(`SELECT name FROM pragma_table_info('%s')`, name))
		query := fmt.Sprintf("SELECT %s FROM %s", strings.Join(columns, ", "), name)
		before[query] = rowsOf(t, old.db, query)
	}
	must(t, old.Close())

	s, err := Create(path)
	must(t, err)
	defer s.Close()
	for query, rows := range before {
		wantRows(t, s, query, rows...)
	}
	wantRows(t, s, `PRAGMA user_version`, "2")
	wantRows(t, s, `SELECT bytes IS NULL, predict_seconds IS NULL FROM fits JOIN runs USING (run)`, "1|1")
	wantRows(t, s, `SELECT count(*), sum(correct) FROM items`, "79|56")
}

func TestMergeTakesVersion1WholeAndLeavesItsFile(t *testing.T) {
	path := version1(t)
	before, _ := os.ReadFile(path)
	old, err := Open(path)
	must(t, err)
	s := newStore(t)
	added, conflicts, err := s.Merge(old, "first")
	must(t, errors.Join(err, old.Close()))
	if after, _ := os.ReadFile(path); added != 1 || conflicts != nil || !bytes.Equal(before, after) {
		t.Errorf("added %d with conflicts %v; the file changed: %v", added, conflicts, !bytes.Equal(before, after))
	}
	if _, err := os.Stat(old.scratch); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("the copy is left: %v", err)
	}

	r, err := s.Results("first")
	must(t, err)
	run := r.Runs[0]
	outcomes, err := r.Outcomes(run.Evaluation)
	must(t, err)
	sentences, err := r.Sentences(run.Evaluation)
	must(t, err)
	if r.Experiment.Task != "restrictiveness" || r.Experiment.Report.Tables["f1"].Caption != "F1" || run.Setting("model") != "comma_rule" {
		t.Errorf("experiment %+v, run %+v", r.Experiment, run)
	}
	if !reflect.DeepEqual(metrics.Tallies(outcomes), run.Evaluation.Tallies) || len(sentences) != 64 || sentences[63].Words == nil {
		t.Errorf("%d outcomes and %d sentences", len(outcomes), len(sentences))
	}
}

func TestViews(t *testing.T) {
	s := newStore(t)
	var runs []Run
	for i, split := range []string{"test.blogs", "test.mail", "dev", "tested"} {
		run, b := testRun("a"), testBundle(split, true)
		run.Split, run.EvaluationKey, run.Cautions, b.Fit.Key = split, split, []string{"planned é"}, run.FitKey
		b.Outcomes = metrics.AppendLabelled(nil, metrics.Outcome{Gold: "x", Predicted: "x"}, true)
		b.Outcomes = metrics.AppendLabelled(b.Outcomes, metrics.Outcome{Item: 1, Gold: "x", Predicted: "y"}, false)
		if i > 0 {
			b.Cautions = nil
		}
		runs = append(runs, run)
		must(t, s.Save([]*Bundle{b}, nil))
	}
	must(t, s.Declare(&Experiment{Name: hostile}, runs, nil))
	wantRows(t, s, `SELECT configurations, evaluations FROM test_uses`, "1|2")
	wantRows(t, s, `SELECT count(*), avg(correct) FROM items WHERE split = 'dev'`, "2|0.5")
	wantRows(t, s, `SELECT cautions, predict_seconds FROM runs WHERE split GLOB 'test.*' ORDER BY split`,
		`["planned é","found"]|0.5`, `["planned é"]|0.5`)
	wantRows(t, s, `SELECT bytes, program FROM fits JOIN sources USING (run)`, "8589934592|1")
}

func TestAddress(t *testing.T) {
	for path, want := range map[string]string{
		"C:/My results/results.db":  "file:///C:/My%20results/results.db?",
		"//server/share/results.db": "file:////server/share/results.db?",
		"/home/a?b/results.db":      "file:///home/a%3Fb/results.db?",
	} {
		if got := address(path); !strings.HasPrefix(got, want) {
			t.Errorf("%s has the address %s", path, got)
		}
	}
}
