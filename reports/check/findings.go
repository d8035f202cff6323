package check

import (
	"cmp"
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

// label names an experiment as its file is named, since titles are too long for a row.
func (f *Finding) label(d results.Dimension, value string) string {
	if d == results.ByExperiment {
		return cmp.Or(f.experimentLabels[value], value)
	}
	return f.view.Label(d, value)
}

// sides names the two sides by the dimensions in which they differ.
func (f *Finding) sides() (better, than string) {
	var differing []results.Dimension
	for _, d := range []results.Dimension{results.BySystem, results.ByVariant, results.BySetup, results.ByExperiment} {
		if f.Figure.Get(d) != f.Baseline.Get(d) {
			differing = append(differing, d)
		}
	}
	if len(differing) == 1 { // even "unchanged" must then be said
		d := differing[0]
		return f.label(d, f.Figure.Get(d)), f.label(d, f.Baseline.Get(d))
	}
	return f.describe(f.Figure.Address, differing), f.describe(f.Baseline.Address, differing)
}

// describe names an address in some dimensions, without what goes without saying.
func (f *Finding) describe(a results.Address, over []results.Dimension) string {
	var labels []string
	for _, d := range over {
		if a.Get(d) != "" && !f.view.Obvious(a, d) {
			labels = append(labels, f.label(d, a.Get(d)))
		}
	}
	return strings.Join(labels, ", ")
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

func (f *Finding) where(over ...results.Dimension) string { return f.describe(f.place(), over) }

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
	outcome := "is " + string(f.Verdict)
	if f.Verdict == NotSignificant {
		outcome = "stays open, since the difference is not significant"
	}
	style := format.Usual
	scores := style.Number(f.Figure.Value) + " against " + style.Number(f.Baseline.Value)
	difference := fmt.Sprintf("%s [%s, %s]", style.Signed(f.Effect.Value), style.Signed(f.Effect.Low), style.Signed(f.Effect.High))
	return fmt.Sprintf("%s %s: %s, a difference of %s, p = %s.", claim, outcome, scores, difference, format.P(f.Test.Adjusted))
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
		t.Rows = append(t.Rows, table.Row{Heads: family.heads(f, varying)[:len(t.Stubs)], Cells: f.cells()})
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

// heads returns the headings of a finding's claim and place. Their keys do not depend
// on other claims, so that a new claim changes no macro's name.
func (family Family) heads(f *Finding, varying []results.Dimension) []table.Head {
	siblings := slices.DeleteFunc(slices.Clone(family.Findings), func(other Finding) bool { return other.Name != f.Name })
	claim := table.Head{Key: f.Name, Text: f.statement(), Notes: ordered.Of(prose.Sentence(f.Source))}
	place := table.Head{Key: f.keyAmong(siblings), Text: f.where(varying...)}
	// Rows with one key share a heading, which they must not if their sides have other names.
	if slices.ContainsFunc(siblings, func(other Finding) bool { return other.statement() != claim.Text }) {
		claim.Key, place.Key = claim.Key+"-"+place.Key, ""
	}
	return []table.Head{claim, place}
}

// keyAmong joins the values that tell a finding from the others of its claim.
func (f *Finding) keyAmong(siblings []Finding) string {
	var values []string
	for _, d := range dimensions {
		switch {
		case slices.ContainsFunc(siblings, func(other Finding) bool { return other.Figure.Get(d) != f.Figure.Get(d) }):
			values = append(values, f.Figure.Get(d))
		case slices.ContainsFunc(siblings, func(other Finding) bool { return other.Baseline.Get(d) != f.Baseline.Get(d) }):
			values = append(values, f.Baseline.Get(d))
		}
	}
	return strings.ReplaceAll(strings.Join(values, "-"), "/", "-")
}

// statement returns "A > B", or the claim's name if its sides were not found.
func (f *Finding) statement() string {
	if better, than := f.sides(); better != "" {
		return better + " > " + than
	}
	return f.Name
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
	if f.Verdict == NotSignificant && (f.Effect.Low > 0 || f.Effect.High < 0) {
		verdict.Notes = append(verdict.Notes, stricterTestNote)
	}
	return []table.Cell{score(f.Figure), score(f.Baseline), difference, p, verdict}
}

const stricterTestNote = "The interval does not include zero, but the test is stricter than the interval, and the verdict follows the test."

func (family Family) testNote(units *format.Units) string {
	note := fmt.Sprintf("The test is two-sided paired approximate randomisation of the %s", units)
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
