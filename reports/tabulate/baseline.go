package tabulate

import (
	"fmt"
	"math"
	"slices"

	"reprise/reports/format"
	"reprise/reports/ordered"
	"reprise/reports/results"
	"reprise/reports/table"
)

// A baseline gives the address that each score of a table is tested against.
type baseline struct {
	name string
	of   func(results.Address) results.Address
}

// baseline reports false if the table tests nothing.
func (p *pivot) baseline() (b baseline, ok bool) {
	if p.declared.Baseline == "" {
		return p.variantsBaseline(), p.effects
	}
	name, ok := p.view.Name(p.declared.Study, p.declared.Baseline)
	if !ok {
		p.notes.Add(fmt.Sprintf("Nothing is tested, since there is no system, setup or variant %q to be the baseline.", p.declared.Baseline))
		return b, false
	}
	return baseline{p.view.Label(name.Dimension, name.Value), func(a results.Address) results.Address { return p.view.Move(a, name) }}, true
}

// variantsBaseline tests each variant against the one that it changes.
func (p *pivot) variantsBaseline() baseline {
	var names ordered.Set
	for _, variant := range p.view.Values[results.ByVariant] {
		names.Add(p.view.Variant(variant).Baseline)
	}
	if len(names.List) != 1 {
		return baseline{"the variant that each one changes", p.view.BaselineOf}
	}
	return baseline{"the variant “" + p.view.Label(results.ByVariant, names.List[0]) + "”", p.view.BaselineOf}
}

// addTests tests each score against its baseline, as one family.
func (p *pivot) addTests() {
	b, ok := p.baseline()
	if !ok {
		return
	}
	pairs := make([]results.Pair, len(p.entries))
	for i := range p.entries {
		e := &p.entries[i]
		against, _ := p.view.Figure(b.of(e.address))
		if against.Address == e.figure.Address {
			continue // the baseline itself
		}
		pairs[i] = results.Pair{Figure: e.figure, Baseline: against}
		_, why := pairs[i].Comparable()
		if e.figure.Kind == results.Score && e.figure.Defined() && e.figure.Group == nil {
			p.explain("Means are not tested.")
		}
		e.cells[oursPart].Notes = ordered.Union(e.cells[oursPart].Notes, []string{why})
	}
	var tests []results.Test
	tests, p.tests = results.TestFamily(pairs)
	results.InParallel(len(tests), func(i int) { p.showTest(&p.entries[i], pairs[i], tests[i]) })
	if p.tests == 0 {
		return
	}
	var units format.Units
	for _, pair := range pairs {
		units.Add(pair.Figure)
	}
	if p.effects {
		p.explain("The effect is a score minus the score that it is tested against. "+units.IntervalNote(), units.TestNote(b.name, p.tests))
	} else {
		p.explain(units.TestNote(b.name, p.tests) + " ↑ marks a higher score than the baseline's, and ↓ a lower one.")
	}
}

func (p *pivot) showTest(e *entry, pair results.Pair, test results.Test) {
	if math.IsNaN(test.Adjusted) {
		return
	}
	adjusted, stars := format.P(test.Adjusted), format.Stars(test.Adjusted)
	if p.effects {
		effect := p.style.Effect(pair.Difference())
		effect.Notes, effect.Aside = slices.Concat(effect.Notes, pair.BaselineCautions()), true
		e.cells[effectPart] = effect
		e.cells[pPart] = table.Cell{Figure: adjusted, Stars: stars, Notes: test.Warnings, Aside: true}
		return
	}
	c := &e.cells[oursPart]
	c.P, c.Stars = adjusted, stars
	switch {
	case stars == "":
	case pair.Figure.Value > pair.Baseline.Value:
		c.Direction = table.Higher
	default:
		c.Direction = table.Lower
	}
}
