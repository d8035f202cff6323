package reports

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"reprise/experiments"
	"reprise/runner/store"
)

// Runs are some runs of an experiment that differ only in split, seed and fold.
type Runs struct {
	report *Report
	name   string
	groups map[string]*group // by split
}

const previous = "@previous"

// Find returns the runs that a selector names:
//
//	SYSTEM[:SETUP][:VARIANT][@previous]
//
// or a run's number. With @previous they are those that the current ones
// superseded, and for that and for a number the results must hold the history.
func (r *Report) Find(selector string) (*Runs, error) {
	name, _ := strings.CutSuffix(selector, previous)
	found := &Runs{report: r, groups: map[string]*group{}}
	runsOn := map[string][]*store.Run{}
	id, err := strconv.ParseInt(selector, 10, 64)
	if err == nil && r.system(selector) == nil {
		for i := range r.results.Runs {
			if run := &r.results.Runs[i]; run.ID == id {
				found.name = fmt.Sprintf("run %d (%s)", id, run.Name())
				found.groups[run.Split] = newGroup(placeOf(run), []*store.Run{run}, 0)
			}
		}
		if found.name == "" {
			return nil, fmt.Errorf("%s has no run %d", r.Name, id)
		}
		return found, nil
	}

	want, err := r.parseSelector(name)
	if err != nil {
		return nil, err
	}
	found.name = r.Name + ": " + r.name(want.at("", ""), bySystem, bySetup, byVariant)
	for i := range r.results.Runs {
		run := &r.results.Runs[i]
		if want[bySplit] = run.Split; placeOf(run) == want && run.Point == "" && run.Superseded == (name != selector) {
			runsOn[run.Split] = append(runsOn[run.Split], run)
		}
	}
	for split, runs := range runsOn {
		if want[bySplit] = split; name == selector {
			found.groups[split] = r.groups[want]
		} else if runs = latestBefore(runs, r.groups[want]); len(runs) > 0 {
			found.groups[split] = newGroup(want, runs, 0)
		}
	}
	switch {
	case len(found.groups) == 0 && name != selector:
		return nil, fmt.Errorf("%s has no superseded run with other settings, data or code", found.name)
	case len(found.groups) == 0:
		return nil, fmt.Errorf("%s has not been run", found.name)
	case name != selector:
		found.name += " (superseded)"
	}
	return found, nil
}

// CutName removes the longest of some names from the start of a selector, with the
// colon or slash after it. It returns "" and the selector if none is there.
func CutName(selector string, names []string) (name, rest string) {
	for _, n := range names {
		if after, ok := strings.CutPrefix(selector, n); ok && len(n) > len(name) && (after == "" || after[0] == ':' || after[0] == '/') {
			name = n
		}
	}
	if name == "" {
		return "", selector
	}
	return name, selector[min(len(selector), len(name)+1):]
}

// parseSelector returns a place without its split. A system and a setup may be
// left out where there is only one.
func (r *Report) parseSelector(selector string) (p place, err error) {
	var systems, variants set
	for i := range r.results.Runs {
		systems.add(r.results.Runs[i].System)
		variants.add(r.results.Runs[i].Variant)
	}
	setups, rest := r.setupNames(), selector
	if p[bySystem], rest = CutName(rest, systems.list); p[bySystem] == "" && len(systems.list) == 1 {
		p[bySystem] = systems.list[0]
	}
	if p[bySetup], rest = CutName(rest, setups); p[bySetup] == "" && len(setups) == 1 {
		p[bySetup] = setups[0]
	}
	first, _, _ := strings.Cut(selector, ":")
	switch p[byVariant] = cmp.Or(rest, experiments.Base); {
	case p[bySystem] == "" && selector == "":
		return p, fmt.Errorf("name a system of %s, as in %s:SYSTEM%s", r.Name, r.Name, experiments.Suggest("", systems.list))
	case p[bySystem] == "" || rest == selector && !variants.seen[p[byVariant]]:
		return p, fmt.Errorf("%s has no system %q%s", r.Name, first, experiments.Suggest(first, systems.list))
	case p[bySetup] == "":
		return p, fmt.Errorf("name a setup of %s, as in %s:%s%s", r.Name, p[bySystem], setups[0], experiments.Suggest(rest, setups))
	case !variants.seen[p[byVariant]]:
		return p, fmt.Errorf("%s has no setup or variant %q%s", r.Name, rest, experiments.Suggest(rest, slices.Concat(setups, variants.list)))
	}
	return p, nil
}

// latestBefore picks, of superseded runs, the finished ones of the newest
// configuration that is not the current one.
func latestBefore(runs []*store.Run, current *group) []*store.Run {
	var basis string
	var kept []*store.Run
	seen := map[[2]int]bool{}
	for _, run := range slices.Backward(runs) { // they come oldest first
		if run.Evaluation == nil || current != nil && run.Basis == current.runs[0].Basis {
			continue
		}
		if key := [2]int{run.Seed, run.Fold}; (basis == "" || run.Basis == basis) && !seen[key] {
			basis, seen[key], kept = run.Basis, true, append(kept, run)
		}
	}
	return kept
}

func (s *Runs) splits() []string { return inOrder([]string{experiments.Dev, experiments.CV}, s.groups) }

// on returns the finished runs on a split.
func (s *Runs) on(split string) (*group, error) {
	switch g := s.groups[split]; {
	case g == nil:
		return nil, fmt.Errorf("%s was not scored on %s, only on %s", s.name, split, joinAnd(s.splits()))
	case !g.done():
		return nil, fmt.Errorf("%s has no result on %s: %s", s.name, split, g.cautions[len(g.cautions)-1])
	default:
		return g, nil
	}
}
