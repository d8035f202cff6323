package runner

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"reprise/data"
	"reprise/experiments"
	"reprise/runner/store"
	"reprise/runner/trial"
	"reprise/systems/step"
	"reprise/systems/task"
)

// A Run is a planned run with the steps that compute it.
type Run struct {
	store.Run
	Wanted bool  // false if a filter leaves it out; it then only keeps a result that it has
	Cause  error // of a failure in this process

	task       *boundTask
	data       runData
	fitted     task.Fitted
	evaluation step.Step[*trial.Result]
	limit      time.Duration
}

// A runSpec is all that tells one run of a cell from another.
type runSpec struct {
	store.Place
	cell     *experiments.Cell
	split    string
	settings experiments.Settings
	share    float64 // of the training data, for a learning curve
	examples int     // in place of a share
	refit    bool    // test is scored with a model fitted on train + dev
	wanted   bool
}

// A boundTask is the task under some settings, with its corpus.
type boundTask struct {
	settings task.Task
	scorer   task.Task // the settings without their files
	corpus   task.Corpus
	remark   step.Step[trial.Remarks]
	remarks  trial.Remarks // its value
	record   record
}

// bindTask returns the task under some settings. A fault that has no key of its own is
// blamed on [data], or else on the given position.
func (p *Plan) bindTask(values experiments.Settings, otherwise experiments.Position) (*boundTask, error) {
	b := p.binding(values)
	settings, err := b.fill(p.taskType.Defaults, p.schema.Settings)
	if err != nil {
		return nil, err
	}
	id := b.digest()
	if known := p.tasks[id]; known != nil {
		return known, nil
	}
	t := &boundTask{settings: settings.(task.Task), record: b.record}
	t.scorer = withoutFiles(settings, p.schema.Settings).(task.Task)
	planner := p.runner.planner
	if t.corpus, err = t.settings.Corpus(planner); err != nil {
		return nil, b.blame(err, cmp.Or(p.Experiment.Places["data"], otherwise))
	}
	if key, fault := p.faultyUnscoredTest(values, t.corpus); fault != nil {
		p.runner.Observer.Warn(fmt.Sprintf("%s: %s is left out, since it is not scored now and cannot be read: %v", p.Experiment.Name, key, fault))
		p.tasks[id], err = p.bindTask(values.With(experiments.Settings{key: {}}), otherwise)
		return p.tasks[id], err
	}
	t.remark = step.New(planner, step.Reading, "remarks on the corpus", trial.Remark{Corpus: t.corpus.Read})
	t.remarks, _ = t.remark.Known(planner) // if the corpus cannot be read, Runner.Read says so
	p.tasks[id] = t
	return t, nil
}

// bindModel returns the settings of the task's model number i, for one seed.
func (p *Plan) bindModel(i int, values experiments.Settings, seed int) (task.Settings, *binding, error) {
	b := p.binding(values)
	b.seed = strconv.Itoa(seed)
	model, err := b.fill(p.taskType.Models[i].Defaults, p.schema.Models[i].Settings)
	return model, b, err
}

// newRun checks a run's settings and declares its steps.
func (p *Plan) newRun(spec runSpec) (*Run, error) {
	t, err := p.bindTask(spec.settings, spec.cell.At)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(p.taskType.Models, func(m task.ModelType) bool { return m.Name == spec.cell.System.Model })
	modelType := p.taskType.Models[i]
	model, b, err := p.bindModel(i, spec.settings, spec.Seed)
	if err != nil {
		return nil, err
	}
	// Where each seed has its own files, the first seed's files stand for the system.
	first := b
	if b.seeded {
		if _, first, err = p.bindModel(i, spec.settings, p.Experiment.Seeds[0]); err != nil {
			return nil, err
		}
	}
	run := &Run{Wanted: spec.wanted, task: t, limit: cmp.Or(p.runner.TimeLimit, p.Experiment.TimeLimit)}
	if run.data, err = p.dataOf(spec, t.corpus); err != nil {
		return nil, err
	}

	dir, err := filepath.Abs(p.Experiment.Dir)
	if err != nil {
		return nil, err
	}
	planner, stopsOnDev := p.runner.planner, false
	// A search's models are many, and are used again only if test is scored without a refit.
	usedAgain := spec.Point == "" || spec.split == experiments.Dev && !spec.refit
	plan, seeded := task.Plan{
		Planner: planner, Task: t.settings, Text: task.Text(planner, t.corpus.Read), Training: run.data.training,
		Keep: usedAgain && !modelType.Cheap, Dir: dir,
		EarlyStopping: func() (train, dev step.Step[*data.Dataset]) {
			train, dev, stopsOnDev = p.earlyStopping(run.data, t.corpus)
			return train, dev
		},
	}.WithSeed(uint64(spec.Seed))
	if run.fitted, err = modelType.Declare(plan, model); err != nil {
		return nil, b.blame(err, spec.cell.At)
	}
	run.evaluation = step.New(planner, step.Transient, "score "+spec.split, trial.Evaluation{
		Task: t.scorer, Metrics: p.taskType.Metrics, Fitted: run.fitted, Training: run.data.training, HeldOut: run.data.heldOut,
		Labels: p.checkLabels(t, run.data), IsFold: run.data.cuts != nil, TunedOn: stopsOnDev && spec.split == experiments.Dev,
	})

	run.Run = store.Run{
		Place: spec.Place, Split: spec.split, Seeded: *seeded || b.seeded, Training: run.data.describeTraining(),
		Overrides: p.overridesOf(spec.System), FitKey: run.fitted.Node().Key, EvaluationKey: run.evaluation.Node().Key,
	}
	run.recordSettings(spec, b.record)
	run.recordSources(b.record)
	run.recordCautions(t.settings, model)
	run.Basis = run.basis(first.record)
	if kept := run.keptFiles(); kept != nil {
		run.Settings = append(run.Settings, store.Setting{Key: "kept_edits", Value: strings.Join(kept, ", ")})
	}
	run.Settings = sortedSettings(append(run.Settings, run.data.settings(p.Experiment.CrossValidation)...))
	run.Key = digest("%#v %s %s %s %q %q", run.Place, run.FitKey, run.Basis, record{run.Settings, run.Sources}.digest(), run.Cautions, run.Overrides)
	return run, nil
}

