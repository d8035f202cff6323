package store

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"reprise/data"
	"reprise/metrics"
)

const hostile = `'); DROP TABLE run; -- "Müller" <b> ?1`

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newStore(t *testing.T) *Store {
	t.Helper()
	s, err := Create(filepath.Join(t.TempDir(), "a b?#%", FileName))
	must(t, err)
	t.Cleanup(func() { s.Close() })
	return s
}

func testBundle(key string, open bool) *Bundle {
	b := &Bundle{
		Key: key, Gold: "gold", Predictions: "p" + key, Open: open, Notes: []string{hostile}, Finished: time.Unix(1e9, 0).UTC(),
		Cautions: []string{"found"}, PredictSeconds: 0.5,
		Fit:       Fit{Key: "f" + key, Features: 7, Iterations: 2, Objective: 1.5, Seconds: 0.25, Bytes: 1 << 33},
		Sentences: []Sentence{{ID: "s1", Document: "d", Words: []string{"secret", hostile}}},
		Curve:     []float64{3, 1.5}, Heaviest: []Weight{{"label", hostile, -2}},
	}
	// More rows than one statement takes, and a remainder.
	for i := range 70 {
		b.Outcomes = append(b.Outcomes, metrics.Outcome{
			Kind: metrics.Role, Item: i, Span: data.Span{{Start: 0, End: 1}, {Start: 3, End: 6}}, Categories: []string{hostile},
			Gold: "007", Confidence: 0.125, Counts: metrics.Counts{Gold: 0.5},
		})
	}
	b.Tallies = metrics.Tallies(b.Outcomes)
	b.Scores = metrics.Scores(b.Tallies, []metrics.Metric{metrics.Precision, metrics.Recall})
	return b
}

func testRun(key string) Run {
	return Run{
		Key: key, Experiment: hostile, System: hostile, Variant: "base", Setup: "default", Seed: 1, Split: "test",
		Settings: []Setting{{"l2", "1.0"}}, Sources: []Source{{Name: hostile, Digest: "d", Program: true}}, Cautions: []string{hostile},
		Basis: key, FitKey: "f" + key, EvaluationKey: key,
	}
}

func TestRoundTrip(t *testing.T) {
	s, b, run := newStore(t), testBundle("a", true), testRun("a")
	must(t, s.Declare(&Experiment{Name: hostile}, []Run{run}, []Statistic{{Value: math.NaN()}}))
	must(t, s.Save([]*Bundle{b, b}, nil))
	r, err := s.Results(hostile)
	must(t, err)
	e := r.Runs[0].Evaluation
	outcomes, _ := r.Outcomes(e)
	sentences, _ := r.Sentences(e)
	curve, _ := r.Curve(e)
	heaviest, _ := r.Heaviest(e)
	b.id, run.ID, run.Evaluation = 1, 1, &b.Evaluation
	for _, pair := range [][2]any{{r.Runs, []Run{run}}, {outcomes, b.Outcomes}, {sentences, b.Sentences}, {curve, b.Curve}, {heaviest, b.Heaviest}} {
		if !reflect.DeepEqual(pair[0], pair[1]) {
			t.Errorf("got %+v\nwant %+v", pair[0], pair[1])
		}
	}
	var precision sql.NullFloat64
	must(t, s.db.QueryRow(`SELECT value FROM scores WHERE metric = 'precision' AND category = 'all'`).Scan(&precision))
	if precision.Valid || !math.IsNaN(r.Statistics[0].Value) {
		t.Errorf("undefined values came back as %v and %v", precision, r.Statistics[0].Value)
	}
}

