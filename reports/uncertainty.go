package reports

import (
	"fmt"
	"math"

	"reprise/metrics"
	"reprise/metrics/stats"
	"reprise/reports/table"
	"reprise/runner/store"
)

// rows returns a run's outcomes, which the caller must not change.
func (r *Report) rows(run *store.Run) []metrics.Outcome {
	rows, err := r.results.Outcomes(run.Evaluation)
	r.fail(err)
	return rows
}

// pooled returns the outcomes of one seed, with each fold's sentences numbered apart.
func (r *Report) pooled(folds []*store.Run) []metrics.Outcome {
	if len(folds) == 1 {
		return r.rows(folds[0])
	}
	var all []metrics.Outcome
	for k, run := range folds {
		for _, o := range r.rows(run) {
			o.Sentence = o.Sentence*len(folds) + k
			all = append(all, o)
		}
	}
	return all
}

func (r *Report) sampleOf(g *group) *stats.Sample {
	g.once.Do(func() {
		var seeds [][]metrics.Outcome
		for _, folds := range g.seeds {
			seeds = append(seeds, r.pooled(folds))
		}
		g.sample = stats.NewSample(seeds...)
	})
	return g.sample
}

func (r *Report) estimate(key [2]address, compute func() stats.Estimate) stats.Estimate {
	r.mu.Lock()
	e, ok := r.estimates[key]
	r.mu.Unlock()
	if !ok {
		e = compute()
		r.mu.Lock()
		r.estimates[key] = e
		r.mu.Unlock()
	}
	return e
}

// interval needs an address whose runs are done.
func (r *Report) interval(a address) stats.Estimate {
	return r.estimate([2]address{a}, func() stats.Estimate {
		return r.sampleOf(r.groups[a.place()]).Interval(a[byCategory], r.metric(a[byMetric]), stats.Options{Memo: &r.memo})
	})
}

// difference and test need addresses that are paired.
func (r *Report) difference(a, baseline address) stats.Estimate {
	return r.estimate([2]address{a, baseline}, func() stats.Estimate {
		return stats.Difference(r.sampleOf(r.groups[a.place()]), r.sampleOf(r.groups[baseline.place()]), a[byCategory], r.metric(a[byMetric]), stats.Options{Memo: &r.memo})
	})
}

func (r *Report) test(a, baseline address) stats.Test {
	return stats.Randomise(r.sampleOf(r.groups[a.place()]), r.sampleOf(r.groups[baseline.place()]), a[byCategory], r.metric(a[byMetric]), stats.Options{})
}

// paired reports whether two addresses can be compared. If they both have
// figures and cannot, it says why.
func (r *Report) paired(a, baseline address) (ok bool, why string) {
	g, h := r.groups[a.place()], r.groups[baseline.place()]
	switch {
	case g == h || !g.done() || !h.done():
		return false, ""
	case g.gold() != h.gold():
		return false, "Not compared with the baseline, which was scored against other gold data."
	}
	return true, ""
}

var (
	intervalNote = fmt.Sprintf("Brackets hold 95%% bootstrap intervals, from %d resamples of the sentences.", stats.Resamples)
	effectNote   = "An effect is the score minus the baseline's. " + intervalNote
	whiskerText  = "with 95% bootstrap intervals"
)

func significanceNote(against string, comparisons int) string {
	note := "Paired approximate randomisation by sentence, against " + against
	if comparisons > 1 {
		note += fmt.Sprintf(", with Holm's correction for the table's %d comparisons", comparisons)
	}
	return note + ": * p < 0.05, ** p < 0.01, *** p < 0.001."
}

func stars(p float64) string {
	switch {
	case p < 0.001:
		return "***"
	case p < 0.01:
		return "**"
	case p < 0.05:
		return "*"
	}
	return ""
}

// pFigure never shows zero: the least p that it gives is 0.0001.
func pFigure(p float64) string { return table.Round(max(p, 1e-4), 4) }

// A unit says how fractions are shown.
type unit struct {
	percent bool
	digits  int
}

func newUnit(percent *bool, digits *int) unit {
	u := unit{percent: percent == nil || *percent, digits: 3}
	if u.percent {
		u.digits = 2
	}
	if digits != nil {
		u.digits = *digits
	}
	return u
}

func (u unit) scaled(fraction float64) float64 {
	if u.percent {
		return 100 * fraction
	}
	return fraction
}

func (u unit) figure(fraction float64) string { return table.Round(u.scaled(fraction), u.digits) }
func (u unit) signed(fraction float64) string { return table.Signed(u.scaled(fraction), u.digits) }

func (u unit) scoreCell(s score, withSD bool) table.Cell {
	c := table.Cell{Figure: u.figure(s.mean), Word: s.word(), Notes: s.notes()}
	switch {
	case s.seeds < 2 || s.state != "":
	case c.Figure == "":
		c.Notes[0] = fmt.Sprintf("Undefined under at least one of %d seeds.", s.seeds)
	case withSD:
		c.SD, c.Notes[0] = u.figure(s.sd), fmt.Sprintf("Mean ± sd of %d seeds.", s.seeds)
	}
	return c
}

func (u unit) effectCell(e stats.Estimate) table.Cell {
	c := table.Number(u.signed(e.Value))
	c.Low, c.High, c.Notes = u.signed(e.Low), u.signed(e.High), e.Warnings
	return c
}

// count shows a size, which SemEval's half points can make fractional.
func count(n float64) string {
	if n == math.Trunc(n) {
		return table.Round(n, 0)
	}
	return table.Round(n, 1)
}