func sortedSettings(settings []store.Setting) []store.Setting {
	slices.SortFunc(settings, func(a, b store.Setting) int { return strings.Compare(a.Key, b.Key) })
	return settings
}

func (r *Run) recordSettings(spec runSpec, model record) {
	r.Settings = slices.Concat(r.task.record.settings, model.settings, []store.Setting{{Key: "model", Value: spec.cell.System.Model}})
	if spec.share > 0 {
		r.Settings = append(r.Settings, store.Setting{Key: "training_share", Value: strconv.FormatFloat(spec.share, 'f', -1, 64)})
	}
	if spec.examples > 0 {
		r.Settings = append(r.Settings, store.Setting{Key: "training_examples", Value: strconv.Itoa(spec.examples)})
	}
}

// recordSources lists the files, corpora and programs that the run reads, and sets its code.
func (r *Run) recordSources(model record) {
	node := r.evaluation.Node()
	r.Code = node.Code
	r.Sources = slices.Concat(r.task.record.files, model.files)
	for _, program := range node.Programs {
		r.Sources = append(r.Sources, store.Source{Name: program.Name, Digest: program.Actual, Program: true})
		if !program.OfSeed {
			r.Code = digest("%s %s", r.Code, program.Digest)
		}
	}
	for _, s := range node.Sources {
		r.Sources = append(r.Sources, store.Source{
			Name: s.Name, Digest: s.Digest, Title: s.Title, Licence: s.Licence, Citation: s.Citation,
			Corpus: true, Sample: s.Sample, Known: s.Known,
		})
	}
	slices.SortFunc(r.Sources, func(a, b store.Source) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.Digest, b.Digest))
	})
	r.Sources = slices.Compact(r.Sources)
}

func (r *Run) recordCautions(settings ...task.Settings) {
	r.Cautions = slices.Clone(r.task.remarks.Cautions)
	for _, s := range settings {
		if cautioner, ok := s.(task.Cautioner); ok {
			r.Cautions = append(r.Cautions, cautioner.Cautions()...)
		}
	}
}

// basis digests what makes the run one configuration: its settings, its code, the files of
// its model, and the sentences of train and dev. Test sets are no part of it.
func (r *Run) basis(model record) string {
	settings := slices.DeleteFunc(slices.Clone(r.Settings), func(s store.Setting) bool { return data.IsTest(s.Key) })
	text := record{settings, model.files}.digest() + r.Code
	for _, split := range r.task.corpus.Splits {
		if !data.IsTest(split.Name) {
			text += split.Ready.Node().Key
		}
	}
	return digest("%s", text)
}

func digest(format string, args ...any) string {
	sum := sha256.Sum256(fmt.Appendf(nil, format, args...))
	return hex.EncodeToString(sum[:16])
}

// overridesOf leaves out the overrides that name another system.
func (p *Plan) overridesOf(system string) []string {
	names := func(override, system string) bool {
		return strings.HasPrefix(strings.ReplaceAll(override, `"`, ""), "system."+system+".")
	}
	return slices.DeleteFunc(slices.Clone(p.Experiment.Overrides), func(override string) bool {
		namesIt := func(s experiments.System) bool { return names(override, s.Name) }
		return !names(override, system) && slices.ContainsFunc(p.Experiment.Systems, namesIt)
	})
}
