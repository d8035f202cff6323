package roles

import (
	"cmp"
	"slices"

	"reprise/data"
	"reprise/data/tree"
	"reprise/systems/learn/network"
	"reprise/systems/roles/spans"
	"reprise/systems/step"
)

// encoderGroup is the member of the setting features that reads an encoder.
//
// A sum of weights makes little of such vectors: the role of a span depends on its vectors
// and the target's together. So they go into a second classifier with a hidden layer,
// whose scores are averaged with the log-linear model's.
const encoderGroup = "encoder"

// A spanNetwork declares that second classifier. It reads the vectors of a span's ends, of
// its content word and of the target, beside the log-linear model's features.
type spanNetwork struct {
	networkFit
	features      []string
	continuations bool
	rules         []tree.Rule
	tagger        step.Step[*Network] // if set, it proposes further candidates
}

// Compute fits the network.
func (n spanNetwork) Compute(env *step.Env) (*Network, error) {
	train, vectors, errData := n.data(env)
	tagger, errTagger := n.fittedTagger(env)
	if err := cmp.Or(errData, errTagger); err != nil {
		return nil, err
	}
	inventory := newInventory(train, n.continuations)
	choices := inventory.choices(train.Lexicon, train.Answers(), false)
	groups := n.groups()
	var sentence *data.Sentence
	var tokens [][]float32
	shape := network.Shape{Slots: 6, Pairs: 1, Labels: inventory.Labels.Len()}
	return n.fit(env, train, vectors, shape, func(d *describer, answer data.Answer) (examples []network.Example) {
		var likely []spans.Scored
		if tagger != nil {
			if sentence != d.Sentence {
				sentence, tokens = d.Sentence, vectors.Of(d.Forms)
			}
			likely = d.propose(tagger, tokens)
		}
		gold, labels := pieces(answer.Arguments, n.continuations || inventory.PropBank), choices[answer.Label].ids
		for _, candidate := range d.candidates(n.rules, inventory, likely) {
			if label := inventory.labelOf(candidate.Range, gold); slices.Contains(labels, label) {
				x := d.spanExample(candidate, groups, labels)
				x.Gold = label
				examples = append(examples, x)
			}
		}
		return examples
	})
}

// fittedTagger returns nil if there is no tagger.
func (n spanNetwork) fittedTagger(env *step.Env) (*Network, error) {
	if !n.tagger.IsSet() {
		return nil, nil
	}
	return n.tagger.Get(env)
}

// groups leaves out the bags and the clusters, which the vectors stand in for.
func (n spanNetwork) groups() []group {
	return slices.DeleteFunc(groupsNamed(n.features), func(g group) bool {
		return g.name == "bag_of_words" || g.name == "bag_of_tags" || g.name == "clusters"
	})
}

// spanExample describes a candidate. The hidden layer joins the features with the frame.
func (d *describer) spanExample(c tree.Candidate, groups []group, labels []int32) network.Example {
	own := *d
	own.groups, own.clusters, own.sharedOnly = groups, nil, true
	own.describe(c)
	own.addShared("frame", d.frame)
	own.addShared("frame|position", d.frame, own.position)
	d.name, d.input = own.name, own.input
	content, predicate := int32(own.content()), int32(d.predicate)
	return network.Example{
		Slots:    []int32{int32(c.Start), int32(c.End - 1), content, predicate, content, predicate},
		Features: slices.Clone(own.input.Features), Candidates: labels,
	}
}
