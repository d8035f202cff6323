package store

import (
	"bytes"
	"database/sql"
	"math"
	"os"
	"path/filepath"
	"reflect"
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
		Evaluation: Evaluation{
			Key: key, Gold: "gold", Predictions: "p" + key, Open: open, Notes: []string{hostile}, Finished: time.Unix(1e9, 0).UTC(),
			Cautions: []string{"found"}, PredictSeconds: 0.5,
			Fit: Fit{Key: "f" + key, Features: 7, Iterations: 2, Objective: 1.5, Seconds: 0.25, Bytes: 1 << 33},
		},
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
		Key: key, Place: Place{Experiment: hostile, System: hostile, Variant: "base", Setup: "default", Seed: 1}, Split: "test",
		Settings: []Setting{{"l2", "1.0"}}, Sources: []Source{{Name: hostile, Digest: "d", Program: true}}, Cautions: []string{hostile},
		Basis: key, FitKey: "f" + key, EvaluationKey: key,
	}
}

func TestRoundTrip(t *testing.T) {
	s, b, run := newStore(t), testBundle("a", true), testRun("a")
	must(t, s.Declare(&Experiment{Name: hostile}, []Run{run}, []Statistic{{Score: metrics.Score{Value: math.NaN()}}}))
	must(t, s.Save([]*Bundle{b, b}, nil))
	s.recent = recent{}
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

func TestOutcomesInMemoryAreThoseInTheFile(t *testing.T) {
	s, b := newStore(t), testBundle("a", true)
	b.Outcomes[0].Span = data.Span{{Start: 0, End: 1}, {Start: 1, End: 2}, {Start: 5, End: 6}}
	b.Outcomes[1].Span, b.Outcomes[2].Categories, b.Outcomes[3].Categories = nil, nil, []string{"plain", "two"}
	must(t, s.Declare(&Experiment{Name: hostile}, []Run{testRun("a")}, nil))
	must(t, s.Save([]*Bundle{b}, nil))
	r, err := s.Results(hostile)
	must(t, err)
	kept, ok := s.recent.find("a")
	read, err := s.readOutcomes(r.Runs[0].Evaluation)
	if must(t, err); !ok || !reflect.DeepEqual(kept, read) {
		t.Errorf("kept %+v\nread %+v", kept, read)
	}
	for _, key := range []string{"b", "c", "b"} {
		s.recent.keep(key, make([]metrics.Outcome, recentRows*2/3))
	}
	if _, ok := s.recent.find("c"); ok || s.recent.rows > recentRows {
		t.Errorf("%d rows are held", s.recent.rows)
	}
}

func TestFingerprintAndFileChangeOnlyWithTheResults(t *testing.T) {
	s, seen := newStore(t), map[string]int{}
	a, b, chosen := testRun("a"), testRun("b"), testRun("b")
	chosen.Chosen = true
	declare := func(title string, value float64, runs ...Run) func() error {
		return func() error {
			return s.Declare(&Experiment{Name: hostile, Title: title}, runs, []Statistic{{Score: metrics.Score{Value: value}}})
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

func TestMergeRefusesOtherPredictionsForTheSameWork(t *testing.T) {
	ours, theirs := newStore(t), newStore(t)
	for i, s := range []*Store{ours, theirs} {
		b := testBundle("a", true)
		b.Predictions += strings.Repeat("x", i)
		must(t, s.Declare(&Experiment{Name: hostile}, []Run{testRun("a")}, nil))
		must(t, s.Save([]*Bundle{b}, nil))
	}
	if added, conflicts, err := ours.Merge(theirs, hostile); added != 0 || len(conflicts) != 1 || err != nil {
		t.Errorf("added %d, conflicts %v, error %v", added, conflicts, err)
	}
}
