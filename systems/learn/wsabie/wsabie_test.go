package wsabie

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"reprise/systems/learn/feature"
)

// A shape describes random examples. Blocks and words are Zipfian, so that some
// blocks are primal and most are dual.
type shape struct{ examples, labels, blocks, perExample, words, width, features int }

func (s shape) draw(seed uint64) []Example {
	r := rand.New(rand.NewPCG(seed, 1))
	zipf := func(n int) int32 { return int32(rand.NewZipf(r, 1.3, 2, uint64(n-1)).Uint64()) }
	words := make([][]float32, s.words)
	for i := range words {
		for range s.width {
			words[i] = append(words[i], float32(r.NormFloat64()/math.Sqrt(float64(s.width))))
		}
	}
	examples := make([]Example, s.examples)
	for i := range examples {
		x := &examples[i]
		word := zipf(s.words)
		x.Blocks = []feature.Block{{ID: 0, Vector: words[word]}}
		for range s.perExample {
			if id := 1 + zipf(s.blocks); !slices.ContainsFunc(x.Blocks, func(b feature.Block) bool { return b.ID == id }) {
				x.Blocks = append(x.Blocks, feature.Block{ID: id, Vector: words[zipf(s.words)]})
			}
		}
		x.Features = []int32{0}
		for range s.features {
			x.Features = append(x.Features, 1+zipf(50*s.examples))
		}
		for k := range 1 + word%3 {
			x.Candidates = append(x.Candidates, (word+k)%int32(s.labels))
		}
		x.Label = x.Candidates[r.IntN(len(x.Candidates))]
	}
	return examples
}

// naive is WSABIE as Weston et al. state it, in float64 with an explicit M. It
// takes only the initial Y and the random numbers from the real one.
type naive struct {
	m map[[3]int32][]float64 // by kind, feature or block, and position in the block
	y [][]float64
}

func (n *naive) each(x feature.Input, visit func(value float64, row []float64)) {
	row := func(key [3]int32) []float64 {
		if n.m[key] == nil {
			n.m[key] = make([]float64, len(n.y[0]))
		}
		return n.m[key]
	}
	for _, f := range x.Features {
		visit(1, row([3]int32{0, f}))
	}
	for _, b := range x.Blocks {
		for k, v := range b.Vector {
			visit(float64(v), row([3]int32{1, b.ID, int32(k)}))
		}
	}
}

func (n *naive) embed(x feature.Input) []float64 {
	z := make([]float64, len(n.y[0]))
	n.each(x, func(value float64, row []float64) { floats.AddScaled(z, value, row) })
	return z
}

// trainNaive returns the embeddings of the probes, Y and the loss after each epoch.
func trainNaive(examples []Example, probes []feature.Input, o Options) (z, y [][]float64, losses []float64) {
	w, n := newWARP(o), naive{m: map[[3]int32][]float64{}}
	for label := range o.Labels {
		n.y = append(n.y, widen(w.labels.Row(label)))
	}
	order := make([]int32, len(examples))
	for i := range order {
		order[i] = int32(i)
	}
	for range o.Epochs {
		w.shuffle(order)
		total := 0.0
		for _, i := range order {
			total += n.visit(examples[i], w)
		}
		var embedded []float64
		for _, x := range probes {
			embedded = append(embedded, n.embed(x)...)
		}
		z, y, losses = append(z, embedded), append(y, slices.Concat(n.y...)), append(losses, total/float64(len(examples)))
	}
	return z, y, losses
}

func (n *naive) visit(x Example, w *warp) (loss float64) {
	z, delta := n.embed(x.Input), make([]float64, w.Dimensions)
	move := func(label int32, by float64) {
		floats.AddScaled(n.y[label], by, z)
		if length := floats.Norm(n.y[label], 2); length > w.NormBound {
			floats.Scale(w.NormBound/length, n.y[label])
		}
	}
	var negatives []int32
	var rates []float64
	for k, labels := range [][]int32{x.Candidates, w.all} {
		others := slices.Clone(labels[:len(labels)-1])
		if at := slices.Index(others, x.Label); at >= 0 {
			others[at] = labels[len(labels)-1]
		}
		for draws := 1; draws <= min(len(others), []int{w.CandidateDraws, w.LabelDraws}[k]); draws++ {
			negative := others[w.random.IntN(len(others))]
			hinge := w.Margin - floats.Dot(z, n.y[x.Label]) + floats.Dot(z, n.y[negative])
			if hinge <= 0 {
				continue
			}
			weight := 0.0
			for rank := 1; rank <= len(others)/draws; rank++ {
				weight += 1 / float64(rank)
			}
			loss += weight * hinge
			floats.AddScaled(delta, w.Rate*weight, n.y[x.Label])
			floats.AddScaled(delta, -w.Rate*weight, n.y[negative])
			negatives, rates = append(negatives, negative), append(rates, w.Rate*weight)
			break
		}
	}
	for k, negative := range negatives {
		move(negative, -rates[k])
	}
	move(x.Label, floats.Sum(rates))
	n.each(x.Input, func(value float64, row []float64) { floats.AddScaled(row, value, delta) })
	return loss
}

