package results

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"reprise/experiments"
	"reprise/reports/ordered"
	"reprise/reports/prose"
	"reprise/runner/store"
)

// Runs are some runs of an experiment that differ only in split, seed and fold.
type Runs struct {
	Experiment *Experiment
	Name       string
	groups     map[string]*Group // by split
}

// Find returns the runs that a selector names. That is a run's number, or
//
//	[EXPERIMENT:]SYSTEM[:SETUP][:VARIANT][@previous]
//
// A selector that names no experiment is about the usual one or, if that is empty,
// the only one that has its system. The system and the setup may be left out where
// there is only one. For numbers and @previous, the results must be [WithHistory].
func (r *Results) Find(selector, usual string) (*Runs, error) {
	if id, err := strconv.ParseInt(selector, 10, 64); err == nil {
		return r.findNumber(id)
	}
	selector, previous := strings.CutSuffix(selector, "@previous")
	name, rest, err := r.cutExperiment(selector, usual)
	if err != nil {
		return nil, err
	}
	e, err := r.Experiment(name)
	if err != nil {
		return nil, err
	}
	if id, err := strconv.ParseInt(rest, 10, 64); err == nil && e.System(rest) == nil {
		return e.findNumber(id)
	}
	place, err := e.parsePlace(rest)
	if err != nil {
		return nil, err
	}
	return e.find(place, previous)
}

func (r *Results) findNumber(id int64) (*Runs, error) {
	name, err := r.db.ExperimentOf(id)
	if err != nil {
		return nil, err
	}
	e, err := r.Experiment(name)
	if err != nil {
		return nil, err
	}
	return e.findNumber(id)
}

func (e *Experiment) findNumber(id int64) (*Runs, error) {
	found := &Runs{Experiment: e, groups: map[string]*Group{}}
	for i := range e.Runs {
		if run := &e.Runs[i]; run.ID == id {
			found.Name = fmt.Sprintf("run %d (%s)", id, run.Name())
			found.groups[run.Split] = e.newGroup([]*store.Run{run}, 0)
		}
	}
	if found.Name == "" {
		return nil, fmt.Errorf("%s has no run %d", e.Name, id)
	}
	return found, nil
}

// cutExperiment returns the experiment that a selector is about, and the rest of the selector.
func (r *Results) cutExperiment(selector, usual string) (name, rest string, err error) {
	stored, err := r.db.Experiments()
	if err != nil {
		return "", "", err
	}
	if file, after, ok := strings.Cut(selector, ".toml"); ok && slices.Contains(stored, experiments.NameOf(file+".toml")) {
		selector = experiments.NameOf(file+".toml") + after
	}
	name, rest = cutName(selector, stored)
	if name != "" || usual != "" || len(stored) == 1 {
		return cmp.Or(name, usual, stored[0]), rest, nil
	}
	var owners []string
	for _, name := range stored {
		e, err := r.Experiment(name)
		if err != nil {
			return "", "", err
		}
		if system, _ := cutName(selector, e.SystemNames()); system != "" {
			owners = append(owners, name)
		}
	}
	first, _, _ := strings.Cut(selector, ":")
	switch {
	case len(owners) == 1:
		return owners[0], selector, nil
	case len(owners) > 1:
		return "", "", fmt.Errorf("%s is a system of %s; name one, as in %s:%s", first, strings.Join(owners, " and "), owners[0], selector)
	case selector == "":
		return "", "", fmt.Errorf("name an experiment%s", experiments.Suggest("", stored))
	}
	return "", "", fmt.Errorf("no experiment or system is called %q%s", first, experiments.Suggest(first, stored))
}

// cutName removes the longest of some names from the start of a selector, with the
// colon or slash after it. It returns "" and the selector if none is there.
func cutName(selector string, names []string) (name, rest string) {
	for _, n := range names {
		after, ok := strings.CutPrefix(selector, n)
		if ok && len(n) > len(name) && (after == "" || after[0] == ':' || after[0] == '/') {
			name = n
		}
	}
	if name == "" {
		return "", selector
	}
	return name, selector[min(len(selector), len(name)+1):]
}

// cutOrOnly is like cutName, but the only name there is may be left out.
func cutOrOnly(selector string, names []string) (name, rest string) {
	name, rest = cutName(selector, names)
	if name == "" && len(names) == 1 {
		name = names[0]
	}
	return name, rest
}

