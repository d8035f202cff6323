package classify

import (
	"math"

	"reprise/data"
	"reprise/systems/encoder"
	"reprise/systems/learn/feature"
	"reprise/systems/learn/vec"
	"reprise/systems/step"
	"reprise/systems/task"
	"reprise/systems/words"
)

// Encoded is the settings of a model that reads an encoder's vectors, if one is named.
type Encoded struct {
	Encoder encoder.Settings `toml:"encoder"`

	source words.Source
}

// Prepare implements [task.Preparer].
func (e *Encoded) Prepare(plan *task.Plan) (err error) {
	if e.Encoder.IsSet() {
		e.source, err = e.Encoder.Declare(plan)
	}
	return err
}

// blocks returns for each row a block for each of its texts: the mean of that text's vectors,
// at the length of the setting scale. The encoder reads the texts of a row together.
func (e Encoded) blocks(env *step.Env, rows []data.Sentence, number func(name string) int32) ([][]feature.Block, error) {
	blocks := make([][]feature.Block, len(rows))
	if e.source == nil {
		return blocks, nil
	}
	vectors, err := e.source.For(env, words.WithItems(rows))
	if err != nil {
		return nil, err
	}
	for i := range rows {
		tokens, start := vectors.Of(rows[i].Forms), 0
		for _, text := range textsOf(&rows[i], false) {
			mean := words.Mean(tokens, data.Span{{Start: start, End: start + len(text.words)}})
			if square := vec.Dot32(mean, mean); square > 0 {
				vec.Scale32(float32(e.Encoder.Scale/math.Sqrt(float64(square))), mean)
				blocks[i] = append(blocks[i], feature.Block{ID: number(text.prefix), Vector: mean})
			}
			start += len(text.words)
		}
	}
	return blocks, nil
}
