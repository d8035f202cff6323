package check

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"reprise/experiments"
	"reprise/metrics"
	"reprise/metrics/stats"
	"reprise/reports/format"
	"reprise/reports/ordered"
	"reprise/reports/prose"
	"reprise/reports/results"
)

// A Finding is the verdict on a claim at one of the places that the claim selects.
type Finding struct {
	Name, Source string
	results.Pair                // Figure is the side that is said to be better
	Effect       stats.Estimate // Figure minus Baseline; without an interval unless it is tested
	Test         results.Test
	Verdict      Verdict
	Reasons      []string // why it is not tested

	view             *results.View
	experimentLabels map[string]string // from [labels]
}

// A Family holds the findings on all of an experiment's claims, in the order of the
// file. Holm's correction runs over these tests and no others.
type Family struct {
	Findings []Finding

	tests int // the findings that are tested
}

// Claims tests an experiment's claims. Check [results.Experiment.Err] afterwards.
func Claims(e *results.Experiment) Family {
	var family Family
	for _, name := range ordered.Keys(e.Report.Claims, e.Report.ClaimOrder...) {
		family.Findings = append(family.Findings, findingsOf(e, name)...)
	}
	var pairs []results.Pair
	for i := range family.Findings {
		pairs = append(pairs, family.Findings[i].Pair)
	}
	var tests []results.Test
	tests, family.tests = results.TestFamily(pairs)
	results.InParallel(len(tests), func(i int) { family.Findings[i].decide(tests[i]) })
	return family
}

// findingsOf returns a finding, still without its verdict, for each place of a claim.
func findingsOf(e *results.Experiment, name string) []Finding {
	claim := e.Report.Claims[name]
	v := e.View(withMetric(e, claim.Selection))
	blank := Finding{Name: name, Source: claim.Source, Reasons: v.Notes, view: v, experimentLabels: e.Report.Labels.Experiment}
	untested := func(why error) []Finding {
		blank.Reasons = append(blank.Reasons, why.Error())
		blank.Figure.Value, blank.Baseline.Value = math.NaN(), math.NaN()
		return []Finding{blank}
	}
	// A table would show the splits that were scored instead. They say nothing of this claim.
	if len(claim.Split) > 0 && !selectsAny(claim.Split, v.Values[results.BySplit]) {
		blank.Reasons = nil
		return untested(fmt.Errorf("nothing was scored on %s", prose.And(claim.Split)))
	}
	better, errBetter := sideOf(v, claim.Study, claim.Better)
	than, errThan := sideOf(v, claim.Study, claim.Than)
	if err := cmp.Or(errBetter, errThan); err != nil {
		return untested(err)
	}
	var findings []Finding
	seen := map[[2]results.Address]bool{} // places that differ only in what both sides name are one
	for _, place := range v.Product(results.Address{}, dimensions...) {
		sides := [2]results.Address{better.at(v, place), than.at(v, place)}
		if sides[0] == sides[1] || seen[sides] {
			continue
		}
		seen[sides] = true
		f := blank
		f.Figure, f.Baseline = f.figureAt(sides[0]), f.figureAt(sides[1])
		findings = append(findings, f)
	}
	if findings == nil {
		return untested(errors.New("it selects no place where its two sides differ"))
	}
	return findings
}

// withMetric gives a claim that names no metric the one that searches and ablations use.
// A claim that is only about other experiments keeps their default.
func withMetric(e *results.Experiment, s experiments.Selection) experiments.Selection {
	isAboutOthers := !slices.Contains(ordered.Or(s.Experiments(), e.Name), e.Name)
	if len(s.Metric) > 0 || isAboutOthers {
		return s
	}
	s.Metric = []string{e.HeadlineOf(ordered.Or(s.Category, metrics.All)[0])}
	return s
}

func selectsAny(names, splits []string) bool {
	for _, name := range names {
		if slices.ContainsFunc(splits, func(split string) bool { return experiments.Selects(name, split) }) {
			return true
		}
	}
	return false
}

var dimensions = []results.Dimension{
	results.ByExperiment, results.BySplit, results.BySetup, results.BySystem, results.ByVariant, results.ByCategory, results.ByMetric,
}

// A side is what better or than names.
type side []results.Name

func sideOf(v *results.View, study string, names []string) (side, error) {
	var s side
	for _, text := range names {
		name, ok := v.Name(study, text)
		if !ok {
			name, ok = v.Name(study, experiments.NameOf(text)) // an experiment, by its file
			ok = ok && name.Dimension == results.ByExperiment
		}
		switch {
		case !ok:
			return nil, fmt.Errorf("no result has a system, setup or variant “%s”", text)
		case slices.ContainsFunc(s, func(other results.Name) bool { return other.Dimension == name.Dimension }):
			return nil, fmt.Errorf("one side names more than one %s; declare a claim for each", name.Dimension)
		}
		s = append(s, name)
	}
	// The experiment comes last, since moving to a system may change it.
	slices.SortFunc(s, func(a, b results.Name) int { return cmp.Compare(b.Dimension, a.Dimension) })
	return s, nil
}

// at returns the side's address at a place.
func (s side) at(v *results.View, place results.Address) results.Address {
	for _, name := range s {
		place = v.Move(place, name)
	}
	return v.Resolve(place)
}

// figureAt returns one side's figure, and records why it cannot be tested. The
// figure of a system that is only quoted is the published one.
func (f *Finding) figureAt(a results.Address) results.Figure {
	figure, due := f.view.Figure(a)
	published := f.view.Published(a)
	var why string
	switch {
	case published != nil && published.Quoted:
		if published.Section.NotComparable == "" {
			figure.Value = published.Printed.Fraction()
		}
		why = cmp.Or(published.Incomparable(), f.view.Label(results.BySystem, a.System)+" is only quoted, and a test needs its predictions.")
	case !due:
		why = "The results have no such figure for one side; check the claim's system, split, category and metric."
	case figure.State != "":
		why = "One side has no result, since its runs have failed or are still to come."
	case !figure.Defined():
		why = "The score of one side is undefined."
	}
	f.Reasons = ordered.Union(f.Reasons, []string{why})
	return figure
}

func (f *Finding) decide(test results.Test) {
	f.Test, f.Effect = test, f.Difference()
	switch {
	case math.IsNaN(test.Adjusted):
		f.Verdict = NotTested
		if f.Figure.Resampled() && f.Baseline.Resampled() {
			_, why := f.Comparable()
			f.Reasons = ordered.Union(f.Reasons, []string{why})
		} else {
			f.Effect.Value = f.Figure.Value - f.Baseline.Value // from a quoted figure, or NaN
		}
	case test.Adjusted >= format.Significant:
		f.Verdict = NotSignificant
	case f.Effect.Value > 0:
		f.Verdict = Supported
	default:
		f.Verdict = Reversed
	}
}
