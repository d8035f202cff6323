package words

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"hash/maphash"
	"math"
	"math/rand/v2"
	"sync/atomic"

	"reprise/systems/learn/vec"
)

// Vectors give words their vectors. They are safe for concurrent use.
type Vectors struct {
	words  []string
	index  index
	matrix vec.Matrix32 // a row for each of words

	// A word without a row gets a vector from one of these, if either is there.
	subwords *subwordTable
	seed     *uint64

	common int       // the mean is that of this many rows, from the first
	mean   []float32 // nil unless the vectors are normalised

	recent *recentWords `key:"-"`
}

// recentWords remembers the vectors that were last made for words without a row, since
// a context of a whole sentence asks for each once for every target.
type recentWords [1024]atomic.Pointer[madeVector]

type madeVector struct {
	word   string
	vector []float32
	ok     bool
}

var recentSeed = maphash.MakeSeed()

func newVectors(words []string, matrix vec.Matrix32) *Vectors {
	return &Vectors{words: words, index: newIndex(words), matrix: matrix, common: len(words), recent: new(recentWords)}
}

// Dimensions returns the length of every vector.
func (v *Vectors) Dimensions() int { return v.matrix.Cols }

// Lookup returns a word's vector, which the caller must not change. A word that
// has none of its own gets that of another case of it, or else one built from
// its subwords. Failing both, the vector is zero and ok is false.
func (v *Vectors) Lookup(word string) (vector []float32, ok bool) {
	if i, ok := v.index.find(word); ok {
		return v.matrix.Row(i), true
	}
	slot := &v.recent[maphash.String(recentSeed, word)%uint64(len(v.recent))]
	if made := slot.Load(); made != nil && made.word == word {
		return made.vector, made.ok
	}
	vector = make([]float32, v.Dimensions())
	switch {
	case v.seed != nil:
		ok = true
		fillRandom(vector, fold(word), *v.seed)
	case v.subwords != nil:
		ok = v.subwords.compose(vector, fold(word))
	}
	if ok && v.mean != nil {
		v.normalise(vector)
	}
	slot.Store(&madeVector{word, vector, ok})
	return vector, ok
}

// fillRandom draws a vector that depends on nothing but the word and the seed.
func fillRandom(vector []float32, word string, seed uint64) {
	hash := uint64(hashSeed)
	for _, r := range word {
		hash = mix(hash, uint64(r))
	}
	random := rand.New(rand.NewPCG(seed, hash))
	for i := range vector {
		vector[i] = float32(random.Float32()) - 0.5
	}
}

// normalised returns a copy that is centred and scaled to unit length.
func (v *Vectors) normalised() *Vectors {
	n := *v
	n.mean, n.recent = make([]float32, v.Dimensions()), new(recentWords)
	for i := range v.common {
		vec.Axpy32(1/float32(v.common), v.matrix.Row(i), n.mean)
	}
	n.matrix.Data = append([]float32(nil), v.matrix.Data...)
	for i := range n.matrix.Rows {
		n.normalise(n.matrix.Row(i))
	}
	return &n
}

func (v *Vectors) normalise(vector []float32) {
	vec.Axpy32(-1, v.mean, vector)
	if square := vec.Dot32(vector, vector); square > 0 {
		vec.Scale32(float32(1/math.Sqrt(float64(square))), vector)
	}
}

// storedVectors holds the matrix as bytes, which gob copies at once; it would
// spend six bytes and a call on each float.
type storedVectors struct {
	Words      []string
	Dimensions int
	Matrix     []byte
	Subwords   *subwordTable
	Seed       []uint64 // gob drops a pointer to zero
	Common     int
	Mean       []float32
}

// MarshalBinary implements encoding.BinaryMarshaler.
func (v *Vectors) MarshalBinary() ([]byte, error) {
	matrix, err := binary.Append(nil, binary.LittleEndian, v.matrix.Data)
	if err != nil {
		return nil, err
	}
	stored := storedVectors{Words: v.words, Dimensions: v.Dimensions(), Matrix: matrix, Subwords: v.subwords, Common: v.common, Mean: v.mean}
	if v.seed != nil {
		stored.Seed = []uint64{*v.seed}
	}
	var b bytes.Buffer
	err = gob.NewEncoder(&b).Encode(stored)
	return b.Bytes(), err
}

// UnmarshalBinary implements encoding.BinaryUnmarshaler.
func (v *Vectors) UnmarshalBinary(b []byte) error {
	var stored storedVectors
	if err := gob.NewDecoder(bytes.NewReader(b)).Decode(&stored); err != nil {
		return err
	}
	if len(stored.Matrix) != 4*len(stored.Words)*stored.Dimensions {
		return errors.New("the stored word vectors are damaged")
	}
	*v = *newVectors(stored.Words, vec.NewMatrix32(len(stored.Words), stored.Dimensions))
	v.subwords, v.common, v.mean = stored.Subwords, stored.Common, stored.Mean
	if len(stored.Seed) > 0 {
		v.seed = &stored.Seed[0]
	}
	_, err := binary.Decode(stored.Matrix, binary.LittleEndian, v.matrix.Data)
	return err
}
