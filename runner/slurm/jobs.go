package slurm

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"
)

// A jobList records what has been handed to sbatch, so that the queue can be asked
// about exactly these jobs. Unlike the plan, it grows after the submission.
type jobList struct {
	User   int    // the ID of the user who submitted
	From   string // the cluster of the login node
	To     string // the cluster that sbatch named; it names one only under --clusters
	Arrays []array
}

// An array is the part of a stage that is one Slurm job.
type array struct {
	Stage, Offset, Size int
	// ID is empty if reprise died before sbatch answered. The job may exist all the same.
	ID string
}

func (s *Submission) saveJobs() error {
	text, err := json.Marshal(s.jobs)
	if err != nil {
		return err
	}
	return maybe.WriteFile(filepath.Join(s.Dir, jobsFile), text, 0o666)
}

// Submitted returns the number of tasks that have been handed to sbatch.
func (s *Submission) Submitted() int {
	n := 0
	for _, a := range s.jobs.Arrays {
		n += a.Size
	}
	return n
}

func (s *Submission) tasksOf(a array) []Task { return s.Stages[a.Stage][a.Offset:][:a.Size] }

func (s *Submission) jobName(a array) string {
	return fmt.Sprintf("reprise-%s-%d-%d", s.ID, a.Stage, a.Offset)
}

func logName(a array, index string) string {
	return filepath.Join(logDir, fmt.Sprintf("%d-%d-%s.log", a.Stage, a.Offset, index))
}

// clusterOption returns the option, if one is needed, that sends a command from the local
// cluster to that of the jobs. Several clusters may share the folder of the results.
func (s *Submission) clusterOption(local string) []string {
	if s.jobs.To == "" && s.jobs.From == local {
		return nil
	}
	return []string{"--clusters=" + cmp.Or(s.jobs.To, s.jobs.From)}
}
