package outside

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"reprise/data"
	"reprise/systems/step"
	"reprise/systems/task"
)

// Command runs a program that trains and predicts in one go, once for each set of
// held-out sentences.
type Command struct {
	Command       []string     `toml:"command" help:"the program and its arguments, in which {train}, {test}, {predictions}, {settings}, {lexicon}, {seed} and {options.NAME} are filled in"`
	Script        data.File    `toml:"script" help:"the program's source, if the command does not name it; a change runs the program again"`
	Inputs        []data.File  `toml:"inputs" help:"further files that the program reads; a change runs it again"`
	Options       task.Options `toml:"options" help:"the program's own settings"`
	Deterministic bool         `toml:"deterministic" help:"the program always gives the same answers, so it runs once whatever the seeds"`
	Dir           task.Dir     `key:"-"`

	named    []data.File // the files that the command names
	seed     uint64
	training step.Step[*data.Dataset]
}

// Prepare checks the command, and makes the files that it names part of the key.
func (m *Command) Prepare(plan *task.Plan) error {
	if err := errors.Join(m.checkProgram(), m.checkPlaceholders()); err != nil {
		return err
	}
	for i, word := range m.Command {
		if _, value, ok := strings.Cut(word, "="); ok && word[0] == '-' {
			word = value
		}
		// A program on PATH belongs to the machine, not to the experiment.
		if info, err := os.Stat(m.resolve(word)); err != nil || !info.Mode().IsRegular() || i == 0 && m.onPath() {
			continue
		}
		file, err := data.NewFile(m.resolve(word))
		if err != nil {
			return task.Errorf("command", "%v", err)
		}
		m.named = append(m.named, file)
	}
	if m.training = plan.Training; !m.Deterministic {
		m.seed = plan.Seed()
	}
	return nil
}

// resolve reads a path as the experiment file means it.
func (m *Command) resolve(path string) string {
	if path = expandHome(path); filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(string(m.Dir), path)
}

func expandHome(word string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(word, "~/") {
		return filepath.Join(home, word[2:])
	}
	return word
}

// onPath reports whether the program is a bare name, to be found on PATH.
func (m *Command) onPath() bool { return filepath.Base(m.Command[0]) == m.Command[0] }

func (m *Command) program() string {
	if m.onPath() {
		return m.Command[0]
	}
	return m.resolve(m.Command[0])
}

const exampleCommand = `["python3", "mine.py", "{train}", "{test}", "{predictions}"]`

func (m *Command) checkProgram() error {
	if len(m.Command) == 0 {
		return task.Errorf("command", "name the program to run, as in command = %s", exampleCommand)
	}
	_, err := exec.LookPath(m.program())
	switch {
	case err == nil:
		return nil
	case strings.Contains(m.Command[0], " "):
		return task.Errorf("command", "found no program %q; no shell reads the command, so list its words, as in %s", m.Command[0], exampleCommand)
	}
	return task.Errorf("command", "%v; name a program on PATH, or an executable file as in ./mine", err)
}

var optionPlaceholder = regexp.MustCompile(`\{options\.([^{}]+)\}`)

func (m *Command) checkPlaceholders() error {
	line := strings.Join(m.Command, " ")
	if line != "" && (!strings.Contains(line, "{test}") || !strings.Contains(line, "{predictions}")) {
		return task.Errorf("command", "the command must say where {test} and {predictions} go, as in %s", exampleCommand)
	}
	var keys []string
	for _, o := range m.Options {
		// An option that never reaches the program would make a sweep over it a sham.
		if !strings.Contains(line, "{settings}") && !strings.Contains(line, "{options."+o.Key+"}") {
			return task.Errorf("options."+o.Key, "the program is never told this option; put {settings} or {options.%s} in the command", o.Key)
		}
		keys = append(keys, o.Key)
	}
	for _, match := range optionPlaceholder.FindAllStringSubmatch(line, -1) {
		if !slices.Contains(keys, match[1]) {
			return &task.SettingError{Key: "command", Found: match[1], Message: "options." + match[1] + " is not set", Choices: keys}
		}
	}
	return nil
}

// Fit leaves the training to the program.
func (m *Command) Fit(*step.Env, *data.Dataset) (task.Nothing, error) { return false, nil }

// Predict runs the program in the experiment's folder. If it fails, the files
// that it was given are kept, so that it can be run on them by hand.
func (m *Command) Predict(env *step.Env, _ task.Nothing, blind *data.Dataset) ([][]data.Answer, error) {
	train, err := m.training.Get(env)
	if err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp("", "reprise-command-")
	if err != nil {
		return nil, err
	}
	answers, err := m.exchange(env, folder, train, blind)
	if err != nil && env.Context.Err() == nil {
		return nil, fmt.Errorf("%w\nthe program's files are kept in %s", err, folder)
	}
	return answers, errors.Join(err, os.RemoveAll(folder))
}

func (m *Command) exchange(env *step.Env, folder string, train, blind *data.Dataset) ([][]data.Answer, error) {
	output := data.File{Path: filepath.Join(folder, "predictions")}
	fillings := []string{"{predictions}", output.Path, "{seed}", strconv.FormatUint(m.seed, 10)}
	for _, export := range []struct {
		placeholder, name string
		write             func(io.Writer) error
	}{
		{"{train}", "train.jsonl", func(w io.Writer) error { return Write(w, train.Sentences, train.Answers()) }},
		{"{test}", "test.jsonl", func(w io.Writer) error { return Write(w, blind.Sentences, nil) }},
		{"{lexicon}", "lexicon.jsonl", func(w io.Writer) error { return writeLexicon(w, blind) }},
		{"{settings}", "settings.json", m.writeSettings},
	} {
		path := filepath.Join(folder, export.name)
		f, err := os.Create(path)
		if err != nil {
			return nil, err
		}
		if err := errors.Join(export.write(f), f.Close()); err != nil {
			return nil, err
		}
		fillings = append(fillings, export.placeholder, path)
	}
	if err := run(env, string(m.Dir), m.program(), m.arguments(fillings)); err != nil {
		return nil, err
	}
	if _, err := os.Stat(output.Path); err != nil {
		return nil, output.Errorf(0, "the program ended without writing this file, which it was given as {predictions}")
	}
	answers, err := readSheet([]data.File{output}, blind.Sentences, schemeOf(train.Sentences))
	if err != nil {
		return nil, err
	}
	return answers.lookUp(blind.Sentences, output, "the program must answer every item of {test}")
}

// arguments fills in the placeholders. An option that is a text loses its quotes.
func (m *Command) arguments(fillings []string) []string {
	for _, o := range m.Options {
		var text string
		if json.Unmarshal([]byte(o.JSON), &text) != nil {
			text = o.JSON
		}
		fillings = append(fillings, "{options."+o.Key+"}", text)
	}
	replacer := strings.NewReplacer(fillings...)
	arguments := make([]string, len(m.Command)-1)
	for i, word := range m.Command[1:] {
		arguments[i] = replacer.Replace(expandHome(word))
	}
	return arguments
}

func (m *Command) writeSettings(w io.Writer) error {
	options := map[string]json.RawMessage{}
	for _, o := range m.Options {
		options[o.Key] = json.RawMessage(o.JSON)
	}
	return json.NewEncoder(w).Encode(struct {
		Seed    uint64                     `json:"seed"`
		Options map[string]json.RawMessage `json:"options"`
	}{m.seed, options})
}
