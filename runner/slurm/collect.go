package slurm

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"reprise/runner"
	"reprise/runner/cache"
	"reprise/runner/store"
)

// A Status says how a submission stands.
type Status struct {
	Active int // tasks that are queued or running
	// Unknown counts another user's tasks that have no result and are not in the queue
	// as this user sees it.
	Unknown int
	// Unsubmitted counts the tasks for which a cap on submitted jobs has left no room.
	Unsubmitted int
	Closed      bool
	Lost        []string // a line for each task that has ended without its results
	// Stale is set if the experiment, its data or the program has changed since the
	// submission. The results are stored then, but no run is added for them.
	Stale bool
}

// Collect stores the results that have arrived. With submitMore it also submits the tasks
// for which there is now room. It closes the submission once nothing more can come of
// it, and can be called any number of times.
func (s *Submission) Collect(ctx context.Context, r *runner.Runner, db *store.Store, submitMore bool) (Status, error) {
	local, err := localCluster(ctx)
	if err != nil {
		return Status{}, err
	}
	// The queue is read first: a task that has ended by then has written all that it will.
	states, err := s.states(ctx, local)
	if err != nil {
		return Status{}, err
	}
	if err := s.results().storeIn(db); err != nil {
		return Status{}, err
	}
	stale, err := s.declare(r, db)
	if err != nil {
		return Status{}, err
	}
	results, err := db.Results(s.Experiment.Name)
	if err != nil {
		return Status{}, err
	}
	status, active := s.assess(states, r.Cache, results.Runs)
	status.Stale = stale
	if stale {
		status.Lost = nil
	}

	// All jobs of a submission are one user's, and on one cluster.
	submitMore = submitMore && s.jobs.User == os.Getuid() && s.jobs.From == local
	if submitMore {
		before := s.Submitted()
		if err := s.submitRest(ctx, active); err != nil {
			return status, err
		}
		status.Active += s.Submitted() - before
	}
	status.Unsubmitted = s.Tasks() - s.Submitted()
	status.Closed = status.Active == 0 && status.Unknown == 0 && (status.Unsubmitted == 0 || !submitMore)
	if status.Closed {
		return status, s.close()
	}
	return status, nil
}

// assess sorts the submitted tasks by their states and results. It also returns the
// arrays that have an active task.
func (s *Submission) assess(states [][]state, steps cache.Cache, current []store.Run) (status Status, active []array) {
	runs := map[store.RunID]*store.Run{}
	for i := range current {
		runs[current[i].Identity()] = &current[i]
	}
	for k, a := range s.jobs.Arrays {
		activeBefore := status.Active
		for i, task := range s.tasksOf(a) {
			shown := states[k][i]
			why, lost := task.lost(steps, runs)
			switch {
			case shown != unlisted && !shown.ended():
				status.Active++
			case !lost:
			case shown == unlisted && s.jobs.User != os.Getuid():
				status.Unknown++
			default:
				ending := strings.ToLower(cmp.Or(string(shown), "failed or cancelled"))
				log := filepath.Join(s.Dir, logName(a, strconv.Itoa(i)))
				status.Lost = append(status.Lost, fmt.Sprintf("%s: %s%s (log: %s)", task.Name, ending, why, log))
			}
		}
		if status.Active > activeBefore {
			active = append(active, a)
		}
	}
	return status, active
}

// lost reports whether the task left no result, and the error if one was recorded.
func (t Task) lost(steps cache.Cache, runs map[store.RunID]*store.Run) (why string, lost bool) {
	for _, planned := range t.Runs {
		if run := runs[planned.RunID]; run != nil && run.Failure != "" {
			return ": " + run.Failure, true
		} else if run == nil || run.Evaluation == nil {
			lost = true
		}
	}
	return "", lost || t.Step != "" && !steps.Has(t.Step)
}

// declare adds the runs that waited for a search, unless the plan is not the one
// that the database holds.
func (s *Submission) declare(r *runner.Runner, db *store.Store) (stale bool, err error) {
	p, err := s.plan(r)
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
