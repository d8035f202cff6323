package store

import (
	"time"

	"reprise/metrics"
)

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
	id, added := t.exec(`INSERT OR IGNORE INTO evaluation VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, 0))`,
		b.Key, b.Fit.Key, b.Gold, b.Predictions, b.CorpusStep, b.Open, b.TrainedOn, list(b.Notes).String(), b.Log,
		b.Version, b.Platform, b.Finished.UTC().Format(time.RFC3339), list(b.Cautions).String(), b.PredictSeconds)
	if !added {
		return
	}
	t.exec(`DELETE FROM failure WHERE evaluation = ?`, b.Key)
	t.addSentences(b)
	t.insertAll(`INSERT OR FAIL INTO tally`, b.Tallies, func(i int, tally metrics.Tally) []any {
		c := tally.Counts
		return []any{id, i, tally.Category, tally.Class, c.Matched, c.Predicted, c.Gold, c.Correct, c.Items, c.Located}
	})
	t.insertAll(`INSERT OR FAIL INTO score`, b.Scores, func(_ int, s metrics.Score) []any {
		return []any{id, s.Category, s.Metric, s.Value, s.N}
	})
	t.insertAll(`INSERT OR FAIL INTO outcome`, b.Outcomes, func(i int, o metrics.Outcome) []any {
		c := o.Counts
		return []any{
			id, i, string(o.Kind), o.Sentence, o.Item, o.Span.String(), list(o.Categories).String(),
			o.Gold, o.Predicted, o.Confidence, c.Matched, c.Predicted, c.Gold, c.Correct, c.Items, c.Located,
		}
	})
}

func (t *tx) addFit(b *Bundle) {
	f := b.Fit
	_, added := t.exec(`INSERT OR IGNORE INTO fit VALUES (?, ?, ?, ?, ?, nullif(?, 0))`,
		f.Key, f.Features, f.Iterations, f.Objective, f.Seconds, f.Bytes)
	if !added {
		return
	}
	t.insertAll(`INSERT OR FAIL INTO curve`, b.Curve, func(i int, objective float64) []any {
		return []any{f.Key, i + 1, objective}
	})
	t.insertAll(`INSERT OR FAIL INTO weight`, b.Heaviest, func(i int, w Weight) []any {
		return []any{f.Key, i, w.Label, w.Feature, w.Value}
	})
}

// addSentences stores the sentences of a gold dataset once, and their words only
// if the corpus is open: a database gets passed around.
func (t *tx) addSentences(b *Bundle) {
	const stored = `SELECT count(*) FROM sentence WHERE gold = ? AND ordinal = 0 AND (words IS NOT NULL OR NOT ?)`
	if t.integer(stored, b.Gold, b.Open) > 0 {
		return
	}
	t.insertAll(`INSERT OR REPLACE INTO sentence`, b.Sentences, func(i int, s Sentence) []any {
		if !b.Open {
			return []any{b.Gold, i, s.ID, s.Document, nil}
		}
		return []any{b.Gold, i, s.ID, s.Document, list(s.Words).String()}
	})
}
