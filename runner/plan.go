package runner

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"reprise/experiments"
	"reprise/runner/store"
	"reprise/runner/trial"
	"reprise/systems/step"
	"reprise/systems/task"
)

// A Filter narrows or redirects a plan from the command line.
type Filter struct {
	Systems []string // nil for all
	Split   string   // empty for those of the file
}

// A Plan lists an experiment's runs.
//
// What a filter leaves out is planned too, though never computed. That way a
// result outside the filter stays current exactly as long as it is valid.
type Plan struct {
	Experiment *experiments.Experiment
	Filter     Filter
	Slots      []*Slot
	Statistics []store.Statistic // set by Runner.Read

	runner     *Runner
	taskType   task.Type
	schema     experiments.TaskSchema
	tasks      map[string]*boundTask // by the digest of their settings
	searches   []*search
	statistics map[string]step.Step[[]trial.Description] // by setup
	studySplit map[string]string
}

// A Slot is a place for a run. If the run takes its settings from a search, the
// slot is empty until every point has been scored.
type Slot struct {
	Run *Run

	spec     runSpec
	declared bool // it scores the system as declared, and not only as a study's baseline
	search   *search
	probe    *Run // the run under the search's first point, which checks the settings
	fixed    experiments.Settings
}

// Expected returns the slot's run or, while it is empty, one in the same place.
func (s *Slot) Expected() *Run { return cmp.Or(s.Run, s.probe) }

// HasKey reports whether key is that of the slot's evaluation. Before a search is settled,
// the slot is known by the key of its evaluation under the first point, so that counts too.
func (s *Slot) HasKey(key string) bool {
	return key == s.probe.EvaluationKey || key == s.Expected().EvaluationKey
}

// Wanted reports whether the filter asks for the slot's run.
func (s *Slot) Wanted() bool { return s.spec.wanted }

// Plan expands an experiment into runs and checks every setting. It reads the files that
// the cache does not know yet, and trains nothing.
func (r *Runner) Plan(e *experiments.Experiment, f Filter) (*Plan, error) {
	defer r.reader.endPlan()
	p := r.newPlan(e, f)
	var names []string
	for _, s := range e.Systems {
		names = append(names, s.Name)
	}
	for _, name := range f.Systems {
		if !slices.Contains(names, name) {
			return nil, experiments.Position{File: "--system"}.Errorf("%s has no system %q%s", e.Name, name, experiments.Suggest(name, names))
		}
	}
	if err := p.checkSize(); err != nil {
		return nil, err
	}
	for _, system := range names {
		slots, searches := len(p.Slots), len(p.searches)
		wanted := f.Systems == nil || slices.Contains(f.Systems, system)
		for i := range e.Cells {
			if e.Cells[i].System.Name != system {
				continue
			}
			err := p.addCell(&e.Cells[i], wanted)
			if err != nil && wanted {
				return nil, err
			}
			if err != nil {
				// Nothing shows that its earlier results are still valid, so they are superseded.
				r.Observer.Warn(fmt.Sprintf("%s: the tables leave out %s: %v", e.Name, system, err))
				p.Slots, p.searches = p.Slots[:slots], p.searches[:searches]
				break
			}
		}
	}
	return p, context.Cause(r.Context)
}

func (r *Runner) newPlan(e *experiments.Experiment, f Filter) *Plan {
	p := &Plan{
		Experiment: e, Filter: f, runner: r, tasks: map[string]*boundTask{},
		statistics: map[string]step.Step[[]trial.Description]{}, studySplit: map[string]string{},
	}
	p.taskType, p.schema = r.task(e.Task)
	if r.Source == nil && len(r.digester.Known) == 0 {
		r.reader.loadCodeDigests()
	}
	return p
}

