package results

import (
	"cmp"
	"slices"
	"strings"

	"reprise/experiments"
	"reprise/metrics"
	"reprise/reports/ordered"
	"reprise/reports/prose"
	"reprise/runner/store"
)

// A View is what a table or a plot selects: some values of each dimension.
//
// Two values are special. [experiments.Mean] stands for the mean over the other
// values. The empty value stands for each experiment's own split, setup or metric,
// where the experiments of the view differ in that.
type View struct {
	*Labeller
	Values      [Dimensions][]string
	Experiments []*Experiment // those that have results
	Notes       []string      // on what is shown in place of what was asked for

	shown    []Dimension
	averaged []Dimension
	members  [Dimensions][]string // what each mean runs over
	own      map[string]Address   // what the empty values stand for, by experiment
}

// Experiment returns the experiment of an address, or nil if it has no results.
func (v *View) Experiment(a Address) *Experiment {
	if i := slices.IndexFunc(v.Experiments, func(e *Experiment) bool { return e.Name == a.Experiment }); i >= 0 {
		return v.Experiments[i]
	}
	return nil
}

// Resolve replaces the empty values of an address by its experiment's own.
func (v *View) Resolve(a Address) Address { return v.own[a.Experiment].Overlaid(a) }

// Figure is like [Experiment.Figure], for any address of the view.
func (v *View) Figure(a Address) (f Figure, due bool) {
	for d := range Dimensions {
		if v.members[d] != nil && a.Get(d) == experiments.Mean {
			return v.meanOver(d, a)
		}
	}
	e := v.Experiment(a)
	if e == nil {
		return noFigure(a, Missing), true
	}
	return e.Figure(v.Resolve(a))
}

// Group returns the runs at an address of the view, or nil.
func (v *View) Group(a Address) *Group {
	if e := v.Experiment(a); e != nil {
		return e.Group(v.Resolve(a))
	}
	return nil
}

// Published returns the figure that is printed for an address of the view, or nil.
func (v *View) Published(a Address) *Published {
	if e := v.Experiment(a); e != nil {
		return e.PublishedAt(v.Resolve(a))
	}
	return nil
}

// Variant returns a variant's declaration, which is zero if there is none.
func (v *View) Variant(name string) store.Variant {
	for _, e := range v.Experiments {
		if variant, ok := e.variants[name]; ok {
			return variant
		}
	}
	return store.Variant{}
}

// Study returns a study's declaration, or nil.
func (v *View) Study(name string) *store.Study {
	for _, e := range v.Experiments {
		if study := e.Study(name); study != nil {
			return study
		}
	}
	return nil
}

// VariantNamed lets a variant be named without its study.
func (v *View) VariantNamed(study, name string) string {
	return cmp.Or(v.Variant(study+"/"+name).Name, name)
}

// BaselineOf returns the address from which a variant's effect is measured, or the
// address itself if there is none.
func (v *View) BaselineOf(a Address) Address {
	return a.With(ByVariant, cmp.Or(v.Variant(a.Variant).Baseline, a.Variant))
}

// Scored returns the sentences that say what was scored, for a caption. Where the
// experiments or setups differ, it names them.
func (v *View) Scored() []string {
	var notes prose.Notes
	for _, e := range v.Experiments {
		setups := ordered.Or(v.members[BySetup], v.valuesIn(e, BySetup)...)
		for _, g := range e.Groups {
			if g.Done() && slices.Contains(setups, g.Place.Setup) {
				notes.Add(v.Describe(g.Place, ByExperiment, BySetup), g.Scored()...)
			}
		}
	}
	sentences := notes.List()
	for i, note := range sentences {
		if holders, what, found := strings.Cut(note, ": "+metrics.ScoredNote); found {
			sentences[i] = strings.Replace(metrics.ScoredNote, ":", " for "+holders+":", 1) + what
		}
	}
	return sentences
}

// Product returns base with every combination of values of some dimensions.
func (v *View) Product(base Address, over ...Dimension) []Address {
	all := []Address{base}
	for _, d := range over {
		next := make([]Address, 0, len(all)*len(v.Values[d]))
		for _, a := range all {
			for _, value := range v.Values[d] {
				next = append(next, a.With(d, value))
			}
		}
		all = next
	}
	return all
}

// Others returns the dimensions that are not among the given ones: those that
// have several values, and the address of those that have one.
func (v *View) Others(used ...Dimension) (varying []Dimension, fixed Address) {
	for d := range Dimensions {
		switch {
		case slices.Contains(used, d):
		case len(v.Values[d]) > 1:
			varying = append(varying, d)
		case len(v.Values[d]) == 1:
			fixed = fixed.With(d, v.Values[d][0])
		}
	}
	return varying, fixed
}
