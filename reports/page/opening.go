package page

import (
	"fmt"
	"slices"

	"reprise/reports/check"
	"reprise/reports/format"
	"reprise/reports/ordered"
	"reprise/reports/prose"
	"reprise/reports/results"
	"reprise/runner/store"
)

// What the opening spells out, however large the experiment is.
const (
	mostContests = 4 // combinations of setup and split
	mostClaims   = 4 // comparisons; more are only counted
)

// An Opening states an experiment's result in a few sentences, on its page and in the index.
type Opening struct {
	Warnings []string // what a reader must know before any figure
	Findings []Finding
}

// A Finding is a paragraph of the opening.
type Finding struct {
	Subject, Text string
	Notes         []string
}

func newOpening(e *results.Experiment) Opening {
	o := Opening{Warnings: warnings(e), Findings: slices.Concat(scoreFindings(e), claimFindings(e), reproductionFindings(e))}
	for i := range o.Findings {
		o.Findings[i].Notes = ordered.Without(o.Findings[i].Notes, o.Warnings...)
	}
	return o
}

// scoreFindings has a finding for each of the first contests. The notes that all of them
// have follow once, in a finding without text.
func scoreFindings(e *results.Experiment) []Finding {
	all := contests(e)
	if all == nil {
		return nil
	}
	var findings []Finding
	var tested format.Units
	for _, c := range all[:min(len(all), mostContests)] {
		findings = append(findings, c.finding())
		if c.tested != nil {
			tested.Add(*c.tested)
		}
	}
	var closing Finding
	closing.Notes = slices.DeleteFunc(slices.Clone(findings[0].Notes), func(note string) bool {
		return slices.ContainsFunc(findings, func(f Finding) bool { return !slices.Contains(f.Notes, note) })
	})
	for i := range findings {
		findings[i].Notes = ordered.Without(findings[i].Notes, closing.Notes...)
	}
	if len(all) > mostContests {
		closing.Text = fmt.Sprintf("These are the first %d of %d combinations of setup and split.", mostContests, len(all))
	}
	if tested.Any() {
		closing.Notes = append(closing.Notes, fmt.Sprintf("A lead is significant if p < %g, in a paired test that resamples the %s. "+
			"Its p is for that one comparison, while tables and claims correct p for all their comparisons.", format.Significant, &tested))
	}
	return append(findings, closing)
}

func claimFindings(e *results.Experiment) []Finding {
	family := check.Claims(e)
	switch {
	case family.Findings == nil:
		return nil
	case len(family.Findings) > mostClaims:
		return []Finding{{Subject: "Claims", Text: family.Summary() + " The table of claims has each, with its figures."}}
	}
	var sentences []string
	var cautions ordered.Set
	for _, f := range family.Findings {
		sentences = append(sentences, f.Sentence())
		cautions.Add(slices.Concat(f.Figure.Cautions, f.Baseline.Cautions, f.Effect.Warnings, f.Test.Warnings)...)
	}
	return []Finding{{"Claims", prose.Paragraph(sentences...), cautions.List}}
}

func reproductionFindings(e *results.Experiment) []Finding {
	var sentences []string
	for _, count := range check.Counts(e, check.Judge(e)) {
		sentences = append(sentences, count.Sentence())
	}
	if sentences == nil {
		return nil
	}
	return []Finding{{Subject: "Published figures", Text: prose.Paragraph(sentences...)}}
}

func warnings(e *results.Experiment) []string {
	var runs []*store.Run
	for i := range e.Runs {
		runs = append(runs, &e.Runs[i])
	}
	warnings := append(results.SourceCautions(e.Sources()...), results.OverrideCaution(e.Overrides))
	if failures, absent := results.Unfinished(runs); len(failures)+absent > 0 {
		warnings = append(warnings, fmt.Sprintf("Of %s, %d failed and %d not finished.", prose.Plural(len(runs), "run"), len(failures), absent))
	}
	return ordered.Union(warnings)
}