// addCell plans a system under a setup: as declared, and in each of its variants.
func (p *Plan) addCell(cell *experiments.Cell, wanted bool) error {
	corpus, err := p.corpusOf(cell)
	if err != nil {
		return err
	}
	scorings := p.scoringsOf(cell, corpus, wanted)
	c := cellPlanner{Plan: p, cell: cell, corpus: corpus, found: map[searchID]*search{}}
	if err := c.addVariant(experiments.Variant{Name: experiments.Base}, scorings[""]); err != nil {
		return err
	}
	for _, v := range cell.Variants {
		if err := c.addVariant(v, scorings[v.Study]); err != nil {
			return err
		}
	}
	return nil
}

// corpusOf returns a cell's corpus. The first cell of a setup gives its statistics.
func (p *Plan) corpusOf(cell *experiments.Cell) (task.Corpus, error) {
	settings := cell.Settings
	if cell.Search != nil {
		settings = settings.With(cell.Search[0].Changes)
	}
	t, err := p.bindTask(settings, cell.At)
	if err != nil {
		return task.Corpus{}, err
	}
	if !p.statistics[cell.Setup.Name].IsSet() {
		statistics := trial.Statistics{Task: t.scorer, Corpus: t.corpus.Read}
		p.statistics[cell.Setup.Name] = step.New(p.runner.planner, step.Reading, "count the corpus", statistics)
	}
	return t.corpus, nil
}

// A cellPlanner adds the slots of one cell.
type cellPlanner struct {
	*Plan
	cell   *experiments.Cell
	corpus task.Corpus
	found  map[searchID]*search
}

func (c cellPlanner) spec(v experiments.Variant) runSpec {
	refit := c.Experiment.Select.Refit
	if v.Refit != nil {
		refit = *v.Refit
	}
	return runSpec{
		Experiment: c.Experiment.Name, System: c.cell.System.Name, Setup: c.cell.Setup.Name, Variant: v.Name, Seed: c.Experiment.Seeds[0],
		cell: c.cell, settings: c.cell.Settings.With(v.Changes), share: v.Share, examples: v.Examples, refit: refit,
	}
}

func (c cellPlanner) addVariant(v experiments.Variant, scorings []scoring) error {
	for _, s := range scorings {
		for _, fold := range c.folds(s.split) {
			search, err := c.searchFor(v, fold, s.wanted)
			if err != nil {
				return err
			}
			spec := c.spec(v)
			spec.split, spec.Fold, spec.wanted = s.split, fold, s.wanted
			for _, spec.Seed = range c.Experiment.Seeds {
				slot := &Slot{spec: spec, declared: s.declared, search: search, fixed: v.Changes}
				if err := c.addSlot(slot); err != nil {
					return err
				}
				if !slot.probe.Seeded && (search == nil || !search.seeded) {
					break
				}
			}
		}
	}
	return nil
}

func (p *Plan) addSlot(slot *Slot) (err error) {
	if len(p.Slots) == experiments.MaxRuns {
		return p.tooManyRuns()
	}
	p.Slots = append(p.Slots, slot)
	if slot.search != nil {
		slot.probe, err = p.newRun(slot.under(slot.search.points[0].Point))
		return err
	}
	slot.Run, err = p.newRun(slot.spec)
	slot.probe = slot.Run
	return err
}

// under returns the slot's run under a point of its search. What a variant changes
// stays changed.
func (s *Slot) under(point experiments.Point) runSpec {
	spec := s.spec
	spec.settings = spec.settings.With(point.Changes).With(s.fixed)
	return spec
}

// Runs returns the runs that are known so far.
func (p *Plan) Runs() []*Run {
	var runs []*Run
	for _, slot := range p.Slots {
		if slot.Run != nil {
			runs = append(runs, slot.Run)
		}
	}
	return runs
}

// Narrow makes exactly the given runs wanted, and the searches that they rest on.
func (p *Plan) Narrow(wanted map[store.RunID]bool) {
	for _, slot := range p.Slots {
		slot.want(wanted[slot.Expected().Identity()])
	}
	for _, slot := range p.Slots {
		if slot.spec.wanted && slot.search != nil {
			slot.search.want()
		}
	}
}

func (s *Slot) want(wanted bool) {
	if s.spec.wanted = wanted; s.Run != nil {
		s.Run.Wanted = wanted
	}
}
