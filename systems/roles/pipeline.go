package roles

import (
	"errors"
	"slices"

	"reprise/data"
	"reprise/systems/step"
	"reprise/systems/task"
)

// withArguments makes a model of the task from a model of frames.
func withArguments(frames task.ModelType) task.ModelType {
	m := frames
	m.Help += ", and then the role classifier"
	m.Declare = func(plan *task.Plan, settings task.Settings) (task.Fitted, error) {
		t := plan.Task.(Task)
		switch given := frames.Name == givenFrames; {
		case given && !t.GoldFrames:
			return nil, task.Errorf("gold_frames", "the model %s needs gold_frames = true", givenFrames)
		case !given && t.GoldFrames:
			return nil, task.Errorf("gold_frames", "the model %s predicts frames; to use the gold ones, set model = %q", frames.Name, givenFrames)
		}
		// The frame model sees its own task, so that it shares its fits with that task's experiments.
		ofFrames := *plan
		ofFrames.Task = t.Task
		fitted, err := frames.Declare(&ofFrames, settings)
		if err != nil {
			return nil, err
		}
		c, err := t.classifier(plan)
		if err != nil {
			return nil, err
		}
		return task.Declare(plan, frames.Name+" with arguments", pipeline{
			frames: fitted, classifier: c, bonus: t.Arguments.Bonus,
			fit: step.New(plan.Planner, step.Cached, "role classifier", c),
		})
	}
	return m
}

func (t Task) classifier(plan *task.Plan) (c classifier, err error) {
	if len(t.Candidates) == 0 {
		return c, task.Errorf("candidates", `no rule proposes an argument; list one, such as "dependents"`)
	}
	a := t.Arguments
	c = classifier{Learning: a.Learning, rules: t.rules(), training: plan.Training}
	c.Features = asSet(a.Features)
	if slices.Contains(a.Features, "clusters") {
		c.clusters, err = a.Clusters.Declare(plan.Planner, plan.Text)
	}
	if slices.Contains(a.Features, "vectors") && err == nil {
		c.vectors, err = a.Vectors.Declare(plan.Planner, plan.Text)
	}
	if fault, ok := errors.AsType[*task.SettingError](err); ok {
		fault.Key = "arguments." + fault.Key
	}
	return c, err
}

// A pipeline identifies frames and then labels their arguments. Both parts are
// fitted by steps of their own.
type pipeline struct {
	frames     task.Fitted
	classifier classifier
	fit        step.Step[*Fit]
	bonus      float64
}

// Fit only reports the role classifier's size and training curve as its own.
func (p pipeline) Fit(env *step.Env, _ *data.Dataset) (task.Nothing, error) {
	fit, err := p.fit.Get(env)
	if err == nil {
		env.Record = fit.Record
	}
	return true, err
}

func (p pipeline) Predict(env *step.Env, _ task.Nothing, blind *data.Dataset) ([][]data.Answer, error) {
	frames, err := p.frames.Predict(env, blind)
	if err != nil {
		return nil, err
	}
	fit, err := p.fit.Get(env)
	if err != nil {
		return nil, err
	}
	return p.classifier.label(env, fit, blind, frames, p.bonus)
}

const givenFrames = "given_frames"

// Given answers the frame that the task hands it.
type Given struct{}

// Fit implements [task.Model].
func (Given) Fit(*step.Env, *data.Dataset) (task.Nothing, error) { return true, nil }

// Predict implements [task.Model].
func (Given) Predict(_ *step.Env, _ task.Nothing, blind *data.Dataset) ([][]data.Answer, error) {
	var err error
	answers := task.AnswerEach(blind, func(_ *data.Sentence, item *data.Item) data.Answer {
		if item.Given == "" {
			err = errors.New("new text has no gold frames; choose a system that predicts them")
		}
		return data.Answer{Label: item.Given}
	})
	return answers, err
}
