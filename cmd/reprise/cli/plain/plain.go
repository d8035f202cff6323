// Package plain prints bare scores, until package reports takes its place.
package plain

import (
	"errors"
	"fmt"
	"io"

	"reprise/metrics"
	"reprise/runner/store"
)

type Report struct{ r *store.Results }

func New(r *store.Results) (*Report, error)     { return &Report{r}, nil }
func WriteIndex(string, []*store.Results) error { return nil }
func (*Report) Write(string, ...string) error   { return nil }
func (*Report) Check(io.Writer) (bool, error)   { return false, errors.New("not implemented") }
func (r *Report) Print(w io.Writer, _ string) error {
	for _, run := range r.r.Runs {
		if run.Evaluation == nil {
			continue
		}
		fmt.Fprint(w, run.Name(), " ", run.Split)
		for _, s := range metrics.Scores(run.Evaluation.Tallies[:1], r.r.Experiment.Metrics) {
			fmt.Fprintf(w, " %s %.4f", s.Metric, s.Value)
		}
		fmt.Fprintln(w)
	}
	return nil
}
