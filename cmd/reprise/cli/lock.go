package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"reprise/experiments"
	"reprise/runner/lock"
	"reprise/runner/store"
)

func (a *app) lockCommand() *cobra.Command {
	var path string
	c := &cobra.Command{
		Use:   "lock [EXPERIMENT...]",
		Short: "Write a small file with which others can verify the results",
		Long: `Lock writes the stored runs' scores, and digests of their data, settings, code and predictions.
Commit the file with your experiment files; "reprise verify reprise.lock" then needs no database.`,
		RunE: func(_ *cobra.Command, args []string) error {
			if filepath.Ext(path) != ".lock" {
				return fmt.Errorf("--file must end in .lock, but is %s", path)
			}
			return a.withStored(args, func(db *store.Store, names []string) error {
				locked, err := a.locked(db, names, filepath.Dir(path))
				if err != nil {
					return err
				}
				if err := lock.Write(path, locked); err != nil {
					return err
				}
				fmt.Fprintf(a.stdout, "Locked %s in %s.\n", count(len(locked), "experiment", "experiments"), path)
				return nil
			})
		},
	}
	c.Flags().StringVar(&path, "file", "reprise.lock", "the file to write")
	return c
}

// locked returns the stored experiments as a lock file in dir would hold them.
func (a *app) locked(db *store.Store, names []string, dir string) ([]lock.Experiment, error) {
	var locked []lock.Experiment
	for _, name := range names {
		e, err := lock.Of(db, name)
		if err != nil {
			return nil, err
		}
		if file := relocate(e.File, a.out, "."); isGone(file) {
			fmt.Fprintf(a.stderr, "note: %s is gone, so its results cannot be verified. "+
				"If it has moved, run it again. If you deleted it, run: %s\n",
				file, a.commandLine("forget", name))
		}
		e.File = relocate(e.File, a.out, dir)
		locked = append(locked, e)
	}
	return locked, nil
}

// isGone reports whether an experiment is neither shipped nor a file.
func isGone(file string) bool {
	_, shipped := experiments.ShippedText(file)
	_, err := os.Stat(file)
	return !shipped && err != nil
}
