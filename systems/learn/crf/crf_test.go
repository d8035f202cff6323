package crf

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
)

type position struct {
	binary, reals, transitions []int32
	values                     []float32
	label                      int32
}

type corpus [][]position

// randomCorpus has frequent attributes, which get dense rows, and rare ones.
func randomCorpus(seed uint64, labels, chains, longest int) corpus {
	r := rand.New(rand.NewPCG(seed, 0))
	c := make(corpus, chains)
	for i := range c {
		c[i] = make([]position, 1+r.IntN(longest))
		for t := range c[i] {
			p := &c[i][t]
			p.label = int32(min(r.IntN(labels), r.IntN(labels+1)))
			for range r.IntN(5) {
				p.binary = append(p.binary, int32(r.ExpFloat64()*r.ExpFloat64()*3)+p.label%2)
			}
			for range r.IntN(3) {
				p.reals, p.values = append(p.reals, r.Int32N(3)), append(p.values, float32(r.NormFloat64()))
			}
			for range r.IntN(3) {
				p.transitions = append(p.transitions, r.Int32N(4))
			}
		}
	}
	return c
}

func (c corpus) build() (*Chains, []int32) {
	chains := &Chains{}
	var labels []int32
	for _, chain := range c {
		for _, p := range chain {
			for _, a := range p.binary {
				chains.Add(a)
			}
			for k, a := range p.reals {
				chains.AddReal(a, p.values[k])
			}
			for _, a := range p.transitions {
				chains.AddTransition(a)
			}
			chains.EndPosition()
			labels = append(labels, p.label)
		}
		chains.EndChain()
	}
	return chains, labels
}

// objective returns the corpus's objective and a random point.
func (c corpus) objective(l2 float64) (*objective, []float64) {
	chains, labels := c.build()
	lengths := chains.lengths
	batches := chains.take()
	o := newObjective(context.Background(), takeCensus(batches, lengths, labels), batches, labels, Settings{L2: l2, Workers: 2})
	r := rand.New(rand.NewPCG(9, 9))
	weights := make([]float64, len(o.Keys))
	for i := range weights {
		weights[i] = r.NormFloat64()
	}
	return o, weights
}

// pathScore follows the definition of the model.
func pathScore(m *Model, chain []position, path []int32) (score float64) {
	weight := func(kind Kind, a int32, key Key) float64 {
		start := m.Tables[kind][a]
		if i := slices.Index(m.Keys[start:m.Tables[kind][a+1]], key); i >= 0 {
			return m.Weights[int(start)+i]
		}
		return 0
	}
	for t, p := range chain {
		for _, a := range p.binary {
			score += weight(Binary, a, Key(path[t]))
		}
		for k, a := range p.reals {
			score += float64(p.values[k]) * weight(Real, a, Key(path[t]))
		}
		if t > 0 {
			score += weight(Plain, 0, pairKey(path[t-1], path[t]))
			for _, a := range p.transitions {
				score += weight(Transition, a, pairKey(path[t-1], path[t]))
			}
		}
	}
	return score
}

// enumerate goes through every path of a chain.
func enumerate(m *Model, chain []position) (z, best float64, marginals [][]float64) {
	for range chain {
		marginals = append(marginals, make([]float64, m.Labels))
	}
	var extend func(path []int32)
	extend = func(path []int32) {
		if len(path) < len(chain) {
			for label := range int32(m.Labels) {
				extend(append(path, label))
			}
			return
		}
		mass := math.Exp(pathScore(m, chain, path))
		z, best = z+mass, max(best, mass)
		for t, label := range path {
			marginals[t][label] += mass
		}
	}
	extend(nil)
	return z, best, marginals
}

func TestLatticeEqualsEnumeration(t *testing.T) {
	for _, shape := range []struct{ labels, longest int }{{1, 3}, {2, 7}, {4, 4}, {5, 4}, {13, 3}, {37, 2}} {
		c := randomCorpus(1, shape.labels, 150, shape.longest)
		o, weights := c.objective(0)
		loss := o.evaluate(weights, make([]float64, len(weights)))

		var path []int32
		var marginals [][]float64
		chains, gold := c.build()
		if err := NewTagger(o.Model).Tag(chains, func(label int32, p []float64) {
			path, marginals = append(path, label), append(marginals, slices.Clone(p))
		}); err != nil {
			t.Fatal(err)
		}
		wantLoss := 0.0
		for _, chain := range c {
			z, best, masses := enumerate(o.Model, chain)
			wantLoss += math.Log(z) - pathScore(o.Model, chain, gold)
			if got := math.Exp(pathScore(o.Model, chain, path)); !(got >= best*(1-1e-12)) {
				t.Fatalf("%v: Viterbi's path has mass %v, the best %v", shape, got, best)
			}
			for i := range chain {
				if !slices.EqualFunc(marginals[i], masses[i], func(p, mass float64) bool { return math.Abs(p-mass/z) < 1e-12 }) {
					t.Fatalf("%v: marginals %v, want %v over %v", shape, marginals[i], masses[i], z)
				}
			}
			path, gold, marginals = path[len(chain):], gold[len(chain):], marginals[len(chain):]
		}
		if !(math.Abs(loss-wantLoss) < 1e-9) {
			t.Errorf("%v: loss %v, want %v", shape, loss, wantLoss)
		}
	}
}

