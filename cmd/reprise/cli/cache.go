package cli

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"text/tabwriter"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"reprise/runner/cache"
)

func (a *app) cacheCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "cache",
		Short: "Show what the cache holds, or prune it",
		Long:  "The cache in --out holds corpora, word vectors and fitted models, including the models of your own programs. It holds no results.",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return a.showCache() },
	}
	var all bool
	prune := &cobra.Command{
		Use:   "prune",
		Short: "Remove the cached steps that no current run needs",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return a.pruneCache(all) },
	}
	prune.Flags().BoolVar(&all, "all", false, "remove every cached step")
	c.AddCommand(prune)
	return c
}

func (a *app) showCache() error {
	files, err := a.cache().Files()
	if err != nil {
		return failure{err}
	}
	type usage struct{ files, size, unneeded uint64 }
	byName, total := map[string]*usage{}, &usage{}
	for _, f := range files {
		if byName[f.Name] == nil {
			byName[f.Name] = &usage{}
		}
		for _, u := range []*usage{byName[f.Name], total} {
			u.files++
			u.size += uint64(f.Size)
			if !f.Needed {
				u.unneeded += uint64(f.Size)
			}
		}
	}
	w := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	row := func(name string, u *usage) {
		fmt.Fprintf(w, "%s\t%d\t%s\t%s\n", name, u.files, humanize.IBytes(u.size), humanize.IBytes(u.unneeded))
	}
	fmt.Fprintln(w, "STEP\tFILES\tSIZE\tPRUNABLE")
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		row(name, byName[name])
	}
	row("total", total)
	return w.Flush()
}

func (a *app) pruneCache(all bool) error {
	files, err := a.cache().Files()
	if err != nil {
		return failure{err}
	}
	var removed int
	var freed uint64
	for _, f := range files {
		if f.Needed && !all {
			continue
		}
		err := f.Remove()
		if errors.Is(err, cache.ErrInUse) {
			continue
		}
		if err != nil {
			return failure{err}
		}
		removed, freed = removed+1, freed+uint64(f.Size)
	}
	fmt.Fprintf(a.stdout, "Removed %s, %s. The results are untouched.\n", count(removed, "file", "files"), humanize.IBytes(freed))
	return nil
}
