package runner

import (
	"errors"

	"reprise/runner/store"
	"reprise/systems/step"
)

// MarkNeeded tells the cache what the plan's runs need, so that pruning spares it.
func (p *Plan) MarkNeeded(db *store.Store) error {
	outdated, err := p.outdatedSteps(db)
	if err != nil {
		return err
	}
	return p.runner.Cache.SetNeeded(p.Experiment.Name, append(p.steps(), outdated...))
}

// outdatedSteps returns the keys under which outside programs ran before, for the plan's runs
// that have no result yet. A new release changes those keys, but the programs' folders
// in the cache may still serve, so they are needed until the runs have been done again.
func (p *Plan) outdatedSteps(db *store.Store) ([]string, error) {
	waiting := map[store.RunID]bool{}
	for _, slot := range p.Slots {
		if run := slot.Expected(); run.Evaluation == nil && run.fitted.Node().Mode == step.Transient {
			waiting[run.Identity()] = true
		}
	}
	if len(waiting) == 0 {
		return nil, nil
	}
	history, err := db.History(p.Experiment.Name)
	if errors.Is(err, store.ErrNoResults) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var keys []string
	for _, old := range history.Runs {
		if old.Evaluation != nil && waiting[old.Identity()] {
			keys = append(keys, old.FitKey, old.EvaluationKey)
		}
	}
	return keys, nil
}