// The dense matrices are checked by enumeration above, and are the truth here.
func TestSparsePairsEqualTheDenseMatrices(t *testing.T) {
	c := randomCorpus(4, 150, 120, 12)
	o, weights := c.objective(0)
	o.evaluate(weights, make([]float64, len(weights)))
	if o.sparse == nil {
		t.Fatal("the test needs sparse pairs")
	}
	run := func() (numbers []float64, path []int32) {
		tally := o.tallies[0]
		tally.gradient = make([]float64, len(weights))
		for _, b := range o.batches {
			numbers = append(numbers, o.add(tally, b))
		}
		chains, _ := c.build()
		tagger := NewTagger(o.Model)
		tagger.sparse = o.sparse
		if err := tagger.Tag(chains, func(label int32, p []float64) { path, numbers = append(path, label), append(numbers, p...) }); err != nil {
			t.Fatal(err)
		}
		return append(numbers, tally.gradient...), path
	}
	got, gotPath := run()
	o.sparse = nil
	want, wantPath := run()
	if !slices.Equal(gotPath, wantPath) || !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }) {
		t.Error("the paths, losses, marginals or gradients differ")
	}
}

func TestGradientEqualsFiniteDifferences(t *testing.T) {
	for _, shape := range []struct{ labels, chains, longest int }{{2, 60, 9}, {3, 2, 700}, {9, 70, 9}} {
		o, weights := randomCorpus(2, shape.labels, shape.chains, shape.longest).objective(0.3)
		got, unused := make([]float64, len(weights)), make([]float64, len(weights))
		want := fd.Gradient(nil, func(w []float64) float64 { return o.evaluate(w, unused) }, weights, &fd.Settings{Formula: fd.Central, Step: 1e-5})
		o.evaluate(weights, got)
		if len(o.denseOf) == 0 || len(o.denseOf) == len(o.rowOf) {
			t.Errorf("%v: the test needs both dense and sparse attributes", shape)
		}
		for i := range want {
			if !(math.Abs(got[i]-want[i]) < 1e-6) {
				t.Fatalf("%v: weight %d has gradient %v, want %v", shape, i, got[i], want[i])
			}
		}
	}
}

func train(t *testing.T, c corpus, settings Settings) (*Model, Result) {
	t.Helper()
	chains, labels := c.build()
	m, result, err := Train(t.Context(), chains, labels, settings)
	if err != nil {
		t.Fatal(err)
	}
	return m, result
}

// The objectives are the same on every CPU and with either set of kernels.
func TestTrainingIsReproducible(t *testing.T) {
	c := randomCorpus(3, 7, 400, 20)
	for _, s := range []struct {
		l1   float64
		want float64
	}{{0, 6111.973967267107}, {1, 6245.269628896438}} {
		l1, want := s.l1, s.want
		one, result := train(t, c, Settings{L1: l1, L2: 0.1, MaxIterations: 15, Workers: 1})
		five, _ := train(t, c, Settings{L1: l1, L2: 0.1, MaxIterations: 15, Workers: 5})
		if !reflect.DeepEqual(one, five) {
			t.Errorf("l1 %v: the model depends on the number of workers", l1)
		}
		if result.Objective != want {
			t.Errorf("l1 %v: objective %v, want %v", l1, result.Objective, want)
		}
		if pruned := len(one.Weights) < result.Weights; l1 > 0 && !pruned || slices.Contains(one.Weights, 0) {
			t.Errorf("l1 %v: %d of %d weights are kept", l1, len(one.Weights), result.Weights)
		}
	}
}

func TestPrunedModelHasTheObjective(t *testing.T) {
	c := randomCorpus(4, 3, 100, 4)
	m, result := train(t, c, Settings{L1: 2})
	_, gold := c.build()
	want := 0.0
	for _, chain := range c {
		z, _, _ := enumerate(m, chain)
		want, gold = want+math.Log(z)-pathScore(m, chain, gold), gold[len(chain):]
	}
	for _, w := range m.Weights {
		want += 2 * math.Abs(w)
	}
	if !(math.Abs(result.Objective-want) <= 1e-9) {
		t.Errorf("objective %v, want %v", result.Objective, want)
	}
}

// Without a penalty, the unit of a real attribute cannot change the minimum.
func TestLargeValues(t *testing.T) {
	c := randomCorpus(5, 2, 300, 6)
	_, want := train(t, c, Settings{})
	for _, chain := range c {
		for _, p := range chain {
			for k, a := range p.reals {
				p.values[k] *= []float32{1, 0x1p12, 0x1p30}[a]
			}
		}
	}
	if _, got := train(t, c, Settings{}); !(math.Abs(got.Objective-want.Objective) <= 1e-4*want.Objective) {
		t.Errorf("objective %+v, want %+v", got, want)
	}
}

func TestTrainRefuses(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	chains, labels := randomCorpus(6, 3, 5, 5).build()
	for _, wrong := range [][]int32{labels[1:], append([]int32{MaxLabels}, labels[1:]...)} {
		if _, _, err := Train(t.Context(), chains, wrong, Settings{}); err == nil {
			t.Errorf("the labels %v are accepted", wrong)
		}
	}
	if _, _, err := Train(ended, chains, labels, Settings{}); !errors.Is(err, context.Canceled) {
		t.Errorf("an ended context gives %v", err)
	}
	if _, _, err := Train(t.Context(), &Chains{}, nil, Settings{}); err == nil {
		t.Error("no data is accepted")
	}
}
