// Package slurm runs a plan as Slurm job arrays.
//
// A [Submission] is a folder that holds the plan and a copy of the program, frozen
// when the jobs were submitted. Its stages run one after the other, each as one or
// more arrays: the shared steps in the order of their dependencies, the runs, and
// last the runs that take their settings from a search, whose workers make the
// choice themselves. A worker writes each result as a bundle, by atomic rename, and
// never opens the database; collecting moves the bundles there.
//
// Nothing is removed from a submission until it is certain that its jobs have ended.
// Only one process at a time may submit or collect in an output folder.
package slurm

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/google/renameio/v2/maybe"

	"reprise/experiments"
	"reprise/metrics"
	"reprise/runner"
)

// The files of a submission's folder.
const (
	planFile    = "plan.json"
	jobsFile    = "jobs.json"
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

	Stages [][]Task
	// Searched holds the scores of the search points that were done at submission.
	Searched map[string][]metrics.Tally

	jobs jobList
}

// Tasks returns the number of tasks.
func (s *Submission) Tasks() int { return len(slices.Concat(s.Stages...)) }

func (s *Submission) program() string { return filepath.Join(s.Dir, programFile) }

// script is the same for every job. What varies goes in its arguments, which no shell reads.
const script = "#!/bin/sh\nexec \"$@\"\n"

// idPattern matches the IDs that freeze makes. Other folders in slurm/ are the user's.
var idPattern = regexp.MustCompile(`^\d{8}T\d{6}[a-z2-7]{6}$`)

// freeze writes the submission's folder. The plan comes last, and marks it as whole.
func (s *Submission) freeze() (err error) {
	if s.WorkDir, err = os.Getwd(); err != nil {
		return err
	}
	for _, path := range []*string{&s.Out, &s.DataDir} {
		if *path, err = filepath.Abs(*path); err != nil {
			return err
		}
	}
	s.ID = time.Now().UTC().Format("20060102T150405") + strings.ToLower(rand.Text()[:6])
	s.Dir = filepath.Join(root(s.Out), s.ID)
	if err := os.MkdirAll(filepath.Join(s.Dir, logDir), 0o777); err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	program, err := os.ReadFile(self)
	if err != nil {
		return err
	}
	plan, err := json.Marshal(s)
	if err != nil {
		return err
	}
	return cmp.Or(
		maybe.WriteFile(s.program(), program, 0o777),
		maybe.WriteFile(filepath.Join(s.Dir, scriptFile), []byte(script), 0o777),
		s.saveJobs(),
		maybe.WriteFile(filepath.Join(s.Dir, planFile), plan, 0o666),
	)
}

// Open reads the plan in a submission's folder, which is all that a worker needs.
func Open(dir string) (s *Submission, err error) {
	s = &Submission{}
	if s.Dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	return s, s.read(planFile, s)
}

func (s *Submission) read(name string, into any) error {
	path := filepath.Join(s.Dir, name)
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(text, into); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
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
		if !entry.IsDir() || !idPattern.MatchString(entry.Name()) {
			continue
		}
		dir := filepath.Join(root(out), entry.Name())
		s, err := Open(dir)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err == nil {
			err = s.read(jobsFile, &s.jobs)
		}
		if err != nil {
			return nil, fmt.Errorf("the submission in %s is damaged or from another version of reprise; "+
				"remove the folder once its jobs have ended: %w", dir, err)
		}
		submissions = append(submissions, s)
	}
	return submissions, nil
}

// close removes all of a collected submission but its logs.
func (s *Submission) close() error {
	for _, name := range []string{planFile, jobsFile, programFile, scriptFile, bundleDir} {
		if err := os.RemoveAll(filepath.Join(s.Dir, name)); err != nil {
			return err
		}
	}
	return nil
}

// plan plans the frozen experiment, with paths as they were at submission. It changes
// the process's working directory to theirs.
func (s *Submission) plan(r *runner.Runner) (*runner.Plan, error) {
	if err := os.Chdir(s.WorkDir); err != nil {
		return nil, err
	}
	return r.Plan(s.Experiment, s.Filter)
}
