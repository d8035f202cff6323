package words

import (
	"slices"
	"unicode"
)

// gramWords is the length of the word n-grams by which near-copies are found.
const gramWords = 6

// An Overlap recognises the sentences of an evaluation corpus in other text,
// whatever their case, punctuation and tokenisation. It is safe for concurrent use.
type Overlap struct {
	whole   map[uint64]bool
	holders map[uint64][]int32 // the sentences that hold each 6-gram
	grams   []int              // how many distinct 6-grams each sentence has
}

// NewOverlap indexes the sentences of an evaluation corpus.
func NewOverlap(sentences [][]string) *Overlap {
	o := &Overlap{whole: map[uint64]bool{}, holders: map[uint64][]int32{}}
	for _, sentence := range sentences {
		whole, grams := fingerprint(sentence)
		if o.whole[whole] {
			continue
		}
		o.whole[whole] = true
		for _, gram := range grams {
			o.holders[gram] = append(o.holders[gram], int32(len(o.grams)))
		}
		o.grams = append(o.grams, len(grams))
	}
	return o
}

// Contains reports whether a sentence has the lower-cased letters and digits of
// one in the corpus, or is a near-copy: the two share half the 6-grams of the
// shorter. That also catches an excerpt, and a paragraph that quotes the sentence.
func (o *Overlap) Contains(sentence []string) bool {
	return o.contains(fingerprint(sentence))
}

func (o *Overlap) contains(whole uint64, grams []uint64) bool {
	if o.whole[whole] {
		return true
	}
	shared := map[int32]int{}
	for _, gram := range grams {
		for _, holder := range o.holders[gram] {
			shared[holder]++
			if 2*shared[holder] >= min(len(grams), o.grams[holder]) {
				return true
			}
		}
	}
	return false
}

// fingerprint hashes a sentence's letters and digits, and its distinct 6-grams.
// A word here is a run of letters and digits.
func fingerprint(sentence []string) (whole uint64, grams []uint64) {
	whole = hashSeed
	runs := make([]uint64, 0, len(sentence)+gramWords)
	for _, token := range sentence {
		inRun := false
		for _, r := range plain(token) {
			if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
				inRun = false
				continue
			}
			if !inRun {
				runs, inRun = append(runs, hashSeed), true
			}
			lower := uint64(unicode.ToLower(r))
			whole, runs[len(runs)-1] = mix(whole, lower), mix(runs[len(runs)-1], lower)
		}
	}
	grams = runs[:0] // each overwrites a run that is no longer needed
	for i := 0; i+gramWords <= len(runs); i++ {
		gram := uint64(hashSeed)
		for _, run := range runs[i : i+gramWords] {
			gram = mix(gram, run)
		}
		grams = append(grams, gram)
	}
	slices.Sort(grams)
	return whole, slices.Compact(grams)
}

const hashSeed = 0x9e3779b97f4a7c15

// mix extends a hash by one value. Unlike hash/maphash it is the same in every run.
func mix(hash, value uint64) uint64 {
	hash = (hash ^ value) * 0xff51afd7ed558ccd
	return hash ^ hash>>32
}
