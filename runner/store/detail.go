package store

import (
	"database/sql"
	"math"

	"reprise/data"
	"reprise/metrics"
)

// Outcomes reads an evaluation's rows, in the order of the scorer. Rows with the
// same categories share one slice.
func (r *Results) Outcomes(e *Evaluation) ([]metrics.Outcome, error) {
	var outcomes []metrics.Outcome
	lists := map[string]list{}
	err := each(r.store.db, `
		SELECT kind, sentence, item, span, categories, gold, predicted, confidence,
		       matched_count, predicted_count, gold_count, correct_count, item_count, located_count
		FROM outcome WHERE evaluation = ? ORDER BY ordinal`, []any{e.id}, func(rows *sql.Rows) error {
		var o metrics.Outcome
		var kind, span, categories string
		var sentence, item int64
		c := &o.Counts
		err := rows.Scan(&kind, &sentence, &item, &span, &categories, &o.Gold, &o.Predicted, &o.Confidence,
			&c.Matched, &c.Predicted, &c.Gold, &c.Correct, &c.Items, &c.Located)
		if err != nil {
			return err
		}
		l, ok := lists[categories]
		if !ok {
			if err := l.Scan(categories); err != nil {
				return err
			}
			lists[categories] = l
		}
		if span != "" {
			if o.Span, err = data.ParseSpan(span, math.MaxInt); err != nil {
				return err
			}
		}
		o.Kind, o.Sentence, o.Item, o.Categories = metrics.Kind(kind), int(sentence), int(item), l
		outcomes = append(outcomes, o)
		return nil
	})
	return outcomes, r.store.wrap(err)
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
