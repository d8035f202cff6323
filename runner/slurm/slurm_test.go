package slurm

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"reprise/experiments"
	"reprise/runner/cache"
	"reprise/runner/store"
	"reprise/systems/step"
)

// These tests need no Slurm. The scripts slurm*.txtar of the command line run against the real one.

func TestArraysCoverEachTaskOnce(t *testing.T) {
	gpu := Task{Needs: step.Needs{GPUs: 1}}
	s := Submission{Stages: [][]Task{{{}, {}, {}, gpu}, {gpu, gpu}}}
	for s.Submitted() < s.Tasks() {
		s.jobs.Arrays = append(s.jobs.Arrays, s.nextArray(2))
	}
	if want := []array{{0, 0, 2, ""}, {0, 2, 1, ""}, {0, 3, 1, ""}, {1, 0, 2, ""}}; !slices.Equal(s.jobs.Arrays, want) {
		t.Errorf("got %v, want %v", s.jobs.Arrays, want)
	}
}

func TestThrottle(t *testing.T) {
	t.Setenv("SBATCH_ARRAY_INX", "")
	for options, want := range map[string]string{
		"--array=%4": "%4", "--array=0-99%12|--qos=long": "%12", "--array|1,2%3": "%3", "-a|%5": "%5", "-a0-9:2%6": "%6",
		"--array=0-9": "", "--comment=50%2": "", "--array=0-9|--comment=%2": "",
	} {
		if got := throttleOf(strings.Split(options, "|")); got != want {
			t.Errorf("%s gives %q, want %q", options, got, want)
		}
	}
	t.Setenv("SBATCH_ARRAY_INX", "0-9%7")
	if got := throttleOf(nil); got != "%7" {
		t.Errorf("the environment gives %q", got)
	}
}

func TestResources(t *testing.T) {
	for _, c := range []struct {
		memory string
		needs  step.Needs
		want   string
	}{
		{"", step.Needs{GPUIfAny: true}, "--qos=long --cpus-per-task=2"},
		{"8G", step.Needs{Cores: 1, Memory: 8 << 30}, "--qos=long --mem=8G --cpus-per-task=2"},
		{"0", step.Needs{Memory: 8 << 30}, "--qos=long --mem=0 --cpus-per-task=2"},
		{"1000", step.Needs{Cores: 4, Memory: 1<<30 + 1}, "--qos=long --mem=1025M --cpus-per-task=4"},
		{"", step.Needs{GPUs: 2}, "--gres=gpu:2 --qos=long --cpus-per-task=2 --partition=gpu"},
	} {
		asked := experiments.Slurm{CPUs: 2, Memory: c.memory, Options: []string{"--qos=long"}, GPUOptions: []string{"--partition=gpu"}}
		if options, _ := resources(asked, c.needs); strings.Join(options, " ") != c.want {
			t.Errorf("%+v with the memory %q gives %q", c.needs, c.memory, options)
		}
	}
}

func TestParseQueue(t *testing.T) {
	s := Submission{ID: "x", jobs: jobList{Arrays: []array{{0, 0, 3, "7"}, {1, 0, 2, ""}, {2, 0, 1, "9"}}}}
	states, err := s.parseQueue("CLUSTER: there\n" +
		"7 N/A CANCELLED renamed by the site\n7 1 RUNNING renamed by the site\n" +
		"8 0 PENDING reprise-x-1-0\n70 0 RUNNING another job\n")
	want := [][]state{{"CANCELLED", "RUNNING", "CANCELLED"}, {"PENDING", unlisted}, {unlisted}}
	if err != nil || !reflect.DeepEqual(states, want) {
		t.Errorf("got %q, %v", states, err)
	}
	if _, err := s.parseQueue("Maintenance today\n"); err == nil {
		t.Error("a line that is no job passes for an empty queue")
	}
}

func TestOnlyProofEndsATask(t *testing.T) {
	id := store.RunID{Split: "test"}
	done := []store.Run{{Split: "test", Evaluation: &store.Evaluation{}}}
	me, other := os.Getuid(), os.Getuid()+1
	for _, c := range []struct {
		shown                 state
		user                  int
		runs                  []store.Run
		active, unknown, lost int
	}{
		{shown: "PENDING", user: me, active: 1},
		{shown: "COMPLETING", user: me, runs: done, active: 1},
		{shown: "A_STATE_OF_A_LATER_SLURM", user: me, active: 1},
		{shown: "TIMEOUT", user: other, lost: 1},
		{shown: unlisted, user: me, lost: 1},
		{shown: unlisted, user: other, unknown: 1},
		{shown: unlisted, user: other, runs: done},
	} {
		s := Submission{Stages: [][]Task{{{Runs: []TaskRun{{RunID: id}}}}}, jobs: jobList{User: c.user, Arrays: []array{{Size: 1}}}}
		status, active := s.assess([][]state{{c.shown}}, cache.Cache{}, c.runs)
		if status.Active != c.active || len(active) != c.active || status.Unknown != c.unknown || len(status.Lost) != c.lost {
			t.Errorf("%+v gives %+v", c, status)
		}
	}
}

func TestOutstandingLeavesOutAUsersFolders(t *testing.T) {
	s := Submission{Out: t.TempDir(), Experiment: &experiments.Experiment{Name: "x"}, jobs: jobList{From: "here"}}
	mine := filepath.Join(root(s.Out), "my-jobs")
	err := errors.Join(s.freeze(), os.Mkdir(mine, 0o777), os.WriteFile(filepath.Join(mine, planFile), []byte("{}"), 0o666))
	if err != nil {
		t.Fatal(err)
	}
	found, err := Outstanding(s.Out)
	if err != nil || len(found) != 1 || found[0].ID != s.ID || found[0].jobs.From != "here" {
		t.Fatalf("found %v, %v", found, err)
	}
	if err := found[0].close(); err != nil {
		t.Fatal(err)
	}
	if found, err := Outstanding(s.Out); found != nil || err != nil {
		t.Errorf("after closing: %v, %v", found, err)
	}
}
