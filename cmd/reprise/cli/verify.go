package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/google/renameio/v2/maybe"
	"github.com/spf13/cobra"

	"reprise/runner/lock"
	"reprise/runner/store"
)

func (a *app) lockCommand() *cobra.Command {
	var path string
	c := &cobra.Command{
		Use:   "lock [EXPERIMENT...]",
		Short: "Write a small file with which others can verify the results",
		Long: `Lock writes the digests of the stored runs' data, settings, code and predictions. Commit the
file with your experiment files; "reprise verify reprise.lock" then needs no database.`,
		RunE: func(_ *cobra.Command, args []string) error {
			if filepath.Ext(path) != ".lock" {
				return fmt.Errorf("--file must end in .lock, but is %s", path)
			}
			locked, err := a.locked(args, filepath.Dir(path))
			if err != nil {
				return err
			}
			text, err := lock.Encode(locked)
			if err == nil {
				err = maybe.WriteFile(path, text, 0o666)
			}
			if err != nil {
				return failure{err}
			}
			fmt.Fprintf(a.stdout, "Locked %s in %s.\n", count(len(locked), "experiment", "experiments"), path)
			return nil
		},
	}
	c.Flags().StringVar(&path, "file", "reprise.lock", "the file to write")
	return c
}

// locked returns the stored experiments as a lock file in dir would hold them.
func (a *app) locked(args []string, dir string) (locked []lock.Experiment, err error) {
	err = a.withStored(args, func(db *store.Store, names []string) error {
		for _, name := range names {
			results, err := db.Results(name)
			if err != nil {
				return err
			}
			e := lock.Of(results)
			e.File = relocate(e.File, a.out, dir)
			locked = append(locked, e)
		}
		return nil
	})
	return locked, err
}

func (a *app) verifyCommand() *cobra.Command {
	var systems []string
	c := &cobra.Command{
		Use:   "verify [EXPERIMENT... | FILE.lock]",
		Short: "Compute stored runs again, without the cache, and compare the predictions",
		Long: `Verify computes the runs in --out, or those of a lock file, from nothing but the experiment
files and the corpora. Where the predictions differ it says whether the data, the settings or
the code changed, and exits with 1. It changes no result.`,
		RunE: func(c *cobra.Command, args []string) (err error) {
			var locked []lock.Experiment
			if len(args) == 1 && filepath.Ext(args[0]) == ".lock" {
				locked, err = lock.Read(args[0])
				for i := range locked {
					locked[i].File = relocate(locked[i].File, filepath.Dir(args[0]), ".")
				}
			} else {
				locked, err = a.locked(args, ".")
			}
			if err != nil {
				return err
			}
			return a.verify(c.Context(), locked, systems)
		},
	}
	c.Flags().StringArrayVar(&systems, "system", nil, "only this system; repeatable")
	return c
}

func (a *app) verify(ctx context.Context, locked []lock.Experiment, systems []string) error {
	scratch := *a
	var err error
	if scratch.out, err = os.MkdirTemp("", "reprise-verify-"); err != nil {
		return failure{err}
	}
	defer os.RemoveAll(scratch.out)
	db, err := store.Create(scratch.database())
	if err != nil {
		return failure{err}
	}
	defer db.Close()
	progress := a.newProgress()
	defer progress.clear()
	r, err := scratch.newRunner(progress)
	if err != nil {
		return err
	}
	var verdicts []lock.Verdict
	for _, e := range locked {
		more, err := e.Verify(ctx, r, db, systems)
		if err != nil {
			return failure{err}
		}
		verdicts = append(verdicts, more...)
	}
	progress.clear()
	if len(verdicts) == 0 {
		return errors.New("there is no finished run to verify")
	}

	w := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	for _, v := range verdicts {
		word := "identical"
		if !v.Same {
			word = "DIFFERS"
		}
		fmt.Fprintln(w, strings.TrimSuffix(strings.Join([]string{word, v.Name, v.Split, v.Comment}, "\t"), "\t"))
	}
	total := len(verdicts)
	different := len(slices.DeleteFunc(verdicts, func(v lock.Verdict) bool { return v.Same }))
	fmt.Fprintf(w, "%d of %s identical.\n", total-different, count(total, "run is", "runs are"))
	if err := w.Flush(); err != nil || different == 0 {
		return err
	}
	return errSaid
}
