package results

import (
	"math"

	"reprise/experiments"
	"reprise/metrics"
	"reprise/reports/ordered"
)

// WholeCorpus is the split of a statistic over all the splits.
const WholeCorpus = "all"

// A corpus holds the statistics of an experiment's data.
type corpus struct {
	values   map[Address]metrics.Score
	named    [Dimensions]ordered.Set
	kinds    map[string]Kind     // by statistic
	cautions map[string][]string // by setup
}

// indexCorpus takes a statistic for a count if it is always whole, and otherwise
// for a share if it always lies between 0 and 1.
func (e *Experiment) indexCorpus() {
	c := &e.corpus
	c.values, c.kinds, c.cautions = map[Address]metrics.Score{}, map[string]Kind{}, map[string][]string{}
	fractional, large := map[string]bool{}, map[string]bool{}
	for _, s := range e.stored.Statistics {
		a := Address{Experiment: e.Name, Split: s.Split, Setup: s.Setup, Category: s.Category, Metric: s.Metric}
		c.values[a] = s.Score
		for d := range Dimensions {
			c.named[d].Add(a.Get(d))
		}
		if !math.IsNaN(s.Value) {
			fractional[s.Metric] = fractional[s.Metric] || s.Value != math.Trunc(s.Value)
			large[s.Metric] = large[s.Metric] || s.Value > 1 || s.Value < 0
		}
	}
	for _, statistic := range c.named[ByMetric].List {
		switch {
		case !fractional[statistic]:
			c.kinds[statistic] = Count
		case large[statistic]:
			c.kinds[statistic] = Amount
		default:
			c.kinds[statistic] = Share
		}
	}
	for _, setup := range e.SetupNames() {
		c.cautions[setup] = e.CorpusDepartures(setup)
		if e.Sample {
			c.cautions[setup] = append(c.cautions[setup], SampleNote)
		}
	}
}

func (e *Experiment) statistic(a Address) (f Figure, due bool) {
	f = noFigure(a, "")
	s, due := e.corpus.values[a]
	if due {
		f.Kind, f.Value, f.Size, f.Cautions = e.corpus.kinds[a.Metric], s.Value, s.N, e.corpus.cautions[a.Setup]
	}
	return f, due
}

// CorpusSplits returns the splits that have statistics, and last the whole corpus.
func (e *Experiment) CorpusSplits() []string { return e.corpus.named[BySplit].List }

// CorpusView is like [Experiment.View], for the statistics of the corpus. Each
// statistic is a metric.
func (e *Experiment) CorpusView(s experiments.Selection, shown ...Dimension) *View {
	v := e.newView(s, shown)
	v.choose(BySplit, v.splitsNamed(s.Split, (*Experiment).CorpusSplits), (*Experiment).CorpusSplits, always(WholeCorpus))
	if s.Split == nil {
		v.Values[BySplit] = append(ordered.Without(v.Values[BySplit], WholeCorpus), WholeCorpus)
	}
	v.choose(BySetup, s.Setup, (*Experiment).SetupNames, func(e *Experiment) []string { return e.SetupNames()[:1] })
	v.Values[BySystem], v.Values[ByVariant] = []string{""}, []string{""}
	v.chooseCategories(s.Category, func(e *Experiment) []string {
		return ordered.Union(e.Categories, e.corpus.named[ByCategory].List)
	})
	v.Values[ByMetric] = ordered.Or(s.Metric, v.union(func(e *Experiment) []string { return e.corpus.named[ByMetric].List })...)
	v.addMeans()
	return v
}

// CategoriesBy returns the categories that a statistic of a setup's corpus has, the
// largest first, and then the total.
func (e *Experiment) CategoriesBy(statistic, setup string) []string {
	sizes := map[string]float64{}
	for a, s := range e.corpus.values {
		if a.Metric == statistic && a.Setup == setup && a.Split == WholeCorpus {
			sizes[a.Category] = s.Value
		}
	}
	return append(e.sortCategories(sizes), metrics.All)
}
