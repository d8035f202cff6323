package results

import (
	"slices"

	"reprise/experiments"
)

// A Name is a variant, a system, a setup or an experiment, as a table's baseline or a
// side of a claim names it.
type Name struct {
	Dimension Dimension
	Value     string
}

// Name finds out what a name stands for, trying the kinds in the order given at
// [Name]. The variants of the given study may leave out the study's name.
func (v *View) Name(study, name string) (n Name, ok bool) {
	variant := v.VariantNamed(study, name)
	inAny := func(list listing) bool { return slices.Contains(v.union(list), name) }
	switch {
	case v.Variant(variant).Name != "" || name == experiments.Base && study != "":
		return Name{ByVariant, variant}, true
	case inAny((*Experiment).ownAndQuotedSystems):
		return Name{BySystem, name}, true
	case inAny((*Experiment).SetupNames):
		return Name{BySetup, name}, true
	case slices.Contains(v.Values[ByExperiment], name):
		return Name{ByExperiment, name}, true
	}
	return n, false
}

// Move returns the address with the name in place. A system that the address's own
// experiment lacks is taken from the first experiment of the view that has it.
func (v *View) Move(a Address, to Name) Address {
	hasSystem := func(e *Experiment) bool { return slices.Contains(e.ownAndQuotedSystems(), to.Value) }
	if e := v.Experiment(a); to.Dimension == BySystem && e != nil && !hasSystem(e) {
		a.Experiment = v.Experiments[slices.IndexFunc(v.Experiments, hasSystem)].Name
	}
	return a.With(to.Dimension, to.Value)
}

func (e *Experiment) ownAndQuotedSystems() []string {
	return slices.Concat(e.SystemNames(), e.Quoted(false))
}
