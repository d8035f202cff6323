// Package lock records what a set of results was made from, and checks it by
// computing them again.
//
// A lock holds names, digests and scores only, so it can be committed beside a thesis
// whatever the corpus's licence.
package lock

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/google/renameio/v2/maybe"

	"reprise/data"
	"reprise/experiments"
	"reprise/metrics"
	"reprise/runner/store"
	"reprise/systems/task"
)

// format is the version of the file's layout. Format 1 has no scores and no sketches.
const format = 2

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

	db *store.Store // nil if the experiment comes from a lock file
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
	Vectors     string `toml:"vectors,omitempty"` // a digest of those that an encoder gave

	Answers int                `toml:"answers"` // the number of items that got one
	Sketch  *sketch            `toml:"sketch"`
	Scores  map[string]float64 `toml:"scores"` // the totals, by metric

	stored *store.Run // nil if the run comes from a lock file
}

// Of locks the finished runs of a stored experiment. To verify them, the database must still be open.
func Of(db *store.Store, name string) (Experiment, error) {
	results, err := db.Results(name)
	if err != nil {
		return Experiment{}, err
	}
	d := results.Experiment
	e := Experiment{Name: d.Name, File: d.File, Set: d.Overrides, Split: d.Split, db: db}
	for i := range results.Runs {
		r := &results.Runs[i]
		if r.Evaluation == nil || r.Point != "" {
			continue
		}
		run, _, err := summarise(db, r)
		if err != nil {
			return e, err
		}
		e.Runs = append(e.Runs, run)
		if !slices.Contains(e.Versions, r.Evaluation.Version) {
			e.Versions = append(e.Versions, r.Evaluation.Version)
		}
		for _, s := range r.Sources {
			if source := (Source{s.Name, s.Digest}); !slices.Contains(e.Data, source) {
				e.Data = append(e.Data, source)
			}
		}
	}
	return e, nil
}

// summarise returns what a lock keeps of a finished run, and the answers behind its sketch.
func summarise(db *store.Store, r *store.Run) (Run, answers, error) {
	outcomes, outcomesErr := db.Outcomes(r.Evaluation)
	scores, scoresErr := db.Scores(r.Evaluation)
	answered := answersOf(outcomes)
	run := Run{
		System: r.System, Seed: r.Seed, Fold: r.Fold, Split: r.Split,
		Settings: settingsDigest(r), Code: codeDigest(r), Gold: r.Evaluation.Gold, Predictions: r.Evaluation.Predictions,
		Vectors: vectorsDigest(r), Answers: len(answered), Sketch: new(answered.sketch()), Scores: map[string]float64{}, stored: r,
	}
	if r.Variant != experiments.Base {
		run.Variant = r.Variant
	}
	if r.Setup != experiments.DefaultSetup {
		run.Setup = r.Setup
	}
	for _, s := range scores {
		if s.Category == metrics.All {
			run.Scores[s.Metric] = s.Value
		}
	}
	return run, answered, errors.Join(outcomesErr, scoresErr)
}

func settingsDigest(r *store.Run) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %s", r.Settings, r.Training))
	return hex.EncodeToString(sum[:8])
}

// vectorsDigest is empty for a run without an encoder.
func vectorsDigest(r *store.Run) string {
	isOther := func(note string) bool { return !strings.HasPrefix(note, task.VectorsNote) }
	checksums := slices.DeleteFunc(slices.Clone(r.Evaluation.Notes), isOther)
	if len(checksums) == 0 {
		return ""
	}
	sum := sha256.Sum256(fmt.Append(nil, checksums))
	return hex.EncodeToString(sum[:8])
}

func codeDigest(r *store.Run) string { return fmt.Sprintf("%.16s", r.Code) }

func (r Run) identity(experiment string) store.RunID {
	return store.RunID{Split: r.Split, Place: store.Place{
		Experiment: experiment, System: r.System, Seed: r.Seed, Fold: r.Fold,
		Variant: cmp.Or(r.Variant, experiments.Base), Setup: cmp.Or(r.Setup, experiments.DefaultSetup),
	}}
}

// signature starts every lock file.
const signature = `# Written by "reprise lock".`

// Write writes a lock file. It replaces only one of ours: uv, Poetry and Cargo have lock files too.
func Write(path string, locked []Experiment) error {
	old, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if len(old) > 0 && !bytes.Contains(old, []byte(signature)) {
		return data.File{Path: path}.Errorf(0, "reprise did not write this file, and leaves it as it is; name another with --file")
	}
	text := bytes.NewBufferString(signature + ` "reprise verify FILE" computes these runs again.` + "\n")
	encoder := toml.NewEncoder(text)
	encoder.Indent = ""
	if err := encoder.Encode(Lock{format, locked}); err != nil {
		return err
	}
	return maybe.WriteFile(path, text.Bytes(), 0o666)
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
