package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"text/tabwriter"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"reprise/data/catalogue"
	"reprise/experiments"
	"reprise/runner"
)

// corporaNamed returns the named corpora, or all of them.
func corporaNamed(names []string) ([]catalogue.Corpus, error) {
	if len(names) == 0 {
		return catalogue.Corpora(), nil
	}
	corpora := make([]catalogue.Corpus, len(names))
	for i, name := range names {
		var err error
		if corpora[i], err = catalogue.Lookup(name); err != nil {
			return nil, fmt.Errorf("there is no corpus %q%s", name, experiments.Suggest(name, catalogue.Names()))
		}
	}
	return corpora, nil
}

func (a *app) corporaCommand() *cobra.Command {
	var cite bool
	c := &cobra.Command{
		Use:       "list [CORPUS...]",
		Short:     "Show each corpus with its licence, size and citation, and whether it is present",
		ValidArgs: catalogue.Names(),
		RunE: func(_ *cobra.Command, names []string) error {
			corpora, err := corporaNamed(names)
			if err != nil {
				return err
			}
			if !cite {
				return a.listCorpora(corpora)
			}
			printed := []string{""}
			for _, c := range corpora {
				if !slices.Contains(printed, c.Citation) {
					printed = append(printed, c.Citation)
					fmt.Fprintf(a.stdout, "%s\n\n", c.Citation)
				}
			}
			return nil
		},
	}
	c.Flags().BoolVar(&cite, "cite", false, "print their BibTeX entries instead")
	return c
}

func (a *app) listCorpora(corpora []catalogue.Corpus) error {
	w := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	for _, c := range corpora {
		fmt.Fprintf(w, "%s: %s\n  licence\t%s\n", c.Name, c.Title, c.Licence)
		if c.Size > 0 {
			fmt.Fprintf(w, "  size\t%s unpacked\n", humanize.Bytes(uint64(c.Size)))
		}
		if c.Credit != "" {
			fmt.Fprintf(w, "  cite\t%s\n", c.Credit)
		}
		fmt.Fprintf(w, "  status\t%s\n\n", a.presence(c))
	}
	fmt.Fprintf(w, "The data folder is %s.\n", a.dataDir)
	return w.Flush()
}

// presence says whether a corpus is on this machine, and how to get it if not.
func (a *app) presence(c catalogue.Corpus) string {
	// Looking at corpora leaves no results folder behind, so there is no memo.
	source, err := catalogue.Finder{DataDir: a.dataDir}.Find(c.Name)
	missing, absent := errors.AsType[*catalogue.Missing](err)
	switch {
	case absent && len(missing.Partial) > 0:
		return "incomplete: " + missing.Partial[0]
	case absent && !c.Fetchable():
		return "missing. " + c.Terms
	case absent:
		return "missing; run reprise data fetch " + c.Name
	case err != nil:
		return "damaged: " + err.Error()
	case source.Sample:
		return "built in"
	case c.Digest == "":
		return "present in " + source.Path + "; no digest is recorded to check it against"
	case !source.Known:
		return "present in " + source.Path + ", but differs from the known release"
	}
	return "present in " + source.Path
}

func (a *app) fetchCommand() *cobra.Command {
	var fetcher catalogue.Fetcher
	var all bool
	c := &cobra.Command{
		Use:   "fetch [CORPUS...]",
		Short: "Download corpora into the data folder",
		Long: `Fetch downloads corpora from their pinned sources, checks their contents, and only
then puts them in place. An interrupted download resumes. A corpus that is not
openly licensed needs --accept with its name; without that, its terms are printed.`,
		ValidArgs: catalogue.Names(),
		RunE: func(c *cobra.Command, names []string) error {
			if all == (len(names) > 0) {
				return errors.New("name the corpora to fetch, or say --all; reprise data list shows them")
			}
			corpora, err := corporaNamed(names)
			if err != nil {
				return err
			}
			if _, err := corporaNamed(fetcher.Accepted); err != nil {
				return fmt.Errorf("--accept: %w", err)
			}
			fetcher.DataDir, fetcher.Mirror = a.dataDir, cmp.Or(fetcher.Mirror, os.Getenv("REPRISE_MIRROR"))
			if err := fetcher.CheckMirror(); err != nil {
				return err
			}
			return a.fetch(c.Context(), fetcher, corpora, all)
		},
	}
	c.Flags().BoolVar(&all, "all", false, "fetch every missing corpus that is openly licensed or accepted")
	c.Flags().StringSliceVar(&fetcher.Accepted, "accept", nil, "accept the terms of this corpus (can be given several times)")
	c.Flags().StringVar(&fetcher.Mirror, "mirror", "", "download from the data folder at this URL, in place of GitHub (default: $REPRISE_MIRROR)")
	return c
}

// fetch goes on after a failure, so that one source that is down does not hold up
// the others. With all, a corpus that needs the user's word is only skipped.
func (a *app) fetch(ctx context.Context, fetcher catalogue.Fetcher, corpora []catalogue.Corpus, all bool) error {
	var refused, failed []error
	for _, c := range corpora {
		shown := a.newProgress()
		var file string
		var advance func(float64)
		finish := func(error) {}
		fetcher.Progress = func(p catalogue.Progress) {
			if p.Retry != nil {
				shown.Warn(fmt.Sprintf("%s: %v; trying again", p.File, p.Retry))
				return
			}
			if p.File != file {
				finish(nil)
				shown.Add(1)
				file = p.File
				advance, finish = shown.Start("download " + file)
			}
			if p.Total > 0 {
				advance(float64(p.Done) / float64(p.Total))
			}
		}
		_, err := fetcher.Fetch(ctx, c.Name)
		if err == nil {
			finish(nil)
		} else {
			finish(runner.ErrReported)
		}
		shown.clear()

		switch withheld := errors.As(err, new(*catalogue.Unaccepted)) || errors.As(err, new(*catalogue.Missing)); {
		case ctx.Err() != nil:
			return ctx.Err()
		case err == nil:
			fmt.Fprintf(a.stdout, "%s: %s\n", c.Name, a.presence(c))
		case withheld && all:
			fmt.Fprintf(a.stdout, "%s: skipped: %v\n", c.Name, err)
		case withheld:
			refused = append(refused, err)
		default:
			failed = append(failed, failure{err})
		}
	}
	return errors.Join(append(refused, failed...)...)
}
