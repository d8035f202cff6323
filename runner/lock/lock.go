// Package lock records what a set of results was made from, and checks it by
// computing them again.
//
// A lock holds digests and names only, so it can be committed beside a thesis
// whatever the corpus's licence.
package lock

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"reprise/data"
	"reprise/experiments"
	"reprise/runner/store"
)

// format is the version of the file's layout.
const format = 1

// A Lock is the contents of a lock file.
type Lock struct {
	Format      int          `toml:"format"`
	Experiments []Experiment `toml:"experiment"`
}

// An Experiment says how to plan an experiment again, and what its runs gave.
type Experiment struct {
	Name     string   `toml:"name"`
	File     string   `toml:"file"` // a shipped name, or a path from the lock file
	Set      []string `toml:"set,omitempty"`
	Split    string   `toml:"split,omitempty"`
	Versions []string `toml:"versions"` // of the programs that computed the runs
	Data     []Source `toml:"data"`
	Runs     []Run    `toml:"run"`
}

// A Source is a corpus or file that some run read.
type Source struct {
	Name   string `toml:"name"`
	Digest string `toml:"digest"`
}

// A Run is one result. The points of a search are left out: the settings of the runs
// that take its choice vouch for it.
type Run struct {
	System      string `toml:"system"`
	Variant     string `toml:"variant,omitempty"`
	Setup       string `toml:"setup,omitempty"`
	Seed        int    `toml:"seed"`
	Fold        int    `toml:"fold,omitzero"`
	Split       string `toml:"split"`
	Settings    string `toml:"settings"`
	Code        string `toml:"code"`
	Gold        string `toml:"gold"`
	Predictions string `toml:"predictions"`
}

// Of locks the finished runs of an experiment.
func Of(results *store.Results) Experiment {
	d := results.Experiment
	e := Experiment{Name: d.Name, File: d.File, Set: d.Overrides, Split: d.Split}
	for i := range results.Runs {
		r := &results.Runs[i]
		if r.Evaluation == nil || r.Point != "" {
			continue
		}
		e.Runs = append(e.Runs, runOf(r))
		if !slices.Contains(e.Versions, r.Evaluation.Version) {
			e.Versions = append(e.Versions, r.Evaluation.Version)
		}
		for _, s := range r.Sources {
			if source := (Source{s.Name, s.Digest}); !slices.Contains(e.Data, source) {
				e.Data = append(e.Data, source)
			}
		}
	}
	return e
}

func runOf(r *store.Run) Run {
	settings := sha256.Sum256(fmt.Appendf(nil, "%q %s", r.Settings, r.Training))
	run := Run{
		System: r.System, Seed: r.Seed, Fold: r.Fold, Split: r.Split,
		Settings: hex.EncodeToString(settings[:8]), Code: r.Code[:16], Gold: r.Evaluation.Gold, Predictions: r.Evaluation.Predictions,
	}
	if r.Variant != experiments.Base {
		run.Variant = r.Variant
	}
	if r.Setup != experiments.DefaultSetup {
		run.Setup = r.Setup
	}
	return run
}

// Encode returns the text of a lock file.
func Encode(locked []Experiment) ([]byte, error) {
	text := bytes.NewBufferString("# Written by \"reprise lock\". \"reprise verify FILE\" computes these runs again.\n")
	encoder := toml.NewEncoder(text)
	encoder.Indent = ""
	err := encoder.Encode(Lock{format, locked})
	return text.Bytes(), err
}

// Read reads a lock file.
func Read(path string) ([]Experiment, error) {
	var l Lock
	file := data.File{Path: path}
	meta, err := toml.DecodeFile(path, &l)
	if syntax := (toml.ParseError{}); errors.As(err, &syntax) {
		return nil, file.Errorf(syntax.Position.Line, "%s", syntax.Message)
	}
	switch {
	case err != nil:
		return nil, file.Errorf(0, "%s", strings.TrimPrefix(err.Error(), "open "+path+": "))
	case l.Format > format:
		return nil, file.Errorf(0, "a newer reprise wrote this lock file (format %d); upgrade reprise", l.Format)
	case l.Format < 1 || len(l.Experiments) == 0:
		return nil, file.Errorf(0, `this is not a lock file; write one with "reprise lock"`)
	case len(meta.Undecoded()) > 0:
		return nil, file.Errorf(0, "unknown key %s", meta.Undecoded()[0])
	}
	return l.Experiments, nil
}
