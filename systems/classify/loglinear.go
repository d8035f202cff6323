package classify

import (
	"maps"
	"slices"
	"strings"

	"reprise/data"
	"reprise/systems/learn/feature"
	"reprise/systems/learn/loglinear"
	"reprise/systems/step"
	"reprise/systems/task"
)

// LogLinear is multinomial logistic regression on which word n-grams a text has.
type LogLinear struct {
	Ngrams        []int   `toml:"ngrams" min:"1" max:"10" help:"the lengths of the word n-grams"`
	Lowercase     bool    `toml:"lowercase" help:"ignore letter case"`
	L1            float64 `toml:"l1" min:"0" help:"weight of the sum of absolute weights"`
	L2            float64 `toml:"l2" min:"0" help:"weight of the squared norm"`
	MaxIterations int     `toml:"max_iterations" min:"1" help:"the most iterations of L-BFGS"`
}

// DefaultLogLinear returns the model with scikit-learn's default penalty, C = 1.
func DefaultLogLinear() LogLinear {
	return LogLinear{Ngrams: []int{1, 2}, Lowercase: true, L2: 0.5, MaxIterations: 500}
}

type weights struct {
	Labels   []string // sorted
	Features feature.Index
	Model    *loglinear.Model
}

// bias is the feature that every text has. No n-gram starts with a space.
const bias = " (bias)"

// shownWeights is how many features of each label are recorded.
const shownWeights = 25

// input numbers a text's distinct features.
func (m LogLinear) input(s *data.Sentence, number func(name []byte) int32) feature.Input {
	words := s.Forms
	if m.Lowercase {
		words = make([]string, len(s.Forms))
		for i, form := range s.Forms {
			words[i] = strings.ToLower(form)
		}
	}
	name := []byte(bias)
	ids := []int32{number(name)}
	for _, n := range m.Ngrams {
		for i := range len(words) - n + 1 {
			name = append(name[:0], words[i]...)
			for _, word := range words[i+1 : i+n] {
				name = append(append(name, ' '), word...)
			}
			ids = append(ids, number(name))
		}
	}
	slices.Sort(ids)
	return feature.Input{Features: slices.Compact(ids)}
}

func (w *weights) candidates() []int32 {
	all := make([]int32, len(w.Labels))
	for i := range all {
		all[i] = int32(i)
	}
	return all
}

// Fit implements [task.Model].
func (m LogLinear) Fit(env *step.Env, train *data.Dataset) (*weights, error) {
	w := &weights{Labels: slices.Sorted(maps.Keys(countLabels(train.Sentences)))}
	if len(w.Labels) == 0 {
		return nil, errNoTexts
	}
	var set loglinear.Set
	candidates := w.candidates()
	for i := range train.Sentences {
		s := &train.Sentences[i]
		gold, _ := slices.BinarySearch(w.Labels, s.Answers[0].Label)
		set.Add(m.input(s, w.Features.Add), candidates, int32(gold))
	}
	dense := w.Features.Len()*len(w.Labels) <= maxDenseWeights
	if !dense {
		env.Notef("With %d n-grams and %d labels, only the pairs met in training have weights.", w.Features.Len(), len(w.Labels))
	}
	model, result, err := loglinear.Train(&set, loglinear.Options{
		L1: m.L1, L2: m.L2, AllCandidates: dense, MaxIterations: m.MaxIterations, Workers: env.Workers, Trace: env.Trace,
	})
	if err != nil {
		return nil, err
	}
	w.Model = model
	result.WarnIfUnconverged("The log-linear model", env.Notef)
	env.Record.Features = w.Model.Size()
	for _, h := range w.Model.Heaviest(shownWeights) {
		name := strings.TrimSpace(w.Features.Name(h.Feature))
		env.Record.Heaviest = append(env.Record.Heaviest, step.Weight{Label: w.Labels[h.Label], Feature: name, Value: h.Value})
	}
	return w, nil
}

// maxDenseWeights keeps L-BFGS, which holds some twenty numbers for each weight,
// within about 2 GiB.
const maxDenseWeights = 10_000_000

// Predict implements [task.Model].
func (m LogLinear) Predict(_ *step.Env, w *weights, blind *data.Dataset) ([][]data.Answer, error) {
	candidates := w.candidates()
	return task.AnswerEach(blind, func(s *data.Sentence, _ *data.Item) data.Answer {
		best, probability := w.Model.Best(m.input(s, w.Features.Find), candidates)
		return data.Answer{Label: w.Labels[best], Confidence: probability}
	}), nil
}
