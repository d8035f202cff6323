package check

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"reprise/metrics"
	"reprise/metrics/stats"
	"reprise/reports/format"
	"reprise/reports/ordered"
	"reprise/reports/prose"
	"reprise/reports/results"
	"reprise/reports/table"
)

// sides names the two sides by the dimensions in which they differ.
func (f *Finding) sides() (better, than string) {
	var differing []results.Dimension
	for _, d := range []results.Dimension{results.BySystem, results.ByVariant, results.BySetup, results.ByExperiment} {
		if f.Figure.Get(d) != f.Baseline.Get(d) {
			differing = append(differing, d)
		}
	}
	return f.view.Describe(f.Figure.Address, differing...), f.view.Describe(f.Baseline.Address, differing...)
}

// place returns the dimensions in which the two sides agree.
func (f *Finding) place() results.Address {
	var a results.Address
	for _, d := range dimensions {
		if value := f.Figure.Get(d); value == f.Baseline.Get(d) {
			a = a.With(d, value)
		}
	}
	return a
}

// where describes the finding's place in some dimensions, without what goes without saying.
func (f *Finding) where(over ...results.Dimension) string {
	a := f.place()
	var labels []string
	for _, d := range over {
		if a.Get(d) != "" && !f.view.Obvious(a, d) {
			labels = append(labels, f.view.Label(d, a.Get(d)))
		}
	}
	return strings.Join(labels, ", ")
}

func (f *Finding) reasons() []string {
	var sentences []string
	for _, reason := range f.Reasons {
		sentences = append(sentences, prose.Sentence(prose.Capital(reason)))
	}
	return sentences
}

// Sentence states the claim and its verdict, with the figures behind the verdict.
func (f *Finding) Sentence() string {
	claim := "The claim " + f.Name
	if better, than := f.sides(); better != "" {
		over := []results.Dimension{results.ByExperiment, results.BySystem, results.ByVariant, results.BySetup}
		if f.Figure.Category != metrics.All {
			over = append(over, results.ByCategory)
		}
		claim = fmt.Sprintf("The claim that %s beats %s in %s", better, than, f.view.Quantity(f.place(), false))
		if where := f.where(over...); where != "" {
			claim += " (" + where + ")"
		}
	}
	if f.Verdict == NotTested {
		return prose.Paragraph(append([]string{claim + " is not tested"}, f.reasons()...)...)
	}
	style := format.Usual
	outcome := map[Verdict]string{Supported: "is supported", NotSignificant: "finds no significant difference", Reversed: "is reversed"}
	if f.Verdict == NotSignificant {
		claim = "The test of t" + claim[1:]
	}
	return prose.Paragraph(append([]string{fmt.Sprintf("%s %s: %s against %s, a difference of %s [%s, %s], p = %s",
		claim, outcome[f.Verdict], style.Number(f.Figure.Value), style.Number(f.Baseline.Value),
		style.Signed(f.Effect.Value), style.Signed(f.Effect.Low), style.Signed(f.Effect.High), format.P(f.Test.Adjusted))}, f.reasons()...)...)
}

// Summary counts the verdicts in a sentence.
func (family Family) Summary() string {
	counts := map[Verdict]int{}
	var names ordered.Set
	for i := range family.Findings {
		counts[family.Findings[i].Verdict]++
		names.Add(family.Findings[i].Name)
	}
	what := prose.Plural(len(names.List), "claim")
	if len(family.Findings) > len(names.List) {
		what += " with " + prose.Plural(len(family.Findings), "comparison")
	}
	return fmt.Sprintf("%s (%s).", what, listCounts(counts))
}

