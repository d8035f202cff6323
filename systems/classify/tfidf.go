package classify

import (
	"math"

	"reprise/data"
	"reprise/systems/learn/feature"
	"reprise/systems/learn/shard"
	"reprise/systems/learn/svm"
	"reprise/systems/learn/vec"
)

// TFIDF says how a text becomes a vector. An n-gram that a text has k times gets the value
//
//	(1 + ln k) · (1 + ln((1 + rows) / (1 + rows that have the n-gram)))
//
// Then the word n-grams of each text are scaled to length 1, and so are its character
// n-grams. These are the values of scikit-learn's TfidfVectorizer(sublinear_tf=True).
type TFIDF struct {
	Ngrams     []int `toml:"ngrams" min:"1" max:"10" help:"the lengths of the word n-grams"`
	CharNgrams []int `toml:"char_ngrams" min:"1" max:"10" help:"the lengths of the character n-grams, which lie within words; [] for none"`
	Lowercase  bool  `toml:"lowercase" help:"ignore letter case"`
}

// A vocabulary holds the n-grams of the training texts. The bias is the first.
type vocabulary struct {
	Names feature.Index
	IDF   feature.Floats
}

func (t TFIDF) newVocabulary(rows []data.Sentence) *vocabulary {
	v := new(vocabulary)
	v.Names.AddString(bias)
	finder := t.newFinder(v.Names.Add)
	type tally struct{ rows, lastRow int32 } // rows are counted from 1
	tallies := make([]tally, 1)
	for i := range rows {
		row := int32(i + 1)
		finder.each(&rows[i], func(ids []int32) {
			tallies = append(tallies, make([]tally, v.Names.Len()-len(tallies))...)
			for _, id := range ids {
				if tallies[id].lastRow != row {
					tallies[id] = tally{tallies[id].rows + 1, row}
				}
			}
		})
	}
	v.IDF = make(feature.Floats, len(tallies))
	for id, tally := range tallies {
		v.IDF[id] = float32(1 + vec.Log(float64(1+len(rows))/float64(1+tally.rows)))
	}
	return v
}

// rowsPerShard is how many rows a worker takes at once.
const rowsPerShard = 256

// eachVector calls use with the vector of each row, from several goroutines. The
// vector's memory is used again after the call.
func (t TFIDF) eachVector(workers int, v *vocabulary, rows []data.Sentence, use func(row int, x svm.Vector)) {
	finders, counts := make([]*ngramFinder, max(1, workers)), make([][]int32, max(1, workers))
	shard.Ranges(workers, len(rows), rowsPerShard, func(worker, start, end int) {
		if finders[worker] == nil {
			finders[worker], counts[worker] = t.newFinder(v.Names.Find), make([]int32, len(v.IDF))
		}
		x := svm.Vector{Features: []int32{0}, Values: []float32{1}} // the bias
		for i := start; i < end; i++ {
			x.Features, x.Values = x.Features[:1], x.Values[:1]
			finders[worker].each(&rows[i], func(ids []int32) { x = v.appendScaled(x, ids, counts[worker]) })
			use(i, x)
		}
	})
}

// appendScaled appends the known n-grams of a list, with values that have length 1
// together. It is lent a zero for each n-gram of the vocabulary.
func (v *vocabulary) appendScaled(x svm.Vector, ids, counts []int32) svm.Vector {
	start := len(x.Features)
	for _, id := range ids {
		if id < 0 {
			continue
		}
		if counts[id] == 0 {
			x.Features = append(x.Features, id)
		}
		counts[id]++
	}
	for _, id := range x.Features[start:] {
		value := v.IDF[id]
		if counts[id] > 1 {
			value *= float32(1 + vec.Log(float64(counts[id])))
		}
		x.Values, counts[id] = append(x.Values, value), 0
	}
	values := x.Values[start:]
	vec.Scale32(float32(1/math.Sqrt(float64(vec.Dot32(values, values)))), values)
	return x
}

// An ngramFinder numbers the n-grams of rows. It serves one goroutine.
type ngramFinder struct {
	TFIDF
	number func(name []byte) int32
	ids    []int32
	inWord map[[2]string][]int32 // the character n-grams of each prefix and word that has been met
}

func (t TFIDF) newFinder(number func(name []byte) int32) *ngramFinder {
	return &ngramFinder{TFIDF: t, number: number, inWord: map[[2]string][]int32{}}
}

// each calls use with the word n-grams of each text of a row, and then with its
// character n-grams. An n-gram is listed as often as it occurs.
func (f *ngramFinder) each(row *data.Sentence, use func(ids []int32)) {
	for _, text := range textsOf(row, f.Lowercase) {
		f.ids = appendNgrams(f.ids[:0], text, f.Ngrams, f.number)
		use(f.ids)
		if len(f.CharNgrams) == 0 {
			continue
		}
		f.ids = f.ids[:0]
		for word := range text.typedWords {
			key := [2]string{text.prefix, word}
			ids, met := f.inWord[key]
			if !met {
				ids = f.charNgrams(text.prefix, word)
				f.inWord[key] = ids
			}
			f.ids = append(f.ids, ids...)
		}
		use(f.ids)
	}
}

// charNgrams numbers the n-grams of a word with a space on each side. A name is the
// n-gram in quotes, after a space that keeps it apart from the word n-grams.
func (f *ngramFinder) charNgrams(prefix, word string) (ids []int32) {
	padded := " " + word + " "
	var starts []int
	for at := range padded {
		starts = append(starts, at)
	}
	starts = append(starts, len(padded))
	name := []byte(" " + prefix + `"`)
	for _, n := range f.CharNgrams {
		for i := range len(starts) - n {
			ids = append(ids, f.number(append(append(name, padded[starts[i]:starts[i+n]]...), '"')))
		}
	}
	return ids
}
