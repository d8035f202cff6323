package thesis

import (
	"regexp"
	"strings"

	"reprise/reports/ordered"
	"reprise/reports/results"
)

const statisticsReferences = `@book{efron1993bootstrap,
  author    = {Bradley Efron and Robert J. Tibshirani},
  title     = {An Introduction to the Bootstrap},
  publisher = {Chapman \& Hall},
  year      = {1993},
}
@inproceedings{yeh2000significance,
  author    = {Alexander Yeh},
  title     = {More Accurate Tests for the Statistical Significance of Result Differences},
  booktitle = {Proceedings of {COLING} 2000},
  pages     = {947--953},
  year      = {2000},
}
@article{holm1979multiple,
  author  = {Sture Holm},
  title   = {A Simple Sequentially Rejective Multiple Test Procedure},
  journal = {Scandinavian Journal of Statistics},
  volume  = {6},
  number  = {2},
  pages   = {65--70},
  year    = {1979},
}`

var entryStart = regexp.MustCompile(`(?m)^\s*@\w+\s*\{\s*([^,\s]+)`)

// Bibliography gathers the BibTeX entries of the corpora, the task, the models,
// the published figures and the statistics, each key once.
func Bibliography(e *results.Experiment) string {
	var texts []string
	for _, s := range e.Sources() {
		texts = append(texts, s.Citation)
	}
	texts = append(texts, e.Citations...)
	for _, name := range ordered.Keys(e.Report.Published, e.Report.PublishedOrder...) {
		texts = append(texts, e.Report.Published[name].BibTeX)
	}
	all := strings.Join(append(texts, statisticsReferences), "\n")

	var entries []string
	var keys ordered.Set
	starts := entryStart.FindAllStringSubmatchIndex(all, -1)
	for i, start := range starts {
		end := len(all)
		if i+1 < len(starts) {
			end = starts[i+1][0]
		}
		if key := strings.ToLower(all[start[2]:start[3]]); !keys.Has(key) {
			keys.Add(key)
			entries = append(entries, strings.TrimSpace(all[start[0]:end]))
		}
	}
	return strings.Join(entries, "\n\n") + "\n"
}
