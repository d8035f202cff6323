package runner

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"reprise/experiments"
	"reprise/metrics"
	"reprise/runner/store"
)

// A search chooses settings on dev or by cross-validation, with the first seed.
type search struct {
	points []searchPoint
	seeded bool
	chosen *searchPoint
	grid   string // a digest of the points
}

type searchPoint struct {
	experiments.Point
	slots []*Slot // one for each fold
}

type searchID struct {
	variant   string
	outerFold int
}

// searchFor returns the search from which a variant takes its settings in a fold,
// or nil. Within a fold the search sees only what that fold trains on.
func (c cellPlanner) searchFor(v experiments.Variant, outerFold int, wanted bool) (*search, error) {
	if c.cell.Search == nil {
		return nil, nil
	}
	if !slices.ContainsFunc(c.Experiment.Studies, func(s experiments.Study) bool { return s.Name == v.Study && s.Reselect }) {
		v = experiments.Variant{Name: experiments.Base}
	}
	id := searchID{v.Name, outerFold}
	s := c.found[id]
	if s == nil {
		var err error
		if s, err = c.addSearch(v, outerFold); err != nil {
			return nil, err
		}
		c.found[id], c.searches = s, append(c.searches, s)
	}
	if wanted {
		s.want()
	}
	return s, nil
}

func (s *search) want() {
	for _, point := range s.points {
		for _, slot := range point.slots {
			slot.want(true)
		}
	}
}

// searchSplit returns the split on which a search chooses.
func (c cellPlanner) searchSplit(outerFold int) string {
	if on := c.Experiment.Select.On; outerFold == 0 && (on != "" || c.corpus.HasDev()) {
		return cmp.Or(on, experiments.Dev)
	}
	return experiments.CV
}

func (c cellPlanner) addSearch(v experiments.Variant, outerFold int) (*search, error) {
	split := c.searchSplit(outerFold)
	s := &search{}
	for _, point := range c.cell.Search {
		p := searchPoint{Point: point}
		for _, fold := range c.folds(split) {
			slot := &Slot{spec: c.spec(v), fixed: v.Changes}
			slot.spec = slot.under(point)
			slot.spec.split, slot.spec.Fold, slot.spec.OuterFold, slot.spec.Point = split, fold, outerFold, point.Name
			if err := c.addSlot(slot); err != nil {
				return nil, err
			}
			p.slots, s.seeded = append(p.slots, slot), s.seeded || slot.Run.Seeded
		}
		s.points, s.grid = append(s.points, p), digest("%s %s", s.grid, point.Name)
	}
	return s, nil
}

// Update attaches the evaluations that the sink holds, settles the searches whose
// points have all been scored, and fills the slots that waited for them.
func (p *Plan) Update(sink Sink) error {
	if err := p.attach(sink); err != nil {
		return err
	}
	for _, s := range p.searches {
		if err := p.choose(s); err != nil {
			return err
		}
	}
	for _, slot := range p.Slots {
		if slot.Run != nil || slot.search.chosen == nil {
			continue
		}
		run, err := p.newRun(slot.under(slot.search.chosen.Point))
		if err != nil {
			return err
		}
		// Folds may choose differently, and are still one system: the one that searches this grid.
		run.Basis = digest("%s %s", slot.probe.Basis, slot.search.grid)
		run.Key = digest("%s %s", run.Key, run.Basis)
		slot.Run = run
	}
	p.Slots = slices.DeleteFunc(p.Slots, func(s *Slot) bool {
		return s.Run != nil && !s.Run.Seeded && s.Run.Seed != p.Experiment.Seeds[0]
	})
	return p.attach(sink)
}

func (p *Plan) attach(sink Sink) error {
	runs := slices.DeleteFunc(p.Runs(), func(r *Run) bool { return r.Evaluation != nil })
	keys := make([]string, len(runs))
	for i, run := range runs {
		keys[i] = run.EvaluationKey
	}
	found, err := sink.Evaluations(keys)
	for _, run := range runs {
		run.Evaluation = found[run.EvaluationKey]
	}
	return err
}

// choose takes the best point, and the first of those that tie. A search with a
// missing point chooses nothing: test would be scored again once it arrives.
func (p *Plan) choose(s *search) error {
	if s.chosen != nil {
		return nil
	}
	var chosen *searchPoint
	best, by := math.Inf(-1), p.Experiment.Select
	metric, _ := metrics.Named(p.taskType.Metrics, by.Metric) // the parser has checked the name
	var categories []string
	for i := range s.points {
		var folds [][]metrics.Tally
		for _, slot := range s.points[i].slots {
			if slot.Run.Evaluation == nil {
				return nil
			}
			folds = append(folds, slot.Run.Evaluation.Tallies)
		}
		categories = categories[:0]
		for _, score := range metrics.Scores(metrics.Pool(folds...), []metrics.Metric{metric}) {
			if math.IsNaN(score.Value) {
				continue
			}
			if categories = append(categories, score.Category); score.Category == by.Category && score.Value > best {
				chosen, best = &s.points[i], score.Value
			}
		}
	}
	if chosen == nil {
		return p.Experiment.At("select").Errorf("the search cannot choose, because none of its runs has a value of %s in the category %q%s",
			by.Metric, by.Category, experiments.Suggest(by.Category, categories))
	}
	s.chosen = chosen
	for _, slot := range chosen.slots {
		slot.Run.Chosen = true
	}
	return nil
}

// Unfinished returns a line for each wanted run that has no result.
func (p *Plan) Unfinished() []string {
	var lines []string
	said := map[store.Place]bool{}
	for _, slot := range p.Slots {
		place := slot.spec.Place
		switch {
		case !slot.spec.wanted:
		case slot.Run == nil:
			if place.Seed = 0; !said[place] {
				said[place], lines = true, append(lines, fmt.Sprintf("%s: waits for its search, which needs a score for every combination of settings", place))
			}
		case slot.Run.Evaluation == nil:
			lines = append(lines, fmt.Sprintf("%s on %s: %s", slot.Run.Name(), slot.Run.Split, cmp.Or(slot.Run.Failure, "not run")))
		}
	}
	return lines
}
