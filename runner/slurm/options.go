package slurm

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"reprise/experiments"
	"reprise/systems/step"
)

// sbatchArguments returns the call that submits an array. Active are the arrays before
// it that have not ended.
func (s *Submission) sbatchArguments(a array, active []array) []string {
	options, cores := resources(s.Experiment.Slurm, s.tasksOf(a)[0].Needs)
	throttle := throttleOf(options)

	// A stage starts however the stages before it have ended: a task finds out itself whether
	// it has what it needs. A throttle holds within one array, so throttled arrays take turns.
	var after []string
	for _, other := range active {
		if other.ID != "" && (other.Stage < a.Stage || throttle != "") {
			after = append(after, other.ID)
		}
	}

	options.add("--clusters=", s.jobs.To)
	options.add("--dependency=afterany:", strings.Join(after, ":"))
	options.add("--array=", fmt.Sprintf("0-%d%s", a.Size-1, throttle))
	options.add("--job-name=", s.jobName(a))
	options.add("--chdir=", s.Dir)
	options.add("--output=", filepath.Join(strings.ReplaceAll(s.Dir, "%", "%%"), logName(a, "%a")))
	worker := []string{s.program(), "worker", "--jobs", strconv.Itoa(cores), s.Dir, strconv.Itoa(a.Stage), strconv.Itoa(a.Offset)}
	return slices.Concat(options, []string{"--parsable", filepath.Join(s.Dir, scriptFile)}, worker)
}

// An optionList is for sbatch, which takes the later of two options with one name.
type optionList []string

// add leaves out an option that has no value.
func (l *optionList) add(option, value string) {
	if value != "" {
		*l = append(*l, option+value)
	}
}

// resources returns the options for a task: those of [slurm], raised to what the task needs.
func resources(asked experiments.Slurm, needs step.Needs) (options optionList, cores int) {
	if needs.GPUs > 0 {
		// It comes first, so that the user's own --gres can name a kind of GPU.
		options.add("--gres=gpu:", strconv.Itoa(needs.GPUs))
	}
	options = append(options, asked.Options...)
	options.add("--partition=", asked.Partition)
	options.add("--account=", asked.Account)
	options.add("--time=", asked.Time)
	options.add("--mem=", largerMemory(asked.Memory, needs.Memory))
	cores = max(asked.CPUs, needs.Cores)
	options.add("--cpus-per-task=", strconv.Itoa(cores))
	if needs.GPUs > 0 {
		options = append(options, asked.GPUOptions...)
	}
	return options, cores
}

var memorySize = regexp.MustCompile(`^(\d+)([KMGT]?)B?$`)

// largerMemory returns the larger of a value of --mem and a number of bytes, as a value of --mem.
func largerMemory(asked string, needed uint64) string {
	if needed == 0 {
		return asked
	}
	if match := memorySize.FindStringSubmatch(strings.ToUpper(asked)); match != nil {
		amount, _ := strconv.ParseUint(match[1], 10, 64)
		shift := map[string]int{"K": 10, "": 20, "M": 20, "G": 30, "T": 40}[match[2]]
		// Zero asks for all of a node's memory.
		if amount == 0 || amount<<shift >= needed {
			return asked
		}
	}
	const mebibyte = 1 << 20
	return fmt.Sprintf("%dM", (needed+mebibyte-1)/mebibyte)
}

var throttledArray = regexp.MustCompile(`^(?:--array[= ]|-a ?)[\d,:-]*(%\d+)(?: |$)`)

// throttleOf returns the "%N" of the user's own --array, with which at most N tasks run
// at once. It is empty if there is none.
func throttleOf(options []string) (throttle string) {
	options = slices.Concat([]string{"--array=" + os.Getenv("SBATCH_ARRAY_INX")}, options)
	for i := range options {
		// The value may be the next element.
		if match := throttledArray.FindStringSubmatch(strings.Join(options[i:], " ")); match != nil {
			throttle = match[1]
		}
	}
	return throttle
}
