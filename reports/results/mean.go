package results

import (
	"fmt"
	"slices"

	"reprise/experiments"
	"reprise/metrics/stats"
	"reprise/reports/ordered"
	"reprise/reports/prose"
)

// addMeans puts the mean after the values of a dimension that is shown, and in the
// place of the values of any other.
func (v *View) addMeans() {
	for _, d := range v.averaged {
		if len(v.Values[d]) < 2 {
			continue
		}
		v.members[d], v.Values[d] = v.Values[d], []string{experiments.Mean}
		if slices.Contains(v.shown, d) {
			v.Values[d] = append(slices.Clone(v.members[d]), experiments.Mean)
		}
	}
}

// MeanNotes says what each mean runs over.
func (v *View) MeanNotes() []string {
	var notes []string
	for d := range Dimensions {
		if v.members[d] != nil {
			notes = append(notes, fmt.Sprintf("The mean is over %s, which count equally.", v.list(d, v.members[d])))
		}
	}
	return notes
}

func (v *View) list(d Dimension, values []string) string {
	var labels []string
	for _, value := range values {
		labels = append(labels, v.Label(d, value))
	}
	return prose.And(labels)
}

// meanOver has no value if a system lacks a figure that the others' means include.
func (v *View) meanOver(d Dimension, a Address) (f Figure, due bool) {
	members := v.members[d]
	if e := v.Experiment(a); e != nil && len(v.Values[ByExperiment])+len(v.members[ByExperiment]) > 1 {
		// Each experiment has setups and test sets of its own.
		members = slices.DeleteFunc(slices.Clone(members), func(member string) bool {
			return d == BySetup && !slices.Contains(e.SetupNames(), member) || d == BySplit && !slices.Contains(e.Splits, member)
		})
	}
	var figures []Figure
	for _, member := range members {
		part, partDue := v.Figure(a.With(d, member))
		if !partDue {
			part = noFigure(a, Missing, "There is no mean, since one of its figures does not exist.")
		}
		figures, due = append(figures, part), due || partDue
	}
	if !due {
		return noFigure(a, ""), false
	}
	f = mean(a, figures)
	if len(members) < len(v.members[d]) {
		f.Cautions = append(f.Cautions, fmt.Sprintf("%s has only %s.", v.Label(ByExperiment, a.Experiment), v.list(d, members)))
	}
	return f, true
}

// mean returns the unweighted mean of some figures. Its sd is that of each seed's
// mean, in which a deterministic system has the same value under every seed. It
// has no value unless all the figures do.
func mean(a Address, figures []Figure) Figure {
	f := noFigure(a, "")
	var values []float64
	sameSeeds := true
	for _, part := range figures {
		values = append(values, part.Value)
		f.Cautions = ordered.Union(f.Cautions, part.Cautions)
		f.Kind, f.Gold = max(f.Kind, part.Kind), f.Gold+part.Gold+";"
		if f.State == "" {
			f.State = part.State
		}
		if f.seeds == nil {
			f.seeds = part.seeds
		}
		sameSeeds = sameSeeds && (part.seeds == nil || slices.Equal(part.seeds, f.seeds))
	}
	if f.Kind == Count {
		f.Kind = Amount
	}
	f.Value, _ = stats.MeanSD(values)
	switch {
	case !f.Defined():
		return f
	case !sameSeeds:
		f.seeds = nil
		f.Cautions = append(f.Cautions, "The figures of this mean have different seeds, so it has no sd.")
		return f
	}
	for seed := range f.seeds {
		for i, part := range figures {
			if part.seeds != nil {
				values[i] = part.bySeed[seed]
			}
		}
		ofSeed, _ := stats.MeanSD(values)
		f.bySeed = append(f.bySeed, ofSeed)
	}
	f.Seeds = len(f.seeds)
	if f.Seeds > 1 {
		_, f.SD = stats.MeanSD(f.bySeed)
	}
	return f
}
