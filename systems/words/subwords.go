package words

import (
	"iter"
	"maps"
	"math"
	"slices"

	"reprise/systems/learn/vec"
)

// subwordsOf yields the character n-grams of "<word>", short of the whole
// (Bojanowski et al. 2017).
func subwordsOf(word string, shortest, longest int) iter.Seq[string] {
	return func(yield func(string) bool) {
		marked := "<" + word + ">"
		starts := make([]int, 0, 32)
		for i := range marked {
			starts = append(starts, i)
		}
		length := len(starts)
		starts = append(starts, len(marked))
		for n := shortest; n <= min(longest, length-1); n++ {
			for i := 0; i+n <= length; i++ {
				if !yield(marked[starts[i]:starts[i+n]]) {
					return
				}
			}
		}
	}
}

// minHolders is how often a subword must occur in the vocabulary. Rarer ones are
// the most numerous, and learn little that the words' own rows cannot.
const minHolders = 3

// sharedSubwords returns, sorted, the subwords that several of the words hold,
// and for each word the places of its own among them.
func sharedSubwords(words []string, shortest, longest int) (names []string, ofWord [][]int32) {
	counts := map[string]int32{}
	for _, word := range words {
		for subword := range subwordsOf(word, shortest, longest) {
			counts[subword]++
		}
	}
	maps.DeleteFunc(counts, func(_ string, count int32) bool { return count < minHolders })
	names = slices.Sorted(maps.Keys(counts))
	places := counts
	for i, name := range names {
		places[name] = int32(i)
	}
	ofWord = make([][]int32, len(words))
	for w, word := range words {
		for subword := range subwordsOf(word, shortest, longest) {
			if place, ok := places[subword]; ok {
				ofWord[w] = append(ofWord[w], place)
			}
		}
	}
	return names, ofWord
}

// A subwordTable holds the vectors of subwords at a byte a number. They outnumber
// the words, and serve only in sums for rare words, where the rounding is lost.
type subwordTable struct {
	Shortest, Longest int
	Names             []string  // sorted
	Scales            []float32 // a number is its signed byte times its row's scale
	Bytes             []byte
}

func newSubwordTable(names []string, matrix vec.Matrix32, shortest, longest int) *subwordTable {
	t := &subwordTable{shortest, longest, names, make([]float32, len(names)), make([]byte, len(names)*matrix.Cols)}
	for i := range names {
		largest := float32(0)
		for _, x := range matrix.Row(i) {
			largest = max(largest, x, -x)
		}
		t.Scales[i] = largest / math.MaxInt8
		if t.Scales[i] == 0 {
			continue
		}
		for j, x := range matrix.Row(i) {
			t.Bytes[i*matrix.Cols+j] = byte(int8(math.Round(float64(x / t.Scales[i]))))
		}
	}
	return t
}

// compose turns a zero vector into the mean of the word's subwords, and reports
// whether the table has any.
func (t *subwordTable) compose(vector []float32, word string) bool {
	found := 0
	for subword := range subwordsOf(word, t.Shortest, t.Longest) {
		i, ok := slices.BinarySearch(t.Names, subword)
		if !ok {
			continue
		}
		found++
		for j, b := range t.Bytes[i*len(vector) : (i+1)*len(vector)] {
			vector[j] += float32(t.Scales[i] * float32(int8(b)))
		}
	}
	if found > 0 {
		vec.Scale32(1/float32(found), vector)
	}
	return found > 0
}
