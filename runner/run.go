package runner

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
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

	corpus     task.Corpus
	task       task.Task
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
	share    float64
	refit    bool // test is scored by a model fitted on train + dev
	wanted   bool
}

// bindTask returns the task and its corpus under some settings.
func (p *Plan) bindTask(b *binding, otherwise experiments.Position) (task.Task, task.Corpus, error) {
	settings, err := p.bind(b, "", p.taskType.Defaults, p.schema.Settings)
	if err != nil {
		return nil, task.Corpus{}, err
	}
	t, id := settings.(task.Task), contents(b.recorded, b.files)
	corpus, ok := p.corpora[id]
	if !ok {
		if corpus, err = t.Corpus(p.runner.planner); err != nil {
			return nil, corpus, b.blame(err, cmp.Or(p.Experiment.Places["data"], otherwise))
		}
		p.corpora[id] = corpus
	}
	return t, corpus, nil
}

func (p *Plan) binding(values experiments.Settings) *binding {
	return &binding{runner: p.runner, experiment: p.Experiment, values: values}
}

// newRun checks a run's settings and declares its steps.
func (p *Plan) newRun(spec runSpec) (*Run, error) {
	b := p.binding(spec.settings)
	b.recorded = make([]store.Setting, 0, len(spec.settings)+2)
	t, corpus, err := p.bindTask(b, spec.cell.At)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(p.taskType.Models, func(m task.ModelType) bool { return m.Name == spec.cell.System.Model })
	model, err := p.bind(b, spec.cell.System.Model, p.taskType.Models[i].Defaults, p.schema.Models[i].Settings)
	if err != nil {
		return nil, err
	}
	train, heldOut, err := p.subsets(spec, corpus)
	if err != nil {
		return nil, err
	}

	planner := p.runner.planner
	training := step.New(planner, step.Transient, "training data", train)
	plan, seeded := task.Plan{
		Planner: planner, Task: t, Text: task.Text(planner, corpus.Read), Training: training,
		// A search's models are many, and are used again only if test is scored without a refit.
		Keep: !p.taskType.Models[i].Cheap && (spec.Point == "" || spec.split == experiments.Dev && !spec.refit),
	}.WithSeed(uint64(spec.Seed))
	fitted, err := p.taskType.Models[i].Declare(plan, model)
	if err != nil {
		return nil, b.blame(err, spec.cell.At)
	}
	run := &Run{Wanted: spec.wanted, corpus: corpus, task: t, fitted: fitted, limit: cmp.Or(p.runner.TimeLimit, p.Experiment.TimeLimit)}
	run.evaluation = step.New(planner, step.Transient, "score "+spec.split, trial.Evaluation{
		Task: t, Metrics: p.taskType.Metrics, Fitted: fitted, Corpus: corpus.Ready,
		Training: training, HeldOut: step.New(planner, step.Transient, "held-out data", heldOut),
	})

	node := run.evaluation.Node()
	run.Run = store.Run{
		Place: spec.Place, Split: spec.split, Seeded: *seeded, Training: describeTraining(train), Code: node.Code,
		Settings: b.recorded, Sources: b.files, Overrides: p.overridesOf(spec.System),
		FitKey: fitted.Node().Key, EvaluationKey: node.Key,
	}
	run.describe(spec, node.Sources, t, model)
	return run, nil
}

// describe completes the record from the settings and the corpora.
func (r *Run) describe(spec runSpec, corpora []data.Source, settings ...task.Settings) {
	r.Settings = append(r.Settings, store.Setting{Key: "model", Value: spec.cell.System.Model})
	if spec.share > 0 {
		r.Settings = append(r.Settings, store.Setting{Key: "training_share", Value: strconv.FormatFloat(spec.share, 'f', -1, 64)})
	}
	slices.SortFunc(r.Settings, func(a, b store.Setting) int { return strings.Compare(a.Key, b.Key) })
	for _, s := range corpora {
		r.Sources = append(r.Sources, store.Source{
			Name: s.Name, Digest: s.Digest, Title: s.Title, Licence: s.Licence, Citation: s.Citation,
			Corpus: true, Sample: s.Sample, Known: s.Known,
		})
	}
	slices.SortFunc(r.Sources, func(a, b store.Source) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.Digest, b.Digest))
	})
	r.Sources = slices.Compact(r.Sources)
	for _, split := range []string{data.Train, data.Dev} {
		if test := r.digestOf(data.Test); test != "" && test == r.digestOf(split) {
			r.Cautions = append(r.Cautions, fmt.Sprintf("The test file is the same as the %s file, so test is not unseen data.", split))
		}
	}
	for _, s := range settings {
		if cautioner, ok := s.(task.Cautioner); ok {
			r.Cautions = append(r.Cautions, cautioner.Cautions()...)
		}
	}
	r.Basis = digest("%s %s", contents(r.Settings, r.Sources), r.Code)
	r.Key = digest("%#v %s %s %q %q", r.Place, r.FitKey, r.Basis, r.Cautions, r.Overrides)
}

