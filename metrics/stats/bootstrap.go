package stats

import (
	"cmp"
	"crypto/sha256"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"reprise/metrics"
)

// Resamples is the number of resamples behind an interval or a p-value, unless
// [Options] say otherwise.
const Resamples = 10000

// Options set the resampling. The zero value is what reports use.
type Options struct {
	Resamples int
	Seed      uint64
	Unit      string // what the rows' sentence numbers stand for, in warnings; by default "sentence"
	Memo      *Memo  // may be nil
}

// A Memo spares the resampling of counts that have been resampled before, as those of
// variants that answer alike, or the precision and the recall of a tagger. It changes
// no figure. The zero Memo is ready, and is safe for concurrent use.
type Memo struct{ known sync.Map }

// A question is all that an interval depends on.
type question struct {
	groups    [sha256.Size]byte
	macroOf   metrics.Metric // zero for a plain ratio
	block     int
	subtract  int // where the baseline's sums start, or noBaseline
	resamples int
	seed      uint64
	unit      string
}

const noBaseline = -1

// interval returns the estimate of a statistic of the groups' sums: of all of them,
// or else of those before subtract, less that of the others.
func (st *statistic) interval(g *groups, subtract int, o Options) Estimate {
	of := st.of
	if subtract != noBaseline {
		of = func(sums []float64) float64 { return st.of(sums[:subtract]) - st.of(sums[subtract:]) }
	}
	compute := func() Estimate { return g.bootstrap(of, o) }
	if o.Memo == nil {
		return compute()
	}
	q := question{groups: g.digest, block: st.block(), subtract: subtract, resamples: o.resamples(), seed: o.Seed, unit: o.Unit}
	if st.macro {
		q.macroOf = st.metric
	}
	once, _ := o.Memo.known.LoadOrStore(q, sync.OnceValue(compute))
	return once.(func() Estimate)()
}

func (o Options) resamples() int { return cmp.Or(o.Resamples, Resamples) }

// worded puts the unit into a warning.
func (o Options) worded(warning string) string {
	return strings.ReplaceAll(warning, "sentence", cmp.Or(o.Unit, "sentence"))
}

func (o Options) random() *rand.PCG { return rand.NewPCG(o.Seed, 0x9e3779b97f4a7c15) }

// An Estimate is a value with its 95% interval. What is undefined is NaN.
type Estimate struct {
	Value, Low, High float64
	Warnings         []string
}

// The warnings of an interval.
const (
	FewSentences   = "The interval is based on fewer than 30 sentences and may be too narrow."
	OftenUndefined = "The score is undefined in more than 1% of the resamples, which the interval leaves out."
	NoVariation    = "Every resample gives the same value, so the interval has no width and understates the uncertainty."
)

// Interval returns the mean of the seeds' metrics in a category, with its
// percentile bootstrap interval (Efron and Tibshirani 1993, chapter 13).
func (s *Sample) Interval(category string, m metrics.Metric, o Options) Estimate {
	st := newStatistic(category, m, s)
	g := collapse(st.terms(s, 0, s.seeds, 1), len(st.sentences), s.seeds*st.block())
	return st.interval(g, noBaseline, o)
}

// Difference returns a's score minus b's, with a paired bootstrap interval. Both
// must have been scored against the same gold data.
func Difference(a, b *Sample, category string, m metrics.Metric, o Options) Estimate {
	st := newStatistic(category, m, a, b)
	terms := append(st.terms(a, 0, a.seeds, 1), st.terms(b, a.seeds, b.seeds, 1)...)
	g := collapse(terms, len(st.sentences), (a.seeds+b.seeds)*st.block())
	return st.interval(g, a.seeds*st.block(), o)
}

func (g *groups) bootstrap(of func(sums []float64) float64, o Options) Estimate {
	e := Estimate{Value: of(g.totals), Low: math.NaN(), High: math.NaN()}
	if math.IsNaN(e.Value) {
		return e
	}
	values := make([]float64, 0, o.resamples())
	g.resample(o.resamples(), newMultinomial(g.sizes, o.random()).draw, func(sums []float64) {
		if v := of(sums); !math.IsNaN(v) {
			values = append(values, v)
		}
	})
	if len(values) > 0 {
		e.Low, e.High = quantile(values, 0.025), quantile(values, 0.975)
	}
	switch {
	case g.active < 30:
		e.Warnings = []string{o.worded(FewSentences)}
	case 100*len(values) < 99*o.resamples():
		e.Warnings = []string{OftenUndefined}
	case e.Low == e.High:
		e.Warnings = []string{NoVariation}
	}
	return e
}

// quantile interpolates between order statistics, as NumPy does. It reorders
// the values by quickselect: a full sort would cost as much as the resampling.
func quantile(values []float64, q float64) float64 {
	position := float64(q * float64(len(values)-1))
	k := int(position)
	for low, high := 0, len(values)-1; low < high; {
		pivot, i, j := values[k], low, high
		for i <= j {
			for values[i] < pivot {
				i++
			}
			for values[j] > pivot {
				j--
			}
			if i <= j {
				values[i], values[j] = values[j], values[i]
				i, j = i+1, j-1
			}
		}
		if j < k {
			low = i
		}
		if k < i {
			high = j
		}
	}
	if k+1 == len(values) {
		return values[k]
	}
	return values[k] + float64((position-float64(k))*(slices.Min(values[k+1:])-values[k]))
}
