// Package check says what reproduces. It gives verdicts of two kinds:
//
//   - [Judge] sets each published figure beside ours. Where they differ, the file may
//     record our figure and a reason. The reason is a conjecture, unless it names
//     runs that show it. [Counts] adds up these verdicts for each work.
//   - [Claims] tests each claim that one side scores higher than another.
package check

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"reprise/reports/prose"
	"reprise/reports/results"
	"reprise/reports/table"
)

// A Verdict says how our figure stands to a published one, or what became of a claim.
type Verdict string

// The verdicts on a published figure.
const (
	Matches       Verdict = "matches"
	Recorded      Verdict = "differs, as recorded"
	Differs       Verdict = "differs"
	NotComparable Verdict = "not comparable"
	NotRun        Verdict = "not run"
	NoResult      Verdict = "no result"
)

// The verdicts on a claim.
const (
	Supported      Verdict = "supported"
	NotSignificant Verdict = "not significant"
	Reversed       Verdict = "reversed"
	NotTested      Verdict = "not tested"
)

var summaryOrder = []Verdict{Matches, Recorded, Differs, NotComparable, NotRun, NoResult, Supported, NotSignificant, Reversed, NotTested}

// A Judgement sets one of our figures beside a published one.
type Judgement struct {
	*results.Published
	Ours    results.Figure
	Verdict Verdict
	Reasons []string

	// Conjecture says that the verdict is [Recorded], and that no runs show its reason.
	Conjecture bool
	// The column Evidence has the same figure from the runs that show the reason, if they have it.
	Evidence *results.Figure

	found bool // Ours has runs or is a statistic
}

// Judge returns a judgement on each published figure that is not merely quoted.
func Judge(e *results.Experiment) []Judgement {
	var all []Judgement
	for _, published := range e.Published {
		if !published.Quoted {
			all = append(all, judge(e, published))
		}
	}
	return all
}

func judge(e *results.Experiment, published *results.Published) Judgement {
	j := Judgement{Published: published}
	departures := j.lookUp(e)
	switch {
	case j.Section.NotComparable != "":
		j.Verdict, j.Reasons = NotComparable, []string{j.Incomparable()}
		return j
	case j.Verdict != "":
		return j
	case j.within(j.Printed.Fraction(), j.Tolerance):
		j.Verdict = Matches
	case j.Expected.Text == "":
		j.Verdict = Differs
		return j
	case j.within(j.Expected.Fraction(), j.ExpectTolerance):
		j.Verdict = Recorded
		j.giveReason(e)
	default:
		j.Verdict, j.Reasons = Differs, []string{"Ours is neither the published figure nor the one that the experiment file records."}
		return j
	}
	// Agreement shows nothing if what ran is not what was declared.
	if len(departures) > 0 {
		j.Verdict, j.Reasons, j.Conjecture, j.Evidence = NotComparable, departures, false, nil
	}
	return j
}

func (j *Judgement) within(want, tolerance float64) bool {
	const rounding = 1e-9
	return math.Abs(j.Ours.Value-want) <= tolerance+rounding || !j.Ours.Defined() && math.IsNaN(want)
}

// lookUp finds our figure, or gives the verdict if there is none. It returns the
// ways in which the runs depart from the experiment file or the known corpus.
func (j *Judgement) lookUp(e *results.Experiment) (departures []string) {
	g := e.Group(j.Address)
	j.Ours, j.found = e.Figure(j.Address)
	switch {
	case j.OfCorpus() && j.found:
		return e.CorpusDepartures(j.Setup)
	case !j.OfCorpus() && g == nil && e.WaitsForSearch(j.Address):
		j.Verdict, j.Reasons, j.found = NoResult, []string{"The system waits for a search that has not finished."}, false
	case !j.OfCorpus() && g == nil:
		j.Verdict, j.found = NotRun, false
	case g != nil && !g.Done():
		j.Verdict, j.Reasons = NoResult, g.Cautions
	case !j.found:
		j.Verdict, j.Reasons = NoResult, []string{"The results have no figure of this name; check its split, category and metric."}
	default:
		return g.Departures()
	}
	return nil
}

// Compared reports whether the judgement is about two scores that can be set side by side.
func (j *Judgement) Compared() bool {
	return !j.OfCorpus() && !j.Printed.Undefined && j.found && j.Verdict != NotComparable
}

// Fails reports whether the figure differs from the recorded one too, or a run that
// it needs has failed or is unfinished. A run that was left out on purpose does not fail.
func (j Judgement) Fails() bool { return j.Verdict == Differs || j.Verdict == NoResult }

// Summary counts an experiment's verdicts in a sentence.
func Summary(e *results.Experiment, judgements []Judgement) string {
	switch {
	case e.Sample:
		return "The corpus is the model-labelled sample, which is not comparable with published figures."
	case len(judgements) == 0:
		return "No published figures are declared."
	}
	counts := map[Verdict]int{}
	for _, j := range judgements {
		counts[j.Verdict]++
	}
	return fmt.Sprintf("%s (%s).", prose.Plural(len(judgements), "published figure"), listCounts(counts))
}

// listCounts writes how often each verdict was given: "matches: 3; differs: 1".
func listCounts(counts map[Verdict]int) string {
	var parts []string
	for _, verdict := range summaryOrder {
		if counts[verdict] > 0 {
			parts = append(parts, fmt.Sprintf("%s: %d", verdict, counts[verdict]))
		}
	}
	return strings.Join(parts, "; ")
}

// Print writes the verdicts on an experiment's published figures and claims as text.
// It reports false if a judgement [Judgement.Fails]. No claim does that.
func Print(w io.Writer, e *results.Experiment) (ok bool, err error) {
	judgements, claims := Judge(e), Claims(e)
	tables := Tables(e, judgements)
	var summaries []string
	if len(e.Report.Published) > 0 || len(claims.Findings) == 0 {
		summaries = append(summaries, Summary(e, judgements))
	}
	if len(claims.Findings) > 0 {
		tables = append(tables, claims.Table())
		summaries = append(summaries, claims.Summary())
	}
	if err := e.Err(); err != nil {
		return false, err
	}
	if err := table.Print(w, "text", e.Name, tables); err != nil {
		return false, err
	}
	for _, summary := range summaries {
		if _, err := fmt.Fprintf(w, "%s: %s\n", table.OneLine(e.Name), summary); err != nil {
			return false, err
		}
	}
	return !slices.ContainsFunc(judgements, Judgement.Fails), nil
}
