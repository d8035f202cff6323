package loglinear

import (
	"bytes"
	"encoding/gob"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"

	"reprise/systems/learn/feature"
	"reprise/systems/learn/lbfgs"
)

type example struct {
	feature.Input
	candidates []int32
	gold       int32
}

// draw returns examples with Zipfian features, some of them twice, and lists of
// candidates that overlap, so that every kind of row and part occurs.
func draw(seed uint64, n, features, blocks int) []example {
	r := rand.New(rand.NewPCG(seed, 0))
	zipf := rand.NewZipf(r, 1.2, 1, uint64(features-1))
	var lists [][]int32
	for _, size := range []int{1, 2, 3, 5, 40} {
		var list []int32
		for _, label := range r.Perm(45)[:size] {
			list = append(list, int32(label))
		}
		lists = append(lists, list)
	}
	examples := make([]example, n)
	for i := range examples {
		x := &examples[i]
		x.candidates = lists[r.IntN(len(lists))]
		for range r.IntN(8) {
			x.Features = append(x.Features, int32(zipf.Uint64()))
		}
		for b := range int32(blocks) {
			if r.IntN(2) == 0 {
				x.Blocks = append(x.Blocks, feature.Block{ID: b, Vector: []float32{float32(r.IntN(3)), r.Float32(), -1}})
			}
		}
		x.gold = x.candidates[r.IntN(min(len(x.candidates), 1+len(x.Features)))]
	}
	return examples
}

func setOf(examples []example) *Set {
	var set Set
	for _, x := range examples {
		set.Add(x.Input, x.candidates, x.gold)
	}
	return &set
}

// naive is the objective as the package comment states it, with maps.
func naive(f *objective, examples []example, w []float64) float64 {
	index := func(p Pairs) map[pair]int {
		at := map[pair]int{}
		for row := range int32(p.rows()) {
			for i := p.Starts[row]; i < p.Starts[row+1]; i++ {
				at[pair{row, p.Labels[i]}] = int(i)
			}
		}
		return at
	}
	features, blocks := index(f.features), index(f.blocks)
	total := f.l2 * floats.Dot(w, w)
	for _, x := range examples {
		scores := make([]float64, len(x.candidates))
		for c, label := range x.candidates {
			for _, id := range x.Features {
				if i, ok := features[pair{id, label}]; ok {
					scores[c] += w[i]
				}
			}
			for _, b := range x.Blocks {
				if i, ok := blocks[pair{b.ID, label}]; ok {
					for k, v := range b.Vector {
						scores[c] += float64(v) * w[len(features)+i*f.width+k]
					}
				}
			}
		}
		total += floats.LogSumExp(scores) - scores[slices.Index(x.candidates, x.gold)]
	}
	return total
}

func TestObjectiveAndGradient(t *testing.T) {
	for seed := range uint64(6) {
		examples := draw(seed, 20+1500*int(seed/5)+60*int(seed), 25, int(seed%3))
		f := newObjective(setOf(examples), Options{L2: 0.3, AllCandidates: seed%2 == 1, Workers: 2})
		r := rand.New(rand.NewPCG(seed, 1))
		w, gradient, unused := make([]float64, f.variables()), make([]float64, f.variables()), make([]float64, f.variables())
		for i := range w {
			w[i] = r.NormFloat64() / 2
		}
		if got, want := f.evaluate(w, gradient), naive(f, examples, w); !(math.Abs(got-want) <= 1e-10*want) {
			t.Errorf("seed %d: objective %v, want %v", seed, got, want)
		}
		want := fd.Gradient(nil, func(w []float64) float64 { return f.evaluate(w, unused) }, w, &fd.Settings{Formula: fd.Central, Step: 1e-4})
		if !floats.EqualApprox(gradient, want, 1e-6) {
			t.Errorf("seed %d: the gradient differs from finite differences by %g", seed, floats.Distance(gradient, want, math.Inf(1)))
		}
	}
}

func TestWeightsAreThoseOfThePairsMet(t *testing.T) {
	examples := draw(1, 900, 500, 2)
	for _, all := range []bool{false, true} {
		features, blocks := map[pair]bool{}, map[pair]bool{}
		for _, x := range examples {
			for _, label := range x.candidates {
				if len(x.candidates) == 1 || !all && label != x.gold {
					continue
				}
				for _, f := range x.Features {
					features[pair{f, label}] = true
				}
				for _, b := range x.Blocks {
					blocks[pair{b.ID, label}] = true
				}
			}
		}
		if got, want := newObjective(setOf(examples), Options{AllCandidates: all}).variables(), len(features)+3*len(blocks); got != want {
			t.Errorf("all candidates %v: %d weights, want %d", all, got, want)
		}
	}
}

