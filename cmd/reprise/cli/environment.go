package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"

	"github.com/dustin/go-humanize"
	"github.com/pbnjay/memory"
	"github.com/spf13/cobra"

	"reprise/data"
	"reprise/data/catalogue"
	"reprise/experiments"
	"reprise/runner"
	"reprise/runner/cache"
	"reprise/runner/store"
)

const defaultOut = "results"

func (a *app) addFlags(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.StringVar(&a.dataDir, "data-dir", "", "the folder of the corpora (default: $REPRISE_DATA, or reprise in your cache folder)")
	flags.StringVar(&a.out, "out", defaultOut, "the folder of the results")
	flags.IntVar(&a.jobs, "jobs", 0, "the number of cores that all steps share (default: every core)")
	flags.StringVar(&a.memory, "memory", "", "the memory that all steps share, such as 8GiB (default: 3/4 of the machine's memory)")
}

func (a *app) checkFlags() error {
	if a.jobs < 0 {
		return errors.New("--jobs must be at least 1")
	}
	if a.jobs > 0 {
		runtime.GOMAXPROCS(a.jobs)
	}
	if a.out == "" {
		return errors.New("--out needs a folder")
	}
	if a.dataDir == "" {
		a.dataDir = os.Getenv("REPRISE_DATA")
	}
	if a.dataDir == "" {
		// Without a home folder there is no default, and corpora are looked for here.
		home, _ := os.UserCacheDir()
		a.dataDir = filepath.Join(home, "reprise")
	}
	return nil
}

func (a *app) cache() cache.Cache { return cache.Cache{Dir: filepath.Join(a.out, "cache")} }

func (a *app) finder() catalogue.Finder {
	return catalogue.Finder{DataDir: a.dataDir, MemoDir: a.cache().MemoDir()}
}

func (a *app) database() string { return filepath.Join(a.out, store.FileName) }

// writableDatabase opens the database for a command that stores something, and creates it if there is none.
func (a *app) writableDatabase(ctx context.Context, observer runner.Observer) (*store.Store, error) {
	db, err := store.CreateContext(ctx, a.database(), func() {
		observer.Warn("waiting for another program that uses " + a.database() + "; if it has a query open, finish or close that")
	})
	if err != nil {
		return nil, failure{err}
	}
	return db, nil
}

// options returns the runner's options as the flags set them.
func (a *app) options() (runner.Options, error) {
	budget := memory.TotalMemory() / 4 * 3
	if a.memory != "" {
		var err error
		if budget, err = humanize.ParseBytes(a.memory); err != nil || budget < 1<<20 {
			return runner.Options{}, fmt.Errorf("--memory must be a size such as 8GiB, but is %q", a.memory)
		}
	}
	pacing.Do(func() { paceCollector(budget) })
	kept, err := runner.ReadKept(a.keptFile())
	return runner.Options{
		Kept: kept, Context: a.interrupt, Tasks: a.tasks, Finder: a.finder(), Cache: a.cache(),
		Cores: runtime.GOMAXPROCS(0), Memory: budget, Version: version(),
	}, err
}

// newRunner returns a runner that reports to the observer, which may be nil.
func (a *app) newRunner(observer runner.Observer) (*runner.Runner, error) {
	options, err := a.options()
	if err != nil {
		return nil, err
	}
	options.Observer = observer
	return runner.New(options)
}

// isBadInput reports whether the fault lies in an experiment file or in a data file.
func isBadInput(err error) bool {
	return errors.As(err, new(*data.Error)) || errors.As(err, new(*experiments.Error))
}

// commit is set by the linker where the build has no version-control information.
var commit string

// version names the commit that the program was built from.
func version() string {
	info, ok := debug.ReadBuildInfo()
	if commit != "" || !ok {
		return cmp.Or(commit, "unknown")
	}
	for _, m := range append(info.Deps, &info.Main) {
		// Go derives a module's version from its commit.
		if m.Path == "reprise" && m.Replace == nil && m.Version != "(devel)" && m.Version != "" {
			return m.Version
		}
	}
	return "unknown (built without version-control information)"
}
