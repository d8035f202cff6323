package store

import (
	"database/sql/driver"
	"slices"
	"time"
)

// Save stores finished and failed evaluations. One that is already stored is left as it is.
func (s *Store) Save(bundles []*Bundle, failures []Failure) error {
	var added []*Bundle
	err := s.write(func(t *tx) error {
		for _, f := range failures {
			t.addFailure(f)
		}
		for _, b := range bundles {
			if t.addBundle(b) {
				added = append(added, b)
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, b := range added {
		if outcomes, err := asRead(b.Outcomes); err == nil {
			s.recent.keep(b.Key, outcomes)
		}
	}
	return nil
}

func (t *tx) addFailure(f Failure) {
	t.exec(`INSERT OR REPLACE INTO failure SELECT ?1, ?2, ?3 WHERE NOT EXISTS (SELECT 1 FROM evaluation WHERE key = ?1)`,
		f.EvaluationKey, f.Message, f.Log)
}

func (t *tx) addBundle(b *Bundle) (added bool) {
	t.addFit(b)
	id, added := t.exec(`INSERT OR IGNORE INTO evaluation VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, 0))`,
		b.Key, b.Fit.Key, b.Gold, b.Predictions, b.CorpusStep, b.Open, b.TrainedOn, list(b.Notes).String(), b.Log,
		b.Version, b.Platform, b.Finished.UTC().Format(time.RFC3339), list(b.Cautions).String(), b.PredictSeconds)
	if !added {
		return false
	}
	t.exec(`DELETE FROM failure WHERE evaluation = ?`, b.Key)
	t.addSentences(b)
	evaluation, tallies, scores := driver.Value(id), t.into(`INSERT OR FAIL INTO tally`), t.into(`INSERT OR FAIL INTO score`)
	for i, y := range b.Tallies {
		c := y.Counts
		tallies.add(evaluation, int64(i), y.Category, y.Class,
			number(c.Matched), number(c.Predicted), number(c.Gold), number(c.Correct), number(c.Items), number(c.Located))
	}
	for _, s := range b.Scores {
		scores.add(evaluation, s.Category, s.Metric, s.Value, number(s.N))
	}
	outcomes := t.into(`INSERT OR FAIL INTO outcome`)
	var categories []string
	listed := driver.Value(list(categories).String())
	for i := range b.Outcomes {
		o, c := &b.Outcomes[i], &b.Outcomes[i].Counts
		if !slices.Equal(o.Categories, categories) {
			categories, listed = o.Categories, list(o.Categories).String()
		}
		outcomes.add(evaluation, int64(i), string(o.Kind), int64(o.Sentence), int64(o.Item), o.Span.String(), listed,
			o.Gold, o.Predicted, o.Confidence,
			number(c.Matched), number(c.Predicted), number(c.Gold), number(c.Correct), number(c.Items), number(c.Located))
	}
	return true
}

// number spares the commonest count an allocation; Go makes none for zero.
func number(count float64) driver.Value {
	if count == 1 {
		return 1.0
	}
	return count
}

func (t *tx) addFit(b *Bundle) {
	f := b.Fit
	_, added := t.exec(`INSERT OR IGNORE INTO fit VALUES (?, ?, ?, ?, ?, nullif(?, 0))`,
		f.Key, f.Features, f.Iterations, f.Objective, f.Seconds, f.Bytes)
	if !added {
		return
	}
	for i, objective := range b.Curve {
		t.into(`INSERT OR FAIL INTO curve`).add(f.Key, int64(i+1), objective)
	}
	for i, w := range b.Heaviest {
		t.into(`INSERT OR FAIL INTO weight`).add(f.Key, int64(i), w.Label, w.Feature, w.Value)
	}
}

// addSentences stores the sentences of a gold dataset once, and their words only
// if the corpus is open: a database gets passed around.
func (t *tx) addSentences(b *Bundle) {
	if t.id(`SELECT count(*) FROM sentence WHERE gold = ? AND ordinal = 0 AND (words IS NOT NULL OR NOT ?)`, b.Gold, b.Open) > 0 {
		return
	}
	sentences := t.into(`INSERT OR REPLACE INTO sentence`)
	for i, s := range b.Sentences {
		var words driver.Value
		if b.Open {
			words = list(s.Words).String()
		}
		sentences.add(b.Gold, int64(i), s.ID, s.Document, words)
	}
	sentences.flush()
}
