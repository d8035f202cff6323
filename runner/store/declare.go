package store

import (
	"cmp"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"fmt"
)

// Declare makes the given runs the experiment's current ones, whether or not
// they have been computed yet. All others are superseded. It writes only what changes.
func (s *Store) Declare(e *Experiment, runs []Run, statistics []Statistic) error {
	return s.write(func(t *tx) error {
		t.setExperiment(e)
		current, err := currentSeats(t.Tx, e.Name)
		if err != nil {
			return err
		}
		for i := range runs {
			r := &runs[i]
			name := [2]string{r.Key, r.Split}
			if old := current[name]; r.Superseded || old != (seat{old.run, r.EvaluationKey, i, r.Chosen}) {
				t.addRun(r, i)
			}
			delete(current, name)
		}
		for name, old := range current {
			t.exec(`UPDATE run_split SET current = 0 WHERE run = ? AND split = ?`, old.run, name[1])
		}
		t.setStatistics(e.Name, statistics)
		return nil
	})
}

// A seat is a current row of run_split.
type seat struct {
	run        int64
	evaluation string
	ordinal    int
	chosen     bool
}

// currentSeats returns an experiment's seats by the run's key and the split.
func currentSeats(q querier, experiment string) (map[[2]string]seat, error) {
	seats := map[[2]string]seat{}
	err := each(q, `SELECT key, split, id, evaluation, ordinal, chosen FROM run JOIN run_split ON run = id WHERE experiment = ? AND current`,
		[]any{experiment}, func(rows *sql.Rows) error {
			var name [2]string
			var s seat
			err := rows.Scan(&name[0], &name[1], &s.run, &s.evaluation, &s.ordinal, &s.chosen)
			seats[name] = s
			return err
		})
	return seats, err
}

// Add makes runs current in an experiment that has been declared, each in the place of
// any other that stands there.
func (s *Store) Add(runs []Run) error {
	return s.write(func(t *tx) error {
		for i := range runs {
			t.vacate(runs[i].Identity())
			t.addRun(&runs[i], i)
		}
		return nil
	})
}

// vacate supersedes the run in a place.
func (t *tx) vacate(id RunID) {
	t.exec(`UPDATE run_split SET current = 0 WHERE split = ? AND run IN (SELECT id FROM run
		WHERE experiment = ? AND system = ? AND variant = ? AND setup = ? AND point IS nullif(?, '')
		  AND seed = ? AND fold IS nullif(?, 0) AND outer_fold IS nullif(?, 0))`,
		id.Split, id.Experiment, id.System, id.Variant, id.Setup, id.Point, id.Seed, id.Fold, id.OuterFold)
}

func (t *tx) setExperiment(e *Experiment) {
	declaration, err := json.Marshal(e)
	t.err = cmp.Or(t.err, err)
	t.exec(`INSERT INTO experiment (name, declaration) VALUES (?, ?) ON CONFLICT DO UPDATE SET declaration = excluded.declaration
		WHERE declaration != excluded.declaration`, e.Name, string(declaration))
}

func (t *tx) setStatistics(experiment string, statistics []Statistic) {
	old, err := readStatistics(t.Tx, experiment)
	// Printed, one NaN equals another.
	if t.err = cmp.Or(t.err, err); fmt.Sprint(old) == fmt.Sprint(statistics) {
		return
	}
	t.exec(`DELETE FROM statistic WHERE experiment = ?`, experiment)
	for _, s := range statistics {
		t.into(`INSERT OR FAIL INTO statistic`).add(experiment, s.Setup, s.Split, s.Category, s.Metric, s.Value, s.N)
	}
}

func (t *tx) addRun(r *Run, ordinal int) {
	id, added := t.exec(`INSERT OR IGNORE INTO run VALUES
		(NULL, ?, ?, ?, ?, ?, ?, nullif(?, 0), nullif(?, ''), nullif(?, 0), ?, ?, ?, ?, ?, ?, ?)`,
		r.Key, r.Experiment, r.System, r.Variant, r.Setup, r.Seed, r.Fold, r.Point, r.OuterFold,
		r.Seeded, r.Training, r.FitKey, r.Basis, r.Code, list(r.Cautions).String(), list(r.Overrides).String())
	if !added {
		id = t.id(`SELECT id FROM run WHERE key = ?`, r.Key)
	}
	t.exec(`INSERT OR REPLACE INTO run_split VALUES (?, ?, ?, ?, ?, ?)`,
		id, r.Split, r.EvaluationKey, !r.Superseded, ordinal, r.Chosen)
	if !added {
		return
	}
	run, settings := driver.Value(id), t.into(`INSERT OR FAIL INTO setting`)
	for _, s := range r.Settings {
		settings.add(run, s.Key, s.Value)
	}
	for _, s := range r.Sources {
		if !t.sources[s] {
			t.exec(`INSERT OR REPLACE INTO source VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
				s.Digest, s.Name, s.Title, s.Licence, s.Citation, s.Corpus, s.Sample, s.Known, s.Program)
			t.sources[s] = true
		}
		t.into(`INSERT OR IGNORE INTO run_source`).add(run, s.Digest, s.Name)
	}
}