func widen(v []float32) []float64 {
	wide := make([]float64, len(v))
	for i := range v {
		wide[i] = float64(v[i])
	}
	return wide
}

func inputsOf(examples []Example) []feature.Input {
	var inputs []feature.Input
	for _, x := range examples {
		inputs = append(inputs, x.Input)
	}
	return inputs
}

var small = shape{examples: 240, labels: 12, blocks: 40, perExample: 5, words: 60, width: 12, features: 4}

func smallOptions() Options {
	return Options{
		Labels: small.labels, Dimensions: 19, Epochs: 4, Rate: 0.01, Margin: 0.3,
		InitialScale: 0.9, NormBound: 1, CandidateDraws: 9, LabelDraws: 6, Seed: 7,
	}
}

func TestTrainingTakesTheStepsOfPlainDescent(t *testing.T) {
	for seed := range uint64(4) {
		examples := small.draw(seed)
		train, probes := examples[:200], inputsOf(examples[180:])
		o := smallOptions()
		o.Average = seed%2 == 1
		var losses []float64
		o.Epoch = func(loss float64) error { losses = append(losses, loss); return nil }
		model, err := Train(train, o)
		if err != nil {
			t.Fatal(err)
		}
		z, y, wantLosses := trainNaive(train, probes, o)
		if o.Average {
			for _, after := range [][][]float64{z, y} {
				floats.Add(after[3], after[2])
				floats.Scale(0.5, after[3])
			}
		}
		if !floats.EqualApprox(losses, wantLosses, 1e-4) || !(losses[3] < losses[0]) {
			t.Errorf("seed %d: losses %v, want %v, falling", seed, losses, wantLosses)
		}
		if !floats.EqualApprox(widen(model.Labels), y[3], 1e-4) {
			t.Errorf("seed %d: the labels' vectors differ", seed)
		}
		if !floats.EqualApprox(widen(model.Embed(probes).Data), z[3], 1e-4) {
			t.Errorf("seed %d: the embeddings differ", seed)
		}
	}
}

func TestAStoredModelEmbedsEachInputAlone(t *testing.T) {
	examples := small.draw(1)
	model, err := Train(examples[:200], smallOptions())
	if err != nil {
		t.Fatal(err)
	}
	var stored bytes.Buffer
	var loaded Model
	if err := errors.Join(gob.NewEncoder(&stored).Encode(model), gob.NewDecoder(&stored).Decode(&loaded)); err != nil {
		t.Fatal(err)
	}
	inputs := inputsOf(examples)
	together := model.Embed(inputs)
	for i := range inputs {
		if !slices.Equal(loaded.Embed(inputs[i:i+1]).Data, together.Row(i)) {
			t.Fatalf("input %d is embedded differently", i)
		}
	}
}

func TestExamplesWithoutRivalsTeachNothing(t *testing.T) {
	o := smallOptions()
	o.LabelDraws = 0
	examples := slices.DeleteFunc(small.draw(1), func(x Example) bool { return len(x.Candidates) > 1 })
	model, err := Train(examples, o)
	if err != nil {
		t.Fatal(err)
	}
	if scores := model.Scores(model.Embed(inputsOf(examples)).Row(0), []int32{0, 1}); !slices.Equal(scores, []float64{0, 0}) {
		t.Errorf("scores %v", scores)
	}
}

func TestDivergenceIsAnError(t *testing.T) {
	o := smallOptions()
	o.Rate, o.NormBound = 100, 0
	if _, err := Train(small.draw(1), o); !errors.Is(err, ErrDiverged) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkEpoch(b *testing.B) {
	examples := shape{examples: 15000, labels: 1019, blocks: 1900, perExample: 9, words: 8000, width: 128}.draw(1)
	for _, dimensions := range []int{256, 512} {
		b.Run(fmt.Sprint(dimensions), func(b *testing.B) {
			o := Options{
				Labels: 1019, Dimensions: dimensions, Epochs: b.N, Rate: 0.001, Margin: 1,
				InitialScale: 1, NormBound: 1, CandidateDraws: 100, LabelDraws: 100,
			}
			if _, err := Train(examples, o); err != nil {
				b.Fatal(err)
			}
		})
	}
}
