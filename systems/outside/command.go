package outside

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"reprise/data"
	"reprise/systems/outside/depends"
	"reprise/systems/step"
	"reprise/systems/task"
)

// Command runs a user's program: with one command to fit and one to predict, or with a
// single command that does both for each set of held-out sentences.
type Command struct {
	FitWords      []string     `toml:"fit" help:"the training command, as a list of words, in which {train}, {dev}, {model}, {settings}, {lexicon}, {seed} and {options.NAME} are filled in"`
	PredictWords  []string     `toml:"predict" help:"the prediction command, as a list of words, in which {model}, {test}, {predictions}, {settings}, {lexicon}, {seed} and {options.NAME} are filled in"`
	Command       []string     `toml:"command" help:"in place of fit and predict, a command that does both, once for each set of held-out sentences"`
	Script        task.Path    `toml:"script" key:"-" help:"the program's source, if the command does not name it; if it changes, the program runs again"`
	Inputs        []task.Path  `toml:"inputs" key:"-" help:"further files and folders that the program reads; if they change, the program runs again"`
	Untracked     []task.Path  `toml:"untracked" key:"-" help:"files and folders whose changes do not make the program run again, such as its own output"`
	Options       task.Options `toml:"options" help:"the program's own settings"`
	Deterministic bool         `toml:"deterministic" help:"the program always gives the same answers, so it runs once whatever the seeds"`
	Resources
	Dir task.Dir `key:"-"`

	program Program
}

// Prepare checks the commands, and finds the files that they depend on.
func (m *Command) Prepare(plan *task.Plan) error {
	if err := m.check(); err != nil {
		return err
	}
	m.program = Program{Options: m.Options, Resources: m.Resources, Dir: string(m.Dir)}
	if !m.Deterministic {
		m.program.Seed = plan.Seed()
	}
	var err error
	if len(m.Command) > 0 {
		m.program.Predicting, err = m.line(plan, fitAndPredict, m.Command)
	} else {
		m.program.Fitting, err = m.line(plan, fitting, m.FitWords)
		if err == nil {
			m.program.Predicting, err = m.line(plan, predicting, m.PredictWords)
		}
	}
	if err != nil {
		return err
	}
	m.program.DeclareData(plan)
	return nil
}

// Fit implements [task.Model].
func (m *Command) Fit(env *step.Env, _ *data.Dataset) (Trained, error) { return m.program.Fit(env) }

// Predict implements [task.Model].
func (m *Command) Predict(env *step.Env, t Trained, blind *data.Dataset) ([][]data.Answer, error) {
	return m.program.Predict(env, t, blind)
}

func (m *Command) check() error {
	hasFit, hasPredict := len(m.FitWords) > 0, len(m.PredictWords) > 0
	switch {
	case len(m.Command) > 0 && (hasFit || hasPredict):
		return task.Errorf("command", "give either command, or fit and predict, but not both")
	case hasFit && !hasPredict:
		return task.Errorf("fit", "give predict too, as in predict = %s", predicting.example)
	case hasPredict && !hasFit:
		return task.Errorf("predict", "give fit too, as in fit = %s; for a program that does not train, call this setting command", fitting.example)
	case len(m.Command) == 0 && !hasFit:
		return task.Errorf("fit", "name the program to run, as in fit = %s and predict = %s", fitting.example, predicting.example)
	}
	return cmp.Or(checkExist("script", m.Script), checkExist("inputs", m.Inputs...), m.Check())
}

func checkExist(key string, paths ...task.Path) error {
	for _, path := range paths {
		if _, err := os.Stat(string(path)); path != "" && err != nil {
			return task.Errorf(key, "there is no file or folder %s", path)
		}
	}
	return nil
}

// line checks one command, and finds its files.
func (m *Command) line(plan *task.Plan, r role, words []string) (Line, error) {
	executable, err := m.executable(r, words[0])
	if err != nil {
		return Line{}, err
	}
	if err := r.checkPlaceholders(words[1:], m.Options); err != nil {
		return Line{}, err
	}
	if err := checkTold(m.Options, slices.Concat(m.Command, m.FitWords, m.PredictWords)); err != nil {
		return Line{}, err
	}
	// A path may be made of placeholders, as in "configs/{options.size}.yaml".
	values := optionValues(m.Options)
	shared, sharedErr := FindFiles(plan, m.search(words, values))
	values["seed"] = strconv.FormatUint(m.program.Seed, 10)
	line := Line{Executable: executable, Words: words, search: m.search(words, values)}
	line.Files, err = FindFiles(plan, line.search)
	if err = cmp.Or(err, sharedErr); err != nil {
		return Line{}, task.Errorf(r.key, "%v", err)
	}
	for i, file := range line.Files {
		line.Files[i].OfSeed = !hasPath(shared, file.found.Path)
	}
	return line, nil
}

func (m *Command) search(words []string, values map[string]string) depends.Search {
	return depends.Search{
		Dir:       string(m.Dir),
		Command:   fill(words, values),
		Texts:     optionTexts(m.Options, words),
		Declared:  asTexts(append([]task.Path{m.Script}, m.Inputs...)),
		Untracked: fill(asTexts(m.Untracked), values),
	}
}

func asTexts(paths []task.Path) []string {
	var texts []string
	for _, path := range paths {
		if path != "" {
			texts = append(texts, string(path))
		}
	}
	return texts
}

// executable finds a bare name on PATH, and any other from the experiment's folder.
func (m *Command) executable(r role, name string) (string, error) {
	path := name
	if filepath.Base(name) != name {
		path = depends.Resolve(string(m.Dir), name)
	}
	_, err := exec.LookPath(path)
	switch {
	case err == nil:
		return path, nil
	case strings.Contains(name, " "):
		return "", task.Errorf(r.key, "found no program %q; no shell reads the command, so list its words, as in %s", name, r.example)
	}
	return "", task.Errorf(r.key, "%v; name a program on PATH, or an executable file as in ./mine", err)
}
