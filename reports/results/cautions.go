package results

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"reprise/experiments"
	"reprise/reports/ordered"
	"reprise/reports/prose"
	"reprise/runner/store"
)

// SampleNote goes with every figure of the embedded sample.
const SampleNote = "The sample corpus is model-labelled: these figures only show that the program works."

// cautionsOf returns the footnotes of runs that make one figure.
func cautionsOf(runs []*store.Run) []string {
	var cautions ordered.Set
	var found [][]string
	for _, run := range runs {
		cautions.Add(SourceCautions(run.Sources...)...)
		for _, caution := range run.Cautions {
			cautions.Add(prose.Sentence(caution))
		}
		cautions.Add(OverrideCaution(run.Overrides))
		if run.Evaluation != nil {
			found = append(found, run.Evaluation.Cautions)
		}
	}
	return ordered.Union(cautions.List, mergeCautions(found))
}

// SourceCautions returns the footnotes on the sample and on unknown releases of a corpus.
func SourceCautions(sources ...store.Source) []string {
	var cautions ordered.Set
	for _, s := range sources {
		if s.Sample {
			cautions.Add(SampleNote)
		}
		cautions.Add(releaseCaution(s))
	}
	return cautions.List
}

func releaseCaution(s store.Source) string {
	if !s.Corpus || s.Sample || s.Known {
		return ""
	}
	return "This copy of " + s.Name + " is not the known release."
}

// OverrideCaution names the overrides that may change a figure, and is empty if
// there are none.
func OverrideCaution(overrides []string) string {
	harmless := []string{"title", "description", "split", "slurm", "table", "plot", "claim", "labels", "latex", "statistics"}
	overrides = slices.DeleteFunc(slices.Clone(overrides), func(o string) bool {
		return slices.Contains(harmless, o[:max(0, strings.IndexAny(o, ".= "))])
	})
	if len(overrides) == 0 {
		return ""
	}
	return "Changed by --set " + strings.Join(overrides, " --set ") + "."
}

// Departures returns how the runs depart from the experiment file or the known corpus.
func (g *Group) Departures() []string {
	var found ordered.Set
	for _, run := range g.Runs {
		found.Add(OverrideCaution(run.Overrides))
		for _, source := range run.Sources {
			found.Add(releaseCaution(source))
		}
	}
	return found.List
}

// CorpusDepartures is like [Group.Departures], for the corpus of a setup.
func (e *Experiment) CorpusDepartures(setup string) []string {
	var found ordered.Set
	for _, g := range e.Groups {
		if g.Place.Setup != setup || g.Place.Variant != experiments.Base {
			continue
		}
		for _, source := range g.Runs[0].Sources {
			found.Add(releaseCaution(source))
		}
		found.Add(OverrideCaution(slices.DeleteFunc(slices.Clone(g.Runs[0].Overrides), func(o string) bool {
			return !strings.HasPrefix(o, "data") && !strings.HasPrefix(o, "setup")
		})))
	}
	return found.List
}

// number matches a number that starts a word, and so is not part of a name or in quotes.
var number = regexp.MustCompile(`(^|[\s(])(\d+(?:\.\d+)?)\b`)

// mergeCautions makes one footnote of those that several seeds or folds found and
// that differ only in their numbers: "In 2 of 5 runs: 3–7 answers are unknown."
func mergeCautions(ofEachRun [][]string) []string {
	type kind struct {
		wording string // without the numbers
		nth     int    // of the run's cautions with this wording
	}
	var kinds []kind
	alike := map[kind][]string{}
	for _, cautions := range ofEachRun {
		seen := map[string]int{}
		for _, caution := range ordered.Union(cautions) {
			wording := number.ReplaceAllString(caution, "${1}0")
			k := kind{wording, seen[wording]}
			seen[wording]++
			if alike[k] == nil {
				kinds = append(kinds, k)
			}
			alike[k] = append(alike[k], caution)
		}
	}
	var merged []string
	for _, k := range kinds {
		text := withRanges(alike[k])
		if len(alike[k]) < len(ofEachRun) || text != alike[k][0] {
			text = fmt.Sprintf("In %d of %d runs: %s", len(alike[k]), len(ofEachRun), text)
		}
		merged = append(merged, prose.Sentence(text))
	}
	return merged
}

// withRanges returns the first of some texts with one wording, and the range of
// each number in which they differ.
func withRanges(texts []string) string {
	var numbers [][]string // for each position, the number in each text
	for _, text := range texts {
		for i, match := range number.FindAllStringSubmatch(text, -1) {
			if i == len(numbers) {
				numbers = append(numbers, nil)
			}
			numbers[i] = append(numbers[i], match[2])
		}
	}
	return number.ReplaceAllStringFunc(texts[0], func(match string) string {
		values := numbers[0]
		numbers = numbers[1:]
		ends := ordered.Of(slices.MinFunc(values, byValue), slices.MaxFunc(values, byValue))
		return strings.TrimSuffix(match, values[0]) + strings.Join(ends, "–")
	})
}
