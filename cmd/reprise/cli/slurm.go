package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"reprise/runner"
	"reprise/runner/slurm"
	"reprise/runner/store"
)

// runOnSlurm collects what earlier jobs have delivered, and submits what is still lacking.
func (a *app) runOnSlurm(ctx context.Context, r *runner.Runner, db *store.Store, plans []*runner.Plan, wait bool) error {
	// Two terminals must not both submit the same work.
	unlock, err := r.Cache.Lock(ctx, "slurm", func() {})
	if err != nil {
		return failure{err}
	}
	release := sync.OnceFunc(func() { unlock(false) })
	defer release()
	earlier, err := a.collect(ctx, db)
	if err != nil {
		return failure{err}
	}
	queued := false
	for _, p := range plans {
		name := p.Experiment.Name
		if slices.Contains(earlier.active, name) {
			fmt.Fprintf(a.stderr, "%s: nothing is submitted while its earlier jobs are in the queue\n", name)
			queued = true
			continue
		}
		s := slurm.Submission{DataDir: a.dataDir, Out: a.out}
		if err := p.Declare(db, a.origin(p)); err != nil {
			return failure{err}
		}
		if err := s.Submit(ctx, r, p); err != nil {
			return failure{err}
		}
		if s.Tasks() > 0 {
			fmt.Fprintf(a.stderr, "%s: submitted %s in %s\n", name, count(s.Tasks(), "task", "tasks"), count(len(s.Stages), "stage", "stages"))
			queued = true
		}
	}
	release()
	switch {
	case !queued:
		return a.conclude(db, plans)
	case wait:
		return a.collectAndPublish(ctx, db, true)
	}
	fmt.Fprintln(a.stderr, "You can log out. Fetch the results with:", shellquote.Join("reprise", "collect", "--out", a.out))
	return nil
}

func (a *app) collectCommand() *cobra.Command {
	var wait bool
	c := &cobra.Command{
		Use:   "collect",
		Short: "Store the results that Slurm jobs have delivered",
		Long: `Collect moves the results of "reprise run --on slurm" into the database, at any time and as
often as you like. It names the tasks that failed or were cancelled; running the experiment
again resubmits only those. Once no task is left it prints the tables.`,
		Args: cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error {
			if err := store.Exists(a.database()); err != nil {
				return err
			}
			db, err := a.writableDatabase(c.Context(), a.newProgress())
			if err != nil {
				return err
			}
			defer db.Close()
			return a.collectAndPublish(c.Context(), db, wait)
		},
	}
	c.Flags().BoolVar(&wait, "wait", false, "wait until no task is queued or running")
	return c
}

// A collection says how the outstanding submissions stand.
type collection struct {
	active, closed []string // the experiments
	tasks          int      // that are active
	lost           bool
}

func (a *app) collectAndPublish(ctx context.Context, db *store.Store, wait bool) error {
	var closed []string
	lost, said := false, -1
	for pause := time.Second; ; pause = min(pause+pause/8, time.Minute) {
		c, err := a.collect(ctx, db)
		if err != nil {
			return failure{err}
		}
		closed, lost = append(closed, c.closed...), lost || c.lost
		if c.tasks > 0 && c.tasks != said {
			fmt.Fprintf(a.stderr, "%s queued or running\n", count(c.tasks, "task is", "tasks are"))
		}
		if said = c.tasks; c.tasks == 0 || !wait {
			break
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
	}
	if closed != nil {
		if err := a.publish(db, closed); err != nil {
			return failure{err}
		}
	} else if said == 0 {
		fmt.Fprintln(a.stderr, "There is nothing to collect.")
	}
	if lost {
		return failure{errors.New("some tasks left no result; running the experiment again resubmits only those")}
	}
	return nil
}

func (a *app) collect(ctx context.Context, db *store.Store) (c collection, err error) {
	submissions, err := slurm.Outstanding(a.out)
	if err != nil {
		return c, err
	}
	for _, s := range submissions {
		var status slurm.Status
		err := a.within(s, nil, func(r *runner.Runner) (err error) {
			status, err = s.Collect(ctx, r, db)
			return err
		})
		if err != nil {
			return c, err
		}
		name := s.Experiment.Name
		if status.Active > 0 {
			c.active, c.tasks = append(c.active, name), c.tasks+status.Active
			continue
		}
		c.closed, c.lost = append(c.closed, name), c.lost || status.Lost != nil
		for _, line := range status.Lost {
			fmt.Fprintln(a.stderr, "no result:", line)
		}
		if status.Stale {
			fmt.Fprintf(a.stderr, "%s: its file, its data or reprise has changed since the jobs were submitted; their results are stored, and a run that needs them finds them\n", name)
		}
	}
	return c, nil
}

// within calls do with a runner that sees the folders as a submission saw them.
func (a *app) within(s *slurm.Submission, observer runner.Observer, do func(*runner.Runner) error) error {
	then := *a
	then.dataDir, then.out = s.DataDir, filepath.Dir(filepath.Dir(s.Dir))
	r, err := then.newRunner(observer)
	if err != nil {
		return err
	}
	here, err := os.Getwd()
	if err != nil {
		return err
	}
	return errors.Join(do(r), os.Chdir(here))
}

func (a *app) workerCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "worker SUBMISSION STAGE OFFSET",
		Short:  "Compute one task of a Slurm job array",
		Hidden: true,
		Args:   cobra.ExactArgs(3),
		RunE: func(c *cobra.Command, args []string) error {
			s, openErr := slurm.Open(args[0])
			stage, stageErr := strconv.Atoi(args[1])
			offset, offsetErr := strconv.Atoi(args[2])
			index, indexErr := strconv.Atoi(os.Getenv("SLURM_ARRAY_TASK_ID"))
			if err := errors.Join(openErr, stageErr, offsetErr, indexErr); err != nil {
				return err
			}
			if err := a.within(s, a.newProgress(), func(r *runner.Runner) error { return s.Work(c.Context(), r, stage, offset+index) }); err != nil {
				return failure{err}
			}
			return nil
		},
	}
}
