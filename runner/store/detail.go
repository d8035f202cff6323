package store

import (
	"database/sql"
	"math"
	"slices"

	"reprise/data"
	"reprise/metrics"
)

// Outcomes returns an evaluation's rows, in the order of the scorer. The caller
// must not change them.
func (r *Results) Outcomes(e *Evaluation) ([]metrics.Outcome, error) {
	if outcomes, ok := r.store.recent.find(e.Key); ok {
		return outcomes, nil
	}
	outcomes, err := r.store.readOutcomes(e)
	if err == nil {
		r.store.recent.keep(e.Key, outcomes)
	}
	return outcomes, r.store.wrap(err)
}

func (s *Store) readOutcomes(e *Evaluation) ([]metrics.Outcome, error) {
	var n int
	if err := s.db.QueryRow(`SELECT coalesce(max(ordinal) + 1, 0) FROM outcome WHERE evaluation = ?`, e.id).Scan(&n); err != nil {
		return nil, err
	}
	outcomes := slices.Grow([]metrics.Outcome(nil), min(n, recentRows))
	lists, spans := map[string]list{}, map[string]data.Span{"": nil} // shared by the rows that have them
	var o metrics.Outcome
	var kind, span, categories string
	var sentence, item int64
	c := &o.Counts
	columns := []any{&kind, &sentence, &item, &span, &categories, &o.Gold, &o.Predicted, &o.Confidence,
		&c.Matched, &c.Predicted, &c.Gold, &c.Correct, &c.Items, &c.Located}
	err := s.stream(`
		SELECT kind, sentence, item, span, categories, gold, predicted, confidence,
		       matched_count, predicted_count, gold_count, correct_count, item_count, located_count
		FROM outcome WHERE evaluation = ? ORDER BY ordinal`, e.id, columns, func() (err error) {
		l, ok := lists[categories]
		if !ok {
			if err := l.Scan(categories); err != nil {
				return err
			}
			lists[categories] = l
		}
		if o.Span, ok = spans[span]; !ok {
			o.Span, err = data.ParseSpan(span, math.MaxInt)
			spans[span] = o.Span
		}
		o.Kind, o.Sentence, o.Item, o.Categories = metrics.Kind(kind), int(sentence), int(item), l
		outcomes = append(outcomes, o)
		return err
	})
	return outcomes, err
}

// Sentences reads the sentences that an evaluation's rows point to. They have
// words if the corpus is open or LocalWords finds them.
func (r *Results) Sentences(e *Evaluation) ([]Sentence, error) {
	var sentences []Sentence
	err := each(r.store.db, `SELECT id, document, iif(?, words, NULL) FROM sentence WHERE gold = ? ORDER BY ordinal`,
		[]any{e.Open, e.Gold}, func(rows *sql.Rows) error {
			var s Sentence
			err := rows.Scan(&s.ID, &s.Document, (*list)(&s.Words))
			if s.Words == nil && r.LocalWords != nil {
				s.Words = r.LocalWords(e.CorpusStep, s.ID)
			}
			sentences = append(sentences, s)
			return err
		})
	return sentences, r.store.wrap(err)
}

// Curve reads the objective after each iteration of an evaluation's fit.
func (r *Results) Curve(e *Evaluation) ([]float64, error) {
	var curve []float64
	err := each(r.store.db, `SELECT objective FROM curve WHERE fit = ? ORDER BY iteration`, []any{e.Fit.Key},
		func(rows *sql.Rows) error {
			curve = append(curve, 0)
			return rows.Scan(&curve[len(curve)-1])
		})
	return curve, r.store.wrap(err)
}

// Heaviest reads the heaviest weights of an evaluation's fit, if it is linear.
func (r *Results) Heaviest(e *Evaluation) ([]Weight, error) {
	var weights []Weight
	err := each(r.store.db, `SELECT label, feature, value FROM weight WHERE fit = ? ORDER BY ordinal`, []any{e.Fit.Key},
		func(rows *sql.Rows) error {
			var w Weight
			err := rows.Scan(&w.Label, &w.Feature, &w.Value)
			weights = append(weights, w)
			return err
		})
	return weights, r.store.wrap(err)
}
