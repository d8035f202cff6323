package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"reprise/data"
	"reprise/data/sample"
	"reprise/systems/outside"
)

func (a *app) sampleCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "sample DIR",
		Short: "Write out the embedded sample, as an example of each format",
		Args:  cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			// CopyFS overwrites nothing.
			if err := os.CopyFS(args[0], sample.FS()); err != nil {
				return failure{err}
			}
			fmt.Fprintf(a.stdout, "Wrote the sample, which is model-labelled, to %s.\n", args[0])
			return nil
		},
	}
}

func (a *app) exportCommand() *cobra.Command {
	var overrides []string
	c := &cobra.Command{
		Use:   "export EXPERIMENT DIR",
		Short: "Write an experiment's sentences and item ids, for a system that runs elsewhere",
		Long: `Export writes train.jsonl and dev.jsonl with their answers, and test.jsonl without, as the
experiment's first setup has them. It overwrites nothing. The corpus's licence holds for the files.`,
		Args: cobra.ExactArgs(2),
		RunE: func(c *cobra.Command, args []string) error {
			progress := a.newProgress()
			defer progress.clear()
			r, err := a.newRunner(progress)
			if err != nil {
				return err
			}
			e, err := r.Load(args[0], overrides)
			if err != nil {
				return err
			}
			corpus, err := r.Splits(c.Context(), e)
			progress.clear()
			if err != nil {
				return failure{err}
			}
			scheme := outside.SchemeOf(corpus.Train)
			for _, split := range corpus.Splits() {
				path := filepath.Join(args[1], split.Name+".jsonl")
				if err := a.export(path, scheme, corpus.With(split.Sentences), !data.IsTest(split.Name)); err != nil {
					return failure{err}
				}
			}
			return nil
		},
	}
	c.Flags().StringArrayVar(&overrides, "set", nil, "override one value of the file (can be given several times)")
	return c
}

func (a *app) export(path string, scheme outside.Scheme, d *data.Dataset, withAnswers bool) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	var answers [][]data.Answer
	if withAnswers {
		answers = d.Answers()
	}
	if err := cmp.Or(scheme.Write(f, d.Sentences, answers), f.Close()); err != nil {
		return err
	}
	fmt.Fprintf(a.stdout, "Wrote %s to %s.\n", count(len(d.Sentences), "sentence", "sentences"), path)
	return nil
}
