package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"reprise/experiments"
	"reprise/runner"
	"reprise/systems/task"
)

func (a *app) listCommand() *cobra.Command {
	var format string
	c := &cobra.Command{
		Use:   "list [TASK...]",
		Short: "List the shipped experiments and tasks, or a task's models and settings",
		RunE: func(_ *cobra.Command, names []string) error {
			if err := checkFormat(format, []string{"text", "md"}); err != nil {
				return err
			}
			if len(names) == 0 && format != "md" {
				return a.listExperiments()
			}
			schemas, err := runner.Schemas(a.tasks)
			if err != nil {
				return err
			}
			if len(names) == 0 {
				names = a.taskNames()
			}
			list := settingsList{w: a.stdout, markdown: format == "md", shown: map[string]string{}}
			for _, name := range names {
				i := slices.Index(a.taskNames(), name)
				if i < 0 {
					return fmt.Errorf("there is no task %q%s", name, experiments.Suggest(name, a.taskNames()))
				}
				list.task(a.tasks[i], schemas[i])
			}
			return nil
		},
	}
	c.Flags().StringVar(&format, "format", "text", "text, or md for the settings of the tasks")
	return c
}

func (a *app) taskNames() []string {
	names := make([]string, len(a.tasks))
	for i, t := range a.tasks {
		names[i] = t.Name
	}
	return names
}

func (a *app) listExperiments() error {
	r, err := a.newRunner(nil)
	if err != nil {
		return err
	}
	w := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "EXPERIMENT\tTASK\tTITLE")
	for _, name := range experiments.Shipped() {
		// A user's program may leave out the tasks that some of them need.
		if e, err := r.Load(name, nil); err == nil {
			fmt.Fprintf(w, "%s\t%s\t%s\n", name, e.Task, e.Title)
		}
	}
	fmt.Fprintln(w, "\nTASK\tMODELS")
	for _, t := range a.tasks {
		var models []string
		for _, m := range t.Models {
			models = append(models, m.Name)
		}
		fmt.Fprintf(w, "%s\t%s\n", t.Name, strings.Join(models, ", "))
	}
	fmt.Fprintln(w, "\n\"reprise list TASK\" shows a task's settings, and \"reprise data list\" the corpora.")
	return w.Flush()
}

// A settingsList prints the settings of tasks and models, from their structs' tags.
type settingsList struct {
	w        io.Writer
	markdown bool
	shown    map[string]string // where each schema and each nested table of settings was listed, by its text
}

func (l settingsList) task(t task.Type, schema experiments.TaskSchema) {
	l.heading("##", "Task "+t.Name, fmt.Sprintf("%s. Metrics: %s.", sentence(t.Help), strings.Join(schema.Metrics, ", ")))
	l.settings("the task "+t.Name, schema.Settings)
	for i, m := range t.Models {
		l.heading("###", fmt.Sprintf("Model %s (%s)", m.Name, t.Name), sentence(m.Help)+".")
		l.settings(fmt.Sprintf("the model %s (%s)", m.Name, t.Name), schema.Models[i].Settings)
	}
}

func sentence(help string) string {
	if help == "" {
		return "No description"
	}
	return strings.ToUpper(help[:1]) + strings.TrimSuffix(help[1:], ".")
}

func (l settingsList) heading(level, title, text string) {
	if l.markdown {
		fmt.Fprintf(l.w, "%s %s\n\n%s\n\n", level, title, text)
	} else {
		fmt.Fprintf(l.w, "%s: %s\n", title, text)
	}
}

// settings lists a schema. A schema or a nested table that has been listed is only pointed to.
func (l settingsList) settings(owner string, schema experiments.Schema) {
	tables, whole := map[string]string{}, "schema "
	for _, s := range schema {
		table, _, _ := strings.Cut(s.Key, ".")
		text := fmt.Sprint(s.Key, s.Default.JSON(), explain(s))
		tables[table] += text
		whole += text
	}
	if first := l.shown[whole]; first != "" && len(schema) > 0 {
		fmt.Fprintf(l.w, "It has the same settings as %s.\n\n", first)
		return
	}
	l.shown[whole] = owner
	if l.markdown && len(schema) > 0 {
		fmt.Fprint(l.w, "| Key | Default | Meaning |\n|---|---|---|\n")
	}
	pointed := map[string]bool{}
	for _, s := range schema {
		table, _, nested := strings.Cut(s.Key, ".")
		switch first := l.shown[tables[table]]; {
		case s.IsTable():
			l.row(s.Key+".NAME", "", s.Help)
		case !nested || first == "" || first == owner:
			l.shown[tables[table]] = owner
			l.row(s.Key, s.Default.JSON(), explain(s))
		case !pointed[table]:
			pointed[table] = true
			l.row(table+".*", "", "the same as for "+first)
		}
	}
	if !l.markdown || len(schema) > 0 {
		fmt.Fprintln(l.w)
	}
}

// explain adds the range or the choices to a setting's help.
func explain(s experiments.Setting) string {
	if s.OneOf != nil || s.Kind == experiments.Int || s.Kind == experiments.Float {
		return fmt.Sprintf("%s (%s)", s.Help, s.Describe())
	}
	return s.Help
}

func (l settingsList) row(key, value, help string) {
	switch escape := strings.NewReplacer("|", `\|`, "<", `\<`).Replace; {
	case l.markdown && value == "":
		fmt.Fprintf(l.w, "| `%s` | | %s |\n", key, escape(help))
	case l.markdown:
		fmt.Fprintf(l.w, "| `%s` | `%s` | %s |\n", key, strings.ReplaceAll(value, "|", `\|`), escape(help))
	case value == "":
		fmt.Fprintf(l.w, "  %s\n      %s\n", key, help)
	default:
		fmt.Fprintf(l.w, "  %s = %s\n      %s\n", key, value, help)
	}
}
