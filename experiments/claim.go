package experiments

import (
	"maps"
	"slices"
)

// A Claim is a [claim.NAME] section: it says that one side scores higher than another,
// at every place that its selection picks.
//
// A side is one name or several, each of a variant, a system, a setup or an
// experiment. What a side does not name comes from the selection.
type Claim struct {
	Selection
	Better []string `toml:"better"`
	Than   []string `toml:"than"`
	Source string   `toml:"source"`
}

// Evidence names the runs that put a reason to the test. What it leaves empty is the
// same as for the published figure.
type Evidence struct {
	Experiment string `toml:"experiment"`
	Variant    string `toml:"variant"` // as STUDY/VARIANT
	System     string `toml:"system"`
	Setup      string `toml:"setup"`
}

func (c *reportChecker) claim(claim Claim) {
	c.selection(claim.Selection, "")
	if len(claim.Mean) > 0 {
		c.fault("a mean cannot be tested; without this line, the claim is tested on each part", "mean")
	}
	if slices.ContainsFunc(claim.Metric, func(metric string) bool { return slices.Contains(Costs, metric) }) {
		c.fault("times and sizes cannot be tested; name a score", ByMetric)
	}
	switch {
	case len(claim.Better) == 0 || len(claim.Than) == 0 || slices.Contains(slices.Concat(claim.Better, claim.Than), ""):
		c.fault(`needs two sides, such as better = "mine" and than = "baseline"`)
	case slices.Equal(claim.Better, claim.Than):
		c.fault("is the same as better", "than")
	case claim.Experiment == nil: // only the results say which names other experiments have
		c.side("better", claim.Better, claim.Study)
		c.side("than", claim.Than, claim.Study)
	}
}

// side checks that the names on one side of a claim exist, and are of different kinds.
func (c *reportChecker) side(key string, names []string, study string) {
	systems, variants := slices.Concat(c.Systems, c.quoted), c.variantsFor(study)
	c.oneOf([]string{key}, "system, setup or variant", slices.Concat(systems, c.Setups, variants), names...)
	seen := map[string]bool{}
	for _, name := range names {
		kind := BySetup
		switch {
		case slices.Contains(variants, name):
			kind = ByVariant
		case slices.Contains(systems, name):
			kind = BySystem
		case !slices.Contains(c.Setups, name):
			continue
		}
		if seen[kind] {
			c.fault("names more than one "+kind+"; declare a claim for each", key)
		}
		seen[kind] = true
	}
}

// variantsFor returns the names that variants have in a section that selects a study,
// or none. The variants of that study may leave out its name.
func (c *reportChecker) variantsFor(study string) []string {
	var names []string
	for _, v := range c.Variants {
		names = append(names, v.Name)
		if v.Study == study {
			names = append(names, v.Label, Base)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// evidence checks that each shown_by belongs to a reason, and names other runs.
func (c *reportChecker) evidence(p *Published) {
	for _, line := range slices.Sorted(maps.Keys(p.ShownBy)) {
		evidence := p.ShownBy[line]
		if _, ok := p.Expect[line]; !ok {
			c.fault("needs a reason, and the figures that are expected instead", "shown_by", line)
		}
		switch {
		case evidence == Evidence{} || evidence == Evidence{System: line}:
			c.fault(`names no other runs; write for example { variant = "STUDY/VARIANT" } or { experiment = "NAME" }`, "shown_by", line)
		case evidence.Experiment == "":
			c.oneOf([]string{"shown_by", line, ByVariant}, "variant", c.variantsFor(""), evidence.Variant)
			c.oneOf([]string{"shown_by", line, BySystem}, "system", c.Systems, evidence.System)
			c.oneOf([]string{"shown_by", line, BySetup}, "setup", c.Setups, evidence.Setup)
		}
	}
}
