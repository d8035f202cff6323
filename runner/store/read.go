package store

import (
	"crypto/sha256"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"reprise/metrics"
)

// ErrNoResults says that an experiment has never been run into this database, or has been forgotten.
var ErrNoResults = errors.New("has no results here")

// Results are an experiment's current runs. The bulky parts are read on demand,
// while the store is open.
type Results struct {
	Experiment Experiment
	Runs       []Run // in the order of the plan, search points included
	Statistics []Statistic
	TestUses   []TestUse

	// LocalWords, if set, gives the words of sentences that the database does not
	// hold because their corpus is licensed. It returns nil if it has none either.
	LocalWords func(corpusStep, sentenceID string) []string

	store *Store
}

// A TestUse says how often a system has been scored on test, superseded runs included.
type TestUse struct {
	System         string
	Configurations int // distinct settings, data and code
	Evaluations    int
}

// Experiments returns the names of the stored experiments, sorted, without the forgotten ones.
func (s *Store) Experiments() ([]string, error) {
	names, err := all(s.db, `SELECT name FROM experiment WHERE NOT forgotten ORDER BY name`, nil,
		func(rows *sql.Rows, name *string) error { return rows.Scan(name) })
	return names, s.wrap(err)
}

// Results reads an experiment's current runs.
func (s *Store) Results(experiment string) (*Results, error) { return s.results(experiment, false) }

// History is like Results, but has the superseded runs too, after the current ones.
func (s *Store) History(experiment string) (*Results, error) { return s.results(experiment, true) }

// Declaration reads what the database keeps of an experiment's file.
func (s *Store) Declaration(experiment string) (Experiment, error) {
	var e Experiment
	var text []byte
	err := s.db.QueryRow(`SELECT declaration FROM experiment WHERE name = ? AND NOT forgotten`, experiment).Scan(&text)
	if errors.Is(err, sql.ErrNoRows) {
		err = fmt.Errorf("%s %w", experiment, ErrNoResults)
	}
	if err == nil {
		err = json.Unmarshal(text, &e)
	}
	return e, s.wrap(err)
}

func (s *Store) results(experiment string, superseded bool) (*Results, error) {
	declaration, err := s.Declaration(experiment)
	if err != nil {
		return nil, err
	}
	r := &Results{Experiment: declaration, store: s}
	for _, read := range []func() error{
		func() error { return r.readRuns(superseded) },
		r.readSettings, r.readSources, r.readEvaluations, r.readStatistics, r.readTestUses,
	} {
		if err := read(); err != nil {
			return nil, s.wrap(err)
		}
	}
	return r, nil
}

// ExperimentOf returns the experiment that a run belongs to.
func (s *Store) ExperimentOf(run int64) (name string, err error) {
	err = s.db.QueryRow(`SELECT experiment FROM run WHERE id = ?`, run).Scan(&name)
	if errors.Is(err, sql.ErrNoRows) {
		err = fmt.Errorf("there is no run %d", run)
	}
	return name, s.wrap(err)
}

func (r *Results) readRuns(superseded bool) error {
	return each(r.store.db, `
		SELECT id, key, system, variant, setup, seed, coalesce(fold, 0), coalesce(point, ''), coalesce(outer_fold, 0),
		       seeded, training, fit, basis, code, cautions, overrides,
		       split, rs.evaluation, NOT current, chosen, coalesce(message, '')
		FROM run JOIN run_split rs ON rs.run = id LEFT JOIN failure USING (evaluation)
		WHERE experiment = ? AND (current OR ?)
		ORDER BY NOT current, iif(current, ordinal, id), key, split`, []any{r.Experiment.Name, superseded},
		func(rows *sql.Rows) error {
			x := Run{Experiment: r.Experiment.Name}
			err := rows.Scan(&x.ID, &x.Key, &x.System, &x.Variant, &x.Setup, &x.Seed, &x.Fold, &x.Point, &x.OuterFold,
				&x.Seeded, &x.Training, &x.FitKey, &x.Basis, &x.Code, (*list)(&x.Cautions), (*list)(&x.Overrides),
				&x.Split, &x.EvaluationKey, &x.Superseded, &x.Chosen, &x.Failure)
			r.Runs = append(r.Runs, x)
			return err
		})
}

// eachOfRuns runs a query whose one parameter is the IDs of r.Runs as a JSON array.
func (r *Results) eachOfRuns(query string, scan func(*sql.Rows) error) error {
	ids := make([]int64, len(r.Runs))
	for i := range r.Runs {
		ids[i] = r.Runs[i].ID
	}
	return each(r.store.db, query, []any{idList(ids)}, scan)
}

func (r *Results) readSettings() error {
	byRun := map[int64][]Setting{}
	err := r.eachOfRuns(`SELECT run, key, value FROM setting
		WHERE run IN (SELECT value FROM json_each(?)) ORDER BY run, key`, func(rows *sql.Rows) error {
		var id int64
		var s Setting
		err := rows.Scan(&id, &s.Key, &s.Value)
		byRun[id] = append(byRun[id], s)
		return err
	})
	for i := range r.Runs {
		r.Runs[i].Settings = byRun[r.Runs[i].ID]
	}
	return err
}

