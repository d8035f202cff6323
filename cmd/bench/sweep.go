//go:build unix

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"reprise/data"
	"reprise/data/columns"
	"reprise/experiments"
	"reprise/runner"
	"reprise/systems"
	"reprise/systems/task"
)

// repriseFlag makes this program act as reprise.
const repriseFlag = "-reprise"

// A sweep times shipped experiments, and then every command on their results. There is
// no peer: rows are read against those of another scale.
type sweep struct {
	Job
	ctx   context.Context
	table io.Writer
	short bool
}

func runSweep(s sweep, keep string, names []string) (err error) {
	if s.DataDir, err = filepath.Abs(s.DataDir); err != nil {
		return err
	}
	if keep == "" {
		s.Dir, err = os.MkdirTemp("", "reprise-sweep-")
		defer os.RemoveAll(s.Dir)
	} else if s.Dir, err = filepath.Abs(keep); err == nil {
		err = os.Mkdir(s.Dir, 0o777)
	}
	if err != nil {
		return err
	}
	return s.run(names)
}

func (s sweep) run(names []string) error {
	r, err := runner.New(runner.Options{Tasks: systems.Tasks()})
	if err != nil {
		return err
	}
	if s.Scale != 1 {
		// A child starts with its parent's peak memory, so the parent stays small.
		if _, err := s.self(s.ctx, resize); err != nil {
			return err
		}
		s.DataDir = s.Path("corpora")
	}
	if len(names) == 0 {
		names = slices.DeleteFunc(experiments.Shipped(), func(name string) bool { return strings.HasPrefix(name, "sample-") })
	}
	if err := s.writeText(); err != nil {
		return err
	}
	fmt.Fprintf(s.table, "%-56s %9s %9s %6s %9s\n", "command", "cold s", "CPU s", "MiB", "warm s")
	var failures error
	for _, name := range names {
		e, err := r.Load(name, nil)
		if err != nil {
			return err
		}
		if reason := task.WhatIsMissing(s.plan(e)); reason != "" {
			fmt.Fprintln(os.Stderr, name, "is skipped:", reason)
			continue
		}
		system := e.Systems[len(e.Systems)-1].Name
		failures = errors.Join(failures, s.time("run "+name, s.overrides(e)...))
		// A classifier reads rows, and a system of FrameNet 1.5 needs text with its kind of trees.
		if e.Task != "classify" && e.Cells[0].Settings["corpus"].Text != "framenet-1.5" {
			failures = errors.Join(failures, s.time("predict "+name, "text.txt", "--system", system))
		}
		failures = errors.Join(failures, s.time("errors "+name, "--system", system, "--setup", e.Setups[0].Name))
		if len(e.Systems) > 1 {
			runs := func(system string) string {
				return name + ":" + system + ":" + e.Setups[0].Name + ":" + experiments.Base
			}
			failures = errors.Join(failures, s.time("compare", runs(system), runs(e.Systems[len(e.Systems)-2].Name)))
		}
	}
	// In the merged folder no report has been written yet.
	return errors.Join(failures,
		s.time("merge results", "--out", "merged"), s.time("report", "--out", "merged"), s.time("check"), s.time("lock"),
		s.time("plan --all"), s.time("data stats"), s.time("data list"), s.time("cache"), s.time("cache prune"), s.time("list"),
	)
}

func (s sweep) plan(e *experiments.Experiment) error {
	r, err := runner.New(runner.Options{Tasks: systems.Tasks(), Finder: s.finder()})
	if err == nil {
		_, err = r.Plan(e, runner.Filter{})
	}
	return err
}

// writeText writes what predict is given: the sentences of CoNLL-2000's test file.
func (s sweep) writeText() error {
	source, err := s.Corpus("conll2000")
	if err != nil {
		return err
	}
	var text []byte
	err = columns.Blocks(source.File(data.Test+".txt"), func(block []columns.Line) error {
		for _, line := range block {
			text = append(append(text, columns.Fields(line.Text)[0]...), ' ')
		}
		text = append(text, '\n', '\n')
		return nil
	})
	return errors.Join(err, os.WriteFile(s.Path("text.txt"), text, 0o666))
}

// overrides cut a short sweep down to one seed, one point of each search and a few
// iterations, which leaves everything that grows with the data.
func (s sweep) overrides(e *experiments.Experiment) (args []string) {
	if !s.short {
		return nil
	}
	sets := []string{"seeds=[1]"}
	for _, cell := range e.Cells {
		prefix := "system." + cell.System.Name + "."
		for _, key := range cell.Settings.Keys() {
			if n, ok := map[string]int{"max_iterations": 5, "epochs": 1, "passes": 1}[key[strings.LastIndex(key, ".")+1:]]; ok {
				sets = append(sets, fmt.Sprint(prefix, key, "=", n))
			}
		}
		if cell.Search != nil {
			for key, value := range cell.Search[0].Changes {
				sets = append(sets, prefix+"search."+key+"=["+value.JSON()+"]")
			}
		}
	}
	for _, set := range slices.Compact(slices.Sorted(slices.Values(sets))) {
		args = append(args, "--set", set)
	}
	return args
}

// time runs a command twice, and prints a row under its first words.
func (s sweep) time(words string, args ...string) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	var runs [2]Measure
	for i := range runs {
		cmd := exec.CommandContext(s.ctx, program, slices.Concat([]string{repriseFlag}, strings.Fields(words), args)...)
		var said bytes.Buffer
		cmd.Dir, cmd.Stderr = s.Dir, &said
		cmd.Env = append(os.Environ(), "REPRISE_DATA="+s.DataDir, fmt.Sprint("GOMAXPROCS=", s.Cores))
		start := time.Now()
		// Shortened or resized runs do not give the expected figures.
		if err := cmd.Run(); err != nil && (words != "check" || said.Len() > 0) {
			return fmt.Errorf("%s: %w\n%s", words, err, said.Bytes()[max(0, said.Len()-1000):])
		}
		state := cmd.ProcessState
		runs[i] = Measure{Seconds: time.Since(start).Seconds(), CPU: (state.UserTime() + state.SystemTime()).Seconds(), peak: peakOf(state)}
	}
	if words == "compare" {
		words += " " + strings.Split(args[0], ":")[0]
	}
	fmt.Fprintf(s.table, "%-56s %9.2f %9.2f %6d %9.2f\n", words, runs[0].Seconds, runs[0].CPU, runs[0].peak>>20, runs[1].Seconds)
	return nil
}
