package skipgram

import (
	"math"
	"slices"

	"reprise/systems/learn/shard"
	"reprise/systems/learn/unigram"
	"reprise/systems/learn/vec"
)

// A round is a stretch of thinned text, with the vectors of its words.
type round struct {
	tokens  []int32
	centres [groups][]centre
	words   [groups][]int32      // the distinct words of each group
	slots   []int32              // of each word in its group's list, from 1; 0 if it is absent
	vectors [groups]vec.Matrix32 // by slot
	before  [groups]vec.Matrix32 // the same, as they were composed
	holders []int32              // how many of the words hold each subword
}

// A centre is a place in the round's tokens, and the window around it.
type centre struct{ at, start, end int32 }

func (t *trainer) reset() {
	t.tokens = t.tokens[:0]
	clear(t.holders)
	for g := range groups {
		for _, w := range t.words[g] {
			t.slots[w] = 0
		}
		t.words[g], t.centres[g] = t.words[g][:0], t.centres[g][:0]
	}
}

// add thins a sentence out and draws the reach of each word that is left.
func (t *trainer) add(sentence []int32) {
	first := int32(len(t.tokens))
	for _, w := range sentence {
		if w != unigram.Rare && t.random.Uint32() <= t.thinning[w] {
			t.tokens = append(t.tokens, w)
		}
	}
	end := int32(len(t.tokens))
	for at := first; at < end; at++ {
		w := t.tokens[at]
		g, reach := w%groups, 1+t.random.Int32N(int32(t.Window))
		t.centres[g] = append(t.centres[g], centre{at, max(first, at-reach), min(end, at+reach+1)})
		if t.slots[w] == 0 {
			t.words[g] = append(t.words[g], w)
			t.slots[w] = int32(len(t.words[g]))
			for _, s := range t.subwords.OfWord[w] {
				t.holders[s]++
			}
		}
	}
}

func (t *trainer) compose() {
	shard.Each(t.Workers, groups, func(_, g int) {
		vectors, before := &t.vectors[g], &t.before[g]
		for _, m := range []*vec.Matrix32{vectors, before} {
			m.Rows, m.Cols = len(t.words[g]), t.Dimensions
			m.Data = slices.Grow(m.Data[:0], m.Rows*m.Cols)[:m.Rows*m.Cols]
		}
		for slot, w := range t.words[g] {
			h := vectors.Row(slot)
			copy(h, t.own.Row(int(w)))
			t.addSubwords(h, w)
			copy(before.Row(slot), h)
		}
	})
}

func (t *trainer) addSubwords(h []float32, w int32) {
	rows := t.subwords.OfWord[w]
	weights := make([]float32, 0, 64)
	for range rows {
		weights = append(weights, 1/float32(len(rows)))
	}
	vec.SumRows32(h, t.shared, rows, weights)
}

// uptake is the share of a word's move that a subword makes too. Its holders all
// moved without knowing of each other, and the plain sum of their moves diverges.
func (t *trainer) uptake(subword int32) float32 {
	return 1 / float32(math.Sqrt(float64(t.holders[subword])))
}

// shareOut moves each word's subwords, and its own row by what is then missing.
func (t *trainer) shareOut() {
	shard.Each(t.Workers, groups, func(_, g int) {
		for slot, w := range t.words[g] {
			move, rows := t.vectors[g].Row(slot), t.subwords.OfWord[w]
			vec.Axpy32(-1, t.before[g].Row(slot), move)
			taken := float32(0)
			for _, s := range rows {
				taken += t.uptake(s)
			}
			vec.Axpy32(1-taken/float32(max(1, len(rows))), move, t.own.Row(int(w)))
		}
	})
	// Each subword has one worker, and gets its holders' moves in a fixed order.
	parts := max(1, min(t.Workers, groups))
	shard.Each(t.Workers, parts, func(_, part int) {
		first, end := int32(part*t.shared.Rows/parts), int32((part+1)*t.shared.Rows/parts)
		rows, weights := make([]int32, 0, 64), make([]float32, 0, 64)
		for g := range groups {
			for slot, w := range t.words[g] {
				rows, weights = rows[:0], weights[:0]
				for _, s := range t.subwords.OfWord[w] {
					if first <= s && s < end {
						rows, weights = append(rows, s), append(weights, t.uptake(s))
					}
				}
				vec.AxpyRows32(t.shared, rows, 1, weights, t.vectors[g].Row(slot))
			}
		}
	})
}
