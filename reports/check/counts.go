package check

import (
	"fmt"
	"slices"
	"strings"

	"reprise/reports/ordered"
	"reprise/reports/prose"
	"reprise/reports/results"
	"reprise/reports/table"
)

// A Count says how many of a work's printed figures an experiment reproduces. Scores
// and statistics of the corpus are counted apart.
type Count struct {
	Work       string // such as "Hermann et al. (2014)"
	Experiment string // empty for the sum over several
	OfCorpus   bool

	Matches, Recorded, Differs int
	Conjectures                int // of those that differ as recorded
	NotCompared                int // not comparable, not run, or without a result

	sources []string
}

// Compared returns the number of figures that were set against ours.
func (c *Count) Compared() int { return c.Matches + c.Recorded + c.Differs }

// workOf returns a source up to the bracket that closes its year, or else all of it.
func workOf(source string) string {
	if work, _, found := strings.Cut(source, ")"); found {
		return work + ")"
	}
	return source
}

// Counts adds up an experiment's judgements for each work, in the order of the file.
func Counts(e *results.Experiment, judgements []Judgement) []Count {
	var counts []Count
	for i := range judgements {
		j := &judgements[i]
		one := Count{Work: workOf(j.Section.Source), Experiment: e.Name, OfCorpus: j.OfCorpus(), sources: []string{j.Section.Source}}
		switch j.Verdict {
		case Matches:
			one.Matches = 1
		case Recorded:
			one.Recorded = 1
		case Differs:
			one.Differs = 1
		default:
			one.NotCompared = 1
		}
		if j.Conjecture {
			one.Conjectures = 1
		}
		if k := slices.IndexFunc(counts, one.sameKind); k >= 0 {
			counts[k].add(one)
		} else {
			counts = append(counts, one)
		}
	}
	return counts
}

func (c *Count) sameKind(other Count) bool {
	return c.Work == other.Work && c.OfCorpus == other.OfCorpus
}

func (c *Count) add(other Count) {
	c.Matches += other.Matches
	c.Recorded += other.Recorded
	c.Differs += other.Differs
	c.Conjectures += other.Conjectures
	c.NotCompared += other.NotCompared
	c.sources = ordered.Union(c.sources, other.sources)
}

func (c *Count) what() string {
	if c.OfCorpus {
		return "corpus statistics"
	}
	return "scores"
}

// Sentence says how many of the figures match, and what became of the others.
func (c *Count) Sentence() string {
	if c.Compared() == 0 {
		return fmt.Sprintf("None of the %s of %s could be compared with ours.", c.what(), c.Work)
	}
	text := fmt.Sprintf("We match %d of the %d %s of %s that we could compare.", c.Matches, c.Compared(), c.what(), c.Work)
	var reasons []string
	add := func(n int, reason string) {
		if n > 0 {
			reasons = append(reasons, fmt.Sprintf("%s for %d", reason, n))
		}
	}
	add(c.Recorded-c.Conjectures, "shown")
	add(c.Conjectures, "a conjecture")
	add(c.Differs, "not known")
	if reasons != nil {
		text += " Of the others, the reason is " + prose.And(reasons) + "."
	}
	if c.NotCompared > 0 {
		text += fmt.Sprintf(" We could not compare %s.", prose.Plural(c.NotCompared, "figure"))
	}
	return text
}

// ByWork puts together the counts that several experiments have for one work, and
// follows them with their sum. There is no sum if two of them compare figures of
// the same source, which it would count twice.
func ByWork(counts []Count) []Count {
	var sorted []Count
	for _, first := range counts {
		if slices.ContainsFunc(sorted, first.sameKind) {
			continue
		}
		sum, parts, sources := Count{Work: first.Work, OfCorpus: first.OfCorpus}, 0, 0
		for _, c := range counts {
			if first.sameKind(c) {
				sorted = append(sorted, c)
				sum.add(c)
				parts++
				sources += len(c.sources)
			}
		}
		if parts > 1 && sources == len(sum.sources) {
			sorted = append(sorted, sum)
		}
	}
	return sorted
}

// CountTable has a row for each count.
func CountTable(counts []Count) *table.Table {
	t := &table.Table{
		Name: "reproduced", Caption: "How many printed figures match ours.", Stubs: []string{"Work", "Experiment"},
		Columns: table.Titles("Compared", "Match", "As recorded", "Conjectures", "Differ", "Not compared"),
		Notes:   []string{"The column Conjectures counts the figures that differ as recorded, for a reason that no run here has tested."},
	}
	for _, c := range counts {
		experiment := c.Experiment
		if experiment == "" {
			experiment = "In all"
		}
		row := table.Row{Heads: table.Heads(c.Work+", "+c.what(), experiment)}
		for _, n := range []int{c.Compared(), c.Matches, c.Recorded, c.Conjectures, c.Differs, c.NotCompared} {
			row.Cells = append(row.Cells, table.Whole(n))
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}
