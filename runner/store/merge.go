package store

import (
	"errors"
	"fmt"
	"slices"
)

// mergeID is like [Run.Identity], but a deterministic run or a search point has the
// same one whatever seed it was recorded under.
func (r *Run) mergeID() RunID {
	id := r.Identity()
	if !r.Seeded || r.Point != "" {
		id.Seed = -1
	}
	return id
}

// Merge copies an experiment from another database, superseded runs included, and
// returns the number of results that are new among the current ones. If the two hold
// conflicting results it returns those and changes nothing. Merging again changes nothing.
func (s *Store) Merge(from *Store, experiment string) (added int, conflicts []Conflict, err error) {
	theirs, err := from.History(experiment)
	if err != nil {
		return 0, nil, err
	}
	ours, err := s.History(experiment)
	if errors.Is(err, ErrNoResults) {
		ours, err = &Results{Experiment: theirs.Experiment}, nil
	}
	if err != nil {
		return 0, nil, err
	}
	if ours.Experiment.Task != theirs.Experiment.Task {
		return 0, []Conflict{{Kind: OtherTask}}, nil
	}
	keys := make([]string, len(theirs.Runs))
	for i := range theirs.Runs {
		keys[i] = theirs.Runs[i].EvaluationKey
	}
	stored, err := s.Evaluations(keys)
	if err != nil {
		return 0, nil, err
	}
	conflicts = findConflicts(ours.Runs, theirs.Runs, stored)
	if conflicts != nil {
		return 0, conflicts, nil
	}
	err = s.write(func(t *tx) error {
		for i := range theirs.Runs {
			if err := t.copyEvaluation(theirs, &theirs.Runs[i], stored); err != nil {
				return err
			}
		}
		added = t.joinRuns(ours, theirs)
		return nil
	})
	return added, nil, err
}

func (t *tx) copyEvaluation(from *Results, r *Run, stored map[string]*Evaluation) error {
	if r.Evaluation == nil && r.Failure != "" {
		var log string
		if err := from.store.db.QueryRow(`SELECT log FROM failure WHERE evaluation = ?`, r.EvaluationKey).Scan(&log); err != nil {
			return err
		}
		t.addFailure(Failure{r.EvaluationKey, r.Failure, log})
	}
	if r.Evaluation == nil || stored[r.EvaluationKey] != nil {
		return nil
	}
	e := r.Evaluation
	b, err := from.bundle(e)
	if err != nil {
		return fmt.Errorf("%s: %w", r.Name(), err)
	}
	t.addBundle(b)
	stored[e.Key] = e
	return nil
}

// joinRuns adds their runs. One becomes current where we have no run, or none with a result.
func (t *tx) joinRuns(ours, theirs *Results) (added int) {
	t.setExperiment(ours.Experiment.joined(theirs.Experiment))
	statistics := slices.Clone(ours.Statistics)
	for _, s := range theirs.Statistics {
		if !slices.ContainsFunc(ours.Statistics, func(o Statistic) bool { return o.Setup == s.Setup }) {
			statistics = append(statistics, s)
		}
	}
	t.setStatistics(ours.Experiment.Name, statistics)

	current, known := map[RunID]*Run{}, map[rowKey]bool{}
	for i := range ours.Runs {
		our := &ours.Runs[i]
		known[our.rowKey()] = true
		if !our.Superseded {
			current[our.mergeID()] = our
		}
	}
	for i, their := range theirs.Runs {
		our := current[their.mergeID()]
		fillsGap := our == nil || our.Evaluation == nil && their.Evaluation != nil
		switch {
		case fillsGap && !their.Superseded:
			if our != nil {
				t.supersede(our.Identity())
			}
			t.addRun(&their, len(ours.Runs)+i)
			if their.Evaluation != nil {
				added++
			}
		case !known[their.rowKey()]:
			their.Superseded = true
			t.addRun(&their, 0)
		}
	}
	return added
}

// joined returns the declaration with the systems, setups, studies, seeds and splits
// that only the other has.
func (e Experiment) joined(o Experiment) *Experiment {
	e.Systems = union(e.Systems, o.Systems, func(s System) string { return s.Name })
	e.Setups = union(e.Setups, o.Setups, func(s Setup) string { return s.Name })
	e.Studies = union(e.Studies, o.Studies, func(s Study) string { return s.Name })
	for i := range e.Studies {
		for _, other := range o.Studies {
			if s := &e.Studies[i]; s.Name == other.Name {
				s.Systems = union(s.Systems, other.Systems, itself)
				s.Variants = union(s.Variants, other.Variants, func(v Variant) string { return v.Name })
			}
		}
	}
	e.Seeds = union(e.Seeds, o.Seeds, itself)
	e.Splits = union(e.Splits, o.Splits, itself)
	e.Citations = union(e.Citations, o.Citations, itself)
	return &e
}

func itself[T comparable](v T) T { return v }

func union[T any, K comparable](ours, theirs []T, key func(T) K) []T {
	all := slices.Clone(ours)
	for _, v := range theirs {
		if !slices.ContainsFunc(ours, func(o T) bool { return key(o) == key(v) }) {
			all = append(all, v)
		}
	}
	return all
}
