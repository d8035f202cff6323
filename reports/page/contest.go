package page

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reprise/reports/format"
	"reprise/reports/ordered"
	"reprise/reports/prose"
	"reprise/reports/results"
)

// A contest is the headline figures of the systems on one split, under one setup.
type contest struct {
	*results.Experiment
	address  results.Address  // without a system
	figures  []results.Figure // the highest first
	noFigure []string         // the labels of the systems that should have one

	// What the sentences so far need as notes.
	cautions prose.Notes     // by system
	warnings []string        // about the interval and the test
	tested   *results.Figure // the leader, if its lead was tested
}

func contests(e *results.Experiment) []*contest {
	var all []*contest
	for _, setup := range e.SetupNames() {
		for _, split := range e.MainSplits() {
			c := newContest(e, e.Address("").With(results.BySetup, setup).With(results.BySplit, split))
			if c.figures != nil {
				all = append(all, c)
			}
		}
	}
	return all
}

func newContest(e *results.Experiment, a results.Address) *contest {
	c := &contest{Experiment: e, address: a}
	for _, system := range e.SystemNames() {
		f, _ := e.Figure(a.With(results.BySystem, system))
		switch {
		case f.Defined():
			c.figures = append(c.figures, f)
		case f.Group != nil || e.WaitsForSearch(f.Address):
			c.noFigure = append(c.noFigure, e.Label(results.BySystem, system))
		}
	}
	slices.SortStableFunc(c.figures, func(a, b results.Figure) int { return cmp.Compare(b.Value, a.Value) })
	return c
}

func (c *contest) finding() Finding {
	text := c.describe()
	return Finding{c.Quantity(c.address, false) + c.Context(c.address), text, ordered.Union(c.cautions.List(), c.warnings)}
}

func (c *contest) name(f results.Figure) string { return c.Label(results.BySystem, f.System) }

// score writes a figure, and keeps its cautions.
func (c *contest) score(f results.Figure) string {
	c.cautions.Add(c.name(f), format.Notes(f, false)...)
	return format.Usual.Number(f.Value) + "%"
}

// conditions is the same for systems that can be ranked: they answer the same questions,
// and are scored alike. A caution that comes from the task, as on gold frames or another
// scorer, says that they are not.
func (c *contest) conditions(f results.Figure) string {
	ofTask := ordered.Without(f.Group.Runs[0].Cautions, c.System(f.System).Cautions...)
	return fmt.Sprintf("%q %q %q", f.Gold, f.Group.Scored(), ofTask)
}

// rivals returns the largest set of figures with the same conditions, and the others.
// Of equally large sets it takes the one that is complete first in the experiment file,
// so that the scores have no say.
func (c *contest) rivals() (ranked, others []results.Figure) {
	conditions, sizes, commonest := map[string]string{}, map[string]int{}, ""
	for _, f := range c.figures {
		conditions[f.System] = c.conditions(f)
	}
	for _, system := range c.SystemNames() {
		if own, ok := conditions[system]; ok {
			sizes[own]++
			if sizes[own] > sizes[commonest] {
				commonest = own
			}
		}
	}
	for _, f := range c.figures {
		if conditions[f.System] == commonest {
			ranked = append(ranked, f)
		} else {
			others = append(others, f)
		}
	}
	return ranked, others
}

func (c *contest) describe() string {
	const unlike = "run or scored under other conditions"
	var sentences []string
	switch ranked, others := c.rivals(); {
	case len(c.figures) == 1:
		sentences = []string{c.describeAlone(), c.higherQuoted(ranked[0])}
	case len(ranked) == 1:
		sentences = []string{"The systems are not ranked, since each was " + unlike + ": " + c.list(c.figures)}
	default:
		sentences = append(c.describeLead(ranked, others != nil), c.higherQuoted(ranked[0]))
		if others != nil {
			sentences = append(sentences, "Not ranked, because "+unlike+": "+c.list(others))
		}
	}
	if c.noFigure != nil {
		sentences = append(sentences, "There is no figure for "+prose.And(c.noFigure))
	}
	return prose.Paragraph(sentences...)
}

func (c *contest) list(figures []results.Figure) string {
	var scores []string
	for _, system := range c.SystemNames() { // in the file's order, which is no ranking
		if i := slices.IndexFunc(figures, func(f results.Figure) bool { return f.System == system }); i >= 0 {
			scores = append(scores, fmt.Sprintf("%s (%s)", c.name(figures[i]), c.score(figures[i])))
		}
	}
	return prose.And(scores)
}

func (c *contest) describeAlone() string {
	f := c.figures[0]
	interval := f.Interval()
	text := c.name(f) + " scores " + c.score(f)
	c.warnings = interval.Warnings
	if low, high := format.Usual.Number(interval.Low), format.Usual.Number(interval.High); low != "" {
		text += fmt.Sprintf(" (95%% interval %s to %s)", low, high)
	}
	return text
}

// describeLead compares the two highest of some rivals.
func (c *contest) describeLead(rivals []results.Figure, someLeftOut bool) []string {
	best, next := rivals[0], rivals[1]
	among := ""
	if someLeftOut || c.noFigure != nil {
		among = fmt.Sprintf("Of the %d systems that can be compared, ", len(rivals))
	}
	const rounding = 1e-12
	if best.Value-next.Value < rounding {
		tied := slices.DeleteFunc(slices.Clone(rivals), func(f results.Figure) bool { return best.Value-f.Value >= rounding })
		return []string{among + c.list(tied) + " share the highest score"}
	}
	pair := results.Pair{Figure: best, Baseline: next}
	lead := pair.Difference()
	tests, _ := results.TestFamily([]results.Pair{pair})
	first := among + c.name(best) + " has the highest score, " + c.score(best)
	c.warnings = slices.Concat(lead.Warnings, tests[0].Warnings)
	c.tested = &best

	verdict := "not significant"
	if tests[0].P < format.Significant {
		verdict = "significant"
	}
	var evidence []string
	if low, high := format.Usual.Signed(lead.Low), format.Usual.Signed(lead.High); low != "" {
		evidence = append(evidence, fmt.Sprintf("95%% interval %s to %s", low, high))
	}
	evidence = append(evidence, "p = "+format.P(tests[0].P))
	return []string{first, fmt.Sprintf("Its lead of %s points over %s (%s) is %s: %s",
		format.Usual.Number(lead.Value), c.name(next), c.score(next), verdict, strings.Join(evidence, ", "))}
}

// higherQuoted names the highest comparable figure of someone else's, if that beats ours.
func (c *contest) higherQuoted(ours results.Figure) string {
	highest, text := ours.Value, ""
	for _, p := range c.Published {
		sameCell := p.With(results.BySystem, "") == c.address
		if p.Quoted && sameCell && p.Incomparable() == "" && p.Printed.Fraction() > highest {
			highest = p.Printed.Fraction()
			text = fmt.Sprintf("The quoted figure of %s is higher, %s%%", c.Label(results.BySystem, p.System), format.Usual.Printed(p.Printed).Figure)
		}
	}
	return text
}
