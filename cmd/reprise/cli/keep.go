package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"
	"github.com/spf13/cobra"

	"reprise/runner"
	"reprise/runner/store"
)

func (a *app) keepCommand() *cobra.Command {
	var systems []string
	c := &cobra.Command{
		Use:   "keep EXPERIMENT",
		Short: "Declare that an edit to your program changed no result",
		Long: `Keep declares that the edits to an outside program since its last run change none of its
results, as with a new comment. The next "reprise run" then keeps those results, and the
report's methods section says that it did. "reprise verify" tests the declaration.`,
		Example: "  reprise keep mine.toml --system mine",
		Args:    cobra.ExactArgs(1),
		RunE: func(c *cobra.Command, args []string) error {
			return a.withStored(args, func(db *store.Store, names []string) error { return a.keep(c.Context(), db, names[0], systems) })
		},
	}
	c.Flags().StringArrayVar(&systems, "system", nil, "only the program of this system (can be given several times)")
	return c
}

func (a *app) keptFile() string { return filepath.Join(a.out, runner.KeptFile) }

func (a *app) keep(ctx context.Context, db *store.Store, name string, systems []string) error {
	history, err := db.History(name)
	if err != nil {
		return err
	}
	stored := history.Experiment
	r, err := a.newRunner(nil)
	if err != nil {
		return err
	}
	e, err := r.Load(relocate(stored.File, a.out, "."), stored.Overrides)
	if err != nil {
		return err
	}
	p, err := r.Plan(e, runner.Filter{Systems: systems, Split: stored.Split})
	if err == nil {
		err = p.Update(db)
	}
	if err == nil {
		err = r.Read(ctx, []*runner.Plan{p})
	}
	if err != nil {
		return err
	}
	edits, err := p.Edits(history.Runs)
	if err != nil {
		return err
	}
	if len(edits) == 0 {
		return fmt.Errorf(`no program of %s has been edited since its results were stored; "reprise plan" says what else has changed`, name)
	}
	text, err := json.MarshalIndent(append(r.Kept, edits...), "", "  ")
	if err != nil {
		return err
	}
	if err := maybe.WriteFile(a.keptFile(), append(text, '\n'), 0o666); err != nil {
		return err
	}
	for _, edit := range edits {
		fmt.Fprintf(a.stdout, "The results from before the edit to %s are kept.\n", edit.File)
	}
	fmt.Fprintf(a.stdout, "To put this in the report, run: %s\n", stored.Command)
	return nil
}
