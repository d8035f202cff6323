package slurm

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/renameio/v2/maybe"

	"reprise/metrics"
	"reprise/runner"
)

// script is the same for every job. What varies goes in its arguments, which no shell reads.
const script = "#!/bin/sh\nexec \"$@\"\n"

// An array is the part of a stage that is one Slurm job.
type array struct {
	stage, offset, size int
}

func (s *Submission) arrays() []array {
	var arrays []array
	for stage, tasks := range s.Stages {
		for offset := 0; offset < len(tasks); offset += s.ArraySize {
			arrays = append(arrays, array{stage, offset, min(s.ArraySize, len(tasks)-offset)})
		}
	}
	return arrays
}

// jobName finds an array again, even if the program died before it learnt the job's ID.
func (s *Submission) jobName(a array) string {
	return fmt.Sprintf("reprise-%s-%d-%d", s.ID, a.stage, a.offset)
}

func logName(a array, index string) string {
	return filepath.Join(logDir, fmt.Sprintf("%d-%d-%s.log", a.stage, a.offset, index))
}

// Submit freezes what the plan lacks and hands it to sbatch. The caller fills in
// DataDir and Out. A plan that lacks nothing has no tasks, and nothing is submitted.
func (s *Submission) Submit(ctx context.Context, r *runner.Runner, p *runner.Plan) error {
	s.Experiment, s.Filter, s.TimeLimit = p.Experiment, p.Filter, r.TimeLimit
	if s.Stages = Stages(r, p); s.Stages == nil {
		return nil
	}
	s.Searched = map[string][]metrics.Tally{}
	for _, run := range p.Runs() {
		if run.Point != "" && run.Evaluation != nil {
			s.Searched[run.EvaluationKey] = run.Evaluation.Tallies
		}
	}
	var err error
	if s.ArraySize, err = maxArraySize(ctx); err != nil {
		return err
	}
	if err := s.freeze(); err != nil {
		return errors.Join(err, os.RemoveAll(s.Dir))
	}

	ids := make([][]string, len(s.Stages))
	for _, a := range s.arrays() {
		var after []string
		if a.stage > 0 {
			after = ids[a.stage-1]
		}
		id, err := s.sbatch(ctx, a, after)
		if err != nil {
			// Half a submission would compute some stages and silently leave the rest.
			if submitted := slices.Concat(ids...); submitted != nil {
				_, cancelErr := command(context.WithoutCancel(ctx), "scancel", submitted...)
				err = errors.Join(err, cancelErr)
			}
			return errors.Join(err, os.RemoveAll(s.Dir))
		}
		ids[a.stage] = append(ids[a.stage], id)
	}
	return nil
}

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
		maybe.WriteFile(s.Program(), program, 0o777),
		maybe.WriteFile(filepath.Join(s.Dir, scriptFile), []byte(script), 0o777),
		maybe.WriteFile(filepath.Join(s.Dir, planFile), plan, 0o666),
	)
}

func (s *Submission) sbatch(ctx context.Context, a array, after []string) (id string, err error) {
	asked := s.Experiment.Slurm
	args := []string{
		"--parsable", "--job-name=" + s.jobName(a), fmt.Sprintf("--array=0-%d", a.size-1),
		"--chdir=" + s.Dir, "--output=" + filepath.Join(strings.ReplaceAll(s.Dir, "%", "%%"), logName(a, "%a")),
		fmt.Sprintf("--cpus-per-task=%d", asked.CPUs),
	}
	for _, option := range [][2]string{
		{"--partition=", asked.Partition}, {"--account=", asked.Account}, {"--time=", asked.Time}, {"--mem=", asked.Memory},
		// A stage starts however the one before has ended: a task finds out itself whether it has what it needs.
		{"--dependency=afterany:", strings.Join(after, ":")},
	} {
		if option[1] != "" {
			args = append(args, option[0]+option[1])
		}
	}
	args = slices.Concat(asked.Options, args, []string{
		filepath.Join(s.Dir, scriptFile), s.Program(), "worker", "--jobs", strconv.Itoa(asked.CPUs),
		s.Dir, strconv.Itoa(a.stage), strconv.Itoa(a.offset),
	})
	output, err := command(ctx, "sbatch", args...)
	id, _, _ = strings.Cut(strings.TrimSpace(output), ";")
	return id, err
}

var arraySizeLine = regexp.MustCompile(`(?m)^MaxArraySize\s*=\s*(\d+)`)

func maxArraySize(ctx context.Context) (int, error) {
	config, err := command(ctx, "scontrol", "show", "config")
	if err != nil {
		return 0, err
	}
	match := arraySizeLine.FindStringSubmatch(config)
	if match == nil || match[1] == "0" {
		return 0, errors.New("this cluster does not allow job arrays: its MaxArraySize is 0")
	}
	return strconv.Atoi(match[1])
}

// states returns the state of each task that Slurm still knows, by stage and index.
func (s *Submission) states(ctx context.Context) (map[[2]int]string, error) {
	byName := map[string]array{}
	for _, a := range s.arrays() {
		byName[s.jobName(a)] = a
	}
	output, err := command(ctx, "squeue", "--noheader", "--array", "--states=all", "--format=%j %K %T",
		"--name="+strings.Join(slices.Sorted(maps.Keys(byName)), ","))
	states := map[[2]int]string{}
	for line := range strings.Lines(output) {
		fields := strings.Fields(line)
		if len(fields) != 3 {
			return nil, fmt.Errorf("squeue: cannot read the line %q", line)
		}
		a, state := byName[fields[0]], fields[2]
		if index, err := strconv.Atoi(fields[1]); err == nil {
			states[[2]int{a.stage, a.offset + index}] = state
			continue
		}
		// Tasks that never started share one line.
		for index := range a.size {
			task := [2]int{a.stage, a.offset + index}
			states[task] = cmp.Or(states[task], state)
		}
	}
	return states, err
}

// ended reports whether a task in this state will do nothing more. Slurm forgets a task
// some minutes after it ends.
func ended(state string) bool {
	return slices.Contains([]string{
		"", "COMPLETED", "FAILED", "CANCELLED", "TIMEOUT", "OUT_OF_MEMORY", "NODE_FAIL", "PREEMPTED", "BOOT_FAIL", "DEADLINE",
	}, state)
}

func command(ctx context.Context, name string, args ...string) (string, error) {
	var stderr bytes.Buffer
	c := exec.CommandContext(ctx, name, args...)
	c.Stderr = &stderr
	output, err := c.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return "", fmt.Errorf("%s is not on the PATH; --on slurm runs on a cluster's login node", name)
	} else if err != nil {
		return "", fmt.Errorf("%s: %s", name, cmp.Or(strings.TrimSpace(stderr.String()), err.Error()))
	}
	return string(output), nil
}