// parsePlace returns a place without its split.
func (e *Experiment) parsePlace(selector string) (Address, error) {
	var systems, variants ordered.Set
	for i := range e.Runs {
		systems.Add(e.Runs[i].System)
		variants.Add(e.Runs[i].Variant)
	}
	setups := e.SetupNames()
	system, rest := cutOrOnly(selector, systems.List)
	setup, rest := cutOrOnly(rest, setups)
	a := Address{Experiment: e.Name, Setup: setup, System: system, Variant: cmp.Or(rest, experiments.Base)}
	first, _, _ := strings.Cut(selector, ":")
	switch {
	case system == "" && selector == "":
		return a, fmt.Errorf("name a system of %s, as in %s:SYSTEM%s", e.Name, e.Name, experiments.Suggest("", systems.List))
	case system == "" || rest == selector && !variants.Has(a.Variant):
		return a, fmt.Errorf("%s has no system %q%s", e.Name, first, experiments.Suggest(first, systems.List))
	case setup == "":
		return a, fmt.Errorf("name a setup of %s, as in %s:%s%s", e.Name, system, setups[0], experiments.Suggest(rest, setups))
	case !variants.Has(a.Variant):
		known := slices.Concat(setups, variants.List)
		return a, fmt.Errorf("%s has no setup or variant %q%s", e.Name, rest, experiments.Suggest(rest, known))
	}
	return a, nil
}

// find returns the current runs at a place on every split, or those that they superseded.
func (e *Experiment) find(place Address, previous bool) (*Runs, error) {
	found := &Runs{Experiment: e, Name: e.Name + ": " + e.Describe(place, BySystem, BySetup, ByVariant), groups: map[string]*Group{}}
	var matching []*store.Run
	for i := range e.Runs {
		run := &e.Runs[i]
		if placeOf(run) == place.With(BySplit, run.Split) && run.Point == "" && run.Superseded == previous {
			matching = append(matching, run)
		}
	}
	for _, runs := range partition(matching, placeOf) {
		split, current := runs[0].Split, e.Group(placeOf(runs[0]))
		if !previous {
			found.groups[split] = current
		} else if earlier := latestBefore(runs, current); len(earlier) > 0 {
			found.groups[split] = e.newGroup(earlier, 0)
		}
	}
	switch {
	case len(found.groups) == 0 && previous:
		return nil, fmt.Errorf("%s has no superseded run with other settings, data or code", found.Name)
	case len(found.groups) == 0:
		return nil, fmt.Errorf("%s has not been run", found.Name)
	case previous:
		found.Name += " (superseded)"
	}
	return found, nil
}

// latestBefore picks, of superseded runs, the finished ones of the newest
// configuration that is not the current one.
func latestBefore(runs []*store.Run, current *Group) []*store.Run {
	type seedAndFold struct{ seed, fold int }
	var kept []*store.Run
	seen := map[seedAndFold]bool{}
	for _, run := range slices.Backward(runs) { // they come oldest first
		if run.Evaluation == nil || current != nil && run.Basis == current.Runs[0].Basis {
			continue
		}
		key := seedAndFold{run.Seed, run.Fold}
		if !seen[key] && (kept == nil || run.Basis == kept[0].Basis) {
			seen[key] = true
			kept = append(kept, run)
		}
	}
	return kept
}

func (s *Runs) splits() []string {
	return ordered.Keys(s.groups, slices.Concat([]string{experiments.Dev, experiments.CV}, s.Experiment.Splits)...)
}

// ExploredSplits returns the splits that a name stands for. Without a name, it
// returns dev or cv, and the test sets only if there is neither.
func (s *Runs) ExploredSplits(name string) []string {
	if name != "" {
		return ordered.Or(selectSplits(s.splits(), name), name)
	}
	return exploredSplits(s.splits())
}

// SharedSplits returns the splits that a name stands for. Without a name, it
// returns the test sets that both were scored on, or else the last such split.
func (s *Runs) SharedSplits(other *Runs, name string) []string {
	onlyOurs := ordered.Without(s.splits(), slices.Collect(maps.Keys(other.groups))...)
	shared := ordered.Or(ordered.Without(s.splits(), onlyOurs...), s.splits()[0])
	if name != "" {
		return ordered.Or(selectSplits(shared, name), name)
	}
	return mainSplits(shared)
}

// On returns the finished runs on a split.
func (s *Runs) On(split string) (*Group, error) {
	g := s.groups[split]
	switch {
	case g == nil:
		return nil, fmt.Errorf("%s was not scored on %s, only on %s", s.Name, split, prose.And(s.splits()))
	case !g.Done():
		return nil, fmt.Errorf("%s has no result on %s: %s", s.Name, split, g.Cautions[len(g.Cautions)-1])
	}
	return g, nil
}
