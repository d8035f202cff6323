package slurm

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"regexp"
	"strconv"
	"strings"

	"reprise/metrics"
	"reprise/runner"
)

// Submit freezes what the plan lacks and hands as much of it to sbatch as the cluster
// takes. The caller fills in DataDir and Out. A plan that lacks nothing has no tasks,
// and nothing is submitted.
func (s *Submission) Submit(ctx context.Context, r *runner.Runner, p *runner.Plan) (err error) {
	s.Experiment, s.Filter, s.TimeLimit = p.Experiment, p.Filter, r.TimeLimit
	s.Stages = stages(r, p)
	if s.Stages == nil {
		return nil
	}
	s.Searched = map[string][]metrics.Tally{}
	for _, run := range p.Runs() {
		if run.Point != "" && run.Evaluation != nil {
			s.Searched[run.EvaluationKey] = run.Evaluation.Tallies
		}
	}
	s.jobs.User = os.Getuid()
	if s.jobs.From, err = localCluster(ctx); err != nil {
		return err
	}
	if err := s.freeze(); err != nil {
		return errors.Join(err, os.RemoveAll(s.Dir))
	}
	if err := s.submitRest(ctx, nil); err != nil {
		// Half a submission would compute some stages and silently leave the rest.
		return errors.Join(err, s.withdraw(context.WithoutCancel(ctx)))
	}
	return nil
}

// withdraw cancels the jobs, and removes the submission only if that succeeds. It also
// cancels a job for which sbatch gave no ID: after a timeout, the job may be queued.
func (s *Submission) withdraw(ctx context.Context) error {
	for _, a := range s.jobs.Arrays {
		job := a.ID
		if job == "" {
			job = "--name=" + s.jobName(a)
		}
		if _, err := command(ctx, "scancel", append(s.clusterOption(s.jobs.From), job)...); err != nil {
			return err
		}
	}
	return os.RemoveAll(s.Dir)
}

// What sbatch says when an array is past MaxArraySize or max_array_tasks, and when it is
// past a cap on submitted jobs, such as AssocMaxSubmitJobLimit or QOSGrpSubmitJobsLimit.
var (
	arrayTooLarge = regexp.MustCompile(`Invalid job array specification`)
	queueFull     = regexp.MustCompile(`(Max|Grp)SubmitJob`)
)

// submitRest submits the tasks that are left, in order, until the queue is full. Active
// are the arrays that have not ended.
//
// The limits depend on the cluster, account, partition and quality of service that
// sbatch settles on, and on the user's other jobs. So it is left to sbatch to apply
// them, and an array that it finds too large is halved.
func (s *Submission) submitRest(ctx context.Context, active []array) error {
	for limit := math.MaxInt; s.Submitted() < s.Tasks(); {
		a := s.nextArray(limit)
		refusal, err := s.submitArray(ctx, &a, active)
		switch {
		case err != nil:
			return err
		case refusal == nil:
			active = append(active, a)
		case a.Size > 1:
			limit = (a.Size + 1) / 2
		case queueFull.MatchString(refusal.Error()):
			return nil
		default:
			return fmt.Errorf("this cluster allows no job arrays: %w", refusal)
		}
	}
	return nil
}

// nextArray returns at most limit of the first tasks that have not been submitted,
// all of one stage and with the same needs.
func (s *Submission) nextArray(limit int) array {
	a := array{Offset: s.Submitted()}
	for a.Offset >= len(s.Stages[a.Stage]) {
		a.Offset -= len(s.Stages[a.Stage])
		a.Stage++
	}
	tasks := s.Stages[a.Stage][a.Offset:]
	for a.Size < min(limit, len(tasks)) && compareNeeds(tasks[a.Size].Needs, tasks[0].Needs) == 0 {
		a.Size++
	}
	return a
}

// submitArray sets the array's ID, unless sbatch refuses it for its size. The array is
// recorded before sbatch is called, so that no job exists that the record lacks.
func (s *Submission) submitArray(ctx context.Context, a *array, active []array) (refusal, err error) {
	earlier := s.jobs.Arrays
	s.jobs.Arrays = append(earlier, *a)
	if err := s.saveJobs(); err != nil {
		return nil, err
	}
	output, err := command(ctx, "sbatch", s.sbatchArguments(*a, active)...)
	switch {
	case err == nil:
		// A site's wrapper may print more before the last line, which is ID or ID;CLUSTER.
		lines := strings.Split(strings.TrimSpace(output), "\n")
		id, cluster, _ := strings.Cut(lines[len(lines)-1], ";")
		if _, err := strconv.Atoi(id); err != nil {
			return nil, fmt.Errorf("sbatch: found no job ID in %q", output)
		}
		a.ID, s.jobs.To = id, cluster
		s.jobs.Arrays = append(earlier, *a)
	case arrayTooLarge.MatchString(err.Error()), queueFull.MatchString(err.Error()):
		refusal, s.jobs.Arrays = err, earlier
	default:
		return nil, err
	}
	return refusal, s.saveJobs()
}
