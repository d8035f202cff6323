// Package guess writes a first experiment for a user's data file.
//
// The readers never guess what a column means. This package does: it looks at the
// training file, and writes down the task and the settings that suit it, each with
// its reason, where the user can read and change them. A wrong guess therefore
// costs an edit, and is never hidden in a result.
package guess

import (
	"fmt"
	"slices"
	"strings"

	"reprise/data"
	"reprise/data/columns"
	"reprise/data/records"
)

// A Request names the data to write an experiment for.
type Request struct {
	Path     string // a data file, or a folder with one for each split
	Task     string // empty to guess it
	Encoding string // empty for UTF-8
}

// The tasks that can be guessed.
const (
	classifyTask = "classify"
	sequenceTask = "sequence"
	taggingTask  = "tagging"
	parsingTask  = "parsing"
)

var tasks = []string{classifyTask, sequenceTask, taggingTask, parsingTask}

// Experiment looks at the data, and at the files of the other splits beside it.
func Experiment(r Request) (*Draft, error) {
	if r.Task != "" && !slices.Contains(tasks, r.Task) {
		return nil, fmt.Errorf("an experiment can be written from data for %s, but not for %s; "+
			"run reprise init --task %[2]s, and name your files in it",
			strings.Join(tasks, ", "), r.Task)
	}
	found, err := findSplits(r.Path)
	if err != nil {
		return nil, err
	}
	d := &Draft{Name: found.name, Task: r.Task, splits: found, encoding: r.Encoding}
	if err := d.fill(d.file(found.train)); err != nil {
		return nil, err
	}
	return d, nil
}

func (d *Draft) file(path string) data.File { return data.File{Path: path, Encoding: d.encoding} }

// fill tells the format of the training file, and has it examined accordingly.
func (d *Draft) fill(f data.File) error {
	format, err := columns.Detect(f)
	if err != nil {
		return err
	}
	switch {
	case d.Task == taggingTask || d.Task == parsingTask || format == columns.CoNLLU && d.Task != classifyTask:
		return d.fromTreebank(f)
	case format != columns.JSONLines && d.Task != classifyTask:
		tokens, err := readTokenRows(f)
		if err != nil {
			return err
		}
		if tokens.plausible() || d.Task == sequenceTask {
			return d.fromColumnFile(f, tokens)
		}
	}
	t, err := readTable(f)
	if err != nil {
		return err
	}
	if t.format == records.JSONLines && d.Task != classifyTask && t.tagLists() != nil || d.Task == sequenceTask {
		return d.fromTokenLists(f, t)
	}
	return d.fromTexts(f, t)
}
