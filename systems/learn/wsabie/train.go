package wsabie

import (
	"errors"
	"math"
	"slices"

	"reprise/systems/learn/feature"
	"reprise/systems/learn/vec"
)

// An Example is an input with its label, and the labels that compete with it.
type Example struct {
	feature.Input
	Label      int32
	Candidates []int32 // distinct, and with Label among them
}

// Options are the settings of [Train].
type Options struct {
	Labels     int // labels run from 0 up to this
	Dimensions int
	Epochs     int

	Rate, Margin float64
	InitialScale float64 // the length of each label's vector at the start
	NormBound    float64 // on the length of each label's vector; zero for none

	// Each visit to an example looks for one negative among its candidates and one
	// among all labels, and gives up after so many draws. Zero switches one off.
	CandidateDraws, LabelDraws int

	// Average makes the model the mean of those after each epoch of the second half.
	Average bool
	Seed    uint64

	// Epoch, if set, is told the mean loss of each epoch. An error stops training.
	Epoch func(loss float64) error
}

// ErrDiverged says that the steps grew without bound.
var ErrDiverged = errors.New("training diverged; lower the learning rate or set a norm bound")

// Train learns a model by stochastic gradient descent on
//
//	Σ L(rank)·max(0, margin − s(x, y) + s(x, ȳ)),  L(k) = 1 + 1/2 + … + 1/k
//
// Negatives ȳ are drawn until one violates the margin. If that takes N draws from
// K labels, the rank of y is estimated as ⌊K/N⌋.
func Train(examples []Example, o Options) (*Model, error) {
	if o.LabelDraws == 0 {
		examples = slices.DeleteFunc(slices.Clone(examples), func(x Example) bool { return len(x.Candidates) < 2 })
	}
	inputs, order := make([]feature.Input, len(examples)), make([]int32, len(examples))
	for i := range examples {
		inputs[i], order[i] = examples[i].Input, int32(i)
	}
	w, p := newWARP(o), newProjection(inputs, o.Dimensions)
	steps, stepped := vec.NewMatrix32(len(examples), o.Dimensions), make([]bool, len(examples))
	labels := make([]float32, len(w.labels.Data))
	z, delta := make([]float32, o.Dimensions), make([]float32, o.Dimensions)

	averaged := 1 // the last epochs, whose models are averaged
	if o.Average {
		averaged = (o.Epochs + 1) / 2
	}
	for left := o.Epochs; left > 0; left-- {
		w.shuffle(order)
		p.startEpoch(order)
		share := float32(min(left, averaged)) / float32(averaged) // of those models that hold this epoch's steps
		total := 0.0
		for _, i := range order {
			p.embed(z, i)
			if loss := w.visit(&examples[i], z, delta); loss != 0 {
				p.step(delta, i)
				vec.Axpy32(share, delta, steps.Row(int(i)))
				total, stepped[i] = total+loss, true
			}
		}
		if math.IsNaN(total) || math.IsInf(total, 0) {
			return nil, ErrDiverged
		}
		if left <= averaged {
			vec.Axpy32(1/float32(averaged), w.labels.Data, labels)
		}
		if o.Epoch != nil {
			if err := o.Epoch(total / float64(max(1, len(examples)))); err != nil {
				return nil, err
			}
		}
	}

	kept := inputs[:0]
	for i := range inputs {
		if stepped[i] {
			copy(steps.Row(len(kept)), steps.Row(i))
			kept = append(kept, inputs[i])
		}
	}
	return &Model{o.Dimensions, labels, steps.Slice(0, len(kept)).Data, columnsOf(kept)}, nil
}
