package runner

import (
	"reprise/experiments"
)

func (p *Plan) tooManyRuns() error {
	return p.Experiment.At("").Errorf("the experiment has more than the limit of %d runs", experiments.MaxRuns)
}

// checkSize refuses an experiment that is past the limit before its runs are planned one
// by one. It leaves any other fault for the planning to report.
func (p *Plan) checkSize() error {
	seeds := len(p.Experiment.Seeds)
	if p.countRuns(func(cellPlanner, string) int { return seeds }) <= experiments.MaxRuns {
		return nil
	}
	// Only a planned run shows whether a system needs more than one seed.
	total := p.countRuns(func(c cellPlanner, split string) int {
		spec := c.spec(experiments.Variant{Name: experiments.Base})
		spec.split = split
		if c.cell.Search != nil {
			spec.settings = spec.settings.With(c.cell.Search[0].Changes)
		}
		if run, err := p.newRun(spec); err == nil && run.Seeded {
			return seeds
		}
		return 1
	})
	if total > experiments.MaxRuns {
		return p.tooManyRuns()
	}
	return nil
}

// countRuns counts the runs of all cells, given the number of seeds of each. It leaves out
// the searches that a study repeats.
func (p *Plan) countRuns(seedsOf func(c cellPlanner, split string) int) (total int) {
	for i := 0; i < len(p.Experiment.Cells) && total <= experiments.MaxRuns; i++ {
		cell := &p.Experiment.Cells[i]
		corpus, err := p.corpusOf(cell)
		if err != nil {
			continue
		}
		c := cellPlanner{Plan: p, cell: cell, corpus: corpus}
		scorings := p.scoringsOf(cell, corpus, true)
		runs := 0
		for _, v := range append([]experiments.Variant{{}}, cell.Variants...) {
			for _, s := range scorings[v.Study] {
				runs += len(p.folds(s.split))
			}
		}
		total += runs * seedsOf(c, scorings[""][0].split)

		outerFolds := map[int]bool{}
		for _, s := range scorings[""] {
			for _, fold := range p.folds(s.split) {
				outerFolds[fold] = true
			}
		}
		for fold := range outerFolds {
			total += len(cell.Search) * len(p.folds(c.searchSplit(fold)))
		}
	}
	return total
}
