package slurm

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
)

// filters are the environment variables that would make Slurm's commands pass over
// our jobs, such as SQUEUE_PARTITION in a user's profile.
var filters = regexp.MustCompile(`^(SQUEUE_|SCANCEL_|SCONTROL_|SLURM_CLUSTERS=)`)

// command runs one of Slurm's commands and returns its output. Only sbatch gets the
// whole environment, which holds the user's defaults and goes on to the jobs.
func command(ctx context.Context, name string, args ...string) (string, error) {
	var stderr bytes.Buffer
	c := exec.CommandContext(ctx, name, args...)
	c.Stderr = &stderr
	if name != "sbatch" {
		c.Env = slices.DeleteFunc(os.Environ(), filters.MatchString)
	}
	output, err := c.Output()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", fmt.Errorf("%s is not on the PATH; --on slurm runs on a cluster's login node", name)
	case err != nil:
		message := cmp.Or(strings.TrimSpace(stderr.String()), err.Error())
		return "", fmt.Errorf("%s: %s", name, strings.TrimPrefix(message, name+": "))
	}
	return string(output), nil
}

var clusterLine = regexp.MustCompile(`(?m)^ClusterName\s*=\s*(\S+)`)

// localCluster returns the name of the cluster that this machine's commands talk to.
func localCluster(ctx context.Context) (string, error) {
	config, err := command(ctx, "scontrol", "show", "config")
	if err != nil {
		return "", err
	}
	match := clusterLine.FindStringSubmatch(config)
	if match == nil {
		return "", errors.New("scontrol: the configuration has no ClusterName")
	}
	return match[1], nil
}
