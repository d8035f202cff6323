package tabulate

import (
	"slices"
	"strings"

	"reprise/experiments"
	"reprise/reports/ordered"
	"reprise/reports/prose"
	"reprise/reports/results"
)

// captionEnding says what all the figures share.
func (p *pivot) captionEnding() string {
	v, shared := p.view, p.fixed
	if p.declared.Of == experiments.OfCorpus {
		return p.corpusCaptionEnding()
	}
	for _, d := range []results.Dimension{results.BySplit, results.ByMetric} {
		if len(v.Values[d]) == 1 {
			shared = shared.With(d, v.Values[d][0])
		}
	}
	scores := slices.ContainsFunc(v.Values[results.ByMetric], func(metric string) bool { return !results.IsCost(metric) })
	if !scores && len(v.Values[results.ByMetric]) > 1 {
		return "Costs" + v.On(shared.Split) + v.Context(shared)
	}
	if scores && strings.Contains(strings.ToLower(p.declared.Caption), strings.ToLower(v.Label(results.ByMetric, shared.Metric))) {
		shared.Metric = ""
	}
	return prose.Paragraph(append([]string{v.Quantity(shared, p.style.Percent) + v.Context(shared)}, v.Scored()...)...)
}

func (p *pivot) corpusCaptionEnding() string {
	v, shared := p.view, p.fixed
	if shared.Split == results.WholeCorpus {
		shared.Split = ""
	}
	what, where := v.Describe(shared, results.ByMetric), v.On(shared.Split)+v.Context(shared)
	switch {
	case what != "":
		return what + " of the corpus" + where
	case where == "" && p.declared.Caption != "":
		return ""
	}
	return "Statistics of the corpus" + where
}

// withhold takes the end of the caption and the notes on method out of a table.
// Cautions about a figure stay.
func (p *pivot) withhold(t *Table, ending string) {
	if p.declared.Caption != "" {
		t.Caption = prose.Sentence(p.declared.Caption)
		t.Withheld = ordered.Of(prose.Sentence(ending))
	}
	t.Withheld = ordered.Union(t.Withheld, p.explanations.List, []string{t.BoldNote})
	t.Notes, t.BoldNote = ordered.Without(t.Notes, p.explanations.List...), ""
	for _, row := range t.Rows {
		for k := range row.Cells {
			row.Cells[k].Notes = ordered.Without(row.Cells[k].Notes, p.explanations.List...)
		}
	}
}
