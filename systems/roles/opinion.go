package roles

import (
	"cmp"

	"reprise/data"
	"reprise/data/tree"
	"reprise/systems/learn/network"
	"reprise/systems/roles/spans"
	"reprise/systems/step"
	"reprise/systems/task"
	"reprise/systems/words"
)

// Networks are the settings of the networks that the group "encoder" brings in.
type Networks struct {
	NetworkWeight float64 `toml:"network_weight" above:"0" max:"1" help:"the share of the network in the score of a role; the log-linear model has the rest"`
	Tagger        bool    `toml:"tagger" help:"with the feature group encoder, a tagger proposes further candidates"`
	TaggerWeight  float64 `toml:"tagger_weight" min:"0" max:"10" help:"the weight of the tagger's log-odds that a span is an argument"`
}

// An opinion is what the networks add to the log-linear classifier.
type opinion struct {
	Networks
	declared spanNetwork
	fit      step.Step[*Network]
}

func (t Task) opinion(plan *task.Plan, features []string) (opinion, error) {
	a := t.Arguments
	source, err := a.Encoder.DeclareForNetwork(plan)
	if err != nil {
		return opinion{}, err
	}
	common := networkFit{a.Network, source, plan.Training, plan.Seed()}
	n := spanNetwork{networkFit: common, features: features, continuations: a.Continuations, rules: t.rules()}
	if a.Tagger {
		n.tagger = step.New(plan.Planner, step.Cached, "argument tagger", tagger{common})
	}
	return opinion{a.Networks, n, step.New(plan.Planner, step.Cached, "role network", n)}, nil
}

// An adviser gives an opinion on the targets of one dataset. Each goroutine needs a copy.
type adviser struct {
	Networks
	groups          []group
	network, tagger *Network
	vectors         words.TokenVectors
	tokens          [][]float32 // of the sentence
}

func (o opinion) adviser(env *step.Env, blind *data.Dataset) (adviser, error) {
	if !o.fit.IsSet() {
		return adviser{}, nil
	}
	fitted, errNetwork := o.fit.Get(env)
	tagger, errTagger := o.declared.fittedTagger(env)
	vectors, errVectors := o.declared.source.For(env, words.WithItems(blind.Sentences))
	a := adviser{Networks: o.Networks, groups: o.declared.groups(), network: fitted, tagger: tagger, vectors: vectors}
	return a, cmp.Or(errNetwork, errTagger, errVectors)
}

func (a *adviser) read(s *data.Sentence) {
	if a.network != nil {
		a.tokens = a.vectors.Of(s.Forms)
	}
}

// likely returns the tagger's spans for the target that the describer is set to.
func (a *adviser) likely(d *describer) []spans.Scored {
	if a.tagger == nil {
		return nil
	}
	return d.propose(a.tagger, a.tokens)
}

// scores returns the network's score for each candidate and label, or nil if there is no network.
func (a *adviser) scores(d describer, candidates []tree.Candidate, labels []int32) [][]float64 {
	if a.network == nil {
		return nil
	}
	d.number = a.network.Features.Find
	examples := make([]network.Example, len(candidates))
	for i, candidate := range candidates {
		examples[i] = d.spanExample(candidate, a.groups, labels)
	}
	return a.network.scores(a.tokens, examples)
}

// mix averages the log-linear model's scores for a span with the network's.
func (a *adviser) mix(scores, ofNetwork []float64, likely []spans.Scored, span data.Range) {
	for i := range scores {
		scores[i] += float64(a.NetworkWeight * (ofNetwork[i] - scores[i]))
	}
	if a.tagger != nil {
		scores[null] -= float64(a.TaggerWeight * logOdds(likely, span))
	}
}
