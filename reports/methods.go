package reports

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reprise/experiments"
	"reprise/metrics"
	"reprise/metrics/stats"
	"reprise/runner/store"
)

// A topic is one part of the methods section.
type topic struct {
	Title      string
	Paragraphs []string
	Settings   []settingList
}

type settingList struct {
	Title    string
	Settings []store.Setting
}

// methods writes what was done from the record alone.
func (r *Report) methods() []topic {
	return slices.DeleteFunc([]topic{
		{Title: "Data", Paragraphs: r.dataMethods()},
		r.systemMethods(),
		{Title: "Notes from the runs", Paragraphs: r.runNotes()},
		{Title: "Choice of settings", Paragraphs: r.selectionMethods()},
		{Title: "Seeds and statistics", Paragraphs: r.statisticsMethods()},
		{Title: "Use of the test set", Paragraphs: r.testMethods()},
		{Title: "Software", Paragraphs: r.softwareMethods()},
	}, func(t topic) bool { return len(t.Paragraphs) == 0 })
}

func (r *Report) sources() []store.Source {
	var sources []store.Source
	seen := map[store.Source]bool{}
	for i := range r.results.Runs {
		for _, s := range r.results.Runs[i].Sources {
			if !seen[s] && !r.results.Runs[i].Superseded {
				seen[s], sources = true, append(sources, s)
			}
		}
	}
	return sources
}

func (r *Report) dataMethods() []string {
	var lines set
	for _, s := range r.sources() {
		line := sentence(fmt.Sprintf("%s (digest %.12s)", cmp.Or(s.Title, s.Name), s.Digest))
		if s.Licence != "" {
			line += " " + sentence("Licence: "+s.Licence)
		}
		lines.add(strings.Join(distinct([]string{line}, sourceCautions([]store.Source{s})), " "))
	}
	for _, split := range []string{"train", experiments.Dev, experiments.Test} {
		var sizes []string
		value := func(statistic string) float64 {
			return r.corpus.values[place{bySplit: split, bySetup: r.setupNames()[0]}.at(metrics.All, statistic)].Value
		}
		for _, noun := range []string{"document", "sentence", "token", "item"} {
			if n := value(noun + "s"); n > 0 {
				sizes = append(sizes, plural(int(n), noun))
			}
		}
		if sizes == nil {
			continue
		}
		line := fmt.Sprintf("%s has %s.", capital(split), joinAnd(sizes))
		if n := value("in_training"); n > 0 {
			line += fmt.Sprintf(" Train also has %s of its sentences.", count(n))
		}
		lines.add(line)
	}
	return lines.list
}

// runNotes returns what the steps measured or found amiss, on the main split and
// with the first seed.
func (r *Report) runNotes() []string {
	var notes seriesNotes
	for _, g := range r.ordered {
		if g.done() && g.place[byVariant] == experiments.Base && g.place[bySplit] == r.mainSplit() {
			name := r.name(g.place.at("", ""), bySystem, bySetup)
			notes.add(name)
			for _, note := range g.runs[0].Evaluation.Notes {
				notes.add(name, sentence(note))
			}
		}
	}
	all := notes.list()
	return all[:min(len(all), listedRows)]
}

func (r *Report) systemMethods() topic {
	t := topic{Title: "Systems"}
	for _, s := range r.Systems[:min(len(r.Systems), listedRows)] {
		var training set
		for _, setup := range r.setupNames() {
			for _, split := range r.Splits {
				if g := r.groups[place{split, setup, s.Name, experiments.Base}]; g != nil && split != experiments.CV {
					training.add(fmt.Sprintf("on %s to score %s", g.runs[0].Training, split))
				}
			}
			p := place{r.mainSplit(), setup, s.Name, experiments.Base}
			if g := r.groups[p]; g != nil {
				title := "Settings of " + r.name(p.at("", ""), bySystem, bySetup)
				if g.runs[0].Fold > 0 && len(s.Searched) > 0 {
					title += ", in the first fold"
				}
				t.Settings = append(t.Settings, settingList{title, g.runs[0].Settings})
			}
		}
		line := fmt.Sprintf("%s is the model %s", r.label(bySystem, s.Name), s.Model)
		if s.Help != "" {
			line += ": " + s.Help
		}
		if line = sentence(line); training.list != nil {
			line += " It was fitted " + joinAnd(training.list) + "."
		}
		t.Paragraphs = append(t.Paragraphs, line)
	}
	return t
}

func (r *Report) selectionMethods() []string {
	var lines []string
	for _, s := range r.searches[:min(len(r.searches), listedRows)] {
		a, who := r.criterion(s), r.name(s.place.at("", ""), bySystem, byVariant, bySetup)
		if s.outerFold > 0 {
			who += fmt.Sprintf(", within fold %d", s.outerFold)
		}
		choice := "nothing yet"
		if g := s.chosen(); g != nil {
			choice = g.runs[0].Point
		}
		lines = append(lines, fmt.Sprintf("%s: a search of %s by %s in the category “%s” chose %s.",
			who, plural(len(s.points), "point"), r.quantity(a, false), r.label(byCategory, a[byCategory]), choice))
	}
	return lines
}

func (r *Report) statisticsMethods() []string {
	var seeded, once, seeds set
	crossValidated := false
	for _, g := range r.ordered {
		crossValidated = crossValidated || g.place[bySplit] == experiments.CV
		if !g.runs[0].Seeded {
			once.add(r.label(bySystem, g.place[bySystem]))
			continue
		}
		seeded.add(r.label(bySystem, g.place[bySystem]))
		for _, folds := range g.seeds {
			seeds.add(fmt.Sprint(folds[0].Seed))
		}
	}
	var lines []string
	if len(seeds.list) == 1 {
		lines = append(lines, fmt.Sprintf("Run with the one seed %s: %s.", seeds.list[0], joinAnd(seeded.list)))
	} else if seeds.list != nil {
		lines = append(lines, fmt.Sprintf("Run with the seeds %s: %s. A score is the mean over the seeds, and sd is their sample standard deviation.",
			joinAnd(seeds.list), joinAnd(seeded.list)))
	}
	if once.list != nil {
		lines = append(lines, fmt.Sprintf("Deterministic, and so run once: %s.", joinAnd(once.list)))
	}
	if cv := r.CrossValidation; crossValidated {
		lines = append(lines, fmt.Sprintf("Cross-validation has %d folds, cut by %s with seed %d. Its scores pool the out-of-fold outcomes.", cv.Folds, cv.By, cv.Seed))
	}
	return append(lines, fmt.Sprintf("Intervals are 95%% percentile bootstrap intervals, and p-values come from two-sided paired approximate randomisation, "+
		"with Holm's correction within each table. Both resample sentences %d times, the same ones for all seeds.", stats.Resamples))
}

func (r *Report) testMethods() []string {
	var lines []string
	for _, use := range r.results.TestUses[:min(len(r.results.TestUses), listedRows)] {
		lines = append(lines, fmt.Sprintf("%s has been scored on test in %s (%s), counting superseded runs.",
			r.label(bySystem, use.System), plural(use.Configurations, "configuration"), plural(use.Evaluations, "evaluation")))
	}
	return pick(lines, false, nil, "Nothing has been scored on test.")
}

func (r *Report) softwareMethods() []string {
	var versions set
	for _, run := range r.results.Runs {
		if e := run.Evaluation; e != nil && !run.Superseded {
			versions.add(fmt.Sprintf("Computed by reprise %s on %s.", e.Version, e.Platform))
		}
	}
	return distinct(versions.list, []string{overrideCaution(r.Overrides)})
}
