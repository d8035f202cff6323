//go:build unix

package main

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/pprof"
	"syscall"
	"time"

	"reprise/cmd/reprise/cli"
	"reprise/data"
	"reprise/data/catalogue"
	"reprise/systems"
	"reprise/systems/step"
)

//go:embed peers/*.py
var peers embed.FS

// A Job is one run of one side of a case. Scripts find it in peers/job.py.
type Job struct {
	Case    string  `json:"case"`
	Dir     string  `json:"dir"` // scratch space that both sides share
	DataDir string  `json:"data_dir"`
	Python  string  `json:"python"`
	Scale   float64 `json:"scale"`
	Cores   int     `json:"cores"`
	Profile string  `json:"profile"` // where our side writes a CPU profile, if anywhere
}

// A Measure is what a side reports of the part of its work that is compared.
type Measure struct {
	Seconds float64 `json:"seconds"`
	CPU     float64 `json:"cpu"`
	Quality string  `json:"quality"`

	peak int // bytes, over the whole process
}

// Time measures work. The caller adds the quality.
func (j Job) Time(work func() error) (Measure, error) {
	if j.Profile != "" {
		f, err := os.Create(j.Profile)
		if err != nil {
			return Measure{}, err
		}
		defer f.Close()
		if err := pprof.StartCPUProfile(f); err != nil {
			return Measure{}, err
		}
		defer pprof.StopCPUProfile()
	}
	cpu := func() (seconds float64) {
		for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
			var usage syscall.Rusage
			_ = syscall.Getrusage(who, &usage) // cannot fail for these two
			seconds += time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds()
		}
		return seconds
	}
	used, start := cpu(), time.Now()
	err := work()
	return Measure{Seconds: time.Since(start).Seconds(), CPU: cpu() - used}, err
}

// TimeCommand measures a whole command of reprise, and returns all that it printed, which
// it also leaves in the file log.txt. Each number of cores has its own folder of results.
func (j Job) TimeCommand(args ...string) (m Measure, output string, err error) {
	log, err := os.Create(j.Path("log.txt"))
	if err != nil {
		return m, "", err
	}
	defer log.Close()
	stdout, stderr := os.Stdout, os.Stderr
	defer func() { os.Stdout, os.Stderr = stdout, stderr }()
	os.Stdout, os.Stderr = log, log
	os.Args = append([]string{"reprise", "--data-dir", j.DataDir, "--out", j.Path(fmt.Sprint("out-", j.Cores))}, args...)
	m, err = j.Time(func() error {
		if status := cli.Main(systems.Tasks()); status != 0 {
			return fmt.Errorf("reprise %s ended with status %d", args[0], status)
		}
		return nil
	})
	text, readErr := os.ReadFile(log.Name())
	if err != nil {
		return m, "", fmt.Errorf("%w:\n%s", err, text)
	}
	return m, string(text), readErr
}

// Path returns the path of a file in the scratch space.
func (j Job) Path(name string) string { return filepath.Join(j.Dir, name) }

// Scaled returns a usual size at the job's scale.
func (j Job) Scaled(n int) int { return max(1, int(float64(n)*j.Scale)) }

// Corpus finds a corpus of the catalogue.
func (j Job) Corpus(name string) (data.Source, error) {
	return j.finder().Find(name)
}

func (j Job) finder() catalogue.Finder {
	return catalogue.Finder{DataDir: j.DataDir, MemoDir: j.Path("memo")}
}

// Env returns what a step needs to run on the job's cores.
func (j Job) Env() *step.Env {
	return &step.Env{Context: context.Background(), Workers: j.Cores, Log: io.Discard, Progress: func(float64) {}}
}

// RunPeer runs a script under peers.
func (j Job) RunPeer(ctx context.Context, script string, args ...string) (Measure, error) {
	return j.start(ctx, j.Python, append([]string{j.Path("peers/" + script)}, args...)...)
}

// What a child of our own does.
const childFlag, prepare, measure, resize = "-child", "prepare", "measure", "resize"

func (j Job) self(ctx context.Context, what string) (Measure, error) {
	program, err := os.Executable()
	if err != nil {
		return Measure{}, err
	}
	return j.start(ctx, program, childFlag, what)
}

// start runs a program with the job as its last argument, and reads a measure
// from the last line of its output.
func (j Job) start(ctx context.Context, program string, args ...string) (m Measure, err error) {
	encoded, err := json.Marshal(j)
	if err != nil {
		return m, err
	}
	cmd := exec.CommandContext(ctx, program, append(args, string(encoded))...)
	cmd.Env, cmd.Stderr = os.Environ(), os.Stderr
	for _, name := range []string{"GOMAXPROCS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"} {
		cmd.Env = append(cmd.Env, fmt.Sprintf("%s=%d", name, j.Cores))
	}
	output, err := cmd.Output()
	if err != nil {
		return m, fmt.Errorf("%s %s: %w", filepath.Base(program), filepath.Base(args[0]), err)
	}
	m.peak = peakOf(cmd.ProcessState)
	output = bytes.TrimSpace(output)
	err = json.Unmarshal(output[bytes.LastIndexByte(output, '\n')+1:], &m)
	return m, err
}

// peakOf returns the most memory that a process held, in bytes.
func peakOf(process *os.ProcessState) int {
	peak := int(process.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" {
		peak <<= 10
	}
	return peak
}

func child(what, encoded string) error {
	var j Job
	if err := json.Unmarshal([]byte(encoded), &j); err != nil {
		return err
	}
	var m Measure
	var err error
	switch c := caseNamed(j.Case); {
	case what == resize:
		err = resizeCorpora(j, j.Path("corpora"))
	case what == measure:
		m, err = c.Ours(j)
	case c.Prepare != nil:
		err = c.Prepare(j)
	}
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(m)
}
