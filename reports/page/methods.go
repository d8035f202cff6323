package page

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reprise/experiments"
	"reprise/metrics"
	"reprise/metrics/stats"
	"reprise/reports/format"
	"reprise/reports/ordered"
	"reprise/reports/prose"
	"reprise/reports/results"
	"reprise/runner/store"
)

// A topic is one part of the methods section.
type topic struct {
	Title      string
	Paragraphs []string
	Systems    []systemView
}

// methods writes what was done from the record alone.
func methods(e *results.Experiment) []topic {
	return slices.DeleteFunc([]topic{
		{Title: "Data", Paragraphs: dataMethods(e)},
		{Title: "Systems", Systems: describeSystems(e)},
		{Title: "Notes from the runs", Paragraphs: runNotes(e)},
		{Title: "Choice of settings", Paragraphs: selectionMethods(e)},
		{Title: "Seeds and statistics", Paragraphs: statisticsMethods(e)},
		{Title: "Use of the test set", Paragraphs: testMethods(e)},
		{Title: "Software", Paragraphs: softwareMethods(e)},
	}, func(t topic) bool { return len(t.Paragraphs)+len(t.Systems) == 0 })
}

func dataMethods(e *results.Experiment) []string {
	var lines ordered.Set
	for _, s := range e.Sources() {
		line := prose.Sentence(fmt.Sprintf("%s (digest %.12s)", cmp.Or(s.Title, s.Name), s.Digest))
		line = strings.Join(append([]string{line}, uses(e, s)...), " ")
		if s.Licence != "" {
			line += " " + prose.Sentence("Licence: "+s.Licence)
		}
		lines.Add(strings.Join(ordered.Union([]string{line}, results.SourceCautions(s)), " "))
	}
	for _, split := range ordered.Without(e.CorpusSplits(), results.WholeCorpus) {
		var sizes []string
		value := func(statistic string) float64 {
			f, _ := e.Figure(results.Address{Experiment: e.Name, Split: split, Setup: e.SetupNames()[0]}.At(metrics.All, statistic))
			return f.Value
		}
		for _, noun := range []string{"document", "sentence", "token", "item"} {
			if n := value(noun + "s"); n > 0 {
				sizes = append(sizes, prose.Plural(int(n), noun))
			}
		}
		if sizes == nil {
			continue
		}
		line := fmt.Sprintf("%s has %s.", prose.Capital(split), prose.And(sizes))
		if n := value("in_training"); n > 0 {
			line += fmt.Sprintf(" Train also has %s of its sentences.", format.Size(n))
		}
		lines.Add(line)
	}
	return lines.List
}

// uses says what a source was used for, and by which systems unless by all.
func uses(e *results.Experiment, source store.Source) []string {
	var purposes ordered.Set
	users := map[string][]string{}
	for _, s := range e.Systems {
		for _, purpose := range s.Uses[source.Name] {
			purposes.Add(purpose)
			users[purpose] = append(users[purpose], e.Label(results.BySystem, s.Name))
		}
	}
	var sentences []string
	for _, purpose := range purposes.List {
		sentence := "Used for " + purpose
		if len(users[purpose]) < len(e.Systems) {
			sentence += ", by " + prose.And(users[purpose])
		}
		sentences = append(sentences, prose.Sentence(sentence))
	}
	return sentences
}

// runNotes returns what the steps measured or found amiss, on the main split and
// with the first seed.
func runNotes(e *results.Experiment) []string {
	var corpusNotes []string
	for _, note := range e.Notes {
		corpusNotes = append(corpusNotes, prose.Sentence(note))
	}
	var notes prose.Notes
	for _, g := range e.Groups {
		if g.Done() && g.Place.Variant == experiments.Base && slices.Contains(e.MainSplits(), g.Place.Split) {
			name := e.Describe(g.Place, results.BySystem, results.BySetup)
			if len(e.MainSplits()) > 1 {
				name += "," + e.On(g.Place.Split)
			}
			notes.Add(name)
			for _, note := range g.Runs[0].Evaluation.Notes {
				notes.Add(name, prose.Sentence(note))
			}
		}
	}
	all := ordered.Union(corpusNotes, notes.List())
	return all[:min(len(all), listedRows)]
}

