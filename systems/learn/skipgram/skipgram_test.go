package skipgram

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"reprise/systems/learn/unigram"
	"reprise/systems/learn/unigram/unigramtest"
	"reprise/systems/learn/vec"
)

var small = Options{Dimensions: 20, Epochs: 4, Window: 2, Negatives: 5, Rate: 0.05, Subsample: 0.01, Seed: 1, Workers: 1}

// byClass gives each word a subword of its class, and one that all words hold.
func byClass(words int) Subwords {
	s := Subwords{Count: unigramtest.Classes + 1}
	for w := range words {
		s.OfWord = append(s.OfWord, []int32{int32(unigramtest.Class(w)), unigramtest.Classes})
	}
	return s
}

func train(t *testing.T, text unigram.Text, subwords Subwords, options Options) *Model {
	t.Helper()
	model, err := Train(text, subwords, options)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func TestFindsClassesWithoutSubwords(t *testing.T) {
	model := train(t, unigramtest.Text(2000), Subwords{}, small)
	if n := unigramtest.Misplaced(model.Words); n > 0 || !(model.Loss[3] < model.Loss[0]) {
		t.Errorf("%d words are misplaced; loss %v", n, model.Loss)
	}
}

func TestSubwordsStandInForTheirWords(t *testing.T) {
	text := unigramtest.Text(2000)
	model := train(t, text, byClass(len(text.Counts)), small)
	for class := range unigramtest.Classes {
		scores := make([]float32, model.Words.Rows)
		vec.MatVec32(scores, model.Words, model.Subwords.Row(class))
		if nearest := slices.Index(scores, slices.Max(scores)); unigramtest.Class(nearest) != class {
			t.Errorf("the subword of class %d is nearest to word %d", class, nearest)
		}
	}
}

// The checksum holds on every architecture and with either kind of kernel.
func TestSameBitsWithAnyWorkers(t *testing.T) {
	text, options := unigramtest.Text(500), small
	for options.Workers = 1; options.Workers <= 5; options.Workers++ {
		if sum := unigramtest.Checksum(train(t, text, byClass(len(text.Counts)), options).Words); sum != 0x92a9ce83 {
			t.Errorf("checksum with %d workers = %#x", options.Workers, sum)
		}
	}
}

// Levy and Goldberg (2014): at the optimum, h·u is the log of how much likelier
// the pair is in the text than as noise. The blocks must not distort that.
func TestReachesShiftedMutualInformation(t *testing.T) {
	text, options := unigramtest.Text(4000), small
	options.Window, options.Subsample, options.Epochs = 1, 0, 10
	// A word has 12 neighbours in 60, which each come 1/12 of the time, and as
	// noise 5/60: for them σ = ½, and for all others 0. The loss is 2 log 2.
	loss := train(t, text, Subwords{}, options).Loss
	if got := loss[len(loss)-1]; !(math.Abs(got-2*math.Ln2) <= 0.12) {
		t.Errorf("loss = %v, want about %v", got, 2*math.Ln2)
	}
}

func TestStepFollowsFiniteDifferences(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	weights := vec.NewMatrix32(5, 9) // the last row is h
	for i := range weights.Data {
		weights.Data[i] = random.Float32() - 0.5
	}
	rows := []int32{2, 0, 3, 2}
	loss := func() (sum float64) {
		for i, sign := range []float64{1, 1, -1, -1} {
			sum += math.Log1p(math.Exp(-sign * float64(vec.Dot32(weights.Row(4), weights.Row(int(rows[i]))))))
		}
		return sum
	}
	after := vec.Matrix32{Rows: 5, Cols: 9, Data: slices.Clone(weights.Data)}
	if got := logistic().step(after.Row(4), after, rows, 2, 1, make([]float32, 4), make([]float32, 9)); !(math.Abs(float64(got)-loss()) <= 0.02) {
		t.Errorf("loss = %v, want %v", got, loss())
	}
	for i, x := range weights.Data {
		weights.Data[i] = x + 0.01
		above := loss()
		weights.Data[i] = x - 0.01
		want := (above - loss()) / 0.02
		weights.Data[i] = x
		if got := float64(x - after.Data[i]); !(math.Abs(got-want) <= 0.003) {
			t.Errorf("gradient %d = %v, want %v", i, got, want)
		}
	}
}

func TestTinyVocabularyAndStopping(t *testing.T) {
	text, options := unigram.Text{Sentences: [][]int32{{0, 1}, {}, {unigram.Rare}}, Counts: []int{1, 1}}, small
	options.Subsample = 0
	if model := train(t, text, Subwords{}, options); !(model.Loss[0] > 0) {
		t.Errorf("loss = %v", model.Loss)
	}
	options.Progress = func(float64) error { return context.Canceled }
	if _, err := Train(text, Subwords{}, options); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
