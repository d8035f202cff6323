package reports

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"reprise/experiments"
	"reprise/metrics"
	"reprise/reports/table"
)

// A claim is one published figure.
type claim struct {
	address  address
	name     string // of its section
	block    *experiments.Published
	line     string // the system or statistic
	quoted   bool
	printed  experiments.Figure
	expected experiments.Figure

	tolerance, expectTolerance float64 // as fractions
}

func (r *Report) indexClaims() error {
	declared := &r.Report
	for _, name := range inOrder(declared.PublishedOrder, declared.Published) {
		block := declared.Published[name]
		var systems []string
		for _, s := range r.Systems {
			systems = append(systems, s.Name)
		}
		for _, line := range slices.Concat(inOrder(systems, block.Figures), inOrder(nil, block.Quoted)) {
			if err := r.addClaims(name, &block, line); err != nil {
				return fmt.Errorf("published.%s: %s: %w", name, line, err)
			}
		}
	}
	r.claimAt = map[address]*claim{}
	for i, c := range slices.Backward(r.claims) { // a table shows the first
		r.claimAt[c.address] = &r.claims[i]
	}
	return nil
}

// inOrder returns a map's keys: those of a list in its order, then the rest sorted.
func inOrder[V any](order []string, m map[string]V) []string {
	return slices.DeleteFunc(distinct(order, slices.Sorted(maps.Keys(m))), func(name string) bool {
		_, ok := m[name]
		return !ok
	})
}

func (r *Report) addClaims(name string, block *experiments.Published, line string) error {
	text, ours := block.Figures[line]
	if !ours {
		text = block.Quoted[line]
	}
	printed, err := block.Line(text)
	if err != nil {
		return err
	}
	expected := make([]experiments.Figure, len(printed))
	if text, ok := block.Expect[line]; ok {
		if expected, err = block.Line(text); err != nil {
			return err
		}
	}
	c := choice{
		bySplit:    pick(block.Split, false, nil, experiments.Test),
		bySetup:    pick(block.Setup, false, nil, r.setupNames()[0]),
		byCategory: pick(block.Category, false, nil, metrics.All),
		byMetric:   pick(block.Metric, false, nil, r.Metrics[0].Name),
	}
	base := address{bySystem: line, byVariant: experiments.Base}
	if block.Of == experiments.OfCorpus {
		base, c[bySplit], c[byMetric] = address{}, pick(block.Split, false, nil, wholeCorpus), []string{line}
	}
	for i, a := range c.product(base, bySplit, bySetup, byCategory, byMetric) {
		if printed[i].Text == "" {
			continue
		}
		// "undefined" has no unit of its own.
		printed[i].Percent = printed[i].Percent || block.Percent
		r.claims = append(r.claims, claim{
			address: a, name: name, block: block, line: line, quoted: !ours, printed: printed[i], expected: expected[i],
			tolerance:       tolerance(block.Tolerance, printed[i], printed),
			expectTolerance: tolerance(cmp.Or(block.ExpectTolerance, block.Tolerance), expected[i], expected),
		})
	}
	return nil
}

// tolerance is by default half a unit of the line's finest digit: a 1.0 among
// figures such as .83 means 1.00.
func tolerance(stated float64, f experiments.Figure, line []experiments.Figure) float64 {
	digits := 0
	for _, other := range line {
		digits = max(digits, other.Digits)
	}
	f.Value, f.Undefined = cmp.Or(stated, 0.5*math.Pow10(-digits)), false
	return fraction(f)
}

func fraction(f experiments.Figure) float64 {
	switch {
	case f.Undefined:
		return math.NaN()
	case f.Percent:
		return f.Value / 100
	}
	return f.Value
}

// printedCell shows a published figure in a table's unit, with the digits that it
// was printed with.
func printedCell(f experiments.Figure, u unit) table.Cell {
	if f.Text == "" {
		return table.Cell{}
	}
	switch u.digits = f.Digits; {
	case f.Percent && !u.percent:
		u.digits += 2
	case !f.Percent && u.percent:
		u.digits = max(0, u.digits-2)
	}
	c := table.Number(u.figure(fraction(f)))
	c.Aside = true
	return c
}

func (c *claim) ofCorpus() bool { return c.block.Of == experiments.OfCorpus }

// incomparable is the footnote of a figure that is declared not comparable.
func (c *claim) incomparable() string {
	if c.block.NotComparable == "" {
		return ""
	}
	return sentence("Not comparable with ours: " + c.block.NotComparable)
}

// quotedNames returns the systems, or the corpus statistics, that are only quoted.
func (r *Report) quotedNames(ofCorpus bool) []string {
	var names set
	for i := range r.claims {
		if c := &r.claims[i]; c.quoted && c.ofCorpus() == ofCorpus && !r.sample {
			names.add(c.line)
		}
	}
	return names.list
}
