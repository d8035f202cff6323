package results

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"reprise/experiments"
	"reprise/metrics"
	"reprise/reports/ordered"
	"reprise/reports/prose"
)

// A Published is one figure of a [published] section, at the address of ours.
type Published struct {
	Address
	SectionName string
	Section     *experiments.Published
	Line        string // the system or the statistic
	Quoted      bool   // we have no such system or statistic

	Printed, Expected          experiments.Figure
	Tolerance, ExpectTolerance float64 // as fractions
}

func (e *Experiment) indexPublished() error {
	if e.Sample {
		return nil
	}
	for _, name := range ordered.Keys(e.Report.Published, e.Report.PublishedOrder...) {
		section := e.Report.Published[name]
		for _, line := range slices.Concat(ordered.Keys(section.Figures, e.SystemNames()...), ordered.Keys(section.Quoted)) {
			if err := e.addPublished(name, &section, line); err != nil {
				return fmt.Errorf("published.%s: %s: %w", name, line, err)
			}
		}
	}
	e.publishedAt = map[Address]*Published{}
	for _, p := range slices.Backward(e.Published) {
		e.publishedAt[p.Address] = p
	}
	return nil
}

func (e *Experiment) addPublished(name string, section *experiments.Published, line string) error {
	text, ours := section.Figures[line]
	if !ours {
		text = section.Quoted[line]
	}
	printed, err := section.Line(text)
	if err != nil {
		return err
	}
	expected := make([]experiments.Figure, len(printed))
	if text, ok := section.Expect[line]; ok {
		if expected, err = section.Line(text); err != nil {
			return err
		}
	}
	for i, a := range e.addressesOf(section, line) {
		if printed[i].Text == "" {
			continue
		}
		printed[i].Percent = printed[i].Percent || section.Percent // "undefined" has no unit of its own
		e.Published = append(e.Published, &Published{
			Address: a, SectionName: name, Section: section, Line: line, Quoted: !ours,
			Printed: printed[i], Expected: expected[i],
			Tolerance:       tolerance(section.Tolerance, printed[i], printed),
			ExpectTolerance: tolerance(cmp.Or(section.ExpectTolerance, section.Tolerance), expected[i], expected),
		})
	}
	return nil
}

// addressesOf returns the address of each figure on a line.
func (e *Experiment) addressesOf(section *experiments.Published, line string) []Address {
	base := Address{Experiment: e.Name, System: line, Variant: experiments.Base}
	v := View{Values: [Dimensions][]string{
		BySplit:    ordered.Or(section.Split, experiments.Test),
		BySetup:    ordered.Or(section.Setup, e.SetupNames()[0]),
		ByCategory: ordered.Or(section.Category, metrics.All),
		ByMetric:   ordered.Or(section.Metric, e.Metrics[0].Name),
	}}
	if section.Of == experiments.OfCorpus {
		base = Address{Experiment: e.Name}
		v.Values[BySplit], v.Values[ByMetric] = ordered.Or(section.Split, WholeCorpus), []string{line}
	}
	return v.Product(base, BySplit, BySetup, ByCategory, ByMetric)
}

// tolerance is by default half a unit of the line's finest digit: a 1.0 among
// figures such as .83 means 1.00.
func tolerance(stated float64, f experiments.Figure, line []experiments.Figure) float64 {
	digits := 0
	for _, other := range line {
		digits = max(digits, other.Digits)
	}
	return experiments.Figure{Value: cmp.Or(stated, 0.5*math.Pow10(-digits)), Percent: f.Percent}.Fraction()
}

// PublishedAt returns the first published figure at an address, or nil.
func (e *Experiment) PublishedAt(a Address) *Published { return e.publishedAt[a] }

// OfCorpus reports whether the figure is a statistic of the corpus.
func (p *Published) OfCorpus() bool { return p.Section.Of == experiments.OfCorpus }

// Incomparable returns the footnote of a figure that is declared not comparable, or "".
func (p *Published) Incomparable() string {
	if p.Section.NotComparable == "" {
		return ""
	}
	return prose.Sentence("Not comparable with ours: " + p.Section.NotComparable)
}

// Quoted returns the systems, or the statistics of the corpus, that are only quoted.
func (e *Experiment) Quoted(ofCorpus bool) []string {
	var names ordered.Set
	for _, p := range e.Published {
		if p.Quoted && p.OfCorpus() == ofCorpus {
			names.Add(p.Line)
		}
	}
	return names.List
}
