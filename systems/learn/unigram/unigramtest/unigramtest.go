// Package unigramtest makes text whose word classes are known, for testing what
// is learnt from text.
package unigramtest

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"math/rand/v2"

	"reprise/systems/learn/unigram"
	"reprise/systems/learn/vec"
)

// The text has this many classes, and this many words in each.
const (
	Classes   = 10
	ClassSize = 6
)

// Class returns a word's true class.
func Class(word int) int { return word / ClassSize }

// Text returns sentences of five words, in which each class is followed by the
// next. One word in fifty is rare.
func Text(sentences int) unigram.Text {
	random := rand.New(rand.NewPCG(1, 2))
	text := unigram.Text{Counts: make([]int, Classes*ClassSize)}
	for range sentences {
		first, sentence := random.IntN(Classes), make([]int32, 5)
		for i := range sentence {
			sentence[i] = unigram.Rare
			if random.IntN(50) > 0 {
				sentence[i] = int32((first+i)%Classes*ClassSize + random.IntN(ClassSize))
				text.Counts[sentence[i]]++
			}
		}
		text.Sentences = append(text.Sentences, sentence)
	}
	return text
}

// Misplaced counts the words whose nearest neighbour, by cosine, is in another class.
func Misplaced(vectors vec.Matrix32) int {
	misplaced := 0
	for w := range vectors.Rows {
		nearest, best := -ClassSize, math.Inf(-1)
		for v := range vectors.Rows {
			row := vectors.Row(v)
			if score := float64(vec.Dot32(vectors.Row(w), row)) / math.Sqrt(float64(vec.Dot32(row, row))); v != w && score > best {
				nearest, best = v, score
			}
		}
		if Class(nearest) != Class(w) {
			misplaced++
		}
	}
	return misplaced
}

// Checksum digests the bits of some vectors.
func Checksum(vectors vec.Matrix32) uint32 {
	sum := crc32.NewIEEE()
	_ = binary.Write(sum, binary.LittleEndian, vectors.Data) // a hash takes any floats
	return sum.Sum32()
}
