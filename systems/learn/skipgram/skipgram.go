// Package skipgram learns word vectors by skip-gram with negative sampling
// (Mikolov et al. 2013) and subwords (Bojanowski et al. 2017).
//
// A word's vector h is its own row plus the mean of its subwords' rows. For each
// word c near it, and for k random words n, stochastic gradient descent lowers
//
//	−log σ(h·u[c]) − Σ log σ(−h·u[n])
//
// word2vec and fastText let their threads race for the rows, so no two runs
// agree. Here the work is cut so that no two workers touch one row, and the
// result does not depend on how many there are. The text is taken in rounds of
// some thousand sentences, each in three stages:
//
//  1. The vector of each distinct word in the round is composed, once.
//  2. The words fall into groups, by number. A block is the pairs whose centre
//     word is in one group and whose context or random word is in another. Blocks
//     that share neither group run at once, as in Gemulla et al. (2011).
//  3. The way that each vector has moved is shared out among its rows.
//
// Composing once a round, and not once a pair, is also what makes subwords cheap.
package skipgram

import (
	"math/rand/v2"

	"reprise/systems/learn/unigram"
	"reprise/systems/learn/vec"
)

// Options are the settings of training.
type Options struct {
	Dimensions int
	Epochs     int
	Window     int // each occurrence draws its reach from 1 to Window
	Negatives  int
	Rate       float64 // falls linearly to zero
	Subsample  float64 // see [unigram.Thinning]
	Seed       uint64
	Workers    int

	// Progress is told the share that is done after each round; an error from it
	// stops the training. It may be nil.
	Progress func(done float64) error
}

// Subwords say which rows the words share. The zero value is plain skip-gram.
type Subwords struct {
	Count  int
	OfWord [][]int32
}

// A Model is the result of training.
type Model struct {
	Words    vec.Matrix32 // with their subwords added
	Subwords vec.Matrix32
	Loss     []float64 // of each epoch, per context word
}

const (
	// groups is the number of blocks that can run at once. More would cut the
	// context of each occurrence into pieces too small to be worth a visit.
	groups = 4

	// A round is long enough to spread the cost of composing, and a small text is
	// still cut into several, so that its words learn from each other's subwords.
	maxRoundTokens = 1 << 17
	minRounds      = 8
)

type trainer struct {
	Options
	subwords             Subwords
	own, shared, context vec.Matrix32
	thinning             []uint32
	noise                [groups]*unigram.Noise
	negatives            [groups]float64 // to draw from each group for one context word
	random               *rand.Rand
	round
}

// Train learns a vector for each word of the text.
func Train(text unigram.Text, subwords Subwords, options Options) (*Model, error) {
	t := newTrainer(text.Counts, subwords, options)
	sentences := append([][]int32(nil), text.Sentences...)
	tokens := 0
	for _, sentence := range sentences {
		tokens += len(sentence)
	}
	roundTokens := min(maxRoundTokens, tokens/minRounds+1)

	model := &Model{Words: t.own, Subwords: t.shared}
	seen, total := 0, float64(tokens*t.Epochs)
	for range t.Epochs {
		t.random.Shuffle(len(sentences), func(i, j int) { sentences[i], sentences[j] = sentences[j], sentences[i] })
		var epoch tally
		for rest := sentences; len(rest) > 0; {
			rate := float32(t.Rate * (1 - float64(seen)/total))
			t.reset()
			for end := seen + roundTokens; seen < end && len(rest) > 0; rest = rest[1:] {
				t.add(rest[0])
				seen += len(rest[0])
			}
			t.compose()
			epoch.add(t.descend(rate))
			t.shareOut()
			if t.Progress != nil {
				if err := t.Progress(float64(seen) / total); err != nil {
					return nil, err
				}
			}
		}
		model.Loss = append(model.Loss, epoch.loss/float64(max(1, epoch.pairs)))
	}
	for w := range t.own.Rows {
		t.addSubwords(t.own.Row(w), int32(w))
	}
	return model, nil
}

func newTrainer(counts []int, subwords Subwords, options Options) *trainer {
	words, d := len(counts), options.Dimensions
	if subwords.OfWord == nil {
		subwords.OfWord = make([][]int32, words)
	}
	t := &trainer{
		Options: options, subwords: subwords,
		own: vec.NewMatrix32(words, d), shared: vec.NewMatrix32(subwords.Count, d), context: vec.NewMatrix32(words, d),
		thinning: unigram.Thinning(counts, options.Subsample),
		random:   rand.New(rand.NewPCG(options.Seed, 0)),
		slots:    make([]int32, words), holders: make([]int32, subwords.Count),
	}
	for i := range t.own.Data {
		t.own.Data[i] = (float32(t.random.Float32()) - 0.5) / float32(d)
	}
	mass := 0.0
	for g := range groups {
		t.noise[g] = unigram.NewNoise(counts, g, groups)
		mass += t.noise[g].Mass
	}
	for g := range groups {
		t.negatives[g] = float64(t.Negatives) * t.noise[g].Mass / mass
	}
	return t
}
