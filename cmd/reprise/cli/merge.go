package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"reprise/runner"
	"reprise/runner/store"
)

func (a *app) mergeCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "merge DATABASE...",
		Short: "Join other result databases into the one in --out",
		Long: `Merge copies the experiments of other databases, or of other output folders, into --out.
Merging twice changes nothing. An experiment whose results conflict with those already
there is left out whole, the conflicts are listed, and the exit status is 1.`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(c *cobra.Command, paths []string) error {
			sources := make([]*store.Store, len(paths))
			for i, path := range paths {
				if info, err := os.Stat(path); err != nil {
					return fmt.Errorf("there is no database or folder %s", path)
				} else if info.IsDir() {
					path = filepath.Join(path, store.FileName)
				}
				var err error
				if sources[i], err = store.Open(path); err != nil {
					return err
				}
				defer sources[i].Close()
			}
			db, err := a.writableDatabase(c.Context(), a.newProgress())
			if err != nil {
				return err
			}
			defer db.Close()
			var verdict error
			for i, source := range sources {
				clean, err := a.merge(db, source, paths[i])
				if err != nil {
					return failure{err}
				}
				if !clean {
					verdict = errAlreadyPrinted
				}
			}
			return cmp.Or(a.refresh(db), verdict)
		},
	}
}

func (a *app) merge(db, source *store.Store, path string) (clean bool, err error) {
	names, err := source.Experiments()
	if err != nil {
		return false, err
	}
	clean = true
	for _, name := range names {
		if name != filepath.Base(name) || !filepath.IsLocal(name) {
			return false, fmt.Errorf("%s holds an experiment called %q, which is not a valid file name", path, name)
		}
		added, conflicts, err := db.Merge(source, name)
		if err != nil {
			return false, err
		}
		if conflicts == nil {
			fmt.Fprintf(a.stdout, "%s: %s: %s\n", path, name, count(added, "new result", "new results"))
			continue
		}
		clean = false
		fmt.Fprintf(a.stdout, "%s: %s: not merged, because of %s\n", path, name, count(len(conflicts), "conflict", "conflicts"))
		for _, c := range conflicts {
			fmt.Fprintln(a.stdout, " ", describeConflict(c))
		}
	}
	return clean, nil
}

func describeConflict(c store.Conflict) string {
	var why string
	switch c.Kind {
	case store.OtherTask:
		return "the two experiments have different tasks"
	case store.OtherHeldOut:
		why = fmt.Sprintf("it was scored on other data than %s, so the two cannot share a table", c.Ours.System)
	case store.OtherFile:
		var names []string
		for _, s := range c.Theirs.Sources {
			if !c.Ours.Read(s) && slices.ContainsFunc(c.Ours.Sources, func(our store.Source) bool { return our.Name == s.Name }) {
				names = append(names, s.Name)
			}
		}
		why = fmt.Sprintf("it read another version of %s than %s did", strings.Join(names, ", "), c.Ours.System)
	default:
		differences := strings.Join(runner.Differences(c.Ours, c.Theirs), "; ")
		why = cmp.Or(differences, "the same settings, data and code gave other predictions")
	}
	return fmt.Sprintf("%s on %s: %s", c.Theirs.Name(), c.Theirs.Split, why)
}
