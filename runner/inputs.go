package runner

// This file records what a system reads, for the methods section of the page.

import (
	"reflect"
	"slices"
	"strings"

	"reprise/data"
	"reprise/experiments"
	"reprise/runner/store"
	"reprise/systems/step"
	"reprise/systems/task"
)

// A knownSetting is a setting of a model or a task.
type knownSetting struct {
	experiments.Setting
	steps []string // it is read only by a run that has all these; see [task.Optional]
}

func knownSettings(defaults task.Settings, schema experiments.Schema) []knownSetting {
	var all []knownSetting
	for _, setting := range schema {
		known, field := knownSetting{Setting: setting}, reflect.ValueOf(defaults)
		for _, i := range setting.Index {
			field = field.Field(i)
			if field.Type().Implements(reflect.TypeFor[task.Optional]()) {
				known.steps = append(known.steps, reflect.Zero(field.Type()).Interface().(task.Optional).StepName())
			}
		}
		all = append(all, known)
	}
	return all
}

// isRead reports whether a run with some steps reads the setting.
func (s knownSetting) isRead(steps []*step.Node) bool {
	for _, name := range s.steps {
		if !slices.ContainsFunc(steps, func(n *step.Node) bool { return strings.HasSuffix(n.Name, name) }) {
			return false
		}
	}
	return true
}

// readBy reports whether a step is one of those that the setting is for.
func (s knownSetting) readBy(n *step.Node) bool {
	return slices.ContainsFunc(s.steps, func(name string) bool { return strings.HasSuffix(n.Name, name) })
}

// describeInputs fills in which settings and sources a system reads, as it is declared.
func (p *Plan) describeInputs(system *store.System) {
	i := slices.IndexFunc(p.taskType.Models, func(m task.ModelType) bool { return m.Name == system.Model })
	settings := slices.Concat(
		knownSettings(p.taskType.Models[i].Defaults, p.schema.Models[i].Settings),
		knownSettings(p.taskType.Defaults, p.schema.Settings))
	for _, s := range settings {
		if !s.IsTable() {
			system.Defaults = append(system.Defaults, store.Setting{Key: s.Key, Value: s.Default.String()})
		}
	}
	system.Unread, system.Uses = map[string][]string{}, map[string][]string{}
	for _, slot := range p.Slots {
		_, described := system.Unread[slot.spec.Setup]
		if described || slot.spec.System != system.Name || slot.spec.Variant != experiments.Base || slot.spec.Point != "" {
			continue
		}
		run := slot.Expected()
		steps := withInputs(run.evaluation.Node())
		var unread []string
		for _, s := range settings {
			if !s.isRead(steps) {
				unread = append(unread, s.Key)
			}
		}
		system.Unread[slot.spec.Setup] = unread
		for _, source := range run.Sources {
			system.Uses[source.Name] = appendNew(system.Uses[source.Name], run.usesOf(source, steps, settings)...)
		}
		system.Cautions = appendNew(system.Cautions, run.modelCautions()...)
	}
}

// modelCautions returns the run's cautions, less those of its corpus and its task.
func (r *Run) modelCautions() []string {
	ofTask := r.task.remarks.Cautions
	if cautioner, ok := r.task.settings.(task.Cautioner); ok {
		ofTask = slices.Concat(ofTask, cautioner.Cautions())
	}
	return slices.DeleteFunc(slices.Clone(r.Cautions), func(caution string) bool { return slices.Contains(ofTask, caution) })
}

// usesOf says what a run uses a source for, in phrases that follow "used for".
func (r *Run) usesOf(source store.Source, steps []*step.Node, settings []knownSetting) []string {
	isSource := func(s data.Source) bool { return s.Name == source.Name }
	switch {
	case source.Program:
		return []string{"fitting and predicting"}
	case !source.Corpus:
		return r.usesOfFile(source.Name)
	case slices.ContainsFunc(r.task.corpus.Read.Node().Sources, isSource):
		return []string{"training and scoring"}
	}
	// The step that a group of settings is for says more than the one that opens the corpus.
	var purposes, openers []string
	for _, n := range steps {
		use := "the step “" + n.Name + "”"
		hasSettings := slices.ContainsFunc(settings, func(s knownSetting) bool { return s.readBy(n) })
		switch {
		case hasSettings && n.Mode != step.Transient && slices.ContainsFunc(n.Sources, isSource):
			purposes = append(purposes, use)
		case slices.ContainsFunc(n.Opens, isSource):
			openers = append(openers, use)
		}
	}
	if purposes == nil {
		return openers
	}
	return purposes
}

// usesOfFile goes by the settings that name a user's file.
func (r *Run) usesOfFile(name string) []string {
	var uses []string
	for _, s := range r.Settings {
		switch {
		case s.Value != name && !strings.Contains(s.Value, experiments.Quote(name)):
		case s.Key == data.Train:
			uses = append(uses, "training")
		case s.Key == data.Dev || data.IsTest(s.Key):
			uses = append(uses, "the split "+s.Key)
		default:
			uses = append(uses, "the setting "+s.Key)
		}
	}
	return uses
}
