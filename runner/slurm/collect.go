package slurm

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"reprise/runner"
	"reprise/runner/store"
)

// A Status says how a submission stands.
type Status struct {
	Active int      // tasks that are queued or running
	Lost   []string // a line for each task that has ended without its results
	// Stale is set if the experiment, its data or the program has changed since the
	// submission. The results are stored then, but no run is added for them.
	Stale bool
}

// Collect stores the results that have arrived, and closes the submission once no task
// is active. It can be called any number of times.
func (s *Submission) Collect(ctx context.Context, r *runner.Runner, db *store.Store) (Status, error) {
	// The queue is read first: a task that has ended by then has written all that it will.
	states, err := s.states(ctx)
	if err != nil {
		return Status{}, err
	}
	if err := s.mailbox().deliver(db); err != nil {
		return Status{}, err
	}
	var status Status
	if status.Stale, err = s.declare(r, db); err != nil {
		return status, err
	}
	results, err := db.Results(s.Experiment.Name)
	if err != nil {
		return status, err
	}
	runs := map[store.RunID]*store.Run{}
	for i := range results.Runs {
		runs[results.Runs[i].Identity()] = &results.Runs[i]
	}
	for _, a := range s.arrays() {
		for i, task := range s.Stages[a.stage][a.offset:][:a.size] {
			state := states[[2]int{a.stage, a.offset + i}]
			if !ended(state) {
				status.Active++
			} else if why, lost := task.lost(r, runs); lost && !status.Stale {
				status.Lost = append(status.Lost, fmt.Sprintf("%s: %s%s (log: %s)", task.Name,
					strings.ToLower(cmp.Or(state, "failed or cancelled")), why, filepath.Join(s.Dir, logName(a, strconv.Itoa(i)))))
			}
		}
	}
	if status.Active == 0 {
		err = s.Close()
	}
	return status, err
}

// lost reports whether the task left no result, and the error if one was recorded.
func (t Task) lost(r *runner.Runner, runs map[store.RunID]*store.Run) (why string, lost bool) {
	for _, planned := range t.Runs {
		if run := runs[planned.RunID]; run != nil && run.Failure != "" {
			return ": " + run.Failure, true
		} else if run == nil || run.Evaluation == nil {
			lost = true
		}
	}
	return "", lost || t.Step != "" && !r.Cache.Has(t.Step)
}

// declare adds the runs that waited for a search, unless the plan is not the one
// that the database holds.
func (s *Submission) declare(r *runner.Runner, db *store.Store) (stale bool, err error) {
	p, err := s.Plan(r)
	if err != nil {
		return true, nil //nolint:nilerr // a plan that cannot be made again is stale
	}
	results, err := db.Results(s.Experiment.Name)
	if err != nil {
		return false, err
	}
	current := map[string]bool{}
	for _, run := range results.Runs {
		current[run.Key] = true
	}
	if slices.ContainsFunc(p.Runs(), func(run *runner.Run) bool { return run.Wanted && !current[run.Key] }) {
		return true, nil
	}
	return false, p.Complete(db)
}
