package template

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"reprise/data"
	"reprise/systems/learn/crf"
	"reprise/systems/learn/feature"
	"reprise/systems/learn/shard"
	"reprise/systems/step"
	"reprise/systems/task"
)

// Citation is the BibTeX of the CRF, for the models that use it.
const Citation = `@inproceedings{lafferty2001crf,
  author = {Lafferty, John and McCallum, Andrew and Pereira, Fernando},
  title = {Conditional Random Fields: Probabilistic Models for Segmenting and Labeling Sequence Data},
  booktitle = {Proceedings of the Eighteenth International Conference on Machine Learning},
  pages = {282--289},
  year = {2001}
}`

// Settings are the keys of a CRF over templates.
type Settings struct {
	Features      task.Features `toml:"features" help:"feature templates, such as form[-1]|form[0], and groups of them"`
	Transitions   task.Features `toml:"transitions" help:"templates that get a weight for each pair of neighbouring labels; offset 0 is the second of the two tokens"`
	L1            float64       `toml:"l1" min:"0" help:"the strength of L1 regularisation, which sets many weights to zero"`
	L2            float64       `toml:"l2" min:"0" help:"the strength of L2 regularisation: the factor on the sum of squared weights"`
	MaxIterations int           `toml:"max_iterations" min:"1" help:"stop after this many iterations of L-BFGS, if it has not converged"`
	Precondition  bool          `toml:"precondition" help:"take smaller steps on frequent features: the same minimum, and a good model after fewer iterations"`
}

// Defaults returns CRFsuite's regularisation with the given features.
func Defaults(features ...string) Settings {
	return Settings{Features: features, L2: 1, MaxIterations: 1000}
}

func (s Settings) parse() (features, transitions []template, err error) {
	if features, err = parseAll("features", s.Features); err == nil {
		transitions, err = parseAll("transitions", s.Transitions)
	}
	return features, transitions, err
}

// Check returns a [task.SettingError] for the first template that is malformed
// or reads a column that the schema lacks.
func (s Settings) Check(schema Schema) error {
	err := cmp.Or(refuseCRFPP("features", s.Features, schema.InFile), refuseCRFPP("transitions", s.Transitions, schema.InFile))
	if err != nil {
		return err
	}
	features, transitions, err := s.parse()
	if err != nil {
		return err
	}
	for _, t := range features {
		if fault := t.check(schema, false); fault != nil {
			return t.blame("features", fault)
		}
	}
	for _, t := range transitions {
		if fault := t.check(schema, true); fault != nil {
			return t.blame("transitions", fault)
		}
	}
	return nil
}

// Uses reports whether a template reads the column, so that a model declares
// only the steps that it needs. The settings must pass [Settings.Check].
func (s Settings) Uses(column string) bool { return slices.Contains(s.Used(), column) }

// Used returns each column for which [Settings.Uses] holds.
func (s Settings) Used() (columns []string) {
	features, transitions, _ := s.parse()
	for _, t := range slices.Concat(features, transitions) {
		for _, term := range t.terms {
			if !term.fixed && !slices.Contains(columns, term.column) {
				columns = append(columns, term.column)
			}
		}
	}
	return columns
}

// A Labeller is a fitted CRF with its templates. It can be a step's value.
type Labeller struct {
	Settings   Settings
	Labels     feature.Index // in the order in which training met them
	Dictionary Dictionary
	Model      *crf.Model
}

// Fit trains a labeller on the items of the sentences and their answers' labels.
// It fills env.Record.
func (s Settings) Fit(env *step.Env, train *data.Dataset, columns Columns) (*Labeller, error) {
	p, err := s.compile(columns)
	if err != nil {
		return nil, err
	}
	l := &Labeller{Settings: s, Dictionary: newDictionary(p)}
	e := newEncoder(p, &l.Dictionary, true)
	var chains crf.Chains
	var labels []int32
	for i := range train.Sentences {
		sentence := &train.Sentences[i]
		if err := cmp.Or(e.encode(&chains, sentence), env.Context.Err()); err != nil {
			return nil, err
		}
		for k := range sentence.Answers {
			labels = append(labels, l.Labels.AddString(sentence.Answers[k].Label))
		}
		if l.Labels.Len() > crf.MaxLabels {
			return nil, fmt.Errorf("the training data has more than %d labels, the most that a CRF takes; check which column is the label", crf.MaxLabels)
		}
	}

	iterations := 0
	model, result, err := crf.Train(env.Context, &chains, labels, crf.Settings{
		L1: s.L1, L2: s.L2, MaxIterations: s.MaxIterations, Precondition: s.Precondition, Workers: env.Workers,
		Trace: func(objective float64) error {
			// Training mostly converges long before its limit, at an iteration that
			// nobody knows in advance.
			iterations++
			env.Progress(max(float64(iterations)/float64(max(iterations, s.MaxIterations)), float64(iterations)/float64(iterations+40)))
			return env.Trace(objective)
		},
	})
	if err != nil {
		return nil, err
	}
	l.Model = model
	env.Record.Features, env.Record.Heaviest = result.Weights, l.heaviest(e)
	if s.L1 > 0 {
		env.Notef("%d of the CRF's %d weights are not zero.", len(model.Weights), result.Weights)
	}
	result.WarnIfUnconverged("The CRF", env.Cautionf)
	return l, nil
}

// Predict labels each item of each sentence by the most probable path. The
// confidence is the label's marginal probability. The columns must have the
// names that they had in Fit.
func (l *Labeller) Predict(env *step.Env, blind *data.Dataset, columns Columns) ([][]data.Answer, error) {
	p, err := l.Settings.compile(columns)
	if err != nil {
		return nil, err
	}
	if p.views != len(l.Dictionary.Values) || len(p.rules) != len(l.Dictionary.Tables) {
		return nil, errors.New("the labeller was fitted with other kinds of column")
	}
	type worker struct {
		*encoder
		*crf.Tagger
		chains crf.Chains
	}
	workers, tagger := make([]*worker, max(1, env.Workers)), crf.NewTagger(l.Model)
	names := make([]string, l.Labels.Len())
	for i := range names {
		names[i] = l.Labels.Name(int32(i))
	}

	const size = 32
	answers := make([][]data.Answer, len(blind.Sentences))
	errs := make([]error, shard.Count(len(answers), size))
	shard.Ranges(len(workers), len(answers), size, func(i, start, end int) {
		if workers[i] == nil {
			workers[i] = &worker{encoder: newEncoder(p, &l.Dictionary, false), Tagger: tagger.Fork()}
		}
		w, items, err := workers[i], 0, env.Context.Err()
		for k := start; k < end && err == nil; k++ {
			err = w.encode(&w.chains, &blind.Sentences[k])
			items += len(blind.Sentences[k].Items)
		}
		flat := make([]data.Answer, 0, items)
		if err == nil {
			err = w.Tag(&w.chains, func(label int32, marginals []float64) {
				flat = append(flat, data.Answer{Label: names[label], Confidence: min(1, marginals[label])})
			})
		}
		if errs[start/size] = err; err != nil {
			workers[i] = nil
			return
		}
		for k := start; k < end; k++ {
			n := len(blind.Sentences[k].Items)
			answers[k], flat = flat[:n:n], flat[n:]
		}
	})
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	return answers, nil
}
