package network

import (
	"math"
	"math/rand/v2"
	"slices"

	"reprise/systems/learn/feature"
	"reprise/systems/learn/vec"
)

// Options are the settings of [Train].
type Options struct {
	Epochs int
	Batch  int     // groups are added to a batch until it has this many examples
	Rate   float64 // the learning rate at the start, which falls linearly to zero
	// Dropout is the share of the vectors' values, and of the features, that each step hides.
	Dropout float64
	// AllLabels weighs a second loss, in which every label is a candidate.
	AllLabels float64
	Seed      uint64

	// Epoch, if set, is told the mean loss after each epoch.
	Epoch func(loss float64)
	// Progress, if set, is told the share that is done after each batch. An error stops training.
	Progress func(done float64) error
}

// A feature's or a label's row gets far fewer steps than a projection, and moves the hidden
// layer far less with each. So its steps are longer by these factors.
const featureRate, labelRate = 20, 4

// Train minimises the negative log-likelihood by RMSProp (Tieleman and Hinton, 2012).
func Train(groups []Group, shape Shape, o Options) (*Model, error) {
	t := newTrainer(shape, o)
	groups = slices.Clone(groups)
	total, done := 0, 0
	for _, g := range groups {
		total += len(g.Examples)
	}
	for range o.Epochs {
		t.random.Shuffle(len(groups), func(i, j int) { groups[i], groups[j] = groups[j], groups[i] })
		loss := 0.0
		for rest := groups; len(rest) > 0; {
			n, examples := 0, 0
			for ; n < len(rest) && examples < o.Batch; n++ {
				examples += len(rest[n].Examples)
			}
			share := float64(done) / float64(total*o.Epochs)
			loss += t.differentiate(rest[:n])
			t.step(o.Rate * (1 - share))
			rest, done = rest[n:], done+examples
			if o.Progress != nil {
				if err := o.Progress(share); err != nil {
					return nil, err
				}
			}
		}
		if o.Epoch != nil {
			o.Epoch(loss / float64(total))
		}
	}
	return t.Model, nil
}

type trainer struct {
	*pass
	options Options
	random  *rand.Rand

	projections         []*weights
	embeddings, outputs *weights
	every               []int32 // all the labels

	byProjected      []vec.Matrix32 // for each slot, the derivative by its projected vectors
	byHidden, scores []float32
	kept             []int32
}

func newTrainer(shape Shape, o Options) *trainer {
	t := &trainer{
		pass: newPass(&Model{Shape: shape}), options: o, random: rand.New(rand.NewPCG(o.Seed, 0)),
		byProjected: make([]vec.Matrix32, shape.Slots), byHidden: make([]float32, shape.Hidden),
	}
	for range shape.Slots {
		// The slots together start with a variance of about a third.
		values := make(feature.Floats, shape.Width*shape.Hidden)
		bound := float32(math.Sqrt(1 / float64(shape.Width*shape.Slots)))
		for i := range values {
			values[i] = bound * (float32(2*t.random.Float32()) - 1)
		}
		t.Projections, t.projections = append(t.Projections, values), append(t.projections, newWeights(t.matrix(values)))
	}
	t.Embeddings, t.Outputs = make(feature.Floats, shape.Features*shape.Hidden), make(feature.Floats, shape.Labels*shape.Hidden)
	t.embeddings, t.outputs = newWeights(t.matrix(t.Embeddings)), newWeights(t.matrix(t.Outputs))
	for label := range int32(shape.Labels) {
		t.every = append(t.every, label)
	}
	return t
}

// differentiate adds the gradient of a batch's summed loss to the weights', and returns that loss.
func (t *trainer) differentiate(batch []Group) (loss float64) {
	t.project(batch, t.drop)
	for i := range t.slots {
		t.byProjected[i] = zeros(t.byProjected[i], t.slots[i].inputs.Rows, t.Hidden)
	}
	example := 0
	for _, g := range batch {
		for _, x := range g.Examples {
			t.kept = t.kept[:0]
			for _, f := range x.Features {
				if f != Absent && t.random.Float64() >= t.options.Dropout {
					t.kept = append(t.kept, f)
				}
			}
			t.activate(example, t.kept)
			clear(t.byHidden)
			loss += t.softmax(x.Candidates, x.Gold, 1)
			loss += t.softmax(t.every, x.Gold, t.options.AllLabels)
			t.propagate(example)
			example++
		}
	}
	for i, w := range t.projections {
		vec.MatTMul32(w.gradient, t.slots[i].inputs, t.byProjected[i])
		w.touchAll()
	}
	return loss
}

// drop sets a share of the values to zero, and scales the others up to make up for them.
func (t *trainer) drop(input []float32) {
	var factors [256]float32
	dropped := min(int(t.options.Dropout*256), 255)
	for i := dropped; i < 256; i++ {
		factors[i] = 256 / float32(256-dropped)
	}
	var bits uint64
	for i := range input {
		if i%8 == 0 {
			bits = t.random.Uint64()
		}
		input[i] *= factors[byte(bits)]
		bits >>= 8
	}
}

// softmax returns the weighted loss of the last example among some labels, and adds its
// derivatives by the outputs and by the hidden layer.
func (t *trainer) softmax(labels []int32, gold int32, weight float64) float64 {
	if weight == 0 || len(labels) == 1 {
		return 0
	}
	t.scores = slices.Grow(t.scores[:0], len(labels))[:len(labels)]
	clear(t.scores)
	vec.DotRows32(t.scores, t.outputs.values, labels, t.hidden)
	at, top, sum := slices.Index(labels, gold), slices.Max(t.scores), 0.0
	loss := float64(top - t.scores[at])
	for i, score := range t.scores {
		t.scores[i] = 0
		if score-top > negligible {
			t.scores[i] = float32(vec.Exp(float64(score - top)))
		}
		sum += float64(t.scores[i])
	}
	vec.Scale32(float32(weight/sum), t.scores)
	t.scores[at] -= float32(weight)
	vec.SumRows32(t.byHidden, t.outputs.values, labels, t.scores)
	vec.AxpyRows32(t.outputs.gradient, labels, 1, t.scores, t.hidden)
	t.outputs.touch(labels)
	return float64(weight * (loss + vec.Log(sum)))
}

// negligible is the log of a probability that counts as zero. Far smaller ones would be
// subnormal numbers, which are slow.
const negligible = -16

// propagate takes the derivative by an example's hidden layer back to its features and slots.
func (t *trainer) propagate(example int) {
	for k, value := range t.hidden {
		active := uint32(-int32(math.Float32bits(value)) >> 31) // all ones unless the value is zero
		t.byHidden[k] = math.Float32frombits(math.Float32bits(t.byHidden[k]) & active)
	}
	t.byHidden[0] = 0
	for _, f := range t.kept {
		vec.Axpy32(1, t.byHidden, t.embeddings.gradient.Row(int(f)))
	}
	t.embeddings.touch(t.kept)
	bySlot := func(i int) []float32 { return t.byProjected[i].Row(int(t.slots[i].rows[example])) }
	for i := range t.summed() {
		vec.Axpy32(1, t.byHidden, bySlot(i))
	}
	for i := t.summed(); i < t.Slots; i += 2 {
		addProducts(bySlot(i), t.byHidden, t.slots[i+1].of(example))
		addProducts(bySlot(i+1), t.byHidden, t.slots[i].of(example))
	}
}

func (t *trainer) step(rate float64) {
	for _, w := range t.projections {
		w.step(rate)
	}
	t.embeddings.step(featureRate * rate)
	t.outputs.step(labelRate * rate)
}