// Table has a row for each finding. There must be at least one.
func (family Family) Table() *table.Table {
	t := &table.Table{Name: "claims", Stubs: []string{"Claim (A > B)"}, Columns: [][]table.Head{
		{{Key: "better", Text: "A"}}, {{Key: "than", Text: "B"}}, {{Key: "difference", Text: "A − B"}},
		{{Key: "p", Text: "p (Holm)"}}, {{Key: "verdict", Text: "Verdict"}},
	}}
	varying, shared := varyingAmong(family.Findings)
	labels := family.Findings[0].view
	t.Caption = prose.Paragraph("Claims", labels.Quantity(shared, true)+labels.Context(shared))
	if varying != nil {
		t.Stubs = append(t.Stubs, "Where")
	}
	var units format.Units
	for i := range family.Findings {
		f := &family.Findings[i]
		heads := []table.Head{f.head()}
		if varying != nil {
			heads = append(heads, table.Head{Key: family.placeKey(f), Text: f.where(varying...)})
		}
		t.Rows = append(t.Rows, table.Row{Heads: heads, Cells: f.cells()})
		units.Add(f.Figure)
	}
	if family.tests > 0 {
		t.Notes = []string{units.IntervalNote(), family.testNote(&units)}
	}
	return t
}

// varyingAmong returns the dimensions in which the places of some findings differ,
// and the address of the others.
func varyingAmong(findings []Finding) (varying []results.Dimension, shared results.Address) {
	for _, d := range dimensions {
		var values ordered.Set
		everywhere := true
		for i := range findings {
			value := findings[i].place().Get(d)
			values.Add(value)
			everywhere = everywhere && (value != "" || findings[i].Figure.Address == results.Address{})
		}
		switch {
		case len(values.List) == 1 && everywhere:
			shared = shared.With(d, values.List[0])
		case slices.ContainsFunc(findings, func(f Finding) bool { return f.where(d) != "" }):
			varying = append(varying, d)
		}
	}
	return varying, shared
}

// placeKey tells a finding from the others of its claim. It does not depend on other
// claims, so that a new claim changes no macro's name.
func (family Family) placeKey(f *Finding) string {
	var values []string
	for _, d := range dimensions {
		for _, of := range []func(*Finding) string{
			func(f *Finding) string { return f.Figure.Get(d) }, func(f *Finding) string { return f.Baseline.Get(d) },
		} {
			if slices.ContainsFunc(family.Findings, func(other Finding) bool { return other.Name == f.Name && of(&other) != of(f) }) {
				values = append(values, strings.ReplaceAll(of(f), "/", "-"))
				break
			}
		}
	}
	return strings.Join(values, "-")
}

func (f *Finding) head() table.Head {
	head := table.Head{Key: f.Name, Text: f.Name, Notes: ordered.Of(prose.Sentence(f.Source))}
	if better, than := f.sides(); better != "" {
		head.Text = better + " > " + than
	}
	return head
}

func (f *Finding) cells() []table.Cell {
	style := format.Usual
	score := func(figure results.Figure) table.Cell {
		if figure.Group == nil {
			return table.Cell{Figure: style.Number(figure.Value), Word: string(figure.State), Quoted: figure.Defined()}
		}
		return style.Cell(figure, false)
	}
	difference, p := table.Cell{Figure: style.Signed(f.Effect.Value)}, table.Cell{Notes: f.Test.Warnings, Aside: true}
	if !math.IsNaN(f.Test.Adjusted) {
		difference, p.Figure = style.Effect(f.Effect), format.P(f.Test.Adjusted)
	}
	difference.Aside = true
	verdict := table.Cell{Word: string(f.Verdict), Notes: f.reasons(), Aside: true}
	return []table.Cell{score(f.Figure), score(f.Baseline), difference, p, verdict}
}

func (family Family) testNote(units *format.Units) string {
	note := fmt.Sprintf("Two-sided paired approximate randomisation of the %s", units)
	if family.tests > 1 {
		note += fmt.Sprintf(", with Holm's correction for these %d comparisons; the intervals are not corrected", family.tests)
	}
	note += fmt.Sprintf(". A claim is supported or reversed if p < %g.", format.Significant)
	var tooMany string
	if float64(family.tests)/(stats.Resamples+1) >= format.Significant {
		tooMany = "With so many comparisons, none can be significant; declare fewer."
	}
	return prose.Paragraph(note, tooMany)
}
