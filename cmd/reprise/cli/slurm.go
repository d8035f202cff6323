package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"reprise/runner"
	"reprise/runner/slurm"
	"reprise/runner/store"
)

// runOnSlurm collects what earlier jobs have delivered, and submits what is still lacking.
func (a *app) runOnSlurm(ctx context.Context, r *runner.Runner, db *store.Store, plans []*runner.Plan, wait bool) error {
	var queued bool
	err := a.withSlurmLock(ctx, func() (err error) {
		queued, err = a.submit(ctx, r, db, plans, wait)
		return err
	})
	switch {
	case err != nil:
		return failure{err}
	case !queued:
		return a.conclude(db, plans)
	}
	if err := a.refresh(db); err != nil {
		return failure{err}
	}
	if wait {
		return a.collectAndPublish(ctx, db, true)
	}
	fmt.Fprintln(a.stderr, "You can log out. Fetch the results with:", a.commandLine("collect"))
	return nil
}

// withSlurmLock keeps two terminals from submitting the same work, and one from closing
// a submission that the other is still handing to sbatch.
func (a *app) withSlurmLock(ctx context.Context, do func() error) error {
	unlock, err := a.cache().Lock(ctx, "slurm", func() {})
	if err != nil {
		return err
	}
	defer unlock(false)
	return do()
}

// submit reports whether any of the plans now has an open submission.
func (a *app) submit(ctx context.Context, r *runner.Runner, db *store.Store, plans []*runner.Plan, wait bool) (queued bool, err error) {
	earlier, err := a.collect(ctx, db, false)
	if err != nil {
		return false, err
	}
	for _, p := range plans {
		name := p.Experiment.Name
		if slices.Contains(earlier.open, name) {
			fmt.Fprintf(a.stderr, "%s: nothing is submitted while its earlier jobs are in the queue\n", name)
			queued = true
			continue
		}
		if err := p.Declare(db, a.origin(p)); err != nil {
			return false, err
		}
		s := slurm.Submission{DataDir: a.dataDir, Out: a.out}
		if err := s.Submit(ctx, r, p); err != nil {
			return false, err
		}
		if s.Tasks() == 0 {
			continue
		}
		queued = true
		tasks := count(s.Tasks(), "task", "tasks") + " in " + count(len(s.Stages), "stage", "stages")
		if s.Submitted() == s.Tasks() {
			fmt.Fprintf(a.stderr, "%s: submitted %s\n", name, tasks)
			continue
		}
		fmt.Fprintf(a.stderr, "%s: submitted %d of %s, because the cluster limits your jobs in the queue\n", name, s.Submitted(), tasks)
		if !wait {
			fmt.Fprintf(a.stderr, "To submit the others as jobs end, leave this running: %s\n", a.commandLine("collect", "--wait"))
		}
	}
	return queued, nil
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
	c.Flags().BoolVar(&wait, "wait", false, "wait until all tasks have ended, and submit any for which the queue had no room")
	return c
}

// A collection sums up how the outstanding submissions stand.
type collection struct {
	open, closed []string // the experiments
	active       int      // tasks that are queued or running
	unsubmitted  int      // tasks of open submissions that wait for room in the queue
	incomplete   bool     // a closed submission lacks results
}

// remaining says what is left to wait for. It is empty if nothing is.
func (c collection) remaining() string {
	if c.active+c.unsubmitted == 0 {
		return ""
	}
	text := count(c.active, "task is", "tasks are") + " queued or running"
	if c.unsubmitted > 0 {
		text += fmt.Sprintf(", and %d more can be submitted once the queue has room", c.unsubmitted)
	}
	return text
}

func (a *app) collectAndPublish(ctx context.Context, db *store.Store, wait bool) error {
	var last collection
	var closed []string
	incomplete := false
	for pause := time.Second; ; pause = min(pause+pause/8, time.Minute) {
		before := last.remaining()
		err := a.withSlurmLock(ctx, func() (err error) {
			last, err = a.collect(ctx, db, wait)
			return err
		})
		if err != nil {
			return failure{err}
		}
		closed = append(closed, last.closed...)
		incomplete = incomplete || last.incomplete
		now := last.remaining()
		if now != "" && now != before {
			fmt.Fprintln(a.stderr, now)
		}
		if now == "" || !wait {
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
	} else if last.open == nil {
		fmt.Fprintln(a.stderr, "There is nothing to collect.")
	}
	if incomplete {
		return failure{errors.New("some tasks left no result; running the experiment again submits only those tasks")}
	}
	return nil
}

func (a *app) collect(ctx context.Context, db *store.Store, submitMore bool) (c collection, err error) {
	submissions, err := slurm.Outstanding(a.out)
	if err != nil {
		return c, err
	}
	for _, s := range submissions {
		var status slurm.Status
		err := a.within(s, nil, func(r *runner.Runner) (err error) {
			status, err = s.Collect(ctx, r, db, submitMore)
			return err
		})
		if err != nil {
			return c, err
		}
		a.printProblems(s, status)
		if status.Closed {
			c.closed = append(c.closed, s.Experiment.Name)
			c.incomplete = c.incomplete || status.Lost != nil || status.Unsubmitted > 0
		} else {
			c.open = append(c.open, s.Experiment.Name)
			c.active += status.Active
			if status.Unknown == 0 {
				c.unsubmitted += status.Unsubmitted
			}
		}
	}
	return c, nil
}

// printProblems says what is amiss with a submission, once none of its tasks is active.
func (a *app) printProblems(s *slurm.Submission, status slurm.Status) {
	name := s.Experiment.Name
	if status.Unknown > 0 && status.Active == 0 {
		fmt.Fprintf(a.stderr, "%s: another user submitted it, and Slurm does not show you whether %s ended. "+
			"Ask that user to collect it, or remove %s if you know that its jobs have ended.\n",
			name, count(status.Unknown, "task has", "tasks have"), s.Dir)
	}
	if !status.Closed {
		return
	}
	for _, line := range status.Lost {
		fmt.Fprintln(a.stderr, "no result:", line)
	}
	if status.Unsubmitted > 0 {
		tasks := count(status.Unsubmitted, "task was", "tasks were")
		fmt.Fprintf(a.stderr, "%s: %s not submitted, because the queue had no room\n", name, tasks)
	}
	if status.Stale {
		fmt.Fprintf(a.stderr, "%s: its file, its data or reprise has changed since the jobs were submitted; "+
			"their results are stored, and a run that needs them finds them\n", name)
	}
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
			work := func(r *runner.Runner) error { return s.Work(c.Context(), r, stage, offset+index) }
			if err := a.within(s, a.newProgress(), work); err != nil {
				return failure{err}
			}
			return nil
		},
	}
}
