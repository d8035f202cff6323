package frames

import (
	"cmp"
	"slices"

	"reprise/data"
	"reprise/systems/learn/loglinear"
	"reprise/systems/learn/vec"
	"reprise/systems/step"
	"reprise/systems/task"
	"reprise/systems/words"
)

// LogLinear is the settings that the log-linear baselines of §5.2 share.
type LogLinear struct {
	Context
	L2            float64 `toml:"l2" min:"0" help:"the strength of L2 regularisation: the factor on the sum of squared weights"`
	MaxIterations int     `toml:"max_iterations" min:"1" help:"the maximum number of iterations of L-BFGS"`
}

func defaultLogLinear() LogLinear {
	return LogLinear{Context: defaultContext(), L2: 0.1, MaxIterations: 300}
}

// A Classifier is what a log-linear model learns.
type Classifier struct {
	Vocabulary Vocabulary
	Weights    *loglinear.Model
}

// LogLinearWords conjoins each position with its words.
type LogLinearWords struct{ LogLinear }

// DefaultLogLinearWords returns the paper's settings.
func DefaultLogLinearWords() LogLinearWords { return LogLinearWords{defaultLogLinear()} }

// Prepare implements [task.Preparer].
func (m *LogLinearWords) Prepare(plan *task.Plan) error { return m.prepare(plan) }

// Fit implements [task.Model].
func (m LogLinearWords) Fit(env *step.Env, train *data.Dataset) (*Classifier, error) {
	return m.fit(env, m.asWords(), train)
}

// Predict implements [task.Model].
func (m LogLinearWords) Predict(env *step.Env, c *Classifier, blind *data.Dataset) ([][]data.Answer, error) {
	return c.predict(env, m.asWords(), blind)
}

// LogLinearEmbedding reads what [WSABIE] reads.
type LogLinearEmbedding struct {
	LogLinear
	Embedding
}

// DefaultLogLinearEmbedding returns the paper's settings.
func DefaultLogLinearEmbedding() LogLinearEmbedding {
	return LogLinearEmbedding{defaultLogLinear(), Embedding{Vectors: words.DefaultVectors()}}
}

// Prepare implements [task.Preparer].
func (m *LogLinearEmbedding) Prepare(plan *task.Plan) error {
	return cmp.Or(m.prepare(plan), m.Embedding.Prepare(plan))
}

// Fit implements [task.Model].
func (m LogLinearEmbedding) Fit(env *step.Env, train *data.Dataset) (*Classifier, error) {
	return m.fit(env, m.reader(m.Context), train)
}

// Predict implements [task.Model].
func (m LogLinearEmbedding) Predict(env *step.Env, c *Classifier, blind *data.Dataset) ([][]data.Answer, error) {
	return c.predict(env, m.reader(m.Context), blind)
}

// heaviestPerFrame is how many features of each frame are recorded.
const heaviestPerFrame = 10

func (m LogLinear) fit(env *step.Env, e reader, train *data.Dataset) (*Classifier, error) {
	v, targets, err := e.learn(env, train)
	if err != nil {
		return nil, err
	}
	var set loglinear.Set
	for _, x := range targets {
		set.Add(x.Input, x.candidates, x.gold)
	}
	weights, result, err := loglinear.Train(&set, loglinear.Options{
		// A block for every path and candidate would take several times the memory.
		AllCandidates: e.lexical,
		L2:            m.L2, MaxIterations: m.MaxIterations, Workers: env.Workers, Trace: env.Trace,
	})
	if err != nil {
		return nil, err
	}
	result.WarnIfUnconverged("The log-linear model of frames", env.Cautionf)
	env.Record.Features = weights.Size()
	for _, w := range weights.Heaviest(heaviestPerFrame) {
		env.Record.Heaviest = append(env.Record.Heaviest, step.Weight{
			Label: v.Inventory.Frames[w.Label], Feature: v.Features.Name(w.Feature), Value: w.Value,
		})
	}
	return &Classifier{v, weights}, nil
}

// scores returns the log-probability of each candidate of each target.
func (c *Classifier) scores(env *step.Env, e reader, blind *data.Dataset) ([][]float64, error) {
	targets, err := e.read(env, &c.Vocabulary, blind)
	scores := make([][]float64, len(targets))
	for i, x := range targets {
		scores[i] = c.Weights.LogProbabilities(nil, x.Input, x.candidates)
	}
	return scores, err
}

func (c *Classifier) predict(env *step.Env, e reader, blind *data.Dataset) ([][]data.Answer, error) {
	scores, err := c.scores(env, e, blind)
	if err != nil {
		return nil, err
	}
	return answerInOrder(blind, func(i int, item *data.Item) data.Answer {
		return data.Answer{Label: c.Vocabulary.Inventory.choose(item, scores[i]), Confidence: vec.Exp(slices.Max(scores[i]))}
	}), nil
}
