package tabulate

import (
	"slices"
	"strconv"

	"reprise/experiments"
	"reprise/reports/results"
)

// A contest is the scores of which the best is set in bold.
type contest struct {
	address results.Address // without the dimensions in which the rivals differ
	gold    string          // scores on different data are no rivals
}

// embolden marks the best of our systems, or of a study's variants, as rounded. A
// score that a quoted figure beats is not the best, and gets no bold.
func (p *pivot) embolden() {
	rival := results.BySystem
	if study := p.view.Study(p.declared.Study); study != nil && study.Kind != experiments.Curve {
		rival = results.ByVariant
	}
	rivalsOf := func(e *entry) results.Address {
		a := e.address.With(rival, "")
		if slices.Contains(p.across, rival) == slices.Contains(p.across, results.ByExperiment) {
			a.Experiment = "" // the experiments' systems stand in one list
		}
		return a
	}
	contests, bestQuoted := map[contest][]*entry{}, map[results.Address]float64{}
	for e := range p.each {
		a, published := rivalsOf(e), p.view.Published(e.address)
		switch {
		case e.figure.Defined() && e.figure.Kind == results.Score:
			contests[contest{a, e.figure.Gold}] = append(contests[contest{a, e.figure.Gold}], e)
		case published != nil && published.Quoted && published.Incomparable() == "":
			bestQuoted[a] = max(bestQuoted[a], e.rounded())
		}
	}
	marked := false
	for c, rivals := range contests {
		best := bestQuoted[c.address]
		for _, e := range rivals {
			best = max(best, e.rounded())
		}
		for _, e := range rivals {
			e.cells[oursPart].Bold = len(rivals) > 1 && best > 0 && e.rounded() == best
			marked = marked || e.cells[oursPart].Bold
		}
	}
	if !marked {
		return
	}
	p.boldNote = "Bold marks the " + rival.String() + " with the highest score"
	if len(bestQuoted) > 0 {
		p.boldNote += ", unless a quoted figure is higher"
	}
	p.boldNote += ". It does not mean that the difference is significant."
}

// rounded returns the figure as it is shown, or zero.
func (e *entry) rounded() float64 {
	value, _ := strconv.ParseFloat(e.cells[oursPart].Figure, 64)
	return value
}
