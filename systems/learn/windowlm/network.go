package windowlm

import (
	"math"
	"math/rand/v2"
	"slices"

	"reprise/systems/learn/shard"
	"reprise/systems/learn/vec"
)

// A batch holds, for one window after another, its context words and its
// candidates: the right word, then the random ones.
type batch struct{ contexts, candidates []int32 }

type layer struct {
	weights    vec.Matrix32 // inputs × units
	transposed vec.Matrix32 // for the way back
	bias       []float32
}

type network struct {
	Options
	input, output vec.Matrix32 // input has two more rows: the sentence's edge, and any rare word
	outputBias    []float32
	layers        []layer
	pace          []float32 // by which each word's steps are multiplied

	// These have a row for each window of the batch. The first activations are the
	// joined word vectors, and the gradients are with respect to a layer's sums.
	activations, gradients []vec.Matrix32
	scoreGradients         vec.Matrix32
	losses                 []float32
}

func newNetwork(words int, options Options, random *rand.Rand) *network {
	uniform := func(rows, cols int, bound float64) vec.Matrix32 {
		m := vec.NewMatrix32(rows, cols)
		for i := range m.Data {
			m.Data[i] = (float32(random.Float32()) - 0.5) * float32(2*bound)
		}
		return m
	}
	widths := append([]int{(options.Before + options.After) * options.Dimensions}, options.Hidden...)
	top := widths[len(widths)-1]
	n := &network{
		Options: options,
		input:   uniform(words+2, options.Dimensions, 0.01), output: vec.NewMatrix32(words, top), outputBias: make([]float32, words),
		pace:           slices.Repeat([]float32{1}, words+2),
		scoreGradients: vec.NewMatrix32(options.Batch, 1+options.Negatives), losses: make([]float32, options.Batch),
	}
	for l, width := range widths {
		n.activations = append(n.activations, vec.NewMatrix32(options.Batch, width))
		n.gradients = append(n.gradients, vec.NewMatrix32(options.Batch, width))
		if l > 0 {
			// This bound keeps the variance from layer to layer.
			in := widths[l-1]
			n.layers = append(n.layers, layer{uniform(in, width, math.Sqrt(3/float64(in))), vec.NewMatrix32(width, in), make([]float32, width)})
			vec.Transpose32(n.layers[l-1].transposed, n.layers[l-1].weights)
		}
	}
	return n
}

func (n *network) size(b batch) int { return len(b.candidates) / (1 + n.Negatives) }

// propagate returns the batch's loss, and leaves its gradients in the network.
func (n *network) propagate(b batch) float64 {
	// No window's result depends on how they are divided. The matrix product likes
	// many rows at once, in multiples of four.
	each := 4 * max(8, shard.Count(n.size(b), 4*max(1, n.Workers)))
	shard.Ranges(n.Workers, n.size(b), each, func(_, start, end int) {
		n.forward(b, start, end)
		for i := start; i < end; i++ {
			n.losses[i] = n.hinge(b, i)
		}
		n.backward(start, end)
	})
	loss := 0.0
	for _, l := range n.losses[:n.size(b)] {
		loss += float64(l)
	}
	return loss
}

func (n *network) forward(b batch, start, end int) {
	window := n.Before + n.After
	for k := start * window; k < end*window; k++ {
		copy(n.activations[0].Data[k*n.Dimensions:], n.input.Row(int(b.contexts[k])))
	}
	for l, layer := range n.layers {
		out := n.activations[l+1].Slice(start, end)
		for i := range out.Rows {
			copy(out.Row(i), layer.bias)
		}
		vec.MatMul32(out, n.activations[l].Slice(start, end), layer.weights)
		for i, x := range out.Data {
			if saturated(x) {
				out.Data[i] = max(-1, min(1, x))
			}
		}
	}
}

// saturated reports whether |x| ≥ 1, from the bits, which is quicker than two comparisons.
func saturated(x float32) bool { return math.Float32bits(x)<<1 >= math.Float32bits(1)<<1 }

// hinge returns the loss of window i, and sets the gradients of its scores and of
// its last activations.
func (n *network) hinge(b batch, i int) (loss float32) {
	top, scores := len(n.layers), n.scoreGradients.Row(i)
	candidates := b.candidates[i*len(scores) : (i+1)*len(scores)]
	for k, w := range candidates {
		scores[k] = n.outputBias[w]
	}
	vec.DotRows32(scores, n.output, candidates, n.activations[top].Row(i))
	right := scores[0]
	scores[0] = 0
	for k := 1; k < len(scores); k++ {
		violation := 1 - right + scores[k]
		scores[k] = 0
		if violation > 0 && candidates[k] != candidates[0] {
			loss += violation
			scores[k]++
			scores[0]--
		}
	}
	clear(n.gradients[top].Row(i))
	vec.SumRows32(n.gradients[top].Row(i), n.output, candidates, scores)
	return loss
}

func (n *network) backward(start, end int) {
	for l := len(n.layers) - 1; l >= 0; l-- {
		above, below := n.gradients[l+1].Slice(start, end), n.gradients[l].Slice(start, end)
		for i, x := range n.activations[l+1].Slice(start, end).Data {
			if saturated(x) {
				above.Data[i] = 0
			}
		}
		clear(below.Data)
		vec.MatMul32(below, above, n.layers[l].transposed)
	}
}

// update uses up the gradients that propagate left. It steps by wordRate in the rows
// of words, and by layerRate in the hidden layers.
func (n *network) update(b batch, wordRate, layerRate float32) {
	size := n.size(b)
	shard.Each(n.Workers, len(n.layers)+2, func(_, job int) {
		switch job - len(n.layers) {
		case 0:
			for k, w := range b.contexts {
				vec.Axpy32(-wordRate*n.pace[w], n.gradients[0].Data[k*n.Dimensions:(k+1)*n.Dimensions], n.input.Row(int(w)))
			}
		case 1:
			for k, w := range b.candidates {
				if g := n.pace[w] * n.scoreGradients.Data[k]; g != 0 {
					vec.Axpy32(-wordRate*g, n.activations[len(n.layers)].Row(k/(1+n.Negatives)), n.output.Row(int(w)))
					n.outputBias[w] -= float32(wordRate * g)
				}
			}
		default:
			layer, step := n.layers[job], n.gradients[job+1].Slice(0, size)
			vec.Scale32(-layerRate, step.Data)
			vec.MatTMul32(layer.weights, n.activations[job].Slice(0, size), step)
			vec.Transpose32(layer.transposed, layer.weights)
			for i := range size {
				vec.Axpy32(1, step.Row(i), layer.bias)
			}
		}
	})
}
