package results

import (
	"fmt"
	"slices"

	"reprise/experiments"
	"reprise/metrics"
	"reprise/metrics/stats"
	"reprise/reports/ordered"
	"reprise/runner/store"
)

// An Experiment is one experiment's declaration and results.
type Experiment struct {
	store.Experiment
	*Labeller

	Runs      []store.Run // as planned, with the points of searches
	TestUses  []store.TestUse
	Groups    []*Group // as planned, without the points of searches
	Searches  []*Search
	Published []*Published // none for the sample, which is not comparable with any
	Sample    bool         // the corpus is the embedded, model-labelled sample

	results     *Results
	stored      *store.Results
	groups      map[Address]*Group
	variants    map[string]store.Variant
	scored      map[dataset]map[string]metrics.Tally // by category, summed over all systems
	classes     ordered.Set                          // the categories that are labels from the data
	corpus      corpus
	publishedAt map[Address]*Published
	units       shared[units]         // by [Group.Gold]
	samples     shared[*stats.Sample] // by unit and [Group.outcomesKey]
}

// A dataset is what the systems are scored on.
type dataset struct{ setup, split string }

func (r *Results) load(name string) (*Experiment, error) {
	stored, err := r.read(name)
	if err != nil {
		return nil, err
	}
	e := &Experiment{Experiment: stored.Experiment, Runs: stored.Runs, TestUses: stored.TestUses, results: r, stored: stored}
	if len(e.Metrics) == 0 || len(e.Splits) == 0 {
		return nil, fmt.Errorf("the record of %s names no metric or no split; run it again", name)
	}
	e.variants = map[string]store.Variant{}
	for _, study := range e.Studies {
		for _, v := range study.Variants {
			e.variants[v.Name] = v
		}
	}
	e.Labeller = newLabeller(&e.Experiment)
	e.Sample = slices.ContainsFunc(e.Sources(), func(s store.Source) bool { return s.Sample })
	e.indexRuns()
	e.indexCorpus()
	return e, e.indexPublished()
}

func (e *Experiment) indexRuns() {
	var current, points []*store.Run
	for i := range e.Runs {
		switch run := &e.Runs[i]; {
		case run.Superseded:
		case run.Point != "":
			points = append(points, run)
		default:
			current = append(current, run)
		}
	}
	e.groups, e.scored = map[Address]*Group{}, map[dataset]map[string]metrics.Tally{}
	for _, runs := range partition(current, placeOf) {
		g := e.newGroup(runs, e.CrossValidation.Folds)
		e.groups[g.Place] = g
		e.Groups = append(e.Groups, g)
		e.indexCategories(g)
	}
	e.indexSearches(points)
	e.cautionChosenOnDev()
}

// partition returns the runs that share a key, in the order of each key's first run.
func partition[K comparable](runs []*store.Run, keyOf func(*store.Run) K) [][]*store.Run {
	var parts [][]*store.Run
	position := map[K]int{}
	for _, run := range runs {
		key := keyOf(run)
		i, seen := position[key]
		if !seen {
			i = len(parts)
			position[key] = i
			parts = append(parts, nil)
		}
		parts[i] = append(parts[i], run)
	}
	return parts
}

// Err returns [Results.Err] of the results that the experiment came from.
func (e *Experiment) Err() error { return e.results.Err() }

// Group returns the current runs at an address, or nil if there are none.
func (e *Experiment) Group(a Address) *Group { return e.groups[a.Place()] }

// Address returns where a system's headline figure is: in the total, on the first
// main split and under the first setup.
func (e *Experiment) Address(system string) Address {
	return Address{
		Experiment: e.Name, Split: e.MainSplits()[0], Setup: e.SetupNames()[0],
		System: system, Variant: experiments.Base, Category: metrics.All, Metric: e.Headline(),
	}
}

// System returns a system's declaration, or nil.
func (e *Experiment) System(name string) *store.System {
	if i := slices.IndexFunc(e.Systems, func(s store.System) bool { return s.Name == name }); i >= 0 {
		return &e.Systems[i]
	}
	return nil
}

// Study returns a study's declaration, or nil.
func (e *Experiment) Study(name string) *store.Study {
	if i := slices.IndexFunc(e.Studies, func(s store.Study) bool { return s.Name == name }); i >= 0 {
		return &e.Studies[i]
	}
	return nil
}

// SystemNames returns the systems in the order of the file.
func (e *Experiment) SystemNames() []string {
	var names []string
	for _, s := range e.Systems {
		names = append(names, s.Name)
	}
	return names
}

// SetupNames returns the setups in the order of the file. There is at least one.
func (e *Experiment) SetupNames() []string {
	var names []string
	for _, s := range e.Setups {
		names = append(names, s.Name)
	}
	return ordered.Or(names, experiments.DefaultSetup)
}

// MainSplits returns the splits that are shown unless others are asked for: the
// test sets, or else the last split that was scored.
func (e *Experiment) MainSplits() []string { return mainSplits(e.Splits) }

// ExploredSplits returns the splits whose errors are shown: the test sets only if
// nothing else was scored.
func (e *Experiment) ExploredSplits() []string { return exploredSplits(e.Splits) }

// StudySplits returns the splits on which a study's variants are scored.
func (e *Experiment) StudySplits(study *store.Study) []string {
	var splits ordered.Set
	for _, g := range e.Groups {
		if g.Place.Variant != experiments.Base && experiments.Selects(study.Split, g.Place.Split) {
			splits.Add(g.Place.Split)
		}
	}
	return ordered.Or(splits.List, study.Split)
}

func mainSplits(scored []string) []string {
	return ordered.Or(selectSplits(scored, experiments.Test), scored[len(scored)-1])
}

func exploredSplits(scored []string) []string {
	if others := ordered.Without(scored, selectSplits(scored, experiments.Test)...); len(others) > 0 {
		return others[:1]
	}
	return scored
}

// selectSplits returns the splits that a name stands for.
func selectSplits(splits []string, name string) []string {
	return slices.DeleteFunc(slices.Clone(splits), func(split string) bool { return !experiments.Selects(name, split) })
}

// Sources returns the corpora and files that the current runs read.
func (e *Experiment) Sources() []store.Source {
	var sources []store.Source
	seen := map[store.Source]bool{}
	for i := range e.Runs {
		for _, s := range e.Runs[i].Sources {
			if !seen[s] && !e.Runs[i].Superseded {
				seen[s] = true
				sources = append(sources, s)
			}
		}
	}
	return sources
}
