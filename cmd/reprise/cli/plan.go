package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"reprise/runner"
	"reprise/runner/store"
)

func (a *app) planCommand() *cobra.Command {
	var q request
	c := &cobra.Command{
		Use:   "plan [EXPERIMENT...]",
		Short: "Say what run would compute, and why",
		Long:  `Plan checks the experiments and lists what "reprise run" would compute with the same arguments. It trains nothing and changes no result.`,
		RunE: func(c *cobra.Command, names []string) error {
			r, err := a.newRunner(a.newProgress())
			if err != nil {
				return err
			}
			plans, err := q.plans(r, names)
			if err != nil {
				return err
			}
			// A file that cannot be read leaves the runs without their keys, so all would seem new.
			if err := r.Read(c.Context(), plans); err != nil {
				return failure{err}
			}
			db, err := store.Open(a.database())
			if err == nil {
				defer db.Close()
			} else if !errors.Is(err, fs.ErrNotExist) {
				return failure{err}
			}
			for _, p := range plans {
				if err := a.printPlan(r, p, db); err != nil {
					return failure{err}
				}
			}
			return nil
		},
	}
	q.addFlags(c)
	return c
}

// printPlan explains a plan against the database, which may be nil.
func (a *app) printPlan(r *runner.Runner, p *runner.Plan, db *store.Store) error {
	var history []store.Run
	if db != nil {
		if err := p.Update(db); err != nil {
			return err
		}
		results, err := db.History(p.Experiment.Name)
		if err == nil {
			history = results.Runs
		} else if !errors.Is(err, store.ErrNoResults) {
			return err
		}
	}
	why := runner.Explainer(history)
	inFolders, err := modelsInFolders(r, history)
	if err != nil {
		return err
	}

	var lines []string
	pending := 0
	for _, job := range r.Jobs(p.Runs()) {
		if job.Step != nil {
			lines = append(lines, fmt.Sprintf("step\t%s\t\tnot in the cache", job.Name))
		}
		for i, run := range job.Runs {
			action := "score"
			if i == 0 && !r.Cache.Has(run.FitKey) && !inFolders[run.FitKey] {
				action = "fit"
			}
			pending, lines = pending+1, append(lines, fmt.Sprintf("%s\t%s\t%s\t%s", action, run.Name(), run.Split, why(run)))
		}
	}
	wanted := 0
	for _, slot := range p.Slots {
		if !slot.Wanted() {
			continue
		}
		if wanted++; slot.Run == nil {
			expected := slot.Expected()
			pending, lines = pending+1, append(lines, fmt.Sprintf("later\t%s\t%s\twith the settings that the search chooses", expected.Name(), expected.Split))
		}
	}

	fmt.Fprintf(a.stdout, "%s: %s, %d done, %d to compute\n", p.Experiment.Name, count(wanted, "run", "runs"), wanted-pending, pending)
	w := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	for _, line := range lines {
		fmt.Fprintln(w, " ", line)
	}
	return w.Flush()
}

// modelsInFolders returns the keys of the finished fits that keep their model in a folder
// of the cache, as outside programs do.
func modelsInFolders(r *runner.Runner, history []store.Run) (map[string]bool, error) {
	users, err := r.Cache.FolderUsers()
	kept := map[string]bool{}
	for _, run := range history {
		if run.Evaluation != nil && users[run.FitKey] {
			kept[run.FitKey] = true
		}
	}
	return kept, err
}
