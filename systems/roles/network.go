package roles

import (
	"errors"
	"slices"

	"reprise/data"
	"reprise/systems/encoder"
	"reprise/systems/learn/feature"
	"reprise/systems/learn/network"
	"reprise/systems/step"
	"reprise/systems/words"
)

// A Network is a fitted network over an encoder's vectors, with the names of its features.
type Network struct {
	Features feature.Index
	Weights  *network.Model
}

func (n *Network) scores(vectors [][]float32, examples []network.Example) [][]float64 {
	return n.Weights.Scores(network.Group{Vectors: func() [][]float32 { return vectors }, Examples: examples})
}

// A networkFit is what the tagger and the span network have in common.
type networkFit struct {
	encoder.Network
	source   words.Source
	training step.Step[*data.Dataset]
	seed     uint64
}

// leastCount is how often a feature must occur to get weights, of which it has many.
const leastCount = 10

// fit trains a network on the examples that describe gives for each training target, to
// which the describer is set.
func (f networkFit) fit(
	env *step.Env, train *data.Dataset, vectors words.TokenVectors,
	shape network.Shape, describe func(*describer, data.Answer) []network.Example,
) (*Network, error) {
	var all feature.Index
	var groups []network.Group
	d := &describer{number: all.Add}
	for i := range train.Sentences {
		s := &train.Sentences[i]
		if len(s.Items) == 0 {
			continue
		}
		if err := env.Context.Err(); err != nil {
			return nil, err
		}
		d.setSentence(s, train.Convention)
		g := network.Group{Vectors: func() [][]float32 { return vectors.Of(s.Forms) }}
		for k, answer := range s.Answers {
			d.setTarget(&s.Items[k], answer.Label)
			g.Examples = append(g.Examples, describe(d, answer)...)
		}
		if len(g.Examples) > 0 {
			groups = append(groups, g)
		}
	}
	if len(groups) == 0 {
		return nil, errNoRoles
	}
	n := &Network{Features: keepFrequent(&all, groups)}
	shape.Width, shape.Features = vectors.Dimensions(), n.Features.Len()
	var err error
	n.Weights, err = f.Train(env, groups, shape, 0, f.seed)
	return n, err
}

var errNoRoles = errors.New(`the training data annotates no role; use task = "frames" for frames alone`)

func (f networkFit) data(env *step.Env) (*data.Dataset, words.TokenVectors, error) {
	train, err := f.training.Get(env)
	if err != nil {
		return nil, nil, err
	}
	if err := needTrees(train); err != nil {
		return nil, nil, err
	}
	vectors, err := f.source.For(env, words.WithItems(train.Sentences))
	return train, vectors, err
}

// keepFrequent numbers the frequent features afresh, and takes the others out of the examples.
func keepFrequent(all *feature.Index, groups []network.Group) (frequent feature.Index) {
	counts := make([]int, all.Len())
	for _, g := range groups {
		for _, x := range g.Examples {
			for _, f := range x.Features {
				counts[f]++
			}
		}
	}
	numbers := slices.Repeat([]int32{network.Absent}, len(counts))
	for f, count := range counts {
		if count >= leastCount {
			numbers[f] = frequent.AddString(all.Name(int32(f)))
		}
	}
	for _, g := range groups {
		for _, x := range g.Examples {
			for i, f := range x.Features {
				x.Features[i] = numbers[f]
			}
		}
	}
	return frequent
}
