package encoder

import (
	"reprise/systems/learn/network"
	"reprise/systems/step"
	"reprise/systems/task"
	"reprise/systems/words"
)

// Network is the settings of a small network over an encoder's vectors. Nest them as "network".
type Network struct {
	Hidden       int     `toml:"hidden" min:"2" max:"4096" help:"the units of the hidden layer"`
	Epochs       int     `toml:"epochs" min:"1" help:"passes over the training data"`
	Batch        int     `toml:"batch" min:"1" help:"the least number of examples in one update"`
	LearningRate float64 `toml:"learning_rate" above:"0" max:"1" help:"the first step size, which falls linearly to zero"`
	Dropout      float64 `toml:"dropout" min:"0" max:"0.9" help:"the share of the vectors' values and of the features that each update hides"`
}

// DeclareForNetwork is [Settings.Declare] with the scale that a network expects.
func (s Settings) DeclareForNetwork(plan *task.Plan) (words.Source, error) {
	s.Scale = 1
	return s.Declare(plan)
}

// Train trains a network of the given shape, but for its hidden layer. It fills env.Record.
func (n Network) Train(env *step.Env, groups []network.Group, shape network.Shape, allLabels float64, seed uint64) (*network.Model, error) {
	shape.Hidden = n.Hidden
	model, err := network.Train(groups, shape, network.Options{
		Epochs: n.Epochs, Batch: n.Batch, Rate: n.LearningRate, Dropout: n.Dropout, AllLabels: allLabels, Seed: seed,
		Epoch: func(loss float64) { env.Record.Curve = append(env.Record.Curve, loss) },
		Progress: func(done float64) error {
			env.Progress(done)
			return env.Context.Err()
		},
	})
	if err == nil {
		env.Record.Features = model.Size()
	}
	return model, err
}
