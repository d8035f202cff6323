package runner

import (
	"os"
	"os/exec"
	"runtime/metrics"
	"slices"
	"strings"
	"sync"

	"reprise/systems/step"
)

// localGPUs returns the GPUs that this process may use, as CUDA_VISIBLE_DEVICES names them.
var localGPUs = sync.OnceValue(func() []string {
	list, ok := os.LookupEnv("CUDA_VISIBLE_DEVICES")
	if !ok {
		// A machine without this program has no GPU that PyTorch could use through CUDA.
		out, _ := exec.Command("nvidia-smi", "--query-gpu=uuid", "--format=csv,noheader").Output()
		return slices.DeleteFunc(strings.Fields(string(out)), func(word string) bool { return !strings.HasPrefix(word, "GPU-") })
	}
	return slices.DeleteFunc(strings.Fields(strings.ReplaceAll(list, ",", " ")), func(name string) bool { return name == "-1" })
})

// A machine shares cores, GPUs and memory among the jobs that run at once. A job that
// needs more than the machine has gets all there is.
type machine struct {
	cores  int
	memory uint64 // zero for no limit
	gpus   func() []string

	running    int
	usedCores  int
	usedMemory uint64
	usedGPUs   []string
}

// A share is what one job holds.
type share struct {
	cores  int
	memory uint64
	gpus   []string
}

func (m *machine) full() bool { return m.usedCores >= m.cores }

// take gives a job its share, or reports that the job must wait.
func (m *machine) take(needs step.Needs) (share, bool) {
	s := share{cores: min(max(1, needs.Cores), m.cores), memory: needs.Memory}
	if m.running > 0 && (m.usedCores+s.cores > m.cores || !m.hasMemory(s.memory)) {
		return s, false
	}
	if needs.GPUs > 0 || needs.GPUIfAny {
		wanted := min(max(1, needs.GPUs), len(m.gpus()))
		free := without(m.gpus(), m.usedGPUs)
		if len(free) < wanted {
			return s, false
		}
		s.gpus = free[:wanted]
	}
	m.running++
	m.usedCores += s.cores
	m.usedMemory += s.memory
	m.usedGPUs = append(m.usedGPUs, s.gpus...)
	return s, true
}

func (m *machine) giveBack(s share) {
	m.running--
	m.usedCores -= s.cores
	m.usedMemory -= s.memory
	m.usedGPUs = without(m.usedGPUs, s.gpus)
}

// hasMemory reports whether one more job fits. Besides what the job asks for, it is taken
// to need as much of our own memory as each of those that run.
func (m *machine) hasMemory(asked uint64) bool {
	if m.memory == 0 {
		return true
	}
	ours := LiveBytes() / uint64(m.running) * uint64(m.running+1)
	return ours+m.usedMemory+asked <= m.memory
}

// LiveBytes returns the memory that was in use at the last collection.
func LiveBytes() uint64 {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	return live[0].Value.Uint64()
}

func without(names, others []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(others, name) })
}
