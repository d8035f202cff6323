package slurm

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A state is a task's state as squeue prints it.
type state string

// unlisted is the state of a task that squeue does not show. Slurm forgets a task some
// minutes after it ends, but may also hide one user's jobs from another.
const unlisted state = ""

// ended reports whether a task in this state will do nothing more.
func (s state) ended() bool {
	return slices.Contains([]state{
		"COMPLETED", "FAILED", "CANCELLED", "TIMEOUT", "OUT_OF_MEMORY", "NODE_FAIL", "PREEMPTED", "BOOT_FAIL", "DEADLINE",
	}, s)
}

// states returns the state of each task of each array. It asks the jobs' own cluster for
// all of the submitting user's jobs, on hidden partitions too.
func (s *Submission) states(ctx context.Context, local string) ([][]state, error) {
	output, err := command(ctx, "squeue", append(s.clusterOption(local),
		"--all", "--states=all", "--user="+strconv.Itoa(s.jobs.User), "--array", "--noheader", "--format=%F %K %T %j")...)
	if err != nil {
		return nil, err
	}
	return s.parseQueue(output)
}

func (s *Submission) parseQueue(output string) ([][]state, error) {
	states := make([][]state, len(s.jobs.Arrays))
	// A job is found by its ID, since a site may rename it, and by its name only if it has no ID.
	byID, byName := map[string]int{}, map[string]int{}
	for i, a := range s.jobs.Arrays {
		states[i] = make([]state, a.Size)
		if a.ID != "" {
			byID[a.ID] = i
		} else {
			byName[s.jobName(a)] = i
		}
	}
	for line := range strings.Lines(output) {
		fields := strings.Fields(line)
		if len(fields) > 0 && fields[0] == "CLUSTER:" {
			continue
		}
		if len(fields) < 3 {
			return nil, fmt.Errorf("squeue: cannot read the line %q", line)
		}
		id, index, shown, name := fields[0], fields[1], state(fields[2]), strings.Join(fields[3:], " ")
		i, ours := byID[id]
		if !ours {
			i, ours = byName[name]
		}
		if !ours {
			continue
		}
		if n, err := strconv.Atoi(index); err == nil && 0 <= n && n < len(states[i]) {
			states[i][n] = shown
			continue
		}
		// Tasks that never started share one line.
		for n := range states[i] {
			states[i][n] = cmp.Or(states[i][n], shown)
		}
	}
	return states, nil
}
