package reports

import (
	"math"
	"slices"
	"strings"

	"reprise/experiments"
	"reprise/metrics"
)

const wholeCorpus = "all" // the split of a statistic over train, dev and test

// A corpusIndex holds the corpus's statistics at addresses without a system.
type corpusIndex struct {
	values map[address]metrics.Score
	named  [dimensions]set
	// A statistic is a share if it lies in [0, 1] and is not always whole, and a
	// count if it is always whole.
	fractional, large map[string]bool
}

func (r *Report) indexCorpus() {
	c := corpusIndex{values: map[address]metrics.Score{}, fractional: map[string]bool{}, large: map[string]bool{}}
	for _, s := range r.results.Statistics {
		a := place{bySplit: s.Split, bySetup: s.Setup}.at(s.Category, s.Metric)
		c.values[a] = s.Score
		for d, name := range a {
			c.named[d].add(name)
		}
		if !math.IsNaN(s.Value) {
			c.fractional[a[byMetric]] = c.fractional[a[byMetric]] || s.Value != math.Trunc(s.Value)
			c.large[a[byMetric]] = c.large[a[byMetric]] || s.Value > 1 || s.Value < 0
		}
	}
	r.corpus = c
}

// unit returns how a statistic is shown in a table whose shares have unit u.
func (c *corpusIndex) unit(statistic string, u unit) unit {
	switch {
	case !c.fractional[statistic]:
		return unit{}
	case c.large[statistic]:
		return unit{digits: u.digits}
	}
	return u
}

// corpusCautions returns the footnotes of a setup's corpus, and those of them
// that keep it from standing for the published one.
func (r *Report) corpusCautions(setup string) (all, departures []string) {
	var cautions, found set
	for _, g := range r.ordered {
		if g.place[bySetup] != setup || g.place[byVariant] != experiments.Base {
			continue
		}
		run := g.runs[0]
		cautions.add(sourceCautions(run.Sources)...)
		for _, s := range run.Sources {
			found.add(releaseCaution(s))
		}
		found.add(overrideCaution(slices.DeleteFunc(slices.Clone(run.Overrides), func(o string) bool {
			return !strings.HasPrefix(o, "data") && !strings.HasPrefix(o, "setup")
		})))
	}
	return distinct(cautions.list, found.list), found.list
}

// chooseCorpus is like choose, for the corpus's statistics.
func (r *Report) chooseCorpus(s experiments.Selection, shown []dimension, quoted bool) choice {
	named := &r.corpus.named
	categories := slices.DeleteFunc(distinct(r.Categories, named[byCategory].list), func(name string) bool { return name == metrics.All })
	statistics := named[byMetric].list
	if quoted {
		statistics = distinct(statistics, r.quotedNames(true))
	}
	return choice{
		bySplit:    pick(s.Split, slices.Contains(shown, bySplit), named[bySplit].list, wholeCorpus),
		bySetup:    pick(s.Setup, slices.Contains(shown, bySetup), r.setupNames(), r.setupNames()[0]),
		bySystem:   {""},
		byVariant:  {""},
		byCategory: pick(s.Category, slices.Contains(shown, byCategory), append(categories, metrics.All), metrics.All),
		byMetric:   pick(s.Metric, true, statistics),
	}
}
