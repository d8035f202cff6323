package runner

import (
	"fmt"
	"slices"
	"strings"

	"reprise/data"
	"reprise/experiments"
	"reprise/runner/store"
	"reprise/runner/trial"
	"reprise/systems/step"
	"reprise/systems/task"
)

// runData is what one run is fitted on and scored on.
type runData struct {
	training, heldOut step.Step[*data.Dataset]

	fittedOn, scoredOn []task.Split
	cuts               []trial.Cut
	sample             trial.Sample
}

// dataOf declares a run's data. Cross-validation pools train and dev, and a search within
// one of its folds cuts what that fold leaves.
func (p *Plan) dataOf(spec runSpec, corpus task.Corpus) (runData, error) {
	e := p.Experiment
	d := runData{fittedOn: []task.Split{corpus.Train()}}
	if spec.Fold > 0 && corpus.TrainForFolds.IsSet() {
		d.fittedOn[0].Ready = corpus.TrainForFolds
	}
	dev, hasDev := corpus.Split(data.Dev)
	if hasDev && (spec.split == experiments.CV || data.IsTest(spec.split) && spec.refit) {
		d.fittedOn = append(d.fittedOn, dev)
	}
	d.scoredOn = d.fittedOn
	if spec.split != experiments.CV {
		split, ok := corpus.Split(spec.split)
		if !ok {
			return d, p.noSuchSplit(spec.split, corpus)
		}
		d.scoredOn = []task.Split{split}
	}
	for _, fold := range []int{spec.OuterFold, spec.Fold} {
		if fold > 0 {
			cv := e.CrossValidation
			d.cuts = append(d.cuts, trial.Cut{Folds: cv.Folds, Fold: fold, ByDocument: cv.By == "document", Seed: cv.Seed})
		}
	}

	d.training = p.subset("training data", trial.Subset{Of: ready(d.fittedOn), Cuts: d.cuts})
	d.heldOut = p.subset("held-out data", trial.Subset{Of: ready(d.scoredOn), Cuts: lastHeldOut(d.cuts)})
	if d.cuts != nil && corpus.WithinFold != nil {
		d.heldOut = corpus.WithinFold(d.training, d.heldOut)
		d.training = corpus.WithinFold(d.training, d.training)
	}
	if 0 < spec.share && spec.share < 1 || spec.examples > 0 {
		d.sample = trial.Sample{Share: spec.share, Size: spec.examples, Seed: e.CrossValidation.Seed}
		d.training = p.subset("training data", trial.Subset{Of: []step.Step[*data.Dataset]{d.training}, Sample: d.sample})
	}
	return d, nil
}

func (p *Plan) noSuchSplit(name string, corpus task.Corpus) error {
	at := p.Experiment.At("data")
	if tests := corpus.Tests(); data.IsTest(name) && tests != nil {
		return at.Errorf("the data has no test set %q%s", name, experiments.Suggest(name, tests))
	}
	return at.Errorf(`the data has no %s split; name a file for it, or cross-validate with split = "cv" or --split cv`, name)
}

func (p *Plan) subset(name string, s trial.Subset) step.Step[*data.Dataset] {
	return step.New(p.runner.planner, step.Transient, name, s)
}

func ready(splits []task.Split) []step.Step[*data.Dataset] {
	var steps []step.Step[*data.Dataset]
	for _, split := range splits {
		steps = append(steps, split.Ready)
	}
	return steps
}

// checkLabels declares the check of a run's labels. It reads the splits as the files
// have them, so that it waits for no tagger or parser.
func (p *Plan) checkLabels(t *boundTask, d runData) step.Step[task.Nothing] {
	var training trial.Subset
	for _, split := range d.fittedOn {
		training.Of = append(training.Of, split.Read)
	}
	check := trial.LabelCheck{Task: t.scorer, Training: p.subset("training data", training), File: t.record.value(d.scoredOn[0].Name)}
	if d.cuts == nil {
		check.HeldOut, check.Split = d.scoredOn[0].Read, d.scoredOn[0].Name
	}
	return step.New(p.runner.planner, step.Reading, "check the labels", check)
}

// lastHeldOut returns the cuts that give the fold which the given cuts leave out last.
func lastHeldOut(cuts []trial.Cut) []trial.Cut {
	cuts = slices.Clone(cuts)
	if len(cuts) > 0 {
		cuts[len(cuts)-1].HeldOut = true
	}
	return cuts
}

// earlyStopping declares the data of [task.Plan.EarlyStopping], and reports whether its
// dev is the dev split.
func (p *Plan) earlyStopping(d runData, corpus task.Corpus) (train, dev step.Step[*data.Dataset], isDevSplit bool) {
	if split, ok := corpus.Split(data.Dev); ok && len(d.fittedOn) == 1 {
		return d.training, split.Ready, true
	}
	whole := []step.Step[*data.Dataset]{d.training}
	tenth := []trial.Cut{{Folds: 10, Fold: 1, ByDocument: true, Seed: p.Experiment.CrossValidation.Seed, AtMost: true}}
	train = p.subset("training data less a tenth", trial.Subset{Of: whole, Cuts: tenth})
	dev = p.subset("a tenth of the training data", trial.Subset{Of: whole, Cuts: lastHeldOut(tenth)})
	return train, dev, false
}

// describeTraining names the training data, as in "train+dev less fold 2 of 5".
func (d runData) describeTraining() string {
	var names []string
	for _, split := range d.fittedOn {
		names = append(names, split.Name)
	}
	text := strings.Join(names, "+")
	for _, cut := range d.cuts {
		text += fmt.Sprintf(" less fold %d of %d", cut.Fold, cut.Folds)
	}
	switch {
	case d.sample.Share > 0:
		return fmt.Sprintf("%.10g%% of %s", 100*d.sample.Share, text)
	case d.sample.Size > 0:
		return fmt.Sprintf("%d examples of %s", d.sample.Size, text)
	}
	return text
}

// settings returns the keys of [cross_validation] that chose the sentences.
func (d runData) settings(cv experiments.CrossValidation) []store.Setting {
	var settings []store.Setting
	if d.cuts != nil {
		settings = append(settings, store.Setting{Key: "cross_validation.by", Value: cv.By})
	}
	if d.cuts != nil || d.sample != (trial.Sample{}) {
		settings = append(settings, store.Setting{Key: "cross_validation.seed", Value: fmt.Sprint(cv.Seed)})
	}
	return settings
}

// sentenceSteps returns the keys under which the cache holds the scored sentences.
func (d runData) sentenceSteps() string {
	var keys []string
	for _, split := range d.scoredOn {
		keys = append(keys, split.Read.Node().Key)
	}
	return strings.Join(keys, " ")
}
