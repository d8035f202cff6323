package outside

import (
	"slices"

	"reprise/data"
	"reprise/systems/step"
	"reprise/systems/task"
)

// Predictions answers with what its files say.
type Predictions struct {
	Files    []data.File `toml:"file" help:"a file of answers, as JSON Lines, CSV, TSV or a tagger's columns; or several, such as one for each split; {seed} in a name gives each seed its own file"`
	Encoding string      `toml:"file_encoding" help:"the encoding of those files, if it is not UTF-8"`

	answers step.Step[sheet]
}

// Prepare has the files checked against the corpus before anything trains.
func (m *Predictions) Prepare(plan *task.Plan) error {
	if len(m.Files) == 0 {
		return task.Errorf("file", `name the file of answers, as in file = "predictions.csv"`)
	}
	corpus, err := plan.Task.Corpus(plan.Planner)
	if err != nil {
		return err
	}
	files := slices.Clone(m.Files)
	for i := range files {
		files[i].Encoding = m.Encoding
	}
	m.answers = step.New(plan.Planner, step.Reading, "read predictions", readPredictions{files, corpus.Read})
	return nil
}

// Fit learns nothing.
func (m *Predictions) Fit(*step.Env, *data.Dataset) (task.Nothing, error) { return false, nil }

// Predict looks each item up.
func (m *Predictions) Predict(env *step.Env, _ task.Nothing, blind *data.Dataset) ([][]data.Answer, error) {
	answers, err := m.answers.Get(env)
	if err != nil {
		return nil, err
	}
	return answers.lookUp(blind.Sentences, m.Files[0], `answer every item of each split that is scored, or score fewer, as with split = "test"`)
}

// Cautions implements [task.Cautioner].
func (Predictions) Cautions() []string {
	return []string{"These predictions were made elsewhere, so what their system was trained or tuned on is not known."}
}

type readPredictions struct {
	files  []data.File
	corpus step.Step[*data.Corpus]
}

func (r readPredictions) Compute(env *step.Env) (sheet, error) {
	c, err := r.corpus.Get(env)
	if err != nil {
		return nil, err
	}
	var splits [][]data.Sentence
	for _, split := range c.Splits() {
		splits = append(splits, split.Sentences)
	}
	return readSheet(r.files, splits, SchemeOf(c.Train))
}
