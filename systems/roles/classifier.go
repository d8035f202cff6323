package roles

import (
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"reprise/data"
	"reprise/data/tree"
	"reprise/systems/learn/feature"
	"reprise/systems/learn/loglinear"
	"reprise/systems/roles/assign"
	"reprise/systems/step"
	"reprise/systems/words"
)

// A classifier declares the log-linear model of §4: the probability of each of
// a frame's roles, or of none, for one span. It holds only what changes the fit.
type classifier struct {
	Learning
	rules    []tree.Rule
	training step.Step[*data.Dataset]
	clusters step.Step[*words.Clusters]
	vectors  step.Step[*words.Vectors]
}

// A Fit is what the classifier learns.
type Fit struct {
	Inventory *Inventory
	Features  feature.Index
	Weights   *loglinear.Model
	Record    step.Record // for the systems that share the fit
}

// describer returns a describer for the classifier's groups, in a fixed order.
func (c classifier) describer(env *step.Env, number func(name []byte) int32) (d describer, err error) {
	d.number = number
	d.groups = slices.DeleteFunc(slices.Concat(table1, extra), func(g group) bool { return !slices.Contains(c.Features, g.name) })
	if c.clusters.IsSet() {
		if d.clusters, err = c.clusters.Get(env); err != nil {
			return d, err
		}
	}
	if c.vectors.IsSet() {
		d.vectors, err = c.vectors.Get(env)
	}
	return d, err
}

// candidates returns the spans that may be arguments. PropBank's never overlap
// their predicate.
func (c classifier) candidates(t *tree.Tree, target data.Span, v *Inventory) []tree.Candidate {
	return slices.DeleteFunc(t.Candidates(target, c.rules), func(c tree.Candidate) bool {
		return v.PropBank && slices.ContainsFunc(target, c.Overlaps)
	})
}

func needTrees(d *data.Dataset) error {
	for i := range d.Sentences {
		if s := &d.Sentences[i]; s.Items != nil && s.Heads == nil {
			return fmt.Errorf(`sentence %s has no dependency tree, from which arguments are found; set syntax = "pipeline"`, s.ID)
		}
	}
	return nil
}

// Compute fits the classifier.
func (c classifier) Compute(env *step.Env) (*Fit, error) {
	train, err := c.training.Get(env)
	if err != nil {
		return nil, err
	}
	if err := needTrees(train); err != nil {
		return nil, err
	}
	fit := &Fit{Inventory: newInventory(train, c.Continuations)}
	set, err := c.examples(env, train, fit)
	if err != nil {
		return nil, err
	}
	if set.Len() == 0 {
		return nil, errors.New(`the training data annotates no role; use task = "frames" for frames alone`)
	}
	fit.Weights, err = loglinear.Train(set, loglinear.Options{
		L2: c.L2, MaxIterations: c.MaxIterations, Tolerance: c.Tolerance, Workers: env.Workers,
		Trace: func(objective float64) error {
			env.Progress(float64(len(env.Record.Curve)) / float64(c.MaxIterations))
			return env.Trace(objective)
		},
	})
	if err != nil {
		return nil, err
	}
	env.Record.Features = fit.Weights.Size()
	for _, w := range fit.Weights.Heaviest(5) {
		env.Record.Heaviest = append(env.Record.Heaviest, step.Weight{
			Label: fit.Inventory.Labels.Name(w.Label), Feature: fit.Features.Name(w.Feature), Value: w.Value,
		})
	}
	fit.Record = env.Record
	return fit, nil
}

