package store

import (
	"database/sql"
	"errors"
	"math"

	"reprise/data"
	"reprise/metrics"
)

// Outcomes reads an evaluation's rows, in the order of the scorer.
func (r *Results) Outcomes(e *Evaluation) ([]metrics.Outcome, error) { return r.store.Outcomes(e) }

// Outcomes reads the rows of an evaluation that came from this database. Rows with
// the same categories share their slice.
func (s *Store) Outcomes(e *Evaluation) ([]metrics.Outcome, error) {
	decoded := map[string]list{}
	outcomes, err := all(s.db, `
		SELECT kind, sentence, item, span, categories, gold, predicted, confidence,
		       matched_count, predicted_count, gold_count, correct_count, item_count, located_count
		FROM outcome WHERE evaluation = ? ORDER BY ordinal`, []any{e.id},
		func(rows *sql.Rows, o *metrics.Outcome) error {
			var span, categories string
			c := &o.Counts
			err := rows.Scan(&o.Kind, &o.Sentence, &o.Item, &span, &categories, &o.Gold, &o.Predicted, &o.Confidence,
				&c.Matched, &c.Predicted, &c.Gold, &c.Correct, &c.Items, &c.Located)
			if err != nil {
				return err
			}
			names, known := decoded[categories]
			if !known {
				if err := names.Scan(categories); err != nil {
					return err
				}
				decoded[categories] = names
			}
			o.Categories = names
			if span != "" {
				o.Span, err = data.ParseSpan(span, math.MaxInt)
			}
			return err
		})
	return outcomes, s.wrap(err)
}

// Scores reads the scores of an evaluation that came from this database.
func (s *Store) Scores(e *Evaluation) ([]metrics.Score, error) {
	scores, err := all(s.db, `SELECT category, metric, value, n FROM score WHERE evaluation = ?`, []any{e.id},
		func(rows *sql.Rows, score *metrics.Score) error {
			return rows.Scan(&score.Category, &score.Metric, (*figure)(&score.Value), &score.N)
		})
	return scores, s.wrap(err)
}

// Sentences reads the sentences that an evaluation's rows point to. They have
// words if the corpus is open or LocalWords finds them.
func (r *Results) Sentences(e *Evaluation) ([]Sentence, error) {
	sentences, err := all(r.store.db, `SELECT id, document, iif(?, words, NULL) FROM sentence WHERE gold = ? ORDER BY ordinal`,
		[]any{e.Open, e.Gold}, func(rows *sql.Rows, s *Sentence) error {
			err := rows.Scan(&s.ID, &s.Document, (*list)(&s.Words))
			if s.Words == nil && r.LocalWords != nil {
				s.Words = r.LocalWords(e.CorpusStep, s.ID)
			}
			return err
		})
	return sentences, r.store.wrap(err)
}

// Curve reads the objective after each iteration of an evaluation's fit.
func (r *Results) Curve(e *Evaluation) ([]float64, error) {
	curve, err := all(r.store.db, `SELECT objective FROM curve WHERE fit = ? ORDER BY iteration`, []any{e.Fit.Key},
		func(rows *sql.Rows, objective *float64) error { return rows.Scan(objective) })
	return curve, r.store.wrap(err)
}

// Heaviest reads the heaviest weights of an evaluation's fit, if it is linear.
func (r *Results) Heaviest(e *Evaluation) ([]Weight, error) {
	weights, err := all(r.store.db, `SELECT label, feature, value FROM weight WHERE fit = ? ORDER BY ordinal`, []any{e.Fit.Key},
		func(rows *sql.Rows, w *Weight) error { return rows.Scan(&w.Label, &w.Feature, &w.Value) })
	return weights, r.store.wrap(err)
}

// bundle reads an evaluation with all its detail.
func (r *Results) bundle(e *Evaluation) (*Bundle, error) {
	scores, scoresErr := r.store.Scores(e)
	outcomes, outcomesErr := r.Outcomes(e)
	sentences, sentencesErr := r.Sentences(e)
	curve, curveErr := r.Curve(e)
	heaviest, heaviestErr := r.Heaviest(e)
	b := &Bundle{Evaluation: *e, Scores: scores, Outcomes: outcomes, Sentences: sentences, Curve: curve, Heaviest: heaviest}
	return b, errors.Join(scoresErr, outcomesErr, sentencesErr, curveErr, heaviestErr)
}
