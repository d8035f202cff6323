package outside

import (
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"reprise/systems/step"
	"reprise/systems/task"
)

// Resources are the settings by which a program says what it needs of the machine.
// Changing them runs nothing again.
type Resources struct {
	Cores  int    `toml:"cores" key:"-" min:"0" help:"the cores that one call of the program uses, passed as OMP_NUM_THREADS; 0 reserves one core and does not set the variable"`
	GPUs   int    `toml:"gpus" key:"-" min:"0" help:"the GPUs that one call of the program needs for itself, passed as CUDA_VISIBLE_DEVICES"`
	Memory string `toml:"memory" key:"-" help:"the memory that one call of the program needs, as in \"16 GB\""`
}

// Needs implements [step.Demanding].
func (r Resources) Needs() step.Needs {
	bytes, _ := humanize.ParseBytes(r.Memory) // zero if it is empty; Check refuses other faults
	return step.Needs{Cores: r.Cores, GPUs: r.GPUs, Memory: bytes}
}

// Check refuses an amount of memory that cannot be read, or that lacks its unit.
func (r Resources) Check() error {
	if r.Memory != "" && r.Needs().Memory < humanize.MByte {
		return task.Errorf("memory", `found %q; give a number and a unit, as in "16 GB" or "500 MB"`, r.Memory)
	}
	return nil
}

// environment returns the variables that tell a program what it may use.
func (r Resources) environment(env *step.Env) []string {
	var variables []string
	if r.Cores > 0 {
		variables = append(variables, "OMP_NUM_THREADS="+strconv.Itoa(r.Cores))
	}
	if len(env.GPUs) > 0 {
		variables = append(variables, "CUDA_VISIBLE_DEVICES="+strings.Join(env.GPUs, ","))
	}
	return variables
}
