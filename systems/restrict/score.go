package restrict

import (
	"math"

	"reprise/data"
	"reprise/data/tree"
	"reprise/metrics"
)

// EditHeldOut implements [task.HeldOutEditor]. The thesis's scorer also reads the labels of
// tokens that are no modifiers, so under it every token is put to the system.
func (t Task) EditHeldOut(heldOut *data.Dataset) *data.Dataset {
	if t.Scorer != ThesisScorer {
		return heldOut
	}
	return rewrite(heldOut, everyToken)
}

// Cautions implements [task.Cautioner].
func (t Task) Cautions() []string {
	if t.Scorer != ThesisScorer {
		return nil
	}
	return []string{"Scored with the thesis's faulty scorer, which reads the wrong token for every modifier but a sentence's first. " +
		"These figures explain the printed ones; they do not measure the system."}
}

// Score implements [task.Task].
//
// The thesis's scorer does not advance its token index on a modifier's line. For
// the k-th modifier of a sentence, from 0, it therefore judges the token that
// stands k places earlier, and books the result under the modifier's type.
func (t Task) Score(gold *data.Dataset, answers [][]data.Answer) ([]metrics.Outcome, error) {
	var outcomes []metrics.Outcome
	for n := range gold.Sentences {
		s := &gold.Sentences[n]
		lag := 0
		for i := range s.Items {
			item, judged := &s.Items[i], i-lag
			if t.Scorer == ThesisScorer && !isFiller(item) {
				lag++
			}
			if item.Unscored {
				continue
			}
			want, got := s.Answers[judged].Label, answers[n][judged]
			saysNonRestrictive := got.Label == NonRestrictive
			if got.Label != Restrictive && got.Label != NonRestrictive {
				saysNonRestrictive = want != NonRestrictive // any other label counts as wrong
			}
			outcomes = append(outcomes, metrics.Outcome{
				Kind: metrics.Token, Sentence: n, Item: i, Span: s.Items[judged].Span, Categories: item.Categories,
				Gold: want, Predicted: got.Label, Confidence: got.Confidence,
				Counts: count(want == NonRestrictive, saysNonRestrictive),
			})
		}
	}
	return outcomes, nil
}

// count judges one decision, given whether each side says non-restrictive.
func count(gold, predicted bool) metrics.Counts {
	one := func(holds bool) float64 {
		if holds {
			return 1
		}
		return 0
	}
	return metrics.Counts{
		Matched: one(gold && predicted), Predicted: one(predicted), Gold: one(gold),
		Correct: one(gold == predicted), Items: 1,
	}
}

// The statistics of a corpus.
const (
	Count               = "count"
	NonRestrictiveCount = "nonrestrictive"
	NonRestrictiveShare = "nonrestrictive_share"
)

// Describe implements [task.Describer] with the statistics of the thesis's
// Figure 3.4.1. As there, post-adjectival modifiers are part of the total and of
// the adjectival count, but not of the adjectival share.
func (Task) Describe(d *data.Dataset) []metrics.Score {
	all, positive := map[string]float64{}, map[string]float64{}
	for _, s := range d.Sentences {
		for i, item := range s.Items {
			if isFiller(&item) {
				continue
			}
			for _, category := range []string{metrics.All, item.Type} {
				all[category]++
				if s.Answers[i].Label == NonRestrictive {
					positive[category]++
				}
			}
		}
	}
	var scores []metrics.Score
	for _, category := range append([]string{metrics.All}, categories...) {
		n, share := all[category], math.NaN()
		if n > 0 {
			share = positive[category] / n
		}
		listed := n
		if category == string(tree.Adjectival) {
			listed += all[string(tree.PostAdjectival)]
		}
		scores = append(scores,
			metrics.Score{Category: category, Metric: Count, Value: listed, N: listed},
			metrics.Score{Category: category, Metric: NonRestrictiveCount, Value: positive[category], N: n},
			metrics.Score{Category: category, Metric: NonRestrictiveShare, Value: share, N: n})
	}
	return scores
}