func selectionMethods(e *results.Experiment) []string {
	var lines []string
	for _, s := range e.Searches[:min(len(e.Searches), listedRows)] {
		a, who := s.Criterion, e.Describe(s.Criterion, results.BySystem, results.ByVariant, results.BySetup)
		if s.OuterFold > 0 {
			who += fmt.Sprintf(", within fold %d", s.OuterFold)
		}
		choice := "nothing yet"
		if g := s.Chosen(); g != nil {
			choice = g.Runs[0].Point
		}
		lines = append(lines, fmt.Sprintf("%s: a search of %s by %s in the category “%s” chose %s.",
			who, prose.Plural(len(s.Points), "point"), e.Quantity(a, false), e.Label(results.ByCategory, a.Category), choice))
	}
	return lines
}

func statisticsMethods(e *results.Experiment) []string {
	var seeded, once, seeds ordered.Set
	var units format.Units
	crossValidated := false
	for _, g := range e.Groups {
		if g.Place.Variant == experiments.Base {
			units.Add(g.Figure(metrics.All, e.Metrics[0].Name))
		}
		crossValidated = crossValidated || g.Place.Split == experiments.CV
		if !g.Runs[0].Seeded {
			once.Add(e.Label(results.BySystem, g.Place.System))
			continue
		}
		seeded.Add(e.Label(results.BySystem, g.Place.System))
		for _, folds := range g.Seeds {
			seeds.Add(fmt.Sprint(folds[0].Seed))
		}
	}
	var lines []string
	if len(seeds.List) == 1 {
		lines = append(lines, fmt.Sprintf("Run with the one seed %s: %s.", seeds.List[0], prose.And(seeded.List)))
	} else if seeds.List != nil {
		lines = append(lines, fmt.Sprintf("Run with the seeds %s: %s. A score is the mean over the seeds, and sd is their sample standard deviation.",
			prose.And(seeds.List), prose.And(seeded.List)))
	}
	if once.List != nil {
		lines = append(lines, fmt.Sprintf("These systems are deterministic, so they ran once: %s.", prose.And(once.List)))
	}
	if cv := e.CrossValidation; crossValidated {
		lines = append(lines, fmt.Sprintf("Cross-validation has %d folds, cut by %s with seed %d. Its scores pool the out-of-fold outcomes.", cv.Folds, cv.By, cv.Seed))
	}
	return append(lines, fmt.Sprintf("Intervals are 95%% percentile bootstrap intervals, and p-values come from two-sided paired approximate randomisation, "+
		"with Holm's correction within each table. Both resample %s %d times, the same ones for all seeds.", &units, stats.Resamples))
}

func testMethods(e *results.Experiment) []string {
	var lines []string
	for _, use := range e.TestUses[:min(len(e.TestUses), listedRows)] {
		lines = append(lines, fmt.Sprintf("%s has been scored on test in %s (%s), counting superseded runs.",
			e.Label(results.BySystem, use.System), prose.Plural(use.Configurations, "configuration"), prose.Plural(use.Evaluations, "evaluation")))
	}
	return ordered.Or(lines, "Nothing has been scored on test.")
}

func softwareMethods(e *results.Experiment) []string {
	var versions ordered.Set
	for _, run := range e.Runs {
		if done := run.Evaluation; done != nil && !run.Superseded {
			versions.Add(fmt.Sprintf("Computed by reprise %s on %s.", done.Version, done.Platform))
		}
	}
	return ordered.Union(versions.List, []string{results.OverrideCaution(e.Overrides)})
}
