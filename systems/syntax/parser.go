package syntax

import (
	"reprise/data"
	"reprise/systems/learn/shard"
	"reprise/systems/step"
	"reprise/systems/syntax/arceager"
)

// ParserSettings are those of the arc-eager parser.
type ParserSettings struct {
	Beam      int     `toml:"beam" min:"1" max:"256" help:"the number of derivations that the search keeps"`
	Epochs    int     `toml:"epochs" min:"1" help:"the number of passes of the perceptron over the training trees"`
	Templates string  `toml:"templates" oneof:"zhang_nivre,extended" help:"Zhang and Nivre's 72 feature templates, or those and 26 on clusters, neighbours and function words"`
	Resume    bool    `toml:"resume" help:"after an early update, go on with the sentence from the gold state, instead of dropping the rest"`
	Margin    float64 `toml:"margin" min:"0" max:"10000" help:"the head start, in training, of a derivation that leaves the gold one; 0 is the plain perceptron"`
	Prune     float64 `toml:"prune" min:"0" help:"an averaged weight is dropped if its absolute value is at most this"`
}

func defaultParser() ParserSettings {
	return ParserSettings{Beam: 8, Epochs: 8, Templates: "extended", Resume: true, Margin: 60, Prune: 0.5}
}

func parserInput(s *data.Sentence) arceager.Sentence {
	return arceager.Sentence{
		Forms: plainWords(s.Forms), Tags: s.Tags, Clusters: s.Column(clusterColumn),
		Heads: s.Heads, Relations: s.Relations,
	}
}

// train learns from sentences with tags, clusters and trees.
func (p ParserSettings) train(env *step.Env, sentences []data.Sentence, seed uint64) (*arceager.Parser, error) {
	inputs := make([]arceager.Sentence, len(sentences))
	for i := range sentences {
		inputs[i] = parserInput(&sentences[i])
	}
	epochs := 0
	parser, err := arceager.Train(inputs, arceager.Options{
		Beam: p.Beam, Epochs: p.Epochs, Extended: p.Templates == "extended", Resume: p.Resume, Margin: p.Margin, Prune: p.Prune, Seed: seed,
		Stop: env.Context.Err,
		Epoch: func(updates float64) {
			epochs++
			env.Record.Curve = append(env.Record.Curve, updates)
			env.Progress(float64(epochs) / float64(p.Epochs))
		},
	})
	if err != nil {
		return nil, err
	}
	env.Record.Features = len(parser.Rows.Values)
	return parser, nil
}

// parseAll replaces the trees of sentences with tags and clusters.
func parseAll(env *step.Env, parser *arceager.Parser, sentences []data.Sentence) error {
	const shardSize = 32
	shard.Ranges(env.Workers, len(sentences), shardSize, func(_, start, end int) {
		for i := start; i < end && env.Context.Err() == nil; i++ {
			input := parserInput(&sentences[i])
			sentences[i].Heads, sentences[i].Relations = parser.Parse(&input)
		}
	})
	return env.Context.Err()
}