func train(t *testing.T, examples []example, o Options) (model *Model, objective float64) {
	t.Helper()
	o.Trace = func(value float64) error { objective = value; return nil }
	model, _, err := Train(setOf(examples), o)
	if err != nil {
		t.Fatal(err)
	}
	return model, objective
}

func TestAStoredModelGivesTheTrainingObjective(t *testing.T) {
	examples := draw(2, 2000, 300, 2)
	for _, o := range []Options{{L2: 0.5}, {L1: 0.7, L2: 0.01}} {
		trained, want := train(t, examples, o)
		var stored bytes.Buffer
		var model Model
		if err := errors.Join(gob.NewEncoder(&stored).Encode(trained), gob.NewDecoder(&stored).Decode(&model)); err != nil {
			t.Fatal(err)
		}
		got, zeros := 0.0, 0
		for _, x := range examples {
			x.Features = append(x.Features, -1, 1<<20)
			got -= model.LogProbabilities(nil, x.Input, x.candidates)[slices.Index(x.candidates, x.gold)]
		}
		for _, w := range slices.Concat(model.FeatureWeights, model.BlockWeights) {
			got += o.L1*math.Abs(float64(w)) + o.L2*float64(w*w)
			if w == 0 {
				zeros++
			}
		}
		if !(math.Abs(got-want) <= 1e-6*want) {
			t.Errorf("%+v: objective %v, want %v", o, got, want)
		}
		if sparse := zeros > model.Size()/3; sparse != (o.L1 > 0) {
			t.Errorf("%+v: %d of %d weights are zero", o, zeros, model.Size())
		}
	}
}

func TestDualAscentFindsTheMinimum(t *testing.T) {
	for _, all := range []bool{false, true} {
		f := newObjective(setOf(draw(4, 1500, 300, 0)), Options{L2: 0.5, AllCandidates: all})
		cold, err := lbfgs.Minimize(f.evaluate, make([]float64, f.variables()), lbfgs.Settings{Delta: 1e-9})
		if err != nil {
			t.Fatal(err)
		}
		w := make([]float64, f.variables())
		f.ascend(w, 300)
		if got := f.evaluate(w, make([]float64, len(w))); !(math.Abs(got-cold.Objective) <= 1e-5*got) {
			t.Errorf("all candidates %v: objective %v, but L-BFGS alone reaches %v", all, got, cold.Objective)
		}
	}
}

func TestWorkersChangeNoBit(t *testing.T) {
	for _, blocks := range []int{0, 3} {
		examples := draw(3, 6000, 2000, blocks)
		one, _ := train(t, examples, Options{L2: 0.1, MaxIterations: 15, Workers: 1})
		five, _ := train(t, examples, Options{L2: 0.1, MaxIterations: 15, Workers: 5})
		if !reflect.DeepEqual(one, five) {
			t.Errorf("with %d blocks the models differ", blocks)
		}
	}
}

// With one feature and no penalty, the likeliest model repeats the frequencies.
func TestFrequenciesAndHeaviest(t *testing.T) {
	var examples []example
	for _, gold := range []int32{7, 7, 7, 2} {
		examples = append(examples, example{feature.Input{Features: []int32{4}}, []int32{7, 2}, gold})
	}
	model, _ := train(t, examples, Options{})
	if best, p := model.Best(examples[0].Input, []int32{2, 7}); best != 1 || !(math.Abs(p-0.75) <= 1e-4) {
		t.Errorf("candidate %d has probability %v, want 1 and 0.75", best, p)
	}
	model = &Model{
		Features:       Pairs{Starts: []int32{0, 2, 3, 5}, Labels: []int32{0, 1, 0, 0, 1}},
		FeatureWeights: feature.Floats{1, -1, 3, 2, 0.5},
	}
	if got, want := model.Heaviest(2), []feature.Weight{{Feature: 1, Value: 3}, {Feature: 2, Value: 2}, {Label: 1, Feature: 2, Value: 0.5}}; !slices.Equal(got, want) {
		t.Errorf("heaviest %v, want %v", got, want)
	}
}

func TestNothingToLearn(t *testing.T) {
	model, _ := train(t, []example{{feature.Input{Features: []int32{1}}, []int32{3}, 3}}, Options{L2: 1})
	if best, p := model.Best(feature.Input{Features: []int32{1}}, []int32{5, 3}); best != 0 || !(math.Abs(p-0.5) <= 1e-12) {
		t.Errorf("candidate %d has probability %v, want 0 and 0.5", best, p)
	}
}
