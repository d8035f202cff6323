// Package stats says how far a score can be trusted: intervals, significance
// tests, agreement, confusions and precision-recall curves, all from outcome
// rows.
//
// Rows that share a sentence number are resampled together, because they are not
// independent. To resample documents, give each row its document's number; what
// is said of sentences here then holds for documents. A system that was run with
// several seeds is one [Sample]: its statistic is the mean of the seeds'
// metrics, and a resample picks the same sentences for every seed. Seeds are never
// pooled as if they were more items.
//
// A metric depends on a sentence only through a few counts, so most sentences
// look alike. They are collapsed into groups, and a resample draws how many it
// takes of each group: its cost follows the number of groups, not of sentences.
//
// Results depend on the outcomes and the [Options] alone, and carry their own
// warnings.
package stats

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"reprise/metrics"
)

// A Sample holds a system's counts by category, seed and sentence.
type Sample struct {
	seeds      int
	sentences  []int // those that have a row, in order
	categories map[string][]share
	classes    []string
}

// A share is what one sentence adds to a category under one seed.
type share struct {
	sentence, seed int
	counts         metrics.Counts
}

// NewSample takes the outcomes of each seed. The folds of a cross-validation
// are concatenated first, with sentence numbers that are distinct across folds.
func NewSample(seeds ...[]metrics.Outcome) *Sample {
	s := &Sample{seeds: len(seeds), categories: map[string][]share{}}
	classes := map[string]bool{}
	for seed, outcomes := range seeds {
		for i := range outcomes {
			o := &outcomes[i]
			s.add(metrics.All, seed, o)
			for k, name := range o.Categories {
				s.add(name, seed, o)
				if k == 0 && o.HasClass() && !classes[name] {
					classes[name] = true
				}
			}
		}
	}
	for _, sh := range s.categories[metrics.All] {
		s.sentences = append(s.sentences, sh.sentence)
	}
	s.sentences = sortedSet(s.sentences)
	s.classes = slices.Sorted(maps.Keys(classes))
	return s
}

func (s *Sample) add(category string, seed int, o *metrics.Outcome) {
	shares := s.categories[category]
	if n := len(shares) - 1; n >= 0 && shares[n].sentence == o.Sentence && shares[n].seed == seed {
		shares[n].counts.Add(o.Counts)
		return
	}
	s.categories[category] = append(shares, share{o.Sentence, seed, o.Counts})
}

func sortedSet[T cmp.Ordered](lists ...[]T) []T {
	all := slices.Concat(lists...)
	slices.Sort(all)
	return slices.Compact(all)
}

// A statistic is a metric in a category, as a function of sums over sentences.
// Each seed has a block of sums: a numerator and a denominator or, for a summary
// of the classes, the matched, predicted and gold counts of each class.
type statistic struct {
	metric     metrics.Metric
	macro      bool
	categories []string
	sentences  []int
	classes    []metrics.Counts // scratch space, which spares each resample an allocation
}

func newStatistic(category string, m metrics.Metric, samples ...*Sample) *statistic {
	st := &statistic{metric: m, macro: m.Summary != ""}
	for _, s := range samples {
		st.sentences = sortedSet(st.sentences, s.sentences)
		st.categories = sortedSet(st.categories, s.classes)
	}
	if !st.macro {
		st.categories = []string{category}
	} else if category != metrics.All {
		st.categories = nil
	}
	st.classes = make([]metrics.Counts, len(st.categories))
	return st
}

func (st *statistic) block() int {
	if st.macro {
		return 3 * len(st.categories)
	}
	return 2
}

// terms lists what each sentence adds to the sums, multiplied by sign. It fills
// the given number of blocks from the block first on, repeating the seeds in turn.
func (st *statistic) terms(s *Sample, first, blocks int, sign float64) []term {
	var terms []term
	for c, name := range st.categories {
		for _, sh := range s.categories[name] {
			row, _ := slices.BinarySearch(st.sentences, sh.sentence)
			values := [3]float64{sh.counts.Matched, sh.counts.Predicted, sh.counts.Gold}
			if !st.macro {
				values[0], values[1] = st.metric.Ratio(sh.counts)
				values[2] = 0
			}
			for b := sh.seed; b < blocks; b += s.seeds {
				for k, v := range values {
					if v != 0 {
						terms = append(terms, term{int32(row), int32((first+b)*st.block() + 3*c + k), sign * v})
					}
				}
			}
		}
	}
	return terms
}

// of returns the mean of the metric over the blocks, or NaN if any is undefined.
func (st *statistic) of(sums []float64) float64 {
	if len(sums) == 0 {
		return math.NaN()
	}
	total, size := 0.0, st.block()
	for b := 0; b < len(sums); b += size {
		switch {
		case st.macro:
			total += st.summary(sums[b : b+size])
		case sums[b+1] == 0:
			return math.NaN()
		default:
			total += sums[b] / sums[b+1]
		}
	}
	return total / float64(len(sums)/size)
}

// summary returns the metric of one block of classes.
func (st *statistic) summary(sums []float64) float64 {
	for i := range st.classes {
		st.classes[i] = metrics.Counts{Matched: sums[3*i], Predicted: sums[3*i+1], Gold: sums[3*i+2]}
	}
	return st.metric.OfClasses(st.classes)
}

// MeanSD returns the mean and the sample standard deviation, which is NaN for
// a single value. It sums in order, so that its bits are the same everywhere.
func MeanSD(values []float64) (mean, sd float64) {
	for _, v := range values {
		mean += v
	}
	n := float64(len(values))
	mean /= n
	for _, v := range values {
		sd += float64((v - mean) * (v - mean))
	}
	return mean, math.Sqrt(sd / (n - 1))
}
