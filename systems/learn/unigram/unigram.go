// Package unigram holds text as numbers, and the two uses of word counts that
// the learners of word vectors share (Mikolov et al. 2013): thinning out
// frequent words, and drawing random ones as negative examples.
package unigram

import "math"

// Rare stands in a sentence for a word that is not in the vocabulary.
const Rare = -1

// A Text is sentences of word numbers, which are below len(Counts) or [Rare].
type Text struct {
	Sentences [][]int32
	Counts    []int // how often each word occurs; at least once
}

// Thinning returns for each word the bound that 32 random bits must not exceed
// for an occurrence to be kept. With r the threshold over the word's share of the
// text, the probability is √r + r. A threshold of zero keeps everything.
func Thinning(counts []int, threshold float64) []uint32 {
	total := 0
	for _, count := range counts {
		total += count
	}
	bounds := make([]uint32, len(counts))
	for w, count := range counts {
		keep := 1.0
		if threshold > 0 {
			r := threshold * float64(total) / float64(count)
			keep = min(1, math.Sqrt(r)+r)
		}
		bounds[w] = uint32(keep * math.MaxUint32)
	}
	return bounds
}

// Noise draws words in proportion to their counts to the power ¾, in constant
// time, by Walker's alias method.
type Noise struct {
	Mass  float64 // the sum of those powers
	cells []cell
}

// A cell is chosen uniformly, and yields its word unless 32 more bits exceed bound.
type cell struct {
	bound       uint32
	word, alias int32
}

// NewNoise returns the distribution over the words first, first+stride, ….
func NewNoise(counts []int, first, stride int) *Noise {
	n := &Noise{}
	var weights []float64
	for w := first; w < len(counts); w += stride {
		count := float64(counts[w])
		weight := math.Sqrt(count * math.Sqrt(count))
		weights, n.Mass = append(weights, weight), n.Mass+weight
		n.cells = append(n.cells, cell{math.MaxUint32, int32(w), int32(w)})
	}
	var light, heavy []int
	file := func(i int) {
		if weights[i] < 1 {
			light = append(light, i)
		} else {
			heavy = append(heavy, i)
		}
	}
	for i := range weights {
		weights[i] = weights[i] * float64(len(weights)) / n.Mass
		file(i)
	}
	for len(light) > 0 && len(heavy) > 0 {
		l, h := light[len(light)-1], heavy[len(heavy)-1]
		light, heavy = light[:len(light)-1], heavy[:len(heavy)-1]
		n.cells[l].bound, n.cells[l].alias = uint32(weights[l]*math.MaxUint32), n.cells[h].word
		weights[h] = max(0, weights[h]-(1-weights[l]))
		file(h)
	}
	return n
}

// Draw turns 64 random bits into a word.
func (n *Noise) Draw(bits uint64) int32 {
	c := n.cells[(bits>>32)*uint64(len(n.cells))>>32]
	word := c.word
	if uint32(bits) > c.bound {
		word = c.alias
	}
	return word
}
