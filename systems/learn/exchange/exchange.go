// Package exchange clusters words by the predictive exchange algorithm of
// Uszkoreit and Brants (2008).
//
// Their model predicts a word's class from the word before it, and the word from
// its class: p(w | v) = p(c(w) | v) · p(w | c(w)). With f(n) = n log n, the part
// of its log-likelihood that depends on the classes is
//
//	Σ f(N(v, c)) − Σ f(N(c))
//
// where N(v, c) counts how often a word of class c follows v. Each word in turn
// moves to the class that raises this most, until a pass moves none. A move
// changes only the counts of the word's own predecessors, which makes it cheap.
//
// A second model of the same form, reading from the right, can share the classes.
// Its likelihood is added, so that words are also told apart by what follows them.
package exchange

import (
	"slices"

	"reprise/systems/learn/unigram"
	"reprise/systems/learn/vec"
)

// Options are the settings of clustering.
type Options struct {
	Classes   int
	Passes    int // at most
	BothSides bool

	// Trace is told the objective after each pass, per token and with its sign
	// turned, so that it falls. An error from it stops the work. It may be nil.
	Trace func(objective float64) error
}

// A tally counts one neighbour of a word, or one class next to a neighbour.
type tally struct{ id, count int32 }

type clustering struct {
	counts     []int
	neighbours [][]tally // of each word
	classes    [][]tally // N(v, c) for each neighbour v, without the zeros
	sizes      []int     // N(c)
	class      []int32
	sides      float64
	table      []float64 // f of small numbers
	gains      []float64
}

// Cluster returns the class of each word. The words should be numbered from the
// commonest, which is the order in which they are moved.
func Cluster(text unigram.Text, options Options) ([]int32, error) {
	c := newClustering(text, options)
	for range options.Passes {
		moved := false
		for w := range c.class {
			from := c.class[w]
			c.count(w, -1)
			c.class[w] = c.best(w)
			c.count(w, +1)
			moved = moved || c.class[w] != from
		}
		if options.Trace != nil {
			if err := options.Trace(c.objective()); err != nil {
				return nil, err
			}
		}
		if !moved {
			break
		}
	}
	return c.class, nil
}

func newClustering(text unigram.Text, options Options) *clustering {
	words := len(text.Counts)
	c := &clustering{
		counts: text.Counts, neighbours: make([][]tally, words), classes: make([][]tally, 2*(words+2)),
		sizes: make([]int, options.Classes), class: make([]int32, words), gains: make([]float64, options.Classes),
		table: make([]float64, 1<<16), sides: 1,
	}
	for n := 2; n < len(c.table); n++ {
		c.table[n] = float64(n) * vec.Log(float64(n))
	}
	c.addNeighbours(text, -1, 0)
	if options.BothSides {
		c.sides = 2
		c.addNeighbours(text, +1, int32(words+2))
	}
	for w := range c.class {
		c.class[w] = int32(w % options.Classes)
		c.count(w, +1)
	}
	return c
}

// addNeighbours counts the words at an offset from each word, and numbers them
// from base. The sentence's edge and all rare words are two further neighbours.
func (c *clustering) addNeighbours(text unigram.Text, offset int, base int32) {
	words := int32(len(text.Counts))
	found := make([][]int32, words)
	for w, count := range text.Counts {
		found[w] = make([]int32, 0, count)
	}
	for _, sentence := range text.Sentences {
		for i, w := range sentence {
			if w == unigram.Rare {
				continue
			}
			v := words
			if j := i + offset; 0 <= j && j < len(sentence) {
				v = sentence[j]
				if v == unigram.Rare {
					v = words + 1
				}
			}
			found[w] = append(found[w], base+v)
		}
	}
	for w, list := range found {
		slices.Sort(list)
		for i, v := range list {
			if i == 0 || v != list[i-1] {
				c.neighbours[w] = append(c.neighbours[w], tally{id: v})
			}
			c.neighbours[w][len(c.neighbours[w])-1].count++
		}
	}
}

// count puts a word into its class's counts, or with sign −1 takes it out.
func (c *clustering) count(w int, sign int32) {
	class := c.class[w]
	c.sizes[class] += int(sign) * c.counts[w]
	for _, v := range c.neighbours[w] {
		row := c.classes[v.id]
		i := 0
		for i < len(row) && row[i].id != class {
			i++
		}
		if i == len(row) {
			row = append(row, tally{id: class})
		}
		row[i].count += sign * v.count
		if row[i].count == 0 {
			row[i] = row[len(row)-1]
			row = row[:len(row)-1]
		}
		c.classes[v.id] = row
	}
}

// best returns the class that gains most from a word that is in none. What every
// class would gain alike, f of each of the word's own counts, is left out, so only
// the classes that have met a neighbour need a visit.
func (c *clustering) best(w int) int32 {
	gains := c.gains
	for class, size := range c.sizes {
		gains[class] = c.sides * (c.f(size) - c.f(size+c.counts[w]))
	}
	for _, v := range c.neighbours[w] {
		n := int(v.count)
		alone := c.f(n)
		for _, class := range c.classes[v.id] {
			gains[class.id] += c.f(int(class.count)+n) - c.f(int(class.count)) - alone
		}
	}
	best := c.class[w]
	for class, gain := range gains {
		if gain > gains[best]+1e-9 { // rounding must not move a word back and forth
			best = int32(class)
		}
	}
	return best
}

func (c *clustering) f(n int) float64 {
	if n < len(c.table) {
		return c.table[n]
	}
	return nLogN(n)
}

//go:noinline
func nLogN(n int) float64 { return float64(float64(n) * vec.Log(float64(n))) }

// objective is the negative log-likelihood of a token, averaged over the sides.
func (c *clustering) objective() float64 {
	sum, tokens := 0.0, 0
	for _, row := range c.classes {
		total := 0
		for _, class := range row {
			sum -= c.f(int(class.count))
			total += int(class.count)
		}
		sum += c.f(total)
	}
	sum = float64(sum / c.sides)
	for _, size := range c.sizes {
		sum += c.f(size)
		tokens += size
	}
	for _, count := range c.counts {
		sum -= c.f(count)
	}
	return sum / float64(max(1, tokens))
}
