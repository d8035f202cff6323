package exchange

import (
	"math"
	"slices"
	"testing"

	"reprise/systems/learn/unigram"
	"reprise/systems/learn/unigram/unigramtest"
)

// surprisal is the model's mean −log p(c(w) | v) p(w | c(w)), token by token.
func surprisal(text unigram.Text, class []int32, offsets []int) float64 {
	type event struct{ offset, v, w int }
	var events []event
	joint, given, sizes := map[event]float64{}, map[event]float64{}, map[int32]float64{}
	for w, count := range text.Counts {
		sizes[class[w]] += float64(count)
	}
	for _, sentence := range text.Sentences {
		for i, w := range sentence {
			for _, offset := range offsets {
				v := -2
				if j := i + offset; j >= 0 && j < len(sentence) {
					v = int(sentence[j])
				}
				if w != unigram.Rare {
					events = append(events, event{offset, v, int(w)})
					joint[event{offset, v, int(class[w])}]++
					given[event{offset, v, 0}]++
				}
			}
		}
	}
	sum := 0.0
	for _, e := range events {
		c := class[e.w]
		sum -= math.Log(joint[event{e.offset, e.v, int(c)}] / given[event{e.offset, e.v, 0}] * float64(text.Counts[e.w]) / sizes[c])
	}
	return sum / float64(len(events))
}

func TestEndsWhereNoMoveHelps(t *testing.T) {
	text := unigramtest.Text(150)
	for _, offsets := range [][]int{{-1}, {-1, 1}} {
		var curve []float64
		class, err := Cluster(text, Options{Classes: 4, Passes: 100, BothSides: len(offsets) == 2, Trace: func(objective float64) error {
			curve = append(curve, -objective)
			return nil
		}})
		if err != nil {
			t.Fatal(err)
		}
		best := surprisal(text, class, offsets)
		if !slices.IsSorted(curve) || len(curve) == 100 || !(math.Abs(curve[len(curve)-1]+best) <= 1e-9) {
			t.Errorf("offsets %v: log-likelihoods %v, want them to rise to %v", offsets, curve, -best)
		}
		for w := range class {
			moved := slices.Clone(class)
			for moved[w] = 0; moved[w] < 4; moved[w]++ {
				if !(surprisal(text, moved, offsets) >= best-1e-9) {
					t.Errorf("offsets %v: word %d would be better in class %d", offsets, w, moved[w])
				}
			}
		}
	}
}

func TestFindsTrueClasses(t *testing.T) {
	// Spare classes may split a true one, but no class may mix two.
	class, err := Cluster(unigramtest.Text(2000), Options{Classes: 16, Passes: 20, BothSides: true})
	if err != nil {
		t.Fatal(err)
	}
	for w, c := range class {
		if v := slices.Index(class, c); unigramtest.Class(v) != unigramtest.Class(w) {
			t.Errorf("words %d and %d share a class", v, w)
		}
	}
}
