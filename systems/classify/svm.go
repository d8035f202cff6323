package classify

import (
	"slices"

	"reprise/data"
	"reprise/systems/learn/svm"
	"reprise/systems/step"
	"reprise/systems/task"
)

// SVM is a linear support vector machine for each label against the rest, on the
// TF-IDF values of word and character n-grams.
type SVM struct {
	TFIDF
	C             float64 `toml:"c" min:"0.000001" max:"1000000" help:"weight of the loss; a smaller c regularises more"`
	Tolerance     float64 `toml:"tolerance" min:"0.00001" help:"how exactly the weights are fitted; a smaller value is slower"`
	MaxIterations int     `toml:"max_iterations" min:"1" help:"the maximum number of passes over the training texts"`
	Threshold     float64 `toml:"threshold" help:"for multi-label data: a label is given if its score is above this"`
}

// DefaultSVM returns the model with scikit-learn's default penalty.
func DefaultSVM() SVM {
	return SVM{
		Ngrams: []int{1, 2}, CharNgrams: []int{2, 3, 4, 5}, Lowercase: true,
		C: 1, Tolerance: 0.1, MaxIterations: 1000,
	}
}

type fittedSVM struct {
	Labels     labelling
	Vocabulary *vocabulary
	Model      *svm.Model
}

// Prepare implements [task.Preparer].
func (m SVM) Prepare(*task.Plan) error {
	if len(m.Ngrams)+len(m.CharNgrams) == 0 {
		return task.Errorf("ngrams", "ngrams and char_ngrams are both empty, so the model would see nothing of a text")
	}
	return nil
}

// Fit implements [task.Model].
func (m SVM) Fit(env *step.Env, train *data.Dataset) (*fittedSVM, error) {
	labels, err := newLabelling(train.Sentences)
	if err != nil {
		return nil, err
	}
	vocabulary := m.newVocabulary(train.Sentences)
	examples := make([]svm.Example, len(train.Sentences))
	m.eachVector(env.Workers, vocabulary, train.Sentences, func(i int, x svm.Vector) {
		examples[i].Vector = svm.Vector{Features: slices.Clone(x.Features), Values: slices.Clone(x.Values)}
		examples[i].Labels = labels.numbers(&train.Sentences[i])
	})
	options := svm.Options{C: m.C, Tolerance: m.Tolerance, MaxPasses: m.MaxIterations, Workers: env.Workers}
	model, converged, err := svm.Train(env.Context, examples, vocabulary.Names.Len(), len(labels.Names), options)
	if err != nil {
		return nil, err
	}
	if !converged {
		env.Cautionf("The SVM stopped at its limit of iterations (%d), before it converged.", m.MaxIterations)
	}
	labels.record(env, model.Weights, &vocabulary.Names)
	return &fittedSVM{labels, vocabulary, model}, nil
}

// Predict implements [task.Model]. A score is no probability, so answers have no confidence.
func (m SVM) Predict(env *step.Env, f *fittedSVM, blind *data.Dataset) ([][]data.Answer, error) {
	answers := make([][]data.Answer, len(blind.Sentences))
	m.eachVector(env.Workers, f.Vocabulary, blind.Sentences, func(i int, x svm.Vector) {
		answer, _ := decide(f.Labels, f.Model.Scores(x), m.Threshold)
		answers[i] = []data.Answer{answer}
	})
	return answers, nil
}
