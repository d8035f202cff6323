package results

import (
	"errors"
	"fmt"
	"slices"

	"reprise/experiments"
	"reprise/metrics"
	"reprise/reports/ordered"
	"reprise/reports/prose"
	"reprise/runner/store"
)

// A listing gives an experiment's values of one dimension.
type listing func(*Experiment) []string

func always(values ...string) listing { return func(*Experiment) []string { return values } }

// View fills in what a selection leaves open. A dimension that is shown takes all
// its values. One that is not takes the total, the first metric and the main splits.
func (e *Experiment) View(s experiments.Selection, shown ...Dimension) *View {
	v := e.newView(s, shown)
	systems, variants := listing((*Experiment).SystemNames), always(experiments.Base)
	splits := listing(func(e *Experiment) []string { return e.Splits })
	if s.Study != "" {
		systems, variants, splits = ofStudy(s.Study)
	}
	v.Values[BySystem] = ordered.Or(s.System, v.union(systems)...)
	for _, name := range ordered.Or(s.Variant, v.union(variants)...) {
		v.Values[ByVariant] = append(v.Values[ByVariant], v.VariantNamed(s.Study, name))
	}
	v.choose(BySetup, s.Setup, (*Experiment).SetupNames, (*Experiment).SetupNames)
	v.chooseSplits(s.Split, splits)
	v.chooseCategories(s.Category, func(e *Experiment) []string {
		return e.CategoriesOn(v.valuesIn(e, BySetup), v.valuesIn(e, BySplit))
	})
	v.chooseMetrics(s.Metric)
	v.noteOwnValues()
	if s.Experiment != nil {
		v.noteUnknown(BySystem, s.System, (*Experiment).ownAndQuotedSystems)
		v.noteUnknown(BySetup, s.Setup, (*Experiment).SetupNames)
		v.noteUnknown(ByMetric, s.Metric, func(e *Experiment) []string {
			return slices.Concat(metrics.Names(e.Metrics), experiments.Costs)
		})
	}
	v.addMeans()
	return v
}

func (e *Experiment) newView(s experiments.Selection, shown []Dimension) *View {
	v := &View{Labeller: e.Labeller, shown: shown, averaged: ParseDimensions(s.Mean...), own: map[string]Address{}}
	for _, name := range ordered.Or(s.Experiments(), e.Name) {
		v.Values[ByExperiment] = append(v.Values[ByExperiment], name)
		other, err := e.results.Experiment(name)
		switch {
		case err == nil:
			v.Experiments = append(v.Experiments, other)
		case errors.Is(err, store.ErrNoResults):
			v.Notes = append(v.Notes, fmt.Sprintf("The experiment %s has no results here; run it with the same --out.", name))
		default:
			e.results.fail(err)
		}
	}
	if s.Experiment != nil {
		v.Labeller = joinLabellers(e, v.Experiments)
	}
	return v
}

// ofStudy lists what a study has, in each experiment that has the study.
func ofStudy(name string) (systems, variants, splits listing) {
	of := func(list func(*Experiment, *store.Study) []string) listing {
		return func(e *Experiment) []string {
			if study := e.Study(name); study != nil {
				return list(e, study)
			}
			return nil
		}
	}
	systems = of(func(_ *Experiment, study *store.Study) []string { return study.Systems })
	variants = of(func(_ *Experiment, study *store.Study) (names []string) {
		if study.Kind != experiments.Curve {
			names = append(names, experiments.Base)
		}
		for _, v := range study.Variants {
			names = append(names, v.Name)
		}
		return names
	})
	return systems, variants, of((*Experiment).StudySplits)
}

func (v *View) union(list listing) []string {
	var all ordered.Set
	for _, e := range v.Experiments {
		all.Add(list(e)...)
	}
	return all.List
}

