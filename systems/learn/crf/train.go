package crf

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"

	"reprise/systems/learn/lbfgs"
)

// Settings are those of [Train].
type Settings struct {
	L1, L2        float64
	MaxIterations int  // zero for no limit
	Precondition  bool // take smaller steps on frequent features; the minimum is the same
	Workers       int
	Trace         func(objective float64) error // if not nil, is told of each iteration and may end training
}

// A Result says how training went.
type Result struct {
	lbfgs.Result
	Weights int // with those that are zero
}

// large is the number of positions from which a collection costs little beside training.
const large = 100_000

// Train fits a model to chains, which it empties, and to the label of each of
// their positions. Labels are numbered from 0.
func Train(ctx context.Context, chains *Chains, labels []int32, settings Settings) (*Model, Result, error) {
	switch {
	case len(labels) != chains.count:
		return nil, Result{}, fmt.Errorf("%d labels were given for %d positions", len(labels), chains.count)
	case len(labels) == 0:
		return nil, Result{}, errors.New("there is nothing to train on")
	case slices.Min(labels) < 0 || slices.Max(labels) >= MaxLabels:
		return nil, Result{}, fmt.Errorf("a CRF takes at most %d labels", MaxLabels)
	}
	lengths := chains.lengths
	batches := chains.take()
	c := takeCensus(batches, lengths, labels)
	model, scale := c.Model, c.scale()
	if settings.Precondition {
		scale = c.scaleByFrequency()
	}
	o := newObjective(ctx, c, batches, labels, settings)
	if len(labels) > large {
		// The optimiser then reuses the census's memory, and the caller the optimiser's,
		// where the collector would let the heap double first.
		runtime.GC()
		defer runtime.GC()
	}
	result, err := lbfgs.Minimize(o.evaluate, model.Weights, lbfgs.Settings{
		L1: settings.L1, MaxIterations: settings.MaxIterations, Workers: settings.Workers, Trace: settings.Trace, Scale: scale,
	})
	if err != nil {
		return nil, Result{}, cmp.Or(ctx.Err(), err)
	}
	weights := len(model.Weights)
	model.prune()
	return model, Result{result, weights}, nil
}

// A census is a model at zero, with what was counted to choose its weights.
type census struct {
	*Model
	mass    [kinds][]float64 // Σ |value| by attribute
	squares []float64        // Σ value² on the gold labels, by weight
}

func takeCensus(batches []*batch, lengths [Plain]int, labels []int32) *census {
	c := &census{Model: &Model{Labels: int(slices.Max(labels)) + 1}}
	for kind := range Plain {
		c.count(kind, lengths[kind], func(visit func([]int32, []float32, Key)) {
			for _, b := range batches {
				list := &b.lists[kind]
				for t := range list.ends {
					start, end := list.bounds(t)
					switch label := labels[b.first+t]; {
					case start == end:
					case kind == Binary:
						visit(list.ids[start:end], nil, Key(label))
					case kind == Real:
						visit(list.ids[start:end], b.values[start:end], Key(label))
					default:
						visit(list.ids[start:end], nil, pairKey(labels[b.first+t-1], label))
					}
				}
			}
		})
	}
	c.count(Plain, 1, func(visit func([]int32, []float32, Key)) {
		only := []int32{0}
		for _, b := range batches {
			b.eachChain(func(start, end int) {
				for t := b.first + start + 1; t < b.first+end; t++ {
					visit(only, nil, pairKey(labels[t-1], labels[t]))
				}
			})
		}
	})
	c.Weights = make([]float64, len(c.Keys))
	return c
}

// count adds the table of a kind with n attributes. each lists the positions'
// attributes, their values if they are real, and the gold key.
func (c *census) count(kind Kind, n int, each func(visit func(ids []int32, values []float32, key Key))) {
	// A counting sort brings the keys of each attribute together.
	next := make([]int, n+1)
	each(func(ids []int32, _ []float32, _ Key) {
		for _, a := range ids {
			next[a+1]++
		}
	})
	for a := range n {
		next[a+1] += next[a]
	}
	keys := make([]Key, next[n])
	var values []float32
	if kind == Real {
		values = make([]float32, next[n])
	}
	each(func(ids []int32, given []float32, key Key) {
		for k, a := range ids {
			keys[next[a]] = key
			if given != nil {
				values[next[a]] = given[k]
			}
			next[a]++
		}
	})

	table, mass := make(Table, n+1), make([]float64, n)
	cell := func(k Key) int { return k.Previous()*c.Labels + k.Label() }
	squares, seen := make([]float64, c.Labels*c.Labels), make([]bool, c.Labels*c.Labels)
	table[0] = int32(len(c.Keys))
	i := 0
	for a := range n {
		for ; i < next[a]; i++ {
			value, at := 1.0, cell(keys[i])
			if values != nil {
				value = math.Abs(float64(values[i]))
			}
			if !seen[at] {
				seen[at], c.Keys = true, append(c.Keys, keys[i])
			}
			squares[at] += float64(value * value)
			mass[a] += value
		}
		slices.Sort(c.Keys[table[a]:])
		for _, key := range c.Keys[table[a]:] {
			c.squares = append(c.squares, squares[cell(key)])
			squares[cell(key)], seen[cell(key)] = 0, false
		}
		table[a+1] = int32(len(c.Keys))
	}
	c.Tables[kind], c.mass[kind] = table, mass
}

// scale tells the optimiser of real attributes with large values, which would
// slow it down.
func (c *census) scale() []float32 {
	table := c.Tables[Real]
	if table.attributes() == 0 {
		return nil
	}
	scale := slices.Repeat([]float32{1}, len(c.Keys))
	for a, mass := range c.mass[Real] {
		squares := 0.0
		for _, s := range c.squares[table[a]:table[a+1]] {
			squares += s
		}
		// squares/mass is the typical value.
		for i := table[a]; i < table[a+1] && squares > mass; i++ {
			scale[i] = float32(mass / squares)
		}
	}
	return scale
}

// scaleByFrequency guesses each weight's curvature from its count. That gains
// most in the first iterations: a tagger with 50 labels gets further in 20 than it
// otherwise does in 50.
func (c *census) scaleByFrequency() []float32 {
	const smoothing = 3
	scale := make([]float32, len(c.squares))
	for i, squares := range c.squares {
		scale[i] = float32(1 / math.Sqrt(squares+smoothing))
	}
	return scale
}
