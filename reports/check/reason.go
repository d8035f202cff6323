package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reprise/experiments"
	"reprise/reports/ordered"
	"reprise/reports/prose"
	"reprise/reports/results"
)

// giveReason words the reason for a recorded difference. The reason is a conjecture
// unless it names runs that show it, and those runs are in the database.
func (j *Judgement) giveReason(e *results.Experiment) {
	reason := prose.Sentence(cmp.Or(j.Section.Reasons[j.Line], j.Section.Reason))
	evidence, named := j.Section.ShownBy[j.Line]
	if !named {
		j.Conjecture, j.Reasons = true, []string{"Conjecture: " + reason}
		return
	}
	v := e.View(experiments.Selection{Experiment: ordered.Of(evidence.Experiment)})
	runs := results.Address{
		Experiment: v.Values[results.ByExperiment][0], Variant: evidence.Variant, System: evidence.System, Setup: evidence.Setup,
	}
	name := describeRuns(runs, evidence.Experiment != "")
	if other := v.Experiment(runs); other == nil || !hasFinished(other, runs) {
		j.Conjecture = true
		j.Reasons = []string{fmt.Sprintf("Conjecture: %s The file says that %s shows this, but there are no such results here.", reason, name)}
		return
	}
	j.Reasons = []string{fmt.Sprintf("%s This is shown by %s.", reason, name)}
	if f, due := v.Figure(j.Overlaid(runs)); due && f.State == "" {
		j.Evidence = &f
	}
}

// hasFinished reports whether any finished runs agree with what an address sets.
func hasFinished(e *results.Experiment, runs results.Address) bool {
	return slices.ContainsFunc(e.Groups, func(g *results.Group) bool { return g.Done() && g.Place.Overlaid(runs) == g.Place })
}

// describeRuns uses the names of the file, which the reader needs to find the runs:
// "the variant steps/refit of the experiment audit".
func describeRuns(runs results.Address, elsewhere bool) string {
	if !elsewhere {
		runs.Experiment = ""
	}
	var parts []string
	for _, d := range []results.Dimension{results.ByVariant, results.BySystem, results.BySetup, results.ByExperiment} {
		if runs.Get(d) != "" {
			parts = append(parts, fmt.Sprintf("the %s %s", d, runs.Get(d)))
		}
	}
	return strings.Join(parts, " of ")
}
