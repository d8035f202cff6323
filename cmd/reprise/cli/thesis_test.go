package cli

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"reprise/experiments"
	"reprise/metrics"
	"reprise/reports"
	"reprise/reports/results"
	"reprise/runner/store"
	"reprise/systems"
	"reprise/systems/task"
)

// Every shipped table must fit a page of a thesis. No corpus is needed for that: the
// scores are made up, and as wide as real ones.
func TestShippedTablesFitAPage(t *testing.T) {
	if _, err := exec.LookPath("pdflatex"); err != nil {
		t.Skip(err)
	}
	t.Parallel()
	dir := t.TempDir()
	a := &app{tasks: withOutsideModels(systems.Tasks()), out: dir}
	r, err := a.newRunner(nil)
	db, dbErr := store.Create(a.database())
	if err = cmp.Or(err, dbErr); err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	var thesis strings.Builder
	thesis.WriteString(`\documentclass[11pt,a4paper]{report}\usepackage{booktabs,graphicx}\begin{document}` + "\n")
	for _, name := range experiments.Shipped() {
		e, err := r.Load(name, nil)
		if err != nil {
			t.Fatal(err)
		}
		if err := inventResults(db, e, a.tasks[slices.IndexFunc(a.tasks, func(t task.Type) bool { return t.Name == e.Task })]); err != nil {
			t.Fatal(err)
		}
		if err := eachExperiment(db, []string{name}, func(e *results.Experiment) error { return reports.New(e).Print(&thesis, "tex") }); err != nil {
			t.Fatal(err)
		}
		thesis.WriteString("\\clearpage\n")
	}
	if err := os.WriteFile(filepath.Join(dir, "thesis.tex"), []byte(thesis.String()+`\end{document}`), 0o666); err != nil {
		t.Fatal(err)
	}
	c := exec.Command("pdflatex", "-draftmode", "-halt-on-error", "-interaction=nonstopmode", "thesis")
	c.Dir = dir
	log, err := c.Output()
	if faults := regexp.MustCompile(`(?m)^(!|Overfull|.*too large|.*multiply defined).*`).FindAllString(string(log), -1); err != nil || faults != nil {
		t.Errorf("pdflatex: %v\n%s", err, strings.Join(faults, "\n"))
	}
}

func inventResults(db *store.Store, e *experiments.Experiment, t task.Type) error {
	d := &store.Experiment{Name: e.Name, Metrics: t.Metrics, Categories: t.Categories, Positive: t.Positive, Splits: []string{"dev", "test"}, Report: e.Report}
	for _, s := range e.Systems {
		d.Systems = append(d.Systems, store.System{Name: s.Name, Label: s.Label})
	}
	for _, s := range e.Setups {
		d.Setups = append(d.Setups, store.Setup(s))
	}
	for _, s := range e.Studies {
		study := store.Study{Name: s.Name, Label: s.Label, Kind: s.Kind, Split: "dev", Systems: s.Systems}
		for _, cell := range e.Cells {
			for _, v := range cell.Variants {
				if variant := (store.Variant{Name: v.Name, Label: v.Label, Baseline: v.Baseline}); v.Study == s.Name && !slices.Contains(study.Variants, variant) {
					study.Variants = append(study.Variants, variant)
				}
			}
		}
		d.Studies = append(d.Studies, study)
	}
	categories := slices.Clone(t.Categories)
	for _, table := range e.Report.Tables {
		categories = append(categories, table.Category...)
	}
	slices.Sort(categories)
	categories = slices.DeleteFunc(slices.Compact(categories), func(c string) bool { return c == metrics.All })

	var runs []store.Run
	var bundles []*store.Bundle
	for seed := range min(2, len(e.Seeds)) {
		key := fmt.Sprint(e.Name, seed)
		b := &store.Bundle{Key: key, Fit: store.Fit{Key: key}}
		right := float64(8000 + seed)
		b.Outcomes = []metrics.Outcome{{Categories: categories, Counts: metrics.Counts{Matched: right, Predicted: 1e4, Gold: 1e4, Correct: right, Items: 1e4}}}
		b.Tallies, bundles = metrics.Tallies(b.Outcomes), append(bundles, b)
		for _, cell := range e.Cells {
			for _, v := range append([]experiments.Variant{{Name: experiments.Base}}, cell.Variants...) {
				for _, split := range d.Splits {
					place := store.Place{Experiment: e.Name, System: cell.System.Name, Setup: cell.Setup.Name, Variant: v.Name, Seed: seed}
					runs = append(runs, store.Run{Key: fmt.Sprintf("%#v", place), Place: place, Split: split, EvaluationKey: key})
				}
			}
		}
	}
	return cmp.Or(db.Declare(d, runs, nil), db.Save(bundles, nil))
}
