package store

import (
	"cmp"
	"encoding/json"
	"time"
)

// Declare makes the given runs the experiment's current ones, whether or not
// they have been computed yet. All others are superseded.
func (s *Store) Declare(e *Experiment, runs []Run, statistics []Statistic) error {
	return s.write(func(t *tx) error {
		t.setExperiment(e)
		t.exec(`UPDATE run_split SET current = 0 WHERE current AND run IN (SELECT id FROM run WHERE experiment = ?)`, e.Name)
		for i := range runs {
			t.addRun(&runs[i], i)
		}
		t.setStatistics(e.Name, statistics)
		return nil
	})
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
	t.exec(`INSERT INTO experiment (name, declaration) VALUES (?, ?) ON CONFLICT DO UPDATE SET declaration = excluded.declaration`, e.Name, string(declaration))
}

func (t *tx) setStatistics(experiment string, statistics []Statistic) {
	t.exec(`DELETE FROM statistic WHERE experiment = ?`, experiment)
	t.insert(`INSERT INTO statistic`, len(statistics), func(i int, args []any) []any {
		s := statistics[i]
		return append(args, experiment, s.Setup, s.Split, s.Category, string(s.Metric), s.Value, s.N)
	})
}

func (t *tx) addRun(r *Run, ordinal int) {
	added := t.exec(`INSERT OR IGNORE INTO run VALUES
		(NULL, ?, ?, ?, ?, ?, ?, nullif(?, 0), nullif(?, ''), nullif(?, 0), ?, ?, ?, ?, ?, ?, ?)`,
		r.Key, r.Experiment, r.System, r.Variant, r.Setup, r.Seed, r.Fold, r.Point, r.OuterFold,
		r.Seeded, r.Training, r.FitKey, r.Basis, r.Code, list(r.Cautions).String(), list(r.Overrides).String())
	id := t.id(`SELECT id FROM run WHERE key = ?`, r.Key)
	t.exec(`INSERT OR REPLACE INTO run_split VALUES (?, ?, ?, ?, ?, ?)`,
		id, r.Split, r.EvaluationKey, !r.Superseded, ordinal, r.Chosen)
	if !added {
		return
	}
	t.insert(`INSERT INTO setting`, len(r.Settings), func(i int, args []any) []any {
		return append(args, id, r.Settings[i].Key, r.Settings[i].Value)
	})
	for _, s := range r.Sources {
		t.exec(`INSERT OR REPLACE INTO source VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
			s.Digest, s.Name, s.Title, s.Licence, s.Citation, s.Corpus, s.Sample, s.Known)
		t.exec(`INSERT OR IGNORE INTO run_source VALUES (?, ?, ?)`, id, s.Digest, s.Name)
	}
}

// Save stores finished and failed evaluations. One that is already stored is left as it is.
func (s *Store) Save(bundles []*Bundle, failures []Failure) error {
	return s.write(func(t *tx) error {
		for _, f := range failures {
			t.addFailure(f)
		}
		for _, b := range bundles {
			t.addBundle(b)
		}
		return nil
	})
}

func (t *tx) addFailure(f Failure) {
	t.exec(`INSERT OR REPLACE INTO failure SELECT ?1, ?2, ?3 WHERE NOT EXISTS (SELECT 1 FROM evaluation WHERE key = ?1)`,
		f.EvaluationKey, f.Message, f.Log)
}

func (t *tx) addBundle(b *Bundle) {
	t.addFit(b)
	if !t.exec(`INSERT OR IGNORE INTO evaluation VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		b.Key, b.Fit.Key, b.Gold, b.Predictions, b.CorpusStep, b.Open, b.TrainedOn, list(b.Notes).String(), b.Log,
		b.Version, b.Platform, b.Finished.UTC().Format(time.RFC3339)) {
		return
	}
	id := t.id(`SELECT last_insert_rowid()`)
	t.exec(`DELETE FROM failure WHERE evaluation = ?`, b.Key)
	t.addSentences(b)
	t.insert(`INSERT INTO tally`, len(b.Tallies), func(i int, args []any) []any {
		y, c := &b.Tallies[i], &b.Tallies[i].Counts
		return append(args, id, i, y.Category, y.Class, c.Matched, c.Predicted, c.Gold, c.Correct, c.Items, c.Located)
	})
	t.insert(`INSERT INTO score`, len(b.Scores), func(i int, args []any) []any {
		s := &b.Scores[i]
		return append(args, id, s.Category, string(s.Metric), s.Value, s.N)
	})
	t.insert(`INSERT INTO outcome`, len(b.Outcomes), func(i int, args []any) []any {
		o, c := &b.Outcomes[i], &b.Outcomes[i].Counts
		return append(args, id, int64(i), string(o.Kind), int64(o.Sentence), int64(o.Item), o.Span.String(), list(o.Categories).String(),
			o.Gold, o.Predicted, o.Confidence, c.Matched, c.Predicted, c.Gold, c.Correct, c.Items, c.Located)
	})
}

func (t *tx) addFit(b *Bundle) {
	f := b.Fit
	if !t.exec(`INSERT OR IGNORE INTO fit VALUES (?, ?, ?, ?, ?)`, f.Key, f.Features, f.Iterations, f.Objective, f.Seconds) {
		return
	}
	t.insert(`INSERT INTO curve`, len(b.Curve), func(i int, args []any) []any {
		return append(args, f.Key, i+1, b.Curve[i])
	})
	t.insert(`INSERT INTO weight`, len(b.Heaviest), func(i int, args []any) []any {
		w := b.Heaviest[i]
		return append(args, f.Key, i, w.Label, w.Feature, w.Value)
	})
}

// addSentences stores the sentences of a gold dataset once, and their words only
// if the corpus is open: a database gets passed around.
func (t *tx) addSentences(b *Bundle) {
	if t.id(`SELECT count(*) FROM sentence WHERE gold = ? AND ordinal = 0 AND (words IS NOT NULL OR NOT ?)`, b.Gold, b.Open) > 0 {
		return
	}
	t.insert(`INSERT OR REPLACE INTO sentence`, len(b.Sentences), func(i int, args []any) []any {
		s := &b.Sentences[i]
		if !b.Open {
			return append(args, b.Gold, i, s.ID, s.Document, nil)
		}
		return append(args, b.Gold, i, s.ID, s.Document, list(s.Words).String())
	})
}