// digestOf returns the digest of the file that a setting names, if it names one.
func (r *Run) digestOf(key string) string {
	if i := slices.IndexFunc(r.Sources, func(s store.Source) bool { return !s.Corpus && s.Name == r.Setting(key) }); i >= 0 {
		return r.Sources[i].Digest
	}
	return ""
}

// contents identifies settings and the data that they name.
func contents(settings []store.Setting, sources []store.Source) string {
	text := make([]byte, 0, 8192)
	for _, s := range settings {
		text = append(append(append(append(text, s.Key...), 0), s.Value...), 0)
	}
	for _, s := range sources {
		text = append(text, s.Digest...)
	}
	sum := sha256.Sum256(text)
	return string(sum[:])
}

func digest(format string, args ...any) string {
	sum := sha256.Sum256(fmt.Appendf(nil, format, args...))
	return hex.EncodeToString(sum[:16])
}

// overridesOf leaves out the overrides that name another system.
func (p *Plan) overridesOf(system string) []string {
	return slices.DeleteFunc(slices.Clone(p.Experiment.Overrides), func(o string) bool {
		return strings.HasPrefix(o, "system.") && !strings.HasPrefix(strings.ReplaceAll(o, `"`, ""), "system."+system+".") &&
			slices.ContainsFunc(p.Experiment.Systems, func(s experiments.System) bool { return strings.HasPrefix(o, "system."+s.Name+".") })
	})
}

// subsets says what a run is fitted on and scored on. Cross-validation pools train
// and dev, and a search within one of its folds cuts what that fold leaves.
func (p *Plan) subsets(spec runSpec, corpus task.Corpus) (train, heldOut trial.Subset, err error) {
	e := p.Experiment
	if spec.split == experiments.Dev && !corpus.HasDev || spec.split == experiments.Test && !corpus.HasTest {
		return train, heldOut, e.At("data").Errorf(
			`the data has no %s split; name a file for it, or cross-validate with split = "cv" or --split cv`, spec.split)
	}
	train = trial.Subset{Corpus: corpus.Ready, Splits: []string{data.Train}}
	heldOut = trial.Subset{Corpus: corpus.Ready, Splits: []string{spec.split}}
	if corpus.HasDev && (spec.split == experiments.CV || spec.split == experiments.Test && spec.refit) {
		train.Splits = append(train.Splits, data.Dev)
	}
	if spec.Fold > 0 {
		cv := e.CrossValidation
		for _, fold := range []int{spec.OuterFold, spec.Fold} {
			if fold > 0 {
				train.Cuts = append(train.Cuts, trial.Cut{Folds: cv.Folds, Fold: fold, ByDocument: cv.By == "document", Seed: cv.Seed})
			}
		}
		heldOut.Splits, heldOut.Cuts = train.Splits, slices.Clone(train.Cuts)
		heldOut.Cuts[len(heldOut.Cuts)-1].HeldOut = true
	}
	if 0 < spec.share && spec.share < 1 {
		train.Sample = trial.Sample{Share: spec.share, Seed: e.CrossValidation.Seed}
	}
	return train, heldOut, nil
}

func describeTraining(s trial.Subset) string {
	text := strings.Join(s.Splits, "+")
	for _, cut := range s.Cuts {
		text += fmt.Sprintf(" less fold %d of %d", cut.Fold, cut.Folds)
	}
	if s.Sample.Share > 0 {
		text = fmt.Sprintf("%.10g%% of %s", 100*s.Sample.Share, text)
	}
	return text
}
