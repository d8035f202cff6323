package trial

import (
	"fmt"

	"reprise/data"
	"reprise/metrics"
	"reprise/systems/step"
	"reprise/systems/task"
)

// A LabelCheck compares the labels of a held-out split with those of the training
// data, before anything is trained. It reads whole splits, so that a small fold or a
// small point of a learning curve never stops a run. Its footnotes reach each
// [Evaluation] that has it as an input.
type LabelCheck struct {
	Task     task.Task
	Training step.Step[*data.Dataset]
	HeldOut  step.Step[*data.Dataset] // not set for cross-validation
	Split    string
	File     string `key:"-"` // for errors: the user's file of the held-out split, or else of train
}

// Compute implements [step.Computer].
func (c LabelCheck) Compute(env *step.Env) (task.Nothing, error) {
	training, err := c.Training.Get(env)
	if err != nil {
		return false, err
	}
	if explainer, ok := c.Task.(task.ScoreExplainer); ok {
		if scored := explainer.WhatIsScored(training); scored != "" {
			env.Notef("%s%s.", metrics.ScoredNote, scored)
		}
	}
	known := task.NewKnownLabels(c.Task, training)
	caution(env, known.Lookalikes())
	if !c.HeldOut.IsSet() {
		footnotes, err := known.CheckCrossValidation(training)
		caution(env, footnotes)
		return false, c.inFile(err)
	}
	heldOut, err := c.HeldOut.Get(env)
	if err != nil {
		return false, err
	}
	footnotes, err := known.CheckHeldOut(c.Split, heldOut)
	caution(env, footnotes)
	return false, c.inFile(err)
}

func (c LabelCheck) inFile(err error) error {
	if err == nil || c.File == "" {
		return err
	}
	return fmt.Errorf("%s: %w", c.File, err)
}

// checkAnswers returns a system's answers as they are compared with the gold answers.
func (e Evaluation) checkAnswers(env *step.Env, training, gold *data.Dataset, answers [][]data.Answer) ([][]data.Answer, error) {
	normal := make([][]data.Answer, len(answers))
	for i := range answers {
		normal[i] = task.NormalAnswers(answers[i])
	}
	footnotes, err := task.NewKnownLabels(e.Task, training, gold).CheckAnswers(gold, normal, e.IsFold)
	caution(env, footnotes)
	return normal, err
}

func caution(env *step.Env, footnotes []string) {
	for _, footnote := range footnotes {
		env.Cautionf("%s", footnote)
	}
}