func TestFingerprintAndFileChangeOnlyWithTheResults(t *testing.T) {
	s, seen := newStore(t), map[string]int{}
	a, b, chosen := testRun("a"), testRun("b"), testRun("b")
	chosen.Chosen = true
	declare := func(title string, value float64, runs ...Run) func() error {
		return func() error {
			return s.Declare(&Experiment{Name: hostile, Title: title}, runs, []Statistic{{Value: value}})
		}
	}
	for i, change := range []func() error{
		declare("", math.NaN(), a, b),
		func() error { return s.Save(nil, []Failure{{EvaluationKey: "a", Message: "no"}}) },
		func() error { return s.Save([]*Bundle{testBundle("a", true)}, nil) },
		declare("", math.NaN(), b, a), declare("", math.NaN(), b), declare("", math.NaN(), chosen), declare("", 1, chosen), declare("title", 1, chosen),
	} {
		must(t, change())
		fingerprint, err := s.Fingerprint(hostile)
		must(t, err)
		if earlier, ok := seen[fingerprint]; ok {
			t.Errorf("change %d gives the fingerprint of change %d", i, earlier)
		}
		seen[fingerprint] = i
		before, _ := os.ReadFile(s.path)
		must(t, change())
		after, _ := os.ReadFile(s.path)
		// A failure is stored anew, since its log may differ.
		if again, _ := s.Fingerprint(hostile); again != fingerprint || i != 1 && !bytes.Equal(before, after) {
			t.Errorf("change %d changes something when it is repeated", i)
		}
	}
}

func TestLicensedTextStaysOutOfTheFile(t *testing.T) {
	s := newStore(t)
	must(t, s.Save([]*Bundle{testBundle("a", false)}, nil))
	content, err := os.ReadFile(s.path)
	must(t, err)
	if bytes.Contains(content, []byte("secret")) {
		t.Error("the database holds a word of a licensed sentence")
	}
}

func TestDeclaringSupersedesAndCountsTest(t *testing.T) {
	s := newStore(t)
	for _, key := range []string{"a", "b", "a"} {
		must(t, s.Declare(&Experiment{Name: hostile}, []Run{testRun(key)}, nil))
		must(t, s.Save([]*Bundle{testBundle(key, true)}, nil))
	}
	r, err := s.History(hostile)
	must(t, err)
	if len(r.Runs) != 2 || r.Runs[0].Key != "a" || r.Runs[0].Superseded || !r.Runs[1].Superseded {
		t.Errorf("runs: %+v", r.Runs)
	}
	if want := []TestUse{{hostile, 2, 2}}; !reflect.DeepEqual(r.TestUses, want) {
		t.Errorf("test uses: %v", r.TestUses)
	}
}

func TestOtherDatabasesAreRefusedUntouched(t *testing.T) {
	for change, want := range map[string]string{
		"PRAGMA user_version = 999": "a newer reprise wrote this database",
		"PRAGMA application_id = 0": "not a reprise results database",
	} {
		s := newStore(t)
		_, err := s.db.Exec(change)
		must(t, err)
		before, _ := os.ReadFile(s.path)
		_, err = Create(s.path)
		after, _ := os.ReadFile(s.path)
		if err == nil || !strings.Contains(err.Error(), want) || !bytes.Equal(before, after) {
			t.Errorf("after %s: %v; file changed: %v", change, err, !bytes.Equal(before, after))
		}
	}
}

func TestFullDiskKeepsEarlierResults(t *testing.T) {
	s := newStore(t)
	must(t, s.Save([]*Bundle{testBundle("a", true)}, nil))
	// SQLite reports a file at its page limit just as it does a full disk.
	_, err := s.db.Exec("PRAGMA max_page_count = 1")
	must(t, err)
	if err := s.Save([]*Bundle{testBundle("b", true), testBundle("c", true)}, nil); err == nil || !strings.Contains(err.Error(), "disk is full") {
		t.Errorf("got %v", err)
	}
	found, err := s.Evaluations([]string{"a", "b", "c"})
	must(t, err)
	if len(found) != 1 || found["a"] == nil {
		t.Errorf("stored: %v", found)
	}
}

