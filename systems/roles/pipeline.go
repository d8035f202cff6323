package roles

import (
	"errors"
	"slices"

	"reprise/data"
	"reprise/systems/frames"
	"reprise/systems/roles/guide"
	"reprise/systems/step"
	"reprise/systems/task"
)

// withArguments makes a model of the task from a model of frames.
func withArguments(ofFrames task.ModelType) task.ModelType {
	m := ofFrames
	m.Help += ", and then the role classifier"
	m.Declare = func(plan *task.Plan, settings task.Settings) (task.Fitted, error) {
		t := plan.Task.(Task)
		switch given := ofFrames.Name == givenFrames; {
		case given && !t.GoldFrames:
			return nil, task.Errorf("gold_frames", "the model %s needs gold_frames = true", givenFrames)
		case !given && t.GoldFrames:
			return nil, task.Errorf("gold_frames", "the model %s predicts frames; to use the gold ones, set model = %q", ofFrames.Name, givenFrames)
		}
		// The frame model sees its own task, so that it shares its fits with that task's experiments.
		inner := *plan
		inner.Task = t.Task
		fitted, err := ofFrames.Declare(&inner, settings)
		if err != nil {
			return nil, err
		}
		l, err := t.labeller(plan)
		if fault, ok := errors.AsType[*task.SettingError](err); ok && !slices.Contains([]string{"candidates", "lexicon"}, fault.Key) {
			fault.Key = "arguments." + fault.Key
		}
		if err != nil {
			return nil, err
		}
		return task.Declare(plan, ofFrames.Name+" with arguments", pipeline{fitted, l})
	}
	return m
}

// labeller declares the steps of the role classifier. Its errors name keys without "arguments.".
func (t Task) labeller(plan *task.Plan) (l labeller, err error) {
	a := t.Arguments
	switch {
	case len(t.Candidates) == 0:
		return l, task.Errorf("candidates", `no rule proposes an argument; list one, such as "dependents"`)
	case a.Examples > 0 && t.Lexicon == frames.Semafor:
		return l, task.Errorf("lexicon", "FrameNet's examples show the units that the SEMAFOR lexicon withholds; set arguments.examples = 0")
	case a.Examples > 0 && t.Units.IsSet():
		return l, task.Errorf("examples", "FrameNet's examples show the units that your list withholds; set it to 0")
	case a.Examples > 0 && t.IsPropBank():
		return l, task.Errorf("examples", "FrameNet's examples have none of PropBank's roles; set it to 0")
	}
	c := classifier{Learning: a.Learning, rules: t.rules(), training: plan.Training}
	c.Features = slices.DeleteFunc(asSet(a.Features), func(name string) bool { return name == encoderGroup })
	if slices.Contains(a.Features, "clusters") {
		if c.clusters, err = a.Clusters.Declare(plan.Planner, plan.Text); err != nil {
			return l, err
		}
	}
	l = labeller{classifier: c, fit: step.New(plan.Planner, step.Cached, "role classifier", c), bonus: a.Bonus, trust: a.Examples}
	if slices.Contains(a.Features, encoderGroup) {
		if l.opinion, err = t.opinion(plan, c.Features); err != nil {
			return l, err
		}
	}
	if a.Examples > 0 {
		g := guide.Fit{Evaluation: plan.Text}
		if g.Release, err = task.FindCorpus(plan.Planner, "examples", frames.FrameNet17); err != nil {
			return l, err
		}
		if g.Clusters, err = a.Clusters.Declare(plan.Planner, plan.Text); err != nil {
			return l, err
		}
		l.guide = step.New(plan.Planner, step.Cached, "roles of FrameNet's examples", g)
	}
	return l, nil
}

// A pipeline identifies frames and then labels their arguments. Both parts are
// fitted by steps of their own.
type pipeline struct {
	frames task.Fitted
	roles  labeller
}

// Fit only reports the role classifier's size and training curve as its own.
func (p pipeline) Fit(env *step.Env, _ *data.Dataset) (task.Nothing, error) {
	fit, err := p.roles.fit.Get(env)
	if err == nil {
		env.Record = fit.Record
	}
	return true, err
}

func (p pipeline) Predict(env *step.Env, _ task.Nothing, blind *data.Dataset) ([][]data.Answer, error) {
	identified, err := p.frames.Predict(env, blind)
	if err != nil {
		return nil, err
	}
	return p.roles.label(env, blind, identified)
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
