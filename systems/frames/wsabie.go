package frames

import (
	"cmp"
	"slices"

	"reprise/data"
	"reprise/systems/learn/feature"
	"reprise/systems/learn/wsabie"
	"reprise/systems/step"
	"reprise/systems/task"
	"reprise/systems/words"
)

// Ranking is the settings of WSABIE's training (§3.2).
type Ranking struct {
	Dimensions   int     `toml:"dimensions" min:"1" max:"4096" help:"the dimensions of the space that contexts and frames share"`
	LearningRate float64 `toml:"learning_rate" above:"0" help:"the step size of stochastic gradient descent"`
	Margin       float64 `toml:"margin" above:"0" help:"by how much the right frame must outscore another"`
	Epochs       int     `toml:"epochs" min:"1" help:"the number of passes over the training data"`
	InitialScale float64 `toml:"initial_scale" above:"0" help:"the length of each frame's vector at the start"`
	NormBound    float64 `toml:"norm_bound" min:"0" help:"the greatest length of a frame's vector; 0 for no bound"`
	UnitDraws    int     `toml:"unit_draws" min:"0" help:"the maximum number of frames of the target's own unit that are drawn in search of a violation; 0 draws none"`
	FrameDraws   int     `toml:"frame_draws" min:"0" help:"the maximum number of draws among all frames; these draws prepare the model for unseen units"`
	Average      bool    `toml:"average" help:"average the weights over the second half of the epochs"`

	seed uint64
}

func defaultRanking() Ranking {
	return Ranking{
		Dimensions: 256, LearningRate: 0.001, Margin: 1, Epochs: 20,
		InitialScale: 1, NormBound: 1, UnitDraws: 100, FrameDraws: 100,
	}
}

// Prepare implements [task.Preparer].
func (r *Ranking) Prepare(plan *task.Plan) error {
	if r.UnitDraws == 0 && r.FrameDraws == 0 {
		return task.Errorf("unit_draws", "unit_draws and frame_draws are both 0, so nothing would be learnt; raise one")
	}
	r.seed = plan.Seed()
	return nil
}

// A Ranker is what WSABIE learns.
type Ranker struct {
	Vocabulary Vocabulary
	Weights    *wsabie.Model
}

// WSABIE is the paper's model: it maps the word vectors of the context into the
// space of the frames.
type WSABIE struct {
	Context
	Ranking
	Embedding
}

// DefaultWSABIE returns the default settings.
func DefaultWSABIE() WSABIE {
	return WSABIE{defaultContext(), defaultRanking(), Embedding{Vectors: words.DefaultVectors()}}
}

// Prepare implements [task.Preparer].
func (m *WSABIE) Prepare(plan *task.Plan) error {
	return cmp.Or(m.Ranking.Prepare(plan), m.prepare(plan), m.Embedding.Prepare(plan))
}

// Fit implements [task.Model].
func (m WSABIE) Fit(env *step.Env, train *data.Dataset) (*Ranker, error) {
	return m.fit(env, m.reader(m.Context), train)
}

// Predict implements [task.Model].
func (m WSABIE) Predict(env *step.Env, r *Ranker, blind *data.Dataset) ([][]data.Answer, error) {
	return r.predict(env, m.reader(m.Context), blind)
}

// WSABIEWords is [WSABIE] over the features of [LogLinearWords], which the
// paper's footnote 15 leaves untried.
type WSABIEWords struct {
	Context
	Ranking
}

// DefaultWSABIEWords returns the default settings.
func DefaultWSABIEWords() WSABIEWords { return WSABIEWords{defaultContext(), defaultRanking()} }

// Prepare implements [task.Preparer].
func (m *WSABIEWords) Prepare(plan *task.Plan) error {
	return cmp.Or(m.Ranking.Prepare(plan), m.prepare(plan))
}

// Fit implements [task.Model].
func (m WSABIEWords) Fit(env *step.Env, train *data.Dataset) (*Ranker, error) {
	return m.fit(env, m.asWords(), train)
}

// Predict implements [task.Model].
func (m WSABIEWords) Predict(env *step.Env, r *Ranker, blind *data.Dataset) ([][]data.Answer, error) {
	return r.predict(env, m.asWords(), blind)
}

func (r Ranking) fit(env *step.Env, e reader, train *data.Dataset) (*Ranker, error) {
	v, targets, err := e.learn(env, train)
	if err != nil {
		return nil, err
	}
	examples := make([]wsabie.Example, len(targets))
	for i, x := range targets {
		examples[i] = wsabie.Example{Input: x.Input, Label: x.gold, Candidates: x.candidates}
	}
	epochs := 0
	weights, err := wsabie.Train(examples, wsabie.Options{
		Labels: len(v.Inventory.Frames), Dimensions: r.Dimensions, Epochs: r.Epochs,
		Rate: r.LearningRate, Margin: r.Margin, InitialScale: r.InitialScale, NormBound: r.NormBound,
		CandidateDraws: r.UnitDraws, LabelDraws: r.FrameDraws, Average: r.Average, Seed: r.seed,
		Epoch: func(loss float64) error {
			epochs++
			env.Progress(float64(epochs) / float64(r.Epochs))
			return env.Trace(loss)
		},
	})
	if err != nil {
		return nil, err
	}
	env.Record.Features = weights.Size()
	return &Ranker{v, weights}, nil
}

// scores returns the score of each candidate of each target.
func (r *Ranker) scores(env *step.Env, e reader, blind *data.Dataset) ([][]float64, error) {
	targets, err := e.read(env, &r.Vocabulary, blind)
	// Each call of Embed rebuilds the projection; a batch bounds the memory.
	const batch = 1 << 14
	var scores [][]float64
	for some := range slices.Chunk(targets, batch) {
		inputs := make([]feature.Input, len(some))
		for i, x := range some {
			if len(x.candidates) > 1 {
				inputs[i] = x.Input
			}
		}
		embedded := r.Weights.Embed(inputs)
		for i, x := range some {
			scores = append(scores, r.Weights.Scores(embedded.Row(i), x.candidates))
		}
	}
	return scores, err
}

func (r *Ranker) predict(env *step.Env, e reader, blind *data.Dataset) ([][]data.Answer, error) {
	scores, err := r.scores(env, e, blind)
	if err != nil {
		return nil, err
	}
	return answerInOrder(blind, func(i int, item *data.Item) data.Answer {
		return data.Answer{Label: r.Vocabulary.Inventory.choose(item, scores[i])}
	}), nil
}
