package wsabie

import (
	"math"
	"math/rand/v2"

	"reprise/systems/learn/vec"
)

// warp holds Y, draws negatives and works out each step.
type warp struct {
	Options
	labels   vec.Matrix32
	all      []int32   // every label
	harmonic []float32 // L(k)
	random   *rand.Rand
}

func newWARP(o Options) *warp {
	w := &warp{
		Options: o, labels: vec.NewMatrix32(o.Labels, o.Dimensions), all: make([]int32, o.Labels),
		harmonic: make([]float32, o.Labels), random: rand.New(rand.NewPCG(o.Seed, 0)),
	}
	for y := range o.Labels {
		w.all[y] = int32(y)
		if y > 0 {
			w.harmonic[y] = w.harmonic[y-1] + 1/float32(y)
		}
		row := w.labels.Row(y)
		for k := range row {
			row[k] = float32(w.random.Int32() | 1 - 1<<30)
		}
		vec.Scale32(float32(o.InitialScale/norm(row)), row)
		w.bound(row)
	}
	return w
}

func (w *warp) shuffle(order []int32) {
	w.random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
}

// A violation is a negative label that scores within the margin of the right one.
type violation struct {
	label        int32
	weight, loss float32 // L(rank), and the hinge; zero if none was found
}

// visit returns the loss of an example whose embedding is z. Unless that is zero,
// it moves Y and sets delta to the step for M. All gradients are taken before
// anything moves.
func (w *warp) visit(x *Example, z, delta []float32) float64 {
	right := w.labels.Row(int(x.Label))
	threshold := vec.Dot32(right, z) - float32(w.Margin)
	found := [...]violation{
		w.draw(x.Candidates, w.CandidateDraws, x.Label, z, threshold),
		w.draw(w.all, w.LabelDraws, x.Label, z, threshold),
	}
	weight := found[0].weight + found[1].weight
	if weight == 0 {
		return 0
	}
	rate, loss := float32(w.Rate), 0.0
	clear(delta)
	vec.Axpy32(rate*weight, right, delta)
	for _, v := range found {
		if v.weight > 0 {
			vec.Axpy32(-rate*v.weight, w.labels.Row(int(v.label)), delta)
			loss += float64(float64(v.weight) * float64(v.loss))
		}
	}
	for _, v := range found {
		if v.weight > 0 {
			w.move(w.labels.Row(int(v.label)), -rate*v.weight, z)
		}
	}
	w.move(right, rate*weight, z)
	return loss
}

// draw looks for a label of the list, other than the right one, that scores above
// the threshold.
func (w *warp) draw(labels []int32, draws int, right int32, z []float32, threshold float32) violation {
	others := len(labels) - 1
	for n := 1; n <= min(draws, others); n++ {
		label := labels[w.random.IntN(others)]
		if label == right {
			label = labels[others]
		}
		// Written so that NaN violates too, and ends up in the loss.
		if score := vec.Dot32(w.labels.Row(int(label)), z); !(score <= threshold) {
			return violation{label, w.harmonic[others/n], score - threshold}
		}
	}
	return violation{}
}

func (w *warp) move(label []float32, by float32, z []float32) {
	vec.Axpy32(by, z, label)
	w.bound(label)
}

func (w *warp) bound(label []float32) {
	if length := norm(label); w.NormBound > 0 && length > w.NormBound {
		vec.Scale32(float32(w.NormBound/length), label)
	}
}

func norm(v []float32) float64 { return math.Sqrt(float64(vec.Dot32(v, v))) }
