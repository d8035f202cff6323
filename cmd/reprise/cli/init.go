package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"reprise/experiments"
	"reprise/runner"
)

const exploreOnDev = `# Explore on dev. Once the systems are final, run with --split test.
split = "dev"
`

func (a *app) initCommand() *cobra.Command {
	var asTask bool
	c := &cobra.Command{
		Use:   "init TASK|EXPERIMENT [FILE]",
		Short: "Write a commented experiment for a task, or a copy of a shipped one",
		Long: `Init writes an experiment file to start from, by default my-NAME.toml. For a task it runs
on the embedded sample as it is, and lists every setting. It scores on dev, and never
overwrites a file. Where a task and an experiment share a name, it copies the
experiment; --task asks for the task.`,
		Args: cobra.RangeArgs(1, 2),
		RunE: func(_ *cobra.Command, args []string) error {
			text, err := a.template(args[0], asTask)
			if err != nil {
				return err
			}
			path := "my-" + args[0] + ".toml"
			if len(args) == 2 {
				path = strings.TrimSuffix(args[1], ".toml") + ".toml"
			}
			f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
			if errors.Is(err, fs.ErrExist) {
				return fmt.Errorf("%s exists; name another file", path)
			} else if err != nil {
				return err
			}
			_, err = f.WriteString(text)
			if err = cmp.Or(err, f.Close()); err != nil {
				return failure{err}
			}
			fmt.Fprintf(a.stdout, "Wrote %s. Run it with: %s\n", path, shellquote.Join("reprise", "run", path))
			return nil
		},
	}
	c.Flags().BoolVar(&asTask, "task", false, "take the name for a task's")
	return c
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
		return "", fmt.Errorf("there is no task or shipped experiment %q%s", name, experiments.Suggest(name, slices.Concat(a.taskNames(), experiments.Shipped())))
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
