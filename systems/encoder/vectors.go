package encoder

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"

	"reprise/data"
	"reprise/systems/step"
	"reprise/systems/task"
	"reprise/systems/transformer"
	"reprise/systems/words"
)

// A source standardises an encoder's vectors by the moments of the training text. In raw
// vectors, a few dimensions are so large that they hide all the others.
type source struct {
	program program
	moments step.Step[moments]
	scale   float64
}

// For implements [words.Source].
func (s source) For(env *step.Env, text [][]string) (words.TokenVectors, error) {
	m, err := s.moments.Get(env)
	if err != nil {
		return nil, err
	}
	raw, err := s.program.vectors(env, text, m.Widths)
	if err != nil {
		return nil, err
	}
	v := standardised{raw, make([]float32, len(m.Mean)), make([]float32, len(m.Mean))}
	for d, variance := range m.Variance {
		v.mean[d] = float32(m.Mean[d])
		if variance > leastVariance {
			v.factor[d] = float32(s.scale / math.Sqrt(variance*float64(len(m.Mean))))
		}
	}
	return v, nil
}

// A dimension with less variance is constant but for rounding, and is set to zero.
const leastVariance = 1e-10

type standardised struct {
	rawVectors
	mean, factor []float32
}

// Of implements [words.TokenVectors].
func (s standardised) Of(forms []string) [][]float32 {
	vectors := s.rawVectors.Of(forms)
	for _, vector := range vectors {
		mean, factor := s.mean[:len(vector)], s.factor[:len(vector)]
		for d, value := range vector {
			vector[d] = (value - mean[d]) * factor[d]
		}
	}
	return vectors
}

// rawVectors join the layers of a store.
type rawVectors struct {
	store          *store
	layers, widths []int
}

// vectors encodes a text, and records the checksum of its vectors. The layers must have
// the given widths, if any are given.
func (p program) vectors(env *step.Env, text [][]string, widths []int) (rawVectors, error) {
	s, err := p.encode(env, text)
	if err != nil {
		return rawVectors{}, err
	}
	checksum := crc32.NewIEEE()
	for _, forms := range text {
		if len(forms) == 0 {
			continue
		}
		id := idOf(words.Plain(forms))
		for i, layer := range p.layers {
			r := s.records[recordKey{id, layer}]
			if i == len(widths) {
				widths = append(widths, r.width)
			}
			if r.width != widths[i] {
				return rawVectors{}, fmt.Errorf("%s wrote vectors of %d numbers and of %d; they must be equally long", p.name, widths[i], r.width)
			}
			checksum.Write(r.halves())
		}
	}
	env.Notef("%s%08x for %d sentences.", task.VectorsNote, checksum.Sum32(), len(text))
	return rawVectors{s, p.layers, widths}, nil
}

// Dimensions implements [words.TokenVectors].
func (v rawVectors) Dimensions() (n int) {
	for _, width := range v.widths {
		n += width
	}
	return n
}

// Of returns new vectors for a sentence that has been encoded.
func (v rawVectors) Of(forms []string) [][]float32 {
	id, n := idOf(words.Plain(forms)), v.Dimensions()
	vectors, all := make([][]float32, len(forms)), make([]float32, len(forms)*n)
	start := 0
	for i, layer := range v.layers {
		r := v.store.records[recordKey{id, layer}]
		if r.tokens != len(forms) {
			panic("encoder: a model asked for a sentence that it did not have encoded")
		}
		if len(forms) == 0 {
			break
		}
		halves := r.halves()
		for t := range forms {
			vectors[t] = all[t*n : (t+1)*n : (t+1)*n]
			to, from := vectors[t][start:][:r.width], halves[2*t*r.width:]
			for d := range to {
				to[d] = fromHalf(binary.LittleEndian.Uint16(from[2*d:]))
			}
		}
		start += v.widths[i]
	}
	return vectors
}

// trainingText is a step of its own so that the encoding does not count as a model's time.
type trainingText struct{ training step.Step[*data.Dataset] }

func (t trainingText) Compute(env *step.Env) ([][]string, error) {
	train, err := t.training.Get(env)
	if err != nil {
		return nil, err
	}
	return words.WithItems(train.Sentences), nil
}

// moments are those of each dimension, over the tokens of the training text.
type moments struct {
	Widths         []int // of the layers
	Mean, Variance []float64
}

type encodeTraining struct {
	program program
	text    step.Step[[][]string]
}

// Needs implements [step.Demanding].
func (e encodeTraining) Needs() step.Needs {
	needs := e.program.tool.Resources.Needs()
	needs.GPUIfAny = needs.GPUs == 0
	return needs
}

func (e encodeTraining) Compute(env *step.Env) (moments, error) {
	text, err := e.text.Get(env)
	if err != nil {
		return moments{}, err
	}
	env.Notef("Tokens have vectors from the layers %v of %s.", e.program.layers, e.program.origin)
	transformer.CautionPretrained(env, e.program.name)
	raw, err := e.program.vectors(env, text, nil)
	if err != nil {
		return moments{}, err
	}
	if raw.Dimensions() == 0 {
		return moments{}, errors.New("the training data has no words to encode")
	}
	m := moments{raw.widths, make([]float64, raw.Dimensions()), make([]float64, raw.Dimensions())}
	tokens := 0.0
	for _, forms := range text {
		for _, vector := range raw.Of(forms) {
			tokens++
			for d, value := range vector {
				m.Mean[d] += float64(value)
				m.Variance[d] += float64(float64(value) * float64(value))
			}
		}
	}
	for d := range m.Mean {
		m.Mean[d] /= tokens
		m.Variance[d] = m.Variance[d]/tokens - float64(m.Mean[d]*m.Mean[d])
	}
	return m, nil
}
