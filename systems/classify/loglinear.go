package classify

import (
	"reprise/data"
	"reprise/systems/encoder"
	"reprise/systems/learn/feature"
	"reprise/systems/learn/lbfgs"
	"reprise/systems/learn/loglinear"
	"reprise/systems/step"
	"reprise/systems/task"
)

// LogLinear is logistic regression on which word n-grams a text has, and on its mean
// vector if an encoder is named. It is multinomial if each text has one label, and
// otherwise decides on each label apart.
type LogLinear struct {
	Ngrams        []int   `toml:"ngrams" min:"1" max:"10" help:"the lengths of the word n-grams"`
	Lowercase     bool    `toml:"lowercase" help:"ignore letter case"`
	L1            float64 `toml:"l1" min:"0" help:"the strength of L1 regularisation, which sets many weights to zero"`
	L2            float64 `toml:"l2" min:"0" help:"the strength of L2 regularisation: the factor on the sum of squared weights"`
	MaxIterations int     `toml:"max_iterations" min:"1" help:"the maximum number of iterations of training"`
	Threshold     float64 `toml:"threshold" above:"0" max:"1" help:"for multi-label data: a label is given if its probability is above this"`
	Encoded
}

// DefaultLogLinear returns the model with scikit-learn's default penalty, C = 1.
func DefaultLogLinear() LogLinear {
	return LogLinear{
		Ngrams: []int{1, 2}, Lowercase: true, L2: 0.5, MaxIterations: 500, Threshold: 0.5,
		Encoder: encoder.Defaults(),
	}
}

type weights struct {
	Labels           labelling
	Features, Blocks feature.Index
	Model            *loglinear.Model
}

// maxDenseWeights keeps L-BFGS, which holds some twenty numbers for each weight,
// within about 2 GiB.
const maxDenseWeights = 10_000_000

// Fit implements [task.Model].
func (m LogLinear) Fit(env *step.Env, train *data.Dataset) (*weights, error) {
	labels, err := newLabelling(train.Sentences)
	if err != nil {
		return nil, err
	}
	w := &weights{Labels: labels}
	blocks, err := m.blocks(env, train.Sentences, w.Blocks.AddString)
	if err != nil {
		return nil, err
	}
	fit := m.fitOneLabel
	if labels.MultiLabel {
		fit = m.fitPerLabel
	}
	model, result, err := fit(env, w, train.Sentences, blocks)
	if err != nil {
		return nil, err
	}
	w.Model = model
	result.WarnIfUnconverged("The log-linear model", env.Cautionf)
	labels.record(env, model.Weights(), &w.Features)
	env.Record.Features = model.Size()
	return w, nil
}

func (m LogLinear) fitOneLabel(env *step.Env, w *weights, texts []data.Sentence, blocks [][]feature.Block) (*loglinear.Model, lbfgs.Result, error) {
	var set loglinear.Set
	candidates := w.Labels.all()
	for i := range texts {
		set.Add(m.input(&texts[i], blocks[i], w.Features.Add), candidates, w.Labels.numbers(&texts[i])[0])
	}
	return loglinear.Train(&set, m.options(env, w))
}

func (m LogLinear) fitPerLabel(env *step.Env, w *weights, texts []data.Sentence, blocks [][]feature.Block) (*loglinear.Model, lbfgs.Result, error) {
	examples := make([]loglinear.MultiLabelExample, len(texts))
	for i := range texts {
		examples[i].Input = m.input(&texts[i], blocks[i], w.Features.Add)
		examples[i].Labels = w.Labels.numbers(&texts[i])
	}
	options := m.options(env, w)
	// Each label has an objective of its own, so there is no one curve to record.
	options.Trace = func(float64) error { return env.Context.Err() }
	return loglinear.TrainPerLabel(examples, w.Features.Len(), len(w.Labels.Names), options)
}

// options are known once all the features are.
func (m LogLinear) options(env *step.Env, w *weights) loglinear.Options {
	dense := w.Features.Len()*len(w.Labels.Names) <= maxDenseWeights
	if !dense {
		env.Notef("With %d n-grams and %d labels, only the pairs met in training have weights.", w.Features.Len(), len(w.Labels.Names))
	}
	return loglinear.Options{L1: m.L1, L2: m.L2, AllCandidates: dense, MaxIterations: m.MaxIterations, Workers: env.Workers, Trace: env.Trace}
}

func (m LogLinear) input(s *data.Sentence, blocks []feature.Block, number func(name []byte) int32) feature.Input {
	return feature.Input{Features: ngramFeatures(s, m.Ngrams, m.Lowercase, number), Blocks: blocks}
}

// Predict implements [task.Model].
func (m LogLinear) Predict(env *step.Env, w *weights, blind *data.Dataset) ([][]data.Answer, error) {
	blocks, err := m.blocks(env, blind.Sentences, w.Blocks.FindString)
	if err != nil {
		return nil, err
	}
	candidates, row := w.Labels.all(), -1
	return task.AnswerEach(blind, func(s *data.Sentence, _ *data.Item) data.Answer {
		row++ // each has one item
		input := m.input(s, blocks[row], w.Features.Find)
		if w.Labels.MultiLabel {
			return m.labelSet(w.Labels, w.Model.Scores(nil, input, candidates))
		}
		best, probability := w.Model.Best(input, candidates)
		return data.Answer{Label: w.Labels.Names[best], Confidence: probability}
	}), nil
}

// labelSet decides on each label apart. The confidence is the probability of the least
// likely label that is given.
func (m LogLinear) labelSet(labels labelling, scores []float64) data.Answer {
	for i, score := range scores {
		scores[i] = loglinear.Sigmoid(score)
	}
	answer, lowest := decide(labels, scores, m.Threshold)
	answer.Confidence = lowest
	return answer
}
