package frames

import (
	"cmp"
	"slices"

	"reprise/data"
	"reprise/systems/frames/reading"
	"reprise/systems/step"
	"reprise/systems/task"
)

// The members of the settings ensemble and extra.
const (
	byWSABIE, byLogLinear     = "wsabie", "loglinear"
	fromEntries, fromExamples = "entries", "examples"
)

// Improved adds the scores of WSABIE and of a log-linear model over both words and
// vectors. Each is fitted by a step of its own, so seeds share the log-linear
// model, and the weights can be searched without training anything.
type Improved struct {
	Ensemble         []string `toml:"ensemble" oneof:"wsabie,loglinear" help:"the models whose scores are added"`
	Extra            []string `toml:"extra" oneof:"entries,examples" help:"what else is learnt from: the lexicon's entries by WSABIE, and FrameNet 1.7's annotated examples by the log-linear model"`
	ExamplesPerEntry int      `toml:"examples_per_entry" min:"1" help:"the maximum number of examples of one unit in one frame"`
	LogLinearWeight  float64  `toml:"loglinear_weight" above:"0" help:"the weight of the log-linear model's score, beside WSABIE's 1"`
	LogLinear
	Ranking
	Embedding

	ranker     rankerFit
	classifier classifierFit
	ranked     step.Step[*Ranker]
	classified step.Step[*Classifier]
}

// DefaultImproved returns the settings that were chosen on FrameNet 1.5's
// development documents, less the examples.
func DefaultImproved() Improved {
	w := DefaultWSABIE()
	m := Improved{
		Ensemble: []string{byWSABIE, byLogLinear}, Extra: []string{fromEntries}, ExamplesPerEntry: 1000, LogLinearWeight: 0.5,
		L2: 2, MaxIterations: 40, Ranking: w.Ranking, Embedding: w.Embedding,
	}
	m.Context = w.Context
	m.Positions = []string{Dependents, Paths, Unit, Window, Sentence, Grammar}
	m.Epochs, m.FrameDraws, m.Average = 10, 50, true
	return m
}

// Cautions implements [task.Cautioner].
func (m Improved) Cautions() []string {
	if !m.usesExamples() {
		return nil
	}
	return []string{"Also trained on FrameNet 1.7's annotated examples, less the sentences of the evaluation corpus. The paper's systems had no such labelled data."}
}

func (m Improved) usesExamples() bool {
	return slices.Contains(m.Extra, fromExamples) && slices.Contains(m.Ensemble, byLogLinear)
}

// Prepare implements [task.Preparer].
func (m *Improved) Prepare(plan *task.Plan) error {
	if len(m.Ensemble) == 0 {
		return task.Errorf("ensemble", `no model is left to answer; list "wsabie", "loglinear" or both`)
	}
	if err := cmp.Or(m.prepare(plan), m.Embedding.Prepare(plan)); err != nil {
		return err
	}
	if slices.Contains(m.Ensemble, byWSABIE) {
		if err := m.Ranking.Prepare(plan); err != nil {
			return err
		}
		m.ranker = rankerFit{m.Ranking, m.reader(m.Context), plan.Training}
		m.ranker.reader.extra.entries = slices.Contains(m.Extra, fromEntries)
		m.ranked = step.New(plan.Planner, step.Cached, "fit the ensemble's WSABIE", m.ranker)
	}
	if slices.Contains(m.Ensemble, byLogLinear) {
		return m.prepareClassifier(plan)
	}
	return nil
}

func (m *Improved) prepareClassifier(plan *task.Plan) error {
	// Without the paths, every candidate can have weights for every block.
	settings := m.LogLinear
	settings.Positions = slices.DeleteFunc(slices.Clone(m.Positions), func(member string) bool { return member == Paths })
	e := m.reader(settings.Context)
	e.lexical = true
	if m.usesExamples() {
		if t, ok := plan.Task.(Task); ok && t.IsPropBank() {
			return task.Errorf("extra", "FrameNet's examples teach nothing of PropBank's rolesets; leave them out")
		}
		release, err := task.FindCorpus(plan.Planner, "extra", FrameNet17)
		if err != nil {
			return err
		}
		examples := step.New(plan.Planner, step.Transient, "read FrameNet's examples", reading.Examples{Release: release})
		e.extra = extra{
			examples: step.New(plan.Planner, step.Cached, "FrameNet's examples", heldOutExamples{examples, plan.Text}),
			perEntry: m.ExamplesPerEntry,
		}
	}
	m.classifier = classifierFit{settings, e, plan.Training}
	m.classified = step.New(plan.Planner, step.Cached, "fit the ensemble's log-linear model", m.classifier)
	return nil
}

type rankerFit struct {
	settings Ranking
	reader   reader
	training step.Step[*data.Dataset]
}

func (f rankerFit) Compute(env *step.Env) (*Ranker, error) {
	train, err := f.training.Get(env)
	if err != nil {
		return nil, err
	}
	return f.settings.fit(env, f.reader, train)
}

type classifierFit struct {
	settings LogLinear
	reader   reader
	training step.Step[*data.Dataset]
}

func (f classifierFit) Compute(env *step.Env) (*Classifier, error) {
	train, err := f.training.Get(env)
	if err != nil {
		return nil, err
	}
	return f.settings.fit(env, f.reader, train)
}

// Fit implements [task.Model]. The members are fitted by their own steps, so all
// that is left is their common inventory.
func (m Improved) Fit(env *step.Env, train *data.Dataset) (Inventory, error) {
	size := 0
	if m.ranked.IsSet() {
		r, err := m.ranked.Get(env)
		if err != nil {
			return Inventory{}, err
		}
		size += r.Weights.Size()
	}
	if m.classified.IsSet() {
		c, err := m.classified.Get(env)
		if err != nil {
			return Inventory{}, err
		}
		size += c.Weights.Size()
	}
	env.Record.Features = size
	return newInventory(train)
}

// Predict implements [task.Model].
func (m Improved) Predict(env *step.Env, v Inventory, blind *data.Dataset) ([][]data.Answer, error) {
	ranked, err := scoresOf(env, m.ranked, m.ranker.reader, blind)
	if err != nil {
		return nil, err
	}
	classified, err := scoresOf(env, m.classified, m.classifier.reader, blind)
	if err != nil {
		return nil, err
	}
	return answerInOrder(blind, func(i int, item *data.Item) data.Answer {
		scores := make([]float64, len(v.candidates(item)))
		if ranked != nil {
			copy(scores, ranked[i])
		}
		// The log-linear model has not learnt to compare the frames of different units.
		if classified != nil && (ranked == nil || v.unit(item) >= 0) {
			for c, score := range classified[i] {
				scores[c] += float64(m.LogLinearWeight * score)
			}
		}
		return data.Answer{Label: v.choose(item, scores)}
	}), nil
}

// A scorer gives a score to each candidate of each target.
type scorer interface {
	scores(env *step.Env, e reader, blind *data.Dataset) ([][]float64, error)
}

// scoresOf returns nil for a model that is not in the ensemble.
func scoresOf[S scorer](env *step.Env, member step.Step[S], e reader, blind *data.Dataset) ([][]float64, error) {
	if !member.IsSet() {
		return nil, nil
	}
	fitted, err := member.Get(env)
	if err != nil {
		return nil, err
	}
	return fitted.scores(env, e, blind)
}