// choose takes the values that are asked for, or else all of a dimension that is
// shown and the usual ones of any other.
func (v *View) choose(d Dimension, asked []string, all, usual listing) {
	switch {
	case len(asked) > 0:
		v.Values[d] = asked
		return
	case slices.Contains(v.shown, d):
		v.Values[d] = v.union(all)
		return
	}
	v.Values[d] = v.union(usual)
	oneEach := !slices.ContainsFunc(v.Experiments, func(e *Experiment) bool { return len(usual(e)) != 1 })
	if oneEach && len(v.Values[d]) > 1 {
		v.Values[d] = []string{""}
		for _, e := range v.Experiments {
			v.own[e.Name] = v.own[e.Name].With(d, usual(e)[0])
		}
	}
}

func (v *View) valuesIn(e *Experiment, d Dimension) []string {
	return ordered.Or(ordered.Of(v.own[e.Name].Get(d)), v.Values[d]...)
}

// splitsNamed replaces "test" by the named test sets.
func (v *View) splitsNamed(names []string, splits listing) []string {
	var named []string
	for _, name := range names {
		named = ordered.Union(named, ordered.Or(selectSplits(v.union(splits), name), name))
	}
	return named
}

// chooseSplits takes the main splits, and says so, if none that is asked for was scored.
func (v *View) chooseSplits(names []string, splits listing) {
	main := func(e *Experiment) []string {
		if len(splits(e)) == 0 {
			return nil
		}
		return mainSplits(splits(e))
	}
	asked, scored := v.splitsNamed(names, splits), v.union(splits)
	absent := ordered.Without(asked, scored...)
	switch {
	case len(scored) == 0:
	case len(asked) > 0 && len(absent) == len(asked):
		asked = v.union(main)
		v.Notes = append(v.Notes, "Nothing was scored"+v.On(absent[0])+"; these figures are"+v.On(prose.And(asked))+".")
	case len(selectSplits(scored, experiments.Test)) > 0:
		v.noteUnknown(BySplit, selectSplits(absent, experiments.Test), splits) // a misspelt test set
	}
	if slices.Contains(v.averaged, BySplit) {
		v.choose(BySplit, asked, main, main) // a mean of dev and test would mean nothing
	} else {
		v.choose(BySplit, asked, splits, main)
	}
}

func (v *View) chooseCategories(asked []string, all listing) {
	v.choose(ByCategory, asked, all, always(metrics.All))
	if len(asked) == 0 {
		v.Values[ByCategory] = append(ordered.Without(v.Values[ByCategory], metrics.All), metrics.All)
	}
}

// chooseMetrics leaves out the metrics that would only repeat another.
func (v *View) chooseMetrics(asked []string) {
	own := func(e *Experiment) []string {
		var found ordered.Set
		for _, category := range v.Values[ByCategory] {
			found.Add(e.MetricsOf(category)...)
		}
		return slices.DeleteFunc(metrics.Names(e.Metrics), func(name string) bool { return !found.Has(name) })
	}
	v.choose(ByMetric, asked, own, func(e *Experiment) []string {
		if slices.Equal(v.Values[ByCategory], []string{metrics.All}) {
			return own(e)[:1]
		}
		return []string{e.Metrics[0].Name}
	})
}

// noteOwnValues says what each experiment shows, where they differ.
func (v *View) noteOwnValues() {
	for _, e := range v.Experiments {
		if own, differ := v.own[e.Name]; differ && own.With(BySetup, "") != (Address{}) {
			v.Notes = append(v.Notes, prose.Sentence(v.Label(ByExperiment, e.Name)+": "+v.Quantity(own, false)))
		}
	}
}

// noteUnknown names the values that no experiment has. The parser cannot know them.
func (v *View) noteUnknown(d Dimension, asked []string, known listing) {
	for _, name := range ordered.Without(asked, v.union(known)...) {
		v.Notes = append(v.Notes, fmt.Sprintf("No result has the %s “%s”.", d, name))
	}
}
