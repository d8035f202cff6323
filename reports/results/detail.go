package results

import (
	"reprise/metrics"
	"reprise/runner/store"
)

// These methods read the detail of a finished run. See [Results.Err] for their errors.

// Outcomes returns a run's rows, which the caller must not change.
func (e *Experiment) Outcomes(run *store.Run) []metrics.Outcome {
	rows, err := e.stored.Outcomes(run.Evaluation)
	e.results.fail(err)
	return rows
}

// Sentences returns the sentences that a run's rows point to.
func (e *Experiment) Sentences(run *store.Run) []store.Sentence {
	sentences, err := e.stored.Sentences(run.Evaluation)
	e.results.fail(err)
	return sentences
}

// Curve returns the objective after each iteration of a run's fit.
func (e *Experiment) Curve(run *store.Run) []float64 {
	curve, err := e.stored.Curve(run.Evaluation)
	e.results.fail(err)
	return curve
}

// Heaviest returns the heaviest weights of a run's fit, if it is linear.
func (e *Experiment) Heaviest(run *store.Run) []store.Weight {
	weights, err := e.stored.Heaviest(run.Evaluation)
	e.results.fail(err)
	return weights
}

// FirstSeed returns the rows of all the folds of the first seed that are in a category.
func (g *Group) FirstSeed(category string) []metrics.Outcome {
	var rows []metrics.Outcome
	for _, run := range g.Seeds[0] {
		for _, row := range g.Experiment.Outcomes(run) {
			if row.In(category) {
				rows = append(rows, row)
			}
		}
	}
	return rows
}
