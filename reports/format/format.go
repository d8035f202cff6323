// Package format writes figures as the text of cells, so that every table rounds a
// figure alike and explains it in the same words.
package format

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"reprise/experiments"
	"reprise/metrics/stats"
	"reprise/reports/results"
	"reprise/reports/table"
)

// A Style says how numbers are written.
type Style struct {
	Percent bool
	Digits  int
}

// Usual is the style of a table that sets none: 84.71.
var Usual = NewStyle(nil, nil)

// NewStyle returns the style for the keys percent and digits, which may be nil.
func NewStyle(percent *bool, digits *int) Style {
	s := Style{Percent: percent == nil || *percent, Digits: 3}
	if s.Percent {
		s.Digits = 2
	}
	if digits != nil {
		s.Digits = *digits
	}
	return s
}

// For returns the style of a kind of figure, in a table whose fractions have this one.
func (s Style) For(kind results.Kind) Style {
	switch kind {
	case results.Count:
		return Style{}
	case results.Amount:
		return Style{Digits: s.Digits}
	}
	return s
}

// Scaled returns a fraction in the unit that is shown.
func (s Style) Scaled(fraction float64) float64 {
	if s.Percent {
		return 100 * fraction
	}
	return fraction
}

// Number writes a value, and NaN as "".
func (s Style) Number(value float64) string { return table.Round(s.Scaled(value), s.Digits) }

// Signed is like Number, with the sign of a positive value too.
func (s Style) Signed(value float64) string { return table.Signed(s.Scaled(value), s.Digits) }

// Cell returns a figure with its footnotes, or the word that says why there is none.
func (s Style) Cell(f results.Figure, withSD bool) table.Cell {
	s = s.For(f.Kind)
	c := table.Cell{Figure: s.Number(f.Value), Word: Word(f), Notes: Notes(f, withSD)}
	if withSD {
		c.SD = s.Number(f.SD)
	}
	return c
}

// Effect returns a difference with its interval.
func (s Style) Effect(e stats.Estimate) table.Cell {
	c := table.Number(s.Signed(e.Value))
	c.Low, c.High, c.Notes = s.Signed(e.Low), s.Signed(e.High), e.Warnings
	return c
}

// Printed returns a published figure in this style's unit, with the digits that it
// was printed with.
func (s Style) Printed(f experiments.Figure) table.Cell {
	if f.Text == "" {
		return table.Cell{}
	}
	switch {
	case f.Percent == s.Percent:
		s.Digits = f.Digits
	case f.Percent:
		s.Digits = f.Digits + 2
	default:
		s.Digits = max(0, f.Digits-2)
	}
	c := table.Number(s.Number(f.Fraction()))
	c.Aside = true
	return c
}

// Word says why a figure has no value, and is empty if it has one.
func Word(f results.Figure) string {
	if f.Defined() {
		return ""
	}
	return cmp.Or(string(f.State), table.Undefined)
}

// Notes returns a figure's cautions, after the number of seeds if there are several.
func Notes(f results.Figure, withSD bool) []string {
	switch {
	case f.Seeds < 2 || f.State != "":
		return f.Cautions
	case !f.Defined():
		return slices.Concat([]string{fmt.Sprintf("Undefined under at least one of %d seeds.", f.Seeds)}, f.Cautions)
	}
	return slices.Concat([]string{SeedsNote(f, withSD)}, f.Cautions)
}

// SeedsNote says that a figure is a mean over seeds.
func SeedsNote(f results.Figure, withSD bool) string {
	if withSD {
		return fmt.Sprintf("Mean ± sd of %d seeds.", f.Seeds)
	}
	return fmt.Sprintf("Mean of %d seeds.", f.Seeds)
}

// Size writes the size of a category, which SemEval's half points can make fractional.
func Size(n float64) string {
	if n == math.Trunc(n) {
		return table.Round(n, 0)
	}
	return table.Round(n, 1)
}

// Heads returns the headings of an address in some dimensions.
func Heads(l *results.Labeller, a results.Address, over ...results.Dimension) []table.Head {
	heads := make([]table.Head, len(over))
	for i, d := range over {
		value, label := a.Get(d), l.LabelAt(a, d)
		if slices.Contains(over[i+1:], results.ByExperiment) {
			label = l.Label(d, value) // the heading stands over several experiments
		}
		heads[i] = table.Head{Key: value, Text: label, FromData: l.FromData(d, value), Compound: d == results.ByVariant}
	}
	return heads
}

// Heading returns one of the program's own headings, under the user's name for it.
func Heading(l *results.Labeller, key, usual string) table.Head {
	return table.Head{Key: key, Text: l.Heading(key, usual)}
}
