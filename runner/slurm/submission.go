// Package slurm runs a plan as Slurm job arrays.
//
// A [Submission] is a folder that holds the plan and a copy of the program, frozen
// when the jobs were submitted. Its stages run one after the other, each as one or
// more arrays: the shared steps in the order of their dependencies, the runs, and
// last the runs that take their settings from a search, whose workers make the
// choice themselves. A worker writes each result as a bundle, by atomic rename, and
// never opens the database; collecting moves the bundles there.
package slurm

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"reprise/experiments"
	"reprise/metrics"
	"reprise/runner"
	"reprise/runner/store"
)

// The files of a submission's folder.
const (
	planFile    = "plan.json"
	programFile = "reprise"
	scriptFile  = "task.sh"
	logDir      = "logs"
	bundleDir   = "bundles"
)

// A Submission is the frozen plan of one experiment.
type Submission struct {
	Dir string `json:"-"`

	ID         string
	Experiment *experiments.Experiment
	Filter     runner.Filter
	WorkDir    string // from which the experiment's paths start
	DataDir    string
	Out        string
	TimeLimit  time.Duration

	Stages    [][]Task
	ArraySize int
	// Searched holds the scores of the search points that were done at submission.
	Searched map[string][]metrics.Tally
}

// A Task is one element of a job array.
type Task struct {
	Name string
	Step string // the key of a shared step; or else
	Runs []TaskRun
}

// A TaskRun is a run that a task computes.
type TaskRun struct {
	store.RunID
	// Key is that of the run's evaluation or, if it waits for a search, of the one under
	// the search's first point. It shows a worker whether the data is still the same.
	Key string
}

// Stages divides what a plan lacks into stages of tasks.
func Stages(r *runner.Runner, p *runner.Plan) [][]Task {
	var stages [][]Task
	depth := map[*runner.Job]int{}
	for _, job := range r.Jobs(p.Runs()) {
		for _, before := range job.After {
			depth[job] = max(depth[job], depth[before]+1)
		}
		if depth[job] == len(stages) {
			stages = append(stages, nil)
		}
		task := Task{Name: job.Name}
		if job.Step != nil {
			task.Step = job.Key
		}
		for _, run := range job.Runs {
			task.Runs = append(task.Runs, TaskRun{run.Identity(), run.EvaluationKey})
		}
		stages[depth[job]] = append(stages[depth[job]], task)
	}

	var last []Task
	byFit := map[string]int{}
	for _, slot := range p.Slots {
		if slot.Run != nil || !slot.Wanted() {
			continue
		}
		run := slot.Expected()
		i, ok := byFit[run.FitKey]
		if !ok {
			i = len(last)
			byFit[run.FitKey], last = i, append(last, Task{Name: run.Name()})
		}
		last[i].Runs = append(last[i].Runs, TaskRun{run.Identity(), run.EvaluationKey})
	}
	if last != nil {
		stages = append(stages, last)
	}
	return stages
}

// Tasks returns the number of tasks.
func (s *Submission) Tasks() int { return len(slices.Concat(s.Stages...)) }

// Program returns the path of the frozen program.
func (s *Submission) Program() string { return filepath.Join(s.Dir, programFile) }

// Open reads the submission in a folder.
func Open(dir string) (*Submission, error) {
	text, err := os.ReadFile(filepath.Join(dir, planFile))
	if err != nil {
		return nil, err
	}
	s := &Submission{}
	if s.Dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	if err := json.Unmarshal(text, s); err != nil {
		return nil, fmt.Errorf("%s: %w", filepath.Join(dir, planFile), err)
	}
	return s, nil
}

func root(out string) string { return filepath.Join(out, "slurm") }

// Outstanding returns the submissions of an output folder that have not been closed,
// the oldest first.
func Outstanding(out string) ([]*Submission, error) {
	entries, err := os.ReadDir(root(out))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var submissions []*Submission
	for _, entry := range entries {
		if !entry.IsDir() {
			continue
		}
		s, err := Open(filepath.Join(root(out), entry.Name()))
		if err == nil {
			submissions = append(submissions, s)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return submissions, nil
}

// Close removes all of a collected submission but its logs.
func (s *Submission) Close() error {
	for _, name := range []string{planFile, programFile, scriptFile, bundleDir} {
		if err := os.RemoveAll(filepath.Join(s.Dir, name)); err != nil {
			return err
		}
	}
	return nil
}

// Plan plans the frozen experiment, with paths as they were at submission. It changes
// the process's working directory to theirs.
func (s *Submission) Plan(r *runner.Runner) (*runner.Plan, error) {
	if err := os.Chdir(s.WorkDir); err != nil {
		return nil, err
	}
	return r.Plan(s.Experiment, s.Filter)
}
