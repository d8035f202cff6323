package cli

import (
	"fmt"
	"os"
	"strings"

	"github.com/kballard/go-shellquote"

	"reprise/experiments"
	"reprise/runner/store"
)

// refuseNamesake returns an error if the results under an experiment's name come from
// another file that still exists, as those of en/exp.toml do for de/exp.toml. If that
// file is gone, the experiment is taken to have moved.
func (a *app) refuseNamesake(db *store.Store, file string) error {
	names, err := db.Experiments()
	if err != nil {
		return failure{err}
	}
	for _, name := range names {
		// Some file systems ignore letter case, and would give both reports one folder.
		if !strings.EqualFold(name, experiments.NameOf(file)) {
			continue
		}
		stored, err := db.Declaration(name)
		if err != nil {
			return failure{err}
		}
		if other := relocate(stored.File, a.out, "."); isAnotherExperiment(other, file) {
			return fmt.Errorf("the results called %s in %s come from %s, not from %s. "+
				"To keep both, rename %[4]s or give it another --out. To replace the results, first run: %s",
				name, a.out, other, file, a.commandLine("forget", name))
		}
	}
	return nil
}

// isAnotherExperiment reports whether other exists and is not file. Each is a path or a shipped name.
func isAnotherExperiment(other, file string) bool {
	if _, shipped := experiments.ShippedText(other); shipped {
		return other != file
	}
	otherInfo, err := os.Stat(other)
	if err != nil {
		return false
	}
	info, err := os.Stat(file)
	return err != nil || !os.SameFile(info, otherInfo)
}

// commandLine returns a call of reprise on the same results, for the user to copy.
func (a *app) commandLine(words ...string) string {
	if a.out != defaultOut {
		words = append(words, "--out", a.out)
	}
	return "reprise " + shellquote.Join(words...)
}
