package task

import (
	"fmt"
	"reflect"

	"reprise/data"
	"reprise/systems/step"
)

// A Model is a struct of settings with Fit and Predict. P is what it learns; it
// is kept like the value of any step. A model that learns nothing uses [Nothing].
type Model[P any] interface {
	Fit(env *step.Env, train *data.Dataset) (P, error)
	// Predict answers each item of each sentence. It may be called for several
	// datasets at once.
	Predict(env *step.Env, fitted P, blind *data.Dataset) ([][]data.Answer, error)
}

// Nothing is what a rule learns.
type Nothing bool

// A Preparer is a model that checks its settings or declares steps before
// anything runs. It keeps them in unexported fields for Fit and Predict.
type Preparer interface {
	Prepare(plan *Plan) error
}

// A Plan is what a model may build on.
type Plan struct {
	*step.Planner
	Task     Task
	Text     step.Step[[][]string]    // the words of every sentence of the corpus, and nothing else
	Training step.Step[*data.Dataset] // what the model is fitted on
	Keep     bool                     // whether fitted models are kept on disk
	Dir      string                   // the experiment's folder, as an absolute path

	// EarlyStopping declares the data for a model that watches a held-out score while it
	// trains. Dev is the dev split if the model is fitted on train alone. Otherwise dev is
	// a tenth of Training, and train is the rest.
	EarlyStopping func() (train, dev step.Step[*data.Dataset])

	seed   uint64
	seeded *bool
}

// WithSeed returns the plan with a seed, and a flag that is set once a model
// has asked for it.
func (p Plan) WithSeed(seed uint64) (plan *Plan, seeded *bool) {
	p.seed, p.seeded = seed, new(bool)
	return &p, p.seeded
}

// Seed returns the run's seed. A model that never asks for it is deterministic,
// and runs once whatever the number of seeds.
func (p *Plan) Seed() uint64 {
	*p.seeded = true
	return p.seed
}

// A ModelType is a model as it is registered.
type ModelType struct {
	Name      string
	Help      string
	Citations []string // BibTeX
	Defaults  Settings
	Learnt    reflect.Type // what Fit returns
	Cheap     bool         // see [ModelType.AsCheap]
	// Declare declares the fitting of a model of the same type as Defaults.
	Declare func(plan *Plan, settings Settings) (Fitted, error)
}

// AsCheap marks a rule or a baseline that is fitted about as fast as it would be read
// from a file, and so is not cached.
func (m ModelType) AsCheap() ModelType {
	m.Cheap = true
	return m
}

// Settings is a model's struct, whose type only its [ModelType] knows.
type Settings any

// NewModel registers a model with its default settings. P, the type that its Fit
// returns, must be named: NewModel[Nothing]("rule", "what it does", Rule{}).
func NewModel[P, M any, PM interface {
	*M
	Model[P]
}](name, help string, defaults M, citations ...string) ModelType {
	return ModelType{
		Name: name, Help: help, Citations: citations, Defaults: defaults, Learnt: reflect.TypeFor[P](),
		Declare: func(plan *Plan, settings Settings) (Fitted, error) {
			model := settings.(M)
			return Declare[P](plan, name, PM(&model))
		},
	}
}

// A Fitted is a model together with the step that fits it. A model that builds
// on another, such as a pipeline or an ensemble, holds one in a field.
type Fitted interface {
	Node() *step.Node
	Predict(env *step.Env, blind *data.Dataset) ([][]data.Answer, error)
}

// Declare prepares a model and declares its fitting on the plan's training data.
func Declare[P any](plan *Plan, name string, model Model[P]) (Fitted, error) {
	if preparer, ok := model.(Preparer); ok {
		if err := preparer.Prepare(plan); err != nil {
			return nil, err
		}
	}
	mode := step.Transient
	if plan.Keep {
		mode = step.Cached
	}
	return fitted[P]{step.New(plan.Planner, mode, "fit "+name, fit[P]{model, plan.Training}), model}, nil
}

type fit[P any] struct {
	model    Model[P]
	training step.Step[*data.Dataset]
}

// Needs implements [step.Demanding].
func (f fit[P]) Needs() step.Needs {
	if demanding, ok := f.model.(step.Demanding); ok {
		return demanding.Needs()
	}
	return step.Needs{}
}

func (f fit[P]) Compute(env *step.Env) (P, error) {
	train, err := f.training.Get(env)
	if err != nil {
		var zero P
		return zero, err
	}
	return f.model.Fit(env, train)
}

type fitted[P any] struct {
	step.Step[P]
	model Model[P]
}

func (f fitted[P]) Predict(env *step.Env, blind *data.Dataset) ([][]data.Answer, error) {
	learnt, err := f.Get(env)
	if err != nil {
		return nil, err
	}
	answers, err := f.model.Predict(env, learnt, blind)
	if err != nil {
		return nil, err
	}
	if len(answers) != len(blind.Sentences) {
		return nil, fmt.Errorf("the model answered %d sentences of %d", len(answers), len(blind.Sentences))
	}
	for i := range answers {
		if s := &blind.Sentences[i]; len(answers[i]) != len(s.Items) {
			return nil, fmt.Errorf("the model answered %d items of %d in sentence %s", len(answers[i]), len(s.Items), s.ID)
		}
	}
	return answers, nil
}

// AnswerEach builds the result of Predict from a rule for one item.
func AnswerEach(blind *data.Dataset, answer func(s *data.Sentence, item *data.Item) data.Answer) [][]data.Answer {
	answers := make([][]data.Answer, len(blind.Sentences))
	for i := range blind.Sentences {
		s := &blind.Sentences[i]
		answers[i] = make([]data.Answer, len(s.Items))
		for k := range s.Items {
			answers[i][k] = answer(s, &s.Items[k])
		}
	}
	return answers
}
