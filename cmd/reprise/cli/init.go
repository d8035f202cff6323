package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"reprise/experiments"
	"reprise/runner"
	"reprise/systems/guess"
	"reprise/systems/outside"
)

const exploreOnDev = `# Explore on dev. Once the systems are final, write split = ["dev", "test"].
split = "dev"
`

type initFlags struct {
	asTask, python bool
	from, encoding string
}

func (a *app) initCommand() *cobra.Command {
	var f initFlags
	c := &cobra.Command{
		Use:   "init DATA|TASK|EXPERIMENT [FILE]",
		Short: "Write an experiment for your data or for a task, or copy a shipped one",
		Long: `Init writes an experiment file to start from, by default my-NAME.toml. The experiment
is not scored on test until you ask for that. Init never overwrites a file.

Given a data file, or a folder with train, dev and test files, init guesses the task and
the columns, and writes its guesses into the file. To choose the task yourself, name the
task and give the data with --from.

Given a task alone, it writes a file that runs on the embedded sample and lists every
setting. Where a task and an experiment share a name, it copies the experiment; --task
asks for the task.`,
		Example: `  reprise init reviews.csv
  reprise init parsing --from treebank/
  reprise init sequence mine.toml`,
		Args: cobra.RangeArgs(1, 2),
		RunE: func(_ *cobra.Command, args []string) error {
			path := ""
			if len(args) == 2 {
				path = strings.TrimSuffix(args[1], ".toml") + ".toml"
			}
			return a.initialise(args[0], path, f)
		},
	}
	c.Flags().BoolVar(&f.asTask, "task", false, "treat the name as a task, even if an experiment has the same name")
	c.Flags().BoolVar(&f.python, "python", false, "also write a Python program to start your own system from, and add it to the experiment")
	c.Flags().StringVar(&f.from, "from", "", "the data file or folder for the named task")
	c.Flags().StringVar(&f.encoding, "encoding", "", "the encoding of the data, if it is not UTF-8")
	return c
}

// A newExperiment is what init is about to write.
type newExperiment struct {
	path, text string
	remarks    []string // for the terminal
}

func (a *app) initialise(name, path string, f initFlags) error {
	e, err := a.compose(name, path, f)
	if err != nil {
		return err
	}
	program := strings.TrimSuffix(e.path, ".toml") + ".py"
	if f.python {
		if _, err := os.Stat(program); err == nil {
			return fmt.Errorf("%s exists; name another file", program)
		}
		e.text += fmt.Sprintf(pythonSystem, experiments.Quote(filepath.Base(program)))
		e.remarks = append(e.remarks, "The system mine is the program "+program+", which is yours to change.")
	}
	if err := writeNew(e.path, e.text); err != nil {
		return err
	}
	if f.python {
		if err := writeNew(program, outside.Starter); err != nil {
			return err
		}
	}
	for _, remark := range e.remarks {
		fmt.Fprintln(a.stdout, remark)
	}
	fmt.Fprintf(a.stdout, "Wrote %s. Run it with: %s\n", e.path, shellquote.Join("reprise", "run", e.path))
	return nil
}

const pythonSystem = `
[system.mine]
model = "command"
fit = ["python3", %[1]s, "fit", "{train}", "{dev}", "{model}", "{settings}"]
predict = ["python3", %[1]s, "predict", "{model}", "{test}", "{predictions}"]
options.min_count = 1
`

// compose takes the name for a task or a shipped experiment, and else for the user's
// data. Without a path, the experiment is named after it.
func (a *app) compose(name, path string, f initFlags) (newExperiment, error) {
	request := guess.Request{Path: f.from, Task: name, Encoding: f.encoding}
	if f.from == "" {
		_, err := os.Stat(name)
		if err != nil || slices.Contains(slices.Concat(a.taskNames(), experiments.Shipped()), name) {
			text, err := a.template(name, f.asTask)
			return newExperiment{path: cmp.Or(path, "my-"+name+".toml"), text: text}, err
		}
		request.Path, request.Task = name, ""
	}
	draft, err := guess.Experiment(request)
	if err != nil {
		return newExperiment{}, err
	}
	path = cmp.Or(path, "my-"+draft.Name+".toml")
	return newExperiment{path, draft.Text(filepath.Dir(path)), append([]string{draft.Seen}, draft.Advice...)}, nil
}