// examples labels each candidate of each training target.
func (c classifier) examples(env *step.Env, train *data.Dataset, fit *Fit) (*loglinear.Set, error) {
	d, err := c.describer(env, fit.Features.Add)
	if err != nil {
		return nil, err
	}
	set, inventory := &loglinear.Set{}, fit.Inventory
	choices := inventory.choices(train.Lexicon, train.Answers())
	for i := range train.Sentences {
		s := &train.Sentences[i]
		if s.Items == nil {
			continue
		}
		d.setSentence(s, train.Convention)
		for k, answer := range s.Answers {
			d.setTarget(&s.Items[k], answer.Label)
			gold := pieces(answer.Arguments, c.Continuations || inventory.PropBank)
			candidates := c.candidates(d.Tree, s.Items[k].Span, inventory)
			for _, p := range gold {
				if c.GoldSpans && !proposed(data.Span{p.Range}, candidates) {
					candidates = append(candidates, tree.Candidate{Range: p.Range})
				}
			}
			labels := choices[answer.Label].ids
			for _, candidate := range candidates {
				label := int32(null)
				if g := slices.IndexFunc(gold, func(p piece) bool { return p.Range == candidate.Range }); g >= 0 {
					label = inventory.Labels.FindString(gold[g].label)
				}
				// A role that the lexicon denies the frame could never be predicted.
				if slices.Contains(labels, label) {
					set.Add(d.describe(candidate), labels, label)
				}
			}
			if err := env.Context.Err(); err != nil {
				return nil, err
			}
		}
	}
	return set, nil
}

// label returns the answers with the arguments of their frames. bonus is added
// to the log-probability of every role.
func (c classifier) label(env *step.Env, fit *Fit, blind *data.Dataset, frames [][]data.Answer, bonus float64) ([][]data.Answer, error) {
	if err := needTrees(blind); err != nil {
		return nil, err
	}
	d, err := c.describer(env, fit.Features.Find)
	if err != nil {
		return nil, err
	}
	choices := fit.Inventory.choices(blind.Lexicon, frames)
	answers := make([][]data.Answer, len(frames))
	var group errgroup.Group
	workers := max(env.Workers, 1)
	for worker := range workers {
		group.Go(func() (err error) {
			l := labeller{classifier: c, Fit: fit, describer: d, bonus: bonus}
			for i := worker; i < len(answers); i += workers {
				s := &blind.Sentences[i]
				if answers[i] = slices.Clone(frames[i]); len(s.Items) > 0 {
					l.setSentence(s, blind.Convention)
				}
				for k := range answers[i] {
					a := &answers[i][k]
					l.setTarget(&s.Items[k], a.Label)
					if a.Arguments, err = l.arguments(choices[a.Label]); err != nil {
						return fmt.Errorf("sentence %s: %w", s.ID, err)
					}
					if err := env.Context.Err(); err != nil {
						return err
					}
				}
			}
			return nil
		})
	}
	return answers, group.Wait()
}

// A labeller finds the arguments of the target that its describer is set to.
type labeller struct {
	describer
	classifier classifier
	*Fit
	bonus float64

	solver  assign.Solver
	options []assign.Option
	scores  []float64
}

// arguments maximises the summed log-probability of all candidates' labels. A
// span's normaliser is the same under each label, so scores are enough.
func (l *labeller) arguments(labels choice) ([]data.Argument, error) {
	l.options = l.options[:0]
	for _, candidate := range l.classifier.candidates(l.Tree, l.item.Span, l.Inventory) {
		l.scores = l.Weights.Scores(l.scores, l.describe(candidate), labels.ids)
		for position := null + 1; position < len(l.scores); position++ {
			l.options = append(l.options, assign.Option{Range: candidate.Range, Label: position, Gain: l.scores[position] - l.scores[null] + l.bonus})
		}
	}
	chosen, err := l.solver.Best(labels.constraints, l.options)
	if err != nil {
		return nil, err
	}
	all := make([]piece, len(chosen))
	for i, o := range chosen {
		all[i] = piece{o.Range, l.Inventory.Labels.Name(labels.ids[o.Label])}
	}
	if !l.Inventory.PropBank {
		return byRole(all), nil
	}
	var arguments []data.Argument
	for _, p := range all {
		arguments = append(arguments, data.Argument{Role: p.label, Span: data.Span{p.Range}})
	}
	return arguments, nil
}
