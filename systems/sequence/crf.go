package sequence

import (
	"reprise/data"
	"reprise/systems/step"
	"reprise/systems/task"
	"reprise/systems/template"
)

// CRF is a linear-chain CRF over templates of the file's columns.
type CRF struct {
	template.Settings
}

// DefaultCRF returns a CRF that reads nothing but the words.
func DefaultCRF() CRF {
	return CRF{template.Defaults(
		"bias", "edges", "lower(form[-1])", "lower(form[0])", "lower(form[1])", "shape(form[0])",
		"suffix1(form[0])", "suffix2(form[0])", "suffix3(form[0])",
	)}
}

// Prepare implements [task.Preparer].
func (m *CRF) Prepare(plan *task.Plan) error {
	return m.Check(template.Schema{Text: inputs(plan)})
}

// Fit implements [task.Model].
func (m *CRF) Fit(env *step.Env, train *data.Dataset) (*template.Labeller, error) {
	return m.Settings.Fit(env, train, template.Columns{})
}

// Predict implements [task.Model].
func (m *CRF) Predict(env *step.Env, fitted *template.Labeller, blind *data.Dataset) ([][]data.Answer, error) {
	return fitted.Predict(env, blind, template.Columns{})
}
