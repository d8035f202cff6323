package store

import (
	"database/sql"
	"errors"
	"fmt"
	"slices"

	"reprise/metrics"
)

// A RunID identifies a run across plans and databases.
type RunID struct {
	Place
	Split string
}

// Identity returns where the run stands, whatever its settings.
func (r *Run) Identity() RunID { return RunID{r.Place, r.Split} }

// seat is like Identity, but a deterministic run or a search point has one whatever seed it was recorded under.
func (r *Run) seat() RunID {
	id := r.Identity()
	if !r.Seeded || r.Point != "" {
		id.Seed = -1
	}
	return id
}

// A Conflict is a pair of current results that cannot both stand.
type Conflict struct {
	Ours, Theirs *Run // both nil if the experiments have different tasks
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
		return 0, []Conflict{{}}, nil
	}
	keys := make([]string, len(theirs.Runs))
	for i := range theirs.Runs {
		keys[i] = theirs.Runs[i].EvaluationKey
	}
	stored, err := s.Evaluations(keys)
	if err != nil {
		return 0, nil, err
	}
	if conflicts = findConflicts(ours.Runs, theirs.Runs, stored); conflicts != nil {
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

// findConflicts finds the same work with other predictions, another result in the
// same place, a system whose seeds or folds would differ in their settings, and systems
// that would stand side by side although they read different versions of a file.
func findConflicts(ours, theirs []Run, stored map[string]*Evaluation) []Conflict {
	system := func(r *Run) Place {
		p := r.Place
		p.Seed, p.Fold, p.OuterFold = 0, 0, 0
		return p
	}
	byPlace, bySystem := map[RunID]*Run{}, map[Place]*Run{}
	digests := map[string][]string{} // of each source
	for i := range ours {
		if r := &ours[i]; !r.Superseded && r.Evaluation != nil {
			byPlace[r.seat()], bySystem[system(r)] = r, r
			for _, s := range r.Sources {
				digests[s.Name] = union(digests[s.Name], []string{s.Digest}, itself)
			}
		}
	}
	var conflicts []Conflict
	for i := range theirs {
		r := &theirs[i]
		if r.Evaluation == nil {
			continue
		}
		same, sibling, twin := byPlace[r.seat()], bySystem[system(r)], stored[r.EvaluationKey]
		changed := func(s Source) bool { return digests[s.Name] != nil && !slices.Contains(digests[s.Name], s.Digest) }
		switch {
		case twin != nil && twin.Predictions != r.Evaluation.Predictions:
			other := *r
			other.Evaluation = twin
			conflicts = append(conflicts, Conflict{&other, r})
		case r.Superseded:
		case same != nil && (same.Evaluation.Predictions != r.Evaluation.Predictions || same.Evaluation.Gold != r.Evaluation.Gold):
			conflicts = append(conflicts, Conflict{same, r})
		case same == nil && sibling != nil && sibling.Basis != r.Basis:
			conflicts = append(conflicts, Conflict{sibling, r})
		case same == nil && slices.ContainsFunc(r.Sources, changed):
			// The other system's settings are no part of the conflict.
			other := *r
			other.Sources = slices.DeleteFunc(slices.Clone(r.Sources), changed)
			conflicts = append(conflicts, Conflict{&other, r})
		}
	}
	return conflicts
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
	b, errs := &Bundle{Evaluation: *e}, make([]error, 5)
	b.Outcomes, errs[0] = from.Outcomes(e)
	b.Sentences, errs[1] = from.Sentences(e)
	b.Curve, errs[2] = from.Curve(e)
	b.Heaviest, errs[3] = from.Heaviest(e)
	errs[4] = each(from.store.db, `SELECT category, metric, value, n FROM score WHERE evaluation = ?`, []any{e.id}, func(rows *sql.Rows) error {
		var s metrics.Score
		err := rows.Scan(&s.Category, &s.Metric, (*figure)(&s.Value), &s.N)
		b.Scores = append(b.Scores, s)
		return err
	})
	if err := errors.Join(errs...); err != nil {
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

	current, known := map[RunID]*Run{}, map[[2]string]bool{}
	for i := range ours.Runs {
		r := &ours.Runs[i]
		if known[[2]string{r.Key, r.Split}] = true; !r.Superseded {
			current[r.seat()] = r
		}
	}
	for i, r := range theirs.Runs {
		old := current[r.seat()]
		if !r.Superseded && (old == nil || old.Evaluation == nil && r.Evaluation != nil) {
			if old != nil {
				t.vacate(old.Identity())
			}
			if t.addRun(&r, len(ours.Runs)+i); r.Evaluation != nil {
				added++
			}
		} else if r.Superseded = true; !known[[2]string{r.Key, r.Split}] {
			t.addRun(&r, 0)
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