func writeNew(path, text string) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists; name another file", path)
	}
	if err != nil {
		return err
	}
	_, err = f.WriteString(text)
	if err = cmp.Or(err, f.Close()); err != nil {
		return failure{err}
	}
	return nil
}

var splitLine = regexp.MustCompile(`(?m)^split\s*=.*\n`)

func (a *app) template(name string, asTask bool) (string, error) {
	if text, ok := experiments.ShippedText(name); ok && !asTask {
		header, tables, _ := strings.Cut(text, "\n[")
		if tables != "" {
			tables = "\n[" + tables
		}
		return exploreOnDev + "\n" + splitLine.ReplaceAllString(header, "") + tables, nil
	}
	i := slices.Index(a.taskNames(), name)
	if i < 0 {
		return "", fmt.Errorf("there is no data file, task or shipped experiment %q%s", name, experiments.Suggest(name, slices.Concat(a.taskNames(), experiments.Shipped())))
	}
	r, err := a.newRunner(nil)
	if err != nil {
		return "", err
	}
	schemas, err := runner.Schemas(a.tasks)
	if err != nil {
		return "", err
	}
	// A task of a user's own program has no sample, and starts from its first model.
	first := schemas[i].Models[0].Name
	example := &experiments.Experiment{Cells: []experiments.Cell{{System: experiments.System{Name: first, Model: first}}}}
	for _, shipped := range experiments.Shipped() {
		if e, err := r.Load(shipped, nil); err == nil && e.Task == name && strings.HasPrefix(shipped, samplePrefix) {
			example = e
			break
		}
	}
	return taskTemplate(schemas[i], example), nil
}

// taskTemplate spells out the first setup of an example, with every other setting as a comment.
func taskTemplate(schema experiments.TaskSchema, example *experiments.Experiment) string {
	var text strings.Builder
	fmt.Fprintf(&text, "title = \"My experiment\"\ntask = %q\nseeds = [1]\n%s", schema.Name, exploreOnDev)
	text.WriteString("\n# For your own files, remove corpus and set train, dev and test; paths start at this file.\n[data]\n")
	shared := example.Cells[0].Settings
	writeSettings(&text, schema.Settings, shared)
	if len(example.Groups) > 0 {
		text.WriteString("\n# Named groups of feature templates.\n[features]\n")
	}
	for _, name := range example.GroupNames() {
		fmt.Fprintf(&text, "%s = %s\n", toml.Key{name}, example.Groups[name].JSON())
	}
	described := map[string]bool{}
	for _, cell := range example.Cells {
		if cell.Setup != example.Cells[0].Setup {
			continue
		}
		fmt.Fprintf(&text, "\n[%s]\nmodel = %q\n", toml.Key{"system", cell.System.Name}, cell.System.Model)
		model := schema.Models[slices.IndexFunc(schema.Models, func(m experiments.ModelSchema) bool { return m.Name == cell.System.Model })]
		listed := slices.DeleteFunc(slices.Clone(model.Settings), func(s experiments.Setting) bool {
			value := cell.Settings[s.Key]
			repeated := described[s.Key+s.Help]
			described[s.Key+s.Help] = true
			return repeated && value.JSON() == s.Default.JSON()
		})
		for _, s := range schema.Settings {
			if cell.Settings[s.Key].JSON() != shared[s.Key].JSON() {
				s.Default = shared[s.Key]
				listed = append(listed, s)
			}
		}
		writeSettings(&text, listed, cell.Settings)
	}
	text.WriteString(`
# Studies take a few lines each; see docs/studies.md.
# [curve.size]
# shares = [0.25, 0.5, 1.0]
`)
	return text.String()
}

func writeSettings(text *strings.Builder, schema experiments.Schema, values experiments.Settings) {
	var others []string
	for _, s := range schema {
		if value, ok := values[s.Key]; ok && value.JSON() != s.Default.JSON() {
			fmt.Fprintf(text, "%s = %s  # %s\n", s.Key, value.JSON(), explain(s))
		} else if !s.IsTable() {
			others = append(others, fmt.Sprintf("# %s = %s  # %s\n", s.Key, s.Default.JSON(), explain(s)))
		}
	}
	text.WriteString(strings.Join(others, ""))
}