func TestMergeConflicts(t *testing.T) {
	// A side scores systems, each named by a letter, on some gold data.
	type scoring struct{ system, gold, predictions, file string }
	side := func(scorings ...scoring) *Store {
		s := newStore(t)
		var runs []Run
		for _, c := range scorings {
			run, b := testRun(c.system+c.gold), testBundle(c.system+c.gold, true)
			run.System, run.Sources = c.system, []Source{{Name: "train.csv", Digest: c.file}}
			b.Gold, b.Predictions = c.gold, c.predictions
			must(t, s.Save([]*Bundle{b}, nil))
			runs = append(runs, run)
		}
		must(t, s.Declare(&Experiment{Name: hostile}, runs, nil))
		return s
	}
	for name, c := range map[string]struct {
		theirs []scoring
		want   []ConflictKind
	}{
		"a further system":            {[]scoring{{"b", "easy", "q", "1"}}, nil},
		"other predictions":           {[]scoring{{"a", "easy", "q", "1"}}, []ConflictKind{OtherPredictions}},
		"another version of a file":   {[]scoring{{"b", "easy", "q", "2"}}, []ConflictKind{OtherFile}},
		"another test set":            {[]scoring{{"b", "hard", "q", "1"}}, []ConflictKind{OtherHeldOut}},
		"one file that has both sets": {[]scoring{{"a", "easy", "p", "1"}, {"b", "hard", "q", "1"}}, nil},
	} {
		added, conflicts, err := side(scoring{"a", "easy", "p", "1"}).Merge(side(c.theirs...), hostile)
		must(t, err)
		var kinds []ConflictKind
		for _, conflict := range conflicts {
			kinds = append(kinds, conflict.Kind)
		}
		if !slices.Equal(kinds, c.want) || added != 1-len(c.want) {
			t.Errorf("%s: added %d, with the conflicts %v", name, added, kinds)
		}
	}
}

func TestForgettingKeepsTheCountOfTestScorings(t *testing.T) {
	s := newStore(t)
	score := func(key string) {
		must(t, s.Declare(&Experiment{Name: hostile}, []Run{testRun(key)}, []Statistic{{Split: "test"}}))
		must(t, s.Save([]*Bundle{testBundle(key, true)}, nil))
	}
	score("a")
	must(t, s.Forget(hostile))
	names, err := s.Experiments()
	must(t, err)
	if _, err := s.Results(hostile); names != nil || !errors.Is(err, ErrNoResults) {
		t.Errorf("the experiments are %q, and its results give %v", names, err)
	}
	wantRows(t, s, `SELECT 1 FROM scores UNION SELECT 1 FROM statistics`)

	score("b")
	r, err := s.Results(hostile)
	must(t, err)
	if want := []TestUse{{hostile, 2, 2}}; len(r.Runs) != 1 || !reflect.DeepEqual(r.TestUses, want) {
		t.Errorf("%d runs, and the test uses %v", len(r.Runs), r.TestUses)
	}
}

func TestWriteWaitsForAnOpenReader(t *testing.T) {
	first := newStore(t)
	must(t, first.Save([]*Bundle{testBundle("a", true)}, nil))
	rows, err := first.db.Query(`SELECT * FROM outcome`)
	must(t, err)
	defer rows.Close()
	if !rows.Next() {
		t.Fatal(rows.Err())
	}

	ctx, interrupt := context.WithCancel(t.Context())
	interrupted, err := CreateContext(ctx, first.path, interrupt)
	must(t, err)
	defer interrupted.Close()
	if err := interrupted.Save([]*Bundle{testBundle("b", true)}, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("an interrupted write gives %v", err)
	}

	patient, err := CreateContext(t.Context(), first.path, func() {
		// Others can still read.
		wantRows(t, interrupted, `SELECT key FROM evaluation`, "a")
		rows.Close()
	})
	must(t, err)
	defer patient.Close()
	must(t, patient.Save([]*Bundle{testBundle("c", true)}, nil))
	wantRows(t, first, `SELECT key FROM evaluation ORDER BY key`, "a", "c")
}

func TestOpenNeverWrites(t *testing.T) {
	for _, path := range []string{newStore(t).path, version1(t)} {
		s, err := Open(path)
		must(t, err)
		if err := s.Save([]*Bundle{testBundle("a", true)}, nil); err == nil {
			t.Errorf("%s took a result", path)
		}
		must(t, s.Close())
	}
}
