package runner

import (
	"slices"

	"reprise/experiments"
	"reprise/runner/store"
	"reprise/systems/step"
)

// declaration returns what the database keeps of the experiment file.
func (p *Plan) declaration() *store.Experiment {
	e, t := p.Experiment, p.taskType
	d := &store.Experiment{
		Name: e.Name, Title: e.Title, Description: e.Description,
		Task: t.Name, Metrics: t.Metrics, Categories: t.Categories, Positive: t.Positive, Citations: slices.Clone(t.Citations),
		Seeds: e.Seeds, Select: e.Select, CrossValidation: e.CrossValidation, Report: e.Report,
		Overrides: e.Overrides, Split: p.Filter.Split,
	}
	for _, s := range e.Systems {
		system := store.System{Name: s.Name, Label: s.Label, Model: s.Model}
		for _, m := range t.Models {
			if m.Name == s.Model {
				system.Help, d.Citations = m.Help, appendNew(d.Citations, m.Citations...)
			}
		}
		for _, cell := range e.Cells {
			if cell.System.Name == s.Name && cell.Search != nil {
				system.Searched = appendNew(system.Searched, cell.Search[0].Changes.Keys()...)
			}
		}
		p.describeInputs(&system)
		d.Systems = append(d.Systems, system)
	}
	for _, s := range e.Setups {
		d.Setups = append(d.Setups, store.Setup(s))
	}
	for _, s := range e.Studies {
		d.Studies = append(d.Studies, p.study(s))
	}
	for _, slot := range p.Slots {
		d.Notes = appendNew(d.Notes, slot.Expected().task.remarks.Notes...)
		for _, file := range slot.Expected().keptFiles() {
			d.Notes = appendNew(d.Notes, "The author edited "+file+", and declared with reprise keep that the edit changes no result. Results from before the edit were kept.")
		}
		if slot.declared && slot.current() {
			d.Splits = appendNew(d.Splits, slot.spec.split)
		}
	}
	slices.SortStableFunc(d.Splits, func(a, b string) int { return splitRank(a) - splitRank(b) })
	return d
}

// current reports whether the slot belongs in the results: it is wanted, or is
// outside the filter and has a valid result from before.
func (s *Slot) current() bool { return s.spec.wanted || s.Run != nil && s.Run.Evaluation != nil }

func (p *Plan) study(s experiments.Study) store.Study {
	study := store.Study{Name: s.Name, Label: s.Label, Kind: s.Kind, Split: p.studySplit[s.Name], Systems: s.Systems}
	seen := map[string]bool{}
	for _, cell := range p.Experiment.Cells {
		for _, v := range cell.Variants {
			if v.Study == s.Name && !seen[v.Name] {
				seen[v.Name], study.Keys = true, appendNew(study.Keys, v.Changes.Keys()...)
				study.Variants = append(study.Variants, store.Variant{
					Name: v.Name, Label: v.Label, Display: v.Display, Baseline: v.Baseline, Share: v.Share, Examples: v.Examples,
				})
			}
		}
	}
	return study
}

func appendNew(list []string, more ...string) []string {
	for _, s := range more {
		if !slices.Contains(list, s) {
			list = append(list, s)
		}
	}
	return list
}

// An Origin says how an experiment's results are made again.
type Origin struct {
	File    string // a shipped name, or the path of the file from the output folder
	Command string
}

// Declare makes the plan's runs the experiment's current ones in the database.
// [Runner.Read] must have counted the corpus.
func (p *Plan) Declare(db *store.Store, origin Origin) error {
	if err := p.Update(db); err != nil {
		return err
	}
	if err := p.MarkNeeded(db); err != nil {
		return err
	}
	d := p.declaration()
	d.File, d.Command = origin.File, origin.Command
	return db.Declare(d, p.currentRuns(), p.Statistics)
}

// steps returns the keys of the steps that the plan's runs rest on. A transient step counts
// too, since it may keep a folder in the cache.
func (p *Plan) steps() []string {
	var last []*step.Node
	for _, slot := range p.Slots {
		last = append(last, slot.Expected().evaluation.Node(), slot.Expected().task.remark.Node())
		// Error listings take their words from these; see [LocalWords].
		for _, split := range slot.Expected().data.scoredOn {
			last = append(last, split.Read.Node())
		}
	}
	for _, setup := range p.Experiment.Setups {
		if counting := p.statistics[setup.Name]; counting.IsSet() {
			last = append(last, counting.Node())
		}
	}
	var keys []string
	for _, node := range withInputs(last...) {
		keys = append(keys, node.Key)
	}
	return keys
}

// withInputs returns some steps and all those that they rest on, each once.
func withInputs(last ...*step.Node) []*step.Node {
	var all []*step.Node
	seen := map[*step.Node]bool{}
	var visit func(nodes []*step.Node)
	visit = func(nodes []*step.Node) {
		for _, node := range nodes {
			if !seen[node] {
				seen[node] = true
				all = append(all, node)
				visit(node.Inputs)
			}
		}
	}
	visit(last)
	return all
}

// Complete adds the runs that take their settings from a search to an experiment that
// has been declared, and leaves all its other runs as they are.
func (p *Plan) Complete(db *store.Store) error {
	if err := p.Update(db); err != nil {
		return err
	}
	return db.Add(p.currentRuns())
}

func (p *Plan) currentRuns() []store.Run {
	// Seeds and folds stand or fall together, or those that finished would pass for all.
	figure := func(s *Slot) store.RunID {
		id := store.RunID{Place: s.spec.Place, Split: s.spec.split}
		id.Seed, id.Fold = 0, 0
		return id
	}
	shown := map[store.RunID]bool{}
	for _, slot := range p.Slots {
		if slot.current() {
			shown[figure(slot)] = true
		}
	}
	var runs []store.Run
	for _, slot := range p.Slots {
		if slot.Run != nil && shown[figure(slot)] {
			runs = append(runs, slot.Run.Run)
		}
	}
	return runs
}
