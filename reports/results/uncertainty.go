package results

import (
	"cmp"
	"math"
	"slices"

	"reprise/metrics"
	"reprise/metrics/stats"
	"reprise/reports/ordered"
)

// A Unit is what is resampled for an interval, and swapped for a test.
type Unit string

// The units, as [statistics] by names them.
const (
	Sentences Unit = "sentence"
	Documents Unit = "document"
)

// leastDocuments is the number of documents from which they are resampled unless
// the file says otherwise. The rows of a document are right or wrong together, but
// a few documents give no usable interval.
const leastDocuments = 10

// units numbers the documents of a group's gold data.
type units struct {
	documentOf [][]int // for each fold and sentence; a sentence without a document is one of its own
	usual      Unit
}

func (g *Group) readUnits() units {
	u := units{usual: Sentences}
	numbers, count := map[string]int{}, 0
	for _, run := range g.Seeds[0] {
		var documentOf []int
		for _, s := range g.Experiment.Sentences(run) {
			n, seen := numbers[s.Document]
			if !seen {
				n = count
				count++
			}
			if s.Document != "" {
				numbers[s.Document] = n
			}
			documentOf = append(documentOf, n)
		}
		u.documentOf = append(u.documentOf, documentOf)
	}
	if len(numbers) > 0 && count >= leastDocuments {
		u.usual = Documents
	}
	if len(numbers) > 0 {
		u.usual = cmp.Or(Unit(g.Experiment.Report.Statistics.By), u.usual)
	}
	return u
}

// Unit returns what is resampled of a group that is done.
func (g *Group) Unit() Unit { return g.units().usual }

// readSample pools each seed's folds, and gives each row the number of its unit.
func (g *Group) readSample(unit Unit) *stats.Sample {
	var seeds [][]metrics.Outcome
	for _, folds := range g.Seeds {
		var rows []metrics.Outcome
		for k, run := range folds {
			first, documentOf := len(rows), g.units().documentOf[k]
			rows = append(rows, g.Experiment.Outcomes(run)...)
			for i := first; i < len(rows); i++ {
				if sentence := rows[i].Sentence; unit == Documents && sentence < len(documentOf) {
					rows[i].Sentence = documentOf[sentence]
				} else {
					rows[i].Sentence = sentence*len(folds) + k
				}
			}
		}
		seeds = append(seeds, rows)
	}
	return stats.NewSample(seeds...)
}

// Resampled reports whether the figure has an interval and can be tested. Means,
// costs and the statistics of a corpus cannot.
func (f Figure) Resampled() bool { return f.Kind == Score && f.Group != nil && f.Defined() }

func (f Figure) metric() metrics.Metric {
	m, _ := metrics.Named(f.Group.Experiment.Metrics, f.Metric)
	return m
}

func (f Figure) options() stats.Options {
	return stats.Options{Unit: string(f.Group.Unit()), Memo: &f.Group.Experiment.results.memo}
}

// Interval returns the figure's 95% bootstrap interval, which is NaN unless the
// figure is [Figure.Resampled].
func (f Figure) Interval() stats.Estimate {
	if !f.Resampled() {
		return stats.Estimate{Value: f.Value, Low: math.NaN(), High: math.NaN()}
	}
	return f.Group.samples[f.Group.Unit()]().Interval(f.Category, f.metric(), f.options())
}

// A Pair is a figure and the baseline that it is compared with. They have the same
// category and metric, and may be of different experiments. The unit is the figure's.
type Pair struct{ Figure, Baseline Figure }

// Comparable reports whether the pair can be tested. If both have figures and it
// cannot, it says why.
func (p Pair) Comparable() (ok bool, why string) {
	switch {
	case !p.Figure.Resampled() || !p.Baseline.Resampled():
		return false, ""
	case p.Figure.Gold != p.Baseline.Gold:
		return false, "Not compared with the baseline, which was scored against other gold data."
	case p.Figure.Metric != p.Baseline.Metric:
		return false, "Not compared with the baseline, which has another metric."
	}
	return true, ""
}

func (p Pair) samples() (figure, baseline *stats.Sample) {
	unit := p.Figure.Group.Unit()
	return p.Figure.Group.samples[unit](), p.Baseline.Group.samples[unit]()
}

// Difference returns the figure minus the baseline, with a paired bootstrap
// interval. It is NaN unless the pair is [Pair.Comparable].
func (p Pair) Difference() stats.Estimate {
	if ok, _ := p.Comparable(); !ok {
		return stats.Estimate{Value: math.NaN(), Low: math.NaN(), High: math.NaN()}
	}
	a, b := p.samples()
	return stats.Difference(a, b, p.Figure.Category, p.Figure.metric(), p.Figure.options())
}

// BaselineCautions returns the footnotes that only the baseline has. They bear on
// the comparison, although the baseline may not be shown.
func (p Pair) BaselineCautions() []string {
	return ordered.Without(p.Baseline.Cautions, p.Figure.Cautions...)
}

// A Test is the outcome of one comparison in a family. Its p-values are NaN if the
// pair is not comparable.
type Test struct {
	stats.Test
	Adjusted float64 // by Holm's correction
}

// TestFamily tests each pair by approximate randomisation, and corrects for the
// number of tests, which it also returns.
func TestFamily(pairs []Pair) (tests []Test, made int) {
	tests = make([]Test, len(pairs))
	raw := slices.Repeat([]float64{math.NaN()}, len(pairs))
	InParallel(len(pairs), func(i int) {
		p := pairs[i]
		if ok, _ := p.Comparable(); ok {
			a, b := p.samples()
			tests[i].Test = stats.Randomise(a, b, p.Figure.Category, p.Figure.metric(), p.Figure.options())
			raw[i] = tests[i].P
		}
	})
	for i, adjusted := range stats.Holm(raw) {
		tests[i].P, tests[i].Adjusted = raw[i], adjusted
		if !math.IsNaN(adjusted) {
			made++
		}
	}
	return tests, made
}
