package reports

import (
	"slices"

	"reprise/experiments"
	"reprise/metrics"
)

// pick returns the values that are asked for, or else all of a dimension that is
// shown and the usual ones of one that is not.
func pick(asked []string, shown bool, all []string, usual ...string) []string {
	switch {
	case len(asked) > 0:
		return asked
	case shown:
		return all
	}
	return usual
}

// choose fills in what a selection leaves open. If none of the splits that it
// asks for was scored, it takes one that was, and says so.
func (r *Report) choose(s experiments.Selection, shown ...dimension) (c choice, notes []string) {
	var systems, allMetrics []string
	for _, system := range r.Systems {
		systems = append(systems, system.Name)
	}
	for _, m := range r.Metrics {
		allMetrics = append(allMetrics, m.Name)
	}
	splits, main, variants := r.Splits, r.mainSplit(), []string{experiments.Base}
	if study := r.study(s.Study); study != nil {
		systems, splits, main = study.Systems, []string{study.Split}, study.Split
		if study.Kind == experiments.Curve {
			variants = nil
		}
		for _, v := range study.Variants {
			variants = append(variants, v.Name)
		}
	}
	c[bySystem], c[bySetup] = pick(s.System, true, systems), pick(s.Setup, true, r.setupNames())
	c[byVariant] = slices.Clone(pick(s.Variant, true, variants))
	for i, name := range c[byVariant] {
		c[byVariant][i] = r.variantNamed(s.Study, name)
	}
	c[bySplit] = pick(s.Split, slices.Contains(shown, bySplit), splits, main)
	if !slices.ContainsFunc(c[bySplit], func(split string) bool { return slices.Contains(splits, split) }) {
		notes = []string{"Nothing was scored" + r.on(c[bySplit][0]) + "; these figures are" + r.on(main) + "."}
		c[bySplit] = []string{main}
	}
	c[byCategory] = pick(s.Category, slices.Contains(shown, byCategory), r.categories(c[bySetup], c[bySplit]), metrics.All)
	c[byMetric] = pick(s.Metric, slices.Contains(shown, byMetric), allMetrics, allMetrics[0])
	return c, notes
}

// variantNamed lets a variant be named without its study.
func (r *Report) variantNamed(study, name string) string {
	if _, ok := r.variants[study+"/"+name]; ok {
		return study + "/" + name
	}
	return name
}

func (r *Report) setupNames() []string {
	var names []string
	for _, s := range r.Setups {
		names = append(names, s.Name)
	}
	return pick(names, false, nil, experiments.DefaultSetup)
}

// baselineOf returns the address from which a variant's effect is measured, or
// the address itself if there is none.
func (r *Report) baselineOf(a address) address {
	if baseline := r.variants[a[byVariant]].Baseline; baseline != "" {
		return a.with(byVariant, baseline)
	}
	return a
}
