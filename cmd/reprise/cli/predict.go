package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"reprise/data"
	"reprise/experiments"
	"reprise/runner"
	"reprise/runner/store"
	"reprise/systems/newtext"
	"reprise/systems/outside"
)

type predictFlags struct {
	system, setup, input, encoding string
}

func (a *app) predictCommand() *cobra.Command {
	var f predictFlags
	c := &cobra.Command{
		Use:   "predict EXPERIMENT FILE",
		Short: "Apply a stored system to new text",
		Long: `Predict applies a trained system to a file, and writes each sentence with its answers as a
line of JSON. Run the experiment first.

The file can be raw text, rows (CSV, TSV or JSON Lines), CoNLL-U, or one tokenised sentence
on each line. In the last two formats, the line "# target = 3 buy.v" marks a frame's target,
and "# target = 6 relative" marks a modifier's head and type. Without such lines, the task
finds its items by rule. If the file has no syntax, the preprocessing pipeline adds it.`,
		Example: "  reprise predict sample-roles news.txt --system wsabie",
		Args:    cobra.ExactArgs(2),
		RunE: func(c *cobra.Command, args []string) error {
			if f.input != "" && !slices.Contains(newtext.Formats, f.input) {
				return fmt.Errorf("--input cannot be %q%s", f.input, experiments.Suggest(f.input, newtext.Formats))
			}
			return a.withStored(args[:1], func(db *store.Store, names []string) error {
				return a.predict(c.Context(), db, names[0], args[1], f)
			})
		},
	}
	c.Flags().StringVar(&f.system, "system", "", "the system, if the experiment has several")
	c.Flags().StringVar(&f.setup, "setup", "", "the setup (default: the first)")
	c.Flags().StringVar(&f.input, "input", "", strings.Join(newtext.Formats, " or ")+" (default: by the file's name and contents)")
	c.Flags().StringVar(&f.encoding, "encoding", "", "the file's encoding, if it is not UTF-8")
	return c
}

func (a *app) predict(ctx context.Context, db *store.Store, name, path string, f predictFlags) error {
	progress := a.newProgress()
	defer progress.clear()
	r, err := a.newRunner(progress)
	if err != nil {
		return err
	}
	file, err := r.File(path)
	if err != nil {
		return experiments.Position{File: "predict"}.Errorf("%v", err)
	}
	file.Encoding = f.encoding
	run, err := a.storedRun(r, db, name, f)
	if err != nil {
		return err
	}
	for _, caution := range run.Cautions {
		progress.Warn(caution)
	}
	if slices.ContainsFunc(run.Sources, func(s store.Source) bool { return s.Sample }) {
		progress.Warn("this system learnt from the embedded sample, which is small and model-labelled")
	}
	answered, err := r.Apply(ctx, run, newtext.NewReader(run.Task(), file, f.input))
	progress.clear()
	if err != nil {
		return err
	}
	w := bufio.NewWriter(a.stdout)
	scheme := outside.Scheme{Several: data.MultiLabel(r.Training(run)) || data.MultiLabel(answered.Sentences)}
	return cmp.Or(scheme.Write(w, answered.Sentences, answered.Answers()), w.Flush())
}

// storedRun plans a stored experiment again, and returns the run that the flags name.
func (a *app) storedRun(r *runner.Runner, db *store.Store, name string, f predictFlags) (*runner.Run, error) {
	results, err := db.Results(name)
	if err != nil {
		return nil, err
	}
	stored := results.Experiment
	r.Recall(results.Runs)
	e, err := r.Load(relocate(stored.File, a.out, "."), stored.Overrides)
	if err != nil {
		return nil, err
	}
	var systems, setups []string
	for _, s := range e.Systems {
		systems = append(systems, s.Name)
	}
	if f.system == "" && len(systems) > 1 {
		return nil, experiments.Position{File: "--system"}.Errorf("name a system%s", experiments.Suggest("", systems))
	}
	system := cmp.Or(f.system, systems[0])
	p, err := r.Plan(e, runner.Filter{Systems: []string{system}, Split: stored.Split})
	if err != nil {
		return nil, err
	}
	for _, cell := range e.Cells {
		if cell.System.Name == system {
			setups = append(setups, cell.Setup.Name)
		}
	}
	if f.setup != "" && !slices.Contains(setups, f.setup) || setups == nil {
		return nil, experiments.Position{File: "--setup"}.Errorf("%s has no setup %q%s", system, f.setup, experiments.Suggest(f.setup, setups))
	}
	if err := p.Update(db); err != nil {
		return nil, err
	}
	run, err := p.Final(system, cmp.Or(f.setup, setups[0]), results.Runs)
	if run != nil || err != nil {
		return run, err
	}
	// A file that cannot be read is the likelier cause.
	if err := r.Read(r.Context, []*runner.Plan{p}); err != nil {
		return nil, err
	}
	return nil, fmt.Errorf("%s has no result with the present file, data and program; first run: %s", system, stored.Command)
}
