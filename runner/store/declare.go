package store

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"fmt"
)

// Declare makes the given runs the experiment's current ones, whether or not
// they have been computed yet. All others are superseded. It writes only what changes.
func (s *Store) Declare(e *Experiment, runs []Run, statistics []Statistic) error {
	return s.write(func(t *tx) error {
		t.setExperiment(e)
		current, err := currentRows(t.Tx, e.Name)
		if err != nil {
			return err
		}
		for i := range runs {
			r := &runs[i]
			old := current[r.rowKey()]
			if r.Superseded || old != (splitRow{old.run, r.EvaluationKey, i, r.Chosen}) {
				t.addRun(r, i)
			}
			delete(current, r.rowKey())
		}
		for key, old := range current {
			t.exec(`UPDATE run_split SET current = 0 WHERE run = ? AND split = ?`, old.run, key.split)
		}
		t.setStatistics(e.Name, statistics)
		return nil
	})
}

// Forget supersedes all runs of an experiment, and hides it until it is declared again.
// Its evaluations stay, and so does the count of its scorings on test.
func (s *Store) Forget(experiment string) error {
	return s.write(func(t *tx) error {
		t.exec(`UPDATE experiment SET forgotten = 1 WHERE name = ?`, experiment)
		t.exec(`UPDATE run_split SET current = 0 WHERE run IN (SELECT id FROM run WHERE experiment = ?)`, experiment)
		t.setStatistics(experiment, nil)
		return nil
	})
}

// A rowKey names a row of the table run_split in any database.
type rowKey struct{ run, split string }

func (r *Run) rowKey() rowKey { return rowKey{r.Key, r.Split} }

// A splitRow is the rest of a current row of run_split.
type splitRow struct {
	run        int64
	evaluation string
	ordinal    int
	chosen     bool
}

func currentRows(q querier, experiment string) (map[rowKey]splitRow, error) {
	current := map[rowKey]splitRow{}
	err := each(q, `SELECT key, split, id, evaluation, ordinal, chosen
		FROM run JOIN run_split ON run = id WHERE experiment = ? AND current`,
		[]any{experiment}, func(rows *sql.Rows) error {
			var key rowKey
			var row splitRow
			err := rows.Scan(&key.run, &key.split, &row.run, &row.evaluation, &row.ordinal, &row.chosen)
			current[key] = row
			return err
		})
	return current, err
}

// Add makes runs current in an experiment that has been declared. Each supersedes
// any other run in its place.
func (s *Store) Add(runs []Run) error {
	return s.write(func(t *tx) error {
		for i := range runs {
			t.supersede(runs[i].Identity())
			t.addRun(&runs[i], i)
		}
		return nil
	})
}

func (t *tx) supersede(id RunID) {
	t.exec(`UPDATE run_split SET current = 0 WHERE split = ? AND run IN (SELECT id FROM run
		WHERE experiment = ? AND system = ? AND variant = ? AND setup = ? AND point IS nullif(?, '')
		  AND seed = ? AND fold IS nullif(?, 0) AND outer_fold IS nullif(?, 0))`,
		id.Split, id.Experiment, id.System, id.Variant, id.Setup, id.Point, id.Seed, id.Fold, id.OuterFold)
}

func (t *tx) setExperiment(e *Experiment) {
	declaration, err := json.Marshal(e)
	t.err = cmp.Or(t.err, err)
	t.exec(`INSERT INTO experiment (name, declaration) VALUES (?, ?)
		ON CONFLICT DO UPDATE SET declaration = excluded.declaration, forgotten = 0
		WHERE declaration != excluded.declaration OR forgotten`, e.Name, string(declaration))
}

func (t *tx) setStatistics(experiment string, statistics []Statistic) {
	old, err := readStatistics(t.Tx, experiment)
	t.err = cmp.Or(t.err, err)
	// They are compared as text, in which one NaN equals another.
	if fmt.Sprint(old) == fmt.Sprint(statistics) {
		return
	}
	t.exec(`DELETE FROM statistic WHERE experiment = ?`, experiment)
	t.insertAll(`INSERT OR FAIL INTO statistic`, statistics, func(_ int, s Statistic) []any {
		return []any{experiment, s.Setup, s.Split, s.Category, s.Metric, s.Value, s.N}
	})
}

// addRun stores a run on its split. The ordinal is its position in the experiment's plan.
func (t *tx) addRun(r *Run, ordinal int) {
	id, added := t.exec(`INSERT OR IGNORE INTO run VALUES
		(NULL, ?, ?, ?, ?, ?, ?, nullif(?, 0), nullif(?, ''), nullif(?, 0), ?, ?, ?, ?, ?, ?, ?)`,
		r.Key, r.Experiment, r.System, r.Variant, r.Setup, r.Seed, r.Fold, r.Point, r.OuterFold,
		r.Seeded, r.Training, r.FitKey, r.Basis, r.Code, list(r.Cautions).String(), list(r.Overrides).String())
	if added {
		t.addSettingsAndSources(id, r)
	} else {
		id = t.integer(`SELECT id FROM run WHERE key = ?`, r.Key)
	}
	t.exec(`INSERT OR REPLACE INTO run_split VALUES (?, ?, ?, ?, ?, ?)`,
		id, r.Split, r.EvaluationKey, !r.Superseded, ordinal, r.Chosen)
}

func (t *tx) addSettingsAndSources(id int64, r *Run) {
	t.insertAll(`INSERT OR FAIL INTO setting`, r.Settings, func(_ int, s Setting) []any {
		return []any{id, s.Key, s.Value}
	})
	t.insertAll(`INSERT OR REPLACE INTO source`, r.Sources, func(_ int, s Source) []any {
		return []any{s.Digest, s.Name, s.Title, s.Licence, s.Citation, s.Corpus, s.Sample, s.Known, s.Program}
	})
	t.insertAll(`INSERT OR IGNORE INTO run_source`, r.Sources, func(_ int, s Source) []any {
		return []any{id, s.Digest, s.Name}
	})
}
