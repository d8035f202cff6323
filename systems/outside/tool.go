package outside

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"

	"reprise/systems/step"
	"reprise/systems/task"
)

// A Tool is a program that is no model, such as an encoder. Its caller decides what it is
// handed, and keeps what it writes.
type Tool struct {
	Line      Line
	Resources Resources
	Dir       string `key:"-"` // where it runs
	Scripts   fs.FS  `key:"-"` // as in [Program]
}

// A ToolSetting is a setting in which users give the command of a tool.
type ToolSetting struct {
	Key                string
	Required, Optional []string // placeholders
	Example            string
}

// Find checks a user's command, and finds the files that it depends on besides the inputs.
func (s ToolSetting) Find(plan *task.Plan, words []string, inputs []task.Path) (Line, error) {
	if err := checkExist("inputs", inputs...); err != nil {
		return Line{}, err
	}
	command := Command{Inputs: inputs, Dir: task.Dir(plan.Dir)}
	return command.line(plan, role{s.Key, s.Required, s.Optional, s.Example}, words)
}

// Digest names the tool by its command and its files, and by nothing of our Go code. It
// suits [step.Env.OpenFolder].
func (t Tool) Digest() string {
	h := sha256.New()
	fmt.Fprintf(h, "tool %q\n", t.Line.Words)
	for _, file := range t.Line.Files {
		fmt.Fprintln(h, file.Digest)
	}
	return hex.EncodeToString(h.Sum(nil)[:16])
}

// ErrEdited says that what a tool wrote may come from other files than its digest names.
var ErrEdited = errors.New("changed after this run began, so its output is not used; run again")

// Run runs the tool with these values for its placeholders. Its log goes into the folder.
func (t Tool) Run(env *step.Env, folder string, values map[string]string) error {
	before := readAgain(t.Line.Files)
	if names := edited(t.Line.Files, before); names != "" {
		return fmt.Errorf("%s %w", names, ErrEdited)
	}
	scripts := filepath.Join(folder, "python")
	err := errors.Join(os.RemoveAll(scripts), os.RemoveAll(filepath.Join(folder, "report")))
	if err = cmp.Or(err, writePython(scripts, t.Scripts)); err != nil {
		return err
	}
	c := call{program: &Program{Resources: t.Resources, Dir: t.Dir}, line: t.Line, paths: maps.Clone(values)}
	c.paths["scripts"] = scripts
	err = c.run(env, folder)
	if names := written(before, readAgain(before)); names != "" {
		return fmt.Errorf("%s %w", names, ErrEdited)
	}
	return err
}
