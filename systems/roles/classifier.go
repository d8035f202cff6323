package roles

import (
	"fmt"
	"slices"

	"reprise/data"
	"reprise/data/tree"
	"reprise/systems/learn/feature"
	"reprise/systems/learn/loglinear"
	"reprise/systems/roles/spans"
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
	d.groups = groupsNamed(c.Features)
	if c.clusters.IsSet() {
		d.clusters, err = c.clusters.Get(env)
	}
	return d, err
}

// candidates returns the spans that may be arguments of the target: those of the rules, and
// those that a tagger finds likely. PropBank's never overlap their predicate.
func (d *describer) candidates(rules []tree.Rule, v *Inventory, likely []spans.Scored) []tree.Candidate {
	target := d.item.Span
	return slices.DeleteFunc(withProposed(d.Candidates(target, rules), likely), func(c tree.Candidate) bool {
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
		return nil, errNoRoles
	}
	weights, result, err := loglinear.Train(set, loglinear.Options{
		L2: c.L2, MaxIterations: c.MaxIterations, Tolerance: c.Tolerance, Workers: env.Workers,
		Trace: func(objective float64) error {
			env.Progress(float64(len(env.Record.Curve)) / float64(c.MaxIterations))
			return env.Trace(objective)
		},
	})
	if err != nil {
		return nil, err
	}
	fit.Weights = weights
	result.WarnIfUnconverged("The role classifier", env.Cautionf)
	env.Record.Features = fit.Weights.Size()
	for _, w := range fit.Weights.Heaviest(5) {
		env.Record.Heaviest = append(env.Record.Heaviest, step.Weight{
			Label: fit.Inventory.Labels.Name(w.Label), Feature: featureName(&fit.Features, w.Feature), Value: w.Value,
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
	choices := inventory.choices(train.Lexicon, train.Answers(), false)
	for i := range train.Sentences {
		s := &train.Sentences[i]
		if s.Items == nil {
			continue
		}
		d.setSentence(s, train.Convention)
		for k, answer := range s.Answers {
			d.setTarget(&s.Items[k], answer.Label)
			gold := pieces(answer.Arguments, c.Continuations || inventory.PropBank)
			candidates := d.candidates(c.rules, inventory, nil)
			for _, p := range gold {
				if c.GoldSpans && !proposed(data.Span{p.Range}, candidates) {
					candidates = append(candidates, tree.Candidate{Range: p.Range})
				}
			}
			labels := choices[answer.Label].ids
			for _, candidate := range candidates {
				label := inventory.labelOf(candidate.Range, gold)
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