func (r *Results) readSources() error {
	byRun := map[int64][]Source{}
	err := r.eachOfRuns(`SELECT run, name, digest, title, licence, citation, corpus, sample, known, program
		FROM run_source JOIN source USING (digest, name)
		WHERE run IN (SELECT value FROM json_each(?)) ORDER BY run, name, digest`, func(rows *sql.Rows) error {
		var id int64
		var s Source
		err := rows.Scan(&id, &s.Name, &s.Digest, &s.Title, &s.Licence, &s.Citation, &s.Corpus, &s.Sample, &s.Known, &s.Program)
		byRun[id] = append(byRun[id], s)
		return err
	})
	for i := range r.Runs {
		r.Runs[i].Sources = byRun[r.Runs[i].ID]
	}
	return err
}

func (r *Results) readEvaluations() error {
	keys := make([]string, len(r.Runs))
	for i := range r.Runs {
		keys[i] = r.Runs[i].EvaluationKey
	}
	byKey, err := r.store.evaluations(keys)
	for i := range r.Runs {
		r.Runs[i].Evaluation = byKey[r.Runs[i].EvaluationKey]
	}
	return err
}

// Evaluations returns those of the given evaluations that are stored, by key.
func (s *Store) Evaluations(keys []string) (map[string]*Evaluation, error) {
	byKey, err := s.evaluations(keys)
	return byKey, s.wrap(err)
}

func (s *Store) evaluations(keys []string) (map[string]*Evaluation, error) {
	byKey := map[string]*Evaluation{}
	err := each(s.db, `
		SELECT id, e.key, gold, predictions, corpus_step, open, trained_on, notes, log, version, platform, finished,
		       cautions, coalesce(predict_seconds, 0), f.key, features, iterations, objective, seconds, coalesce(bytes, 0)
		FROM evaluation e JOIN fit f ON f.key = e.fit
		WHERE e.key IN (SELECT value FROM json_each(?))`, []any{list(keys).String()}, func(rows *sql.Rows) error {
		e, finished := &Evaluation{}, ""
		err := rows.Scan(&e.id, &e.Key, &e.Gold, &e.Predictions, &e.CorpusStep, &e.Open, &e.TrainedOn, (*list)(&e.Notes), &e.Log,
			&e.Version, &e.Platform, &finished, (*list)(&e.Cautions), &e.PredictSeconds,
			&e.Fit.Key, &e.Fit.Features, &e.Fit.Iterations, (*figure)(&e.Fit.Objective), &e.Fit.Seconds, &e.Fit.Bytes)
		if err != nil {
			return err
		}
		byKey[e.Key] = e
		e.Finished, err = time.Parse(time.RFC3339, finished)
		return err
	})
	if err != nil || len(byKey) == 0 {
		return byKey, err
	}
	// By ID, since another process may have stored an evaluation since.
	byID := make(map[int64]*Evaluation, len(byKey))
	for _, e := range byKey {
		byID[e.id] = e
	}
	return byKey, each(s.db, `
		SELECT evaluation, category, class, matched_count, predicted_count, gold_count, correct_count, item_count, located_count
		FROM tally WHERE evaluation IN (SELECT value FROM json_each(?)) ORDER BY evaluation, ordinal`,
		[]any{idList(slices.Collect(maps.Keys(byID)))}, func(rows *sql.Rows) error {
			var id int64
			var t metrics.Tally
			c := &t.Counts
			if err := rows.Scan(&id, &t.Category, &t.Class, &c.Matched, &c.Predicted, &c.Gold, &c.Correct, &c.Items, &c.Located); err != nil {
				return err
			}
			byID[id].Tallies = append(byID[id].Tallies, t)
			return nil
		})
}

// idList returns a JSON array.
func idList(ids []int64) string {
	array, _ := json.Marshal(ids) // integers always encode
	return string(array)
}

func (r *Results) readStatistics() (err error) {
	r.Statistics, err = readStatistics(r.store.db, r.Experiment.Name)
	return err
}

func readStatistics(q querier, experiment string) ([]Statistic, error) {
	return all(q, `SELECT setup, split, category, metric, value, n FROM statistic WHERE experiment = ? ORDER BY rowid`,
		[]any{experiment}, func(rows *sql.Rows, s *Statistic) error {
			return rows.Scan(&s.Setup, &s.Split, &s.Category, &s.Metric, (*figure)(&s.Value), &s.N)
		})
}

// Fingerprint returns a digest of an experiment's current results, in a fraction of
// the time that reading them takes.
func (s *Store) Fingerprint(experiment string) (string, error) {
	var text []byte
	err := s.db.QueryRow(`SELECT json_array(
		(SELECT declaration FROM experiment WHERE name = ?1),
		(SELECT json_group_array(json_array(setup, split, category, metric, value, n)) FROM statistic WHERE experiment = ?1),
		(SELECT json_group_array(json_array(system, configurations, evaluations)) FROM test_uses WHERE experiment = ?1),
		(SELECT json_group_array(json_array(r.id, r.key, split, ordinal, chosen, rs.evaluation, predictions, finished, message))
		 FROM run r JOIN run_split rs ON rs.run = r.id
		 LEFT JOIN evaluation e ON e.key = rs.evaluation LEFT JOIN failure f ON f.evaluation = rs.evaluation
		 WHERE experiment = ?1 AND current))`, experiment).Scan(&text)
	return fmt.Sprintf("%x", sha256.Sum256(text)), s.wrap(err)
}

func (r *Results) readTestUses() (err error) {
	r.TestUses, err = all(r.store.db, `SELECT system, configurations, evaluations FROM test_uses WHERE experiment = ? ORDER BY system`,
		[]any{r.Experiment.Name}, func(rows *sql.Rows, u *TestUse) error {
			return rows.Scan(&u.System, &u.Configurations, &u.Evaluations)
		})
	return err
}
