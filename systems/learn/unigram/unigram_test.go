package unigram

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestNoiseFollowsCountsToThreeQuarters(t *testing.T) {
	noise := NewNoise([]int{9, 256, 9, 81, 9, 16, 9, 1}, 1, 2)
	random, drawn := rand.NewPCG(1, 2), make([]float64, 8)
	const draws = 200_000
	for range draws {
		drawn[noise.Draw(random.Uint64())]++
	}
	for w, want := range []float64{0, 0.64, 0, 0.27, 0, 0.08, 0, 0.01} {
		if got := drawn[w] / draws; !(math.Abs(got-want) <= 0.02*math.Sqrt(want)) {
			t.Errorf("word %d has the share %v, want %v", w, got, want)
		}
	}
	if noise.Mass != 100 {
		t.Errorf("mass = %v", noise.Mass)
	}
}

func TestThinning(t *testing.T) {
	counts := []int{900, 99, 1}
	bounds := Thinning(counts, 0.009)
	if got := float64(bounds[0]) / math.MaxUint32; !(math.Abs(got-0.11) <= 1e-6) || bounds[2] != math.MaxUint32 {
		t.Errorf("bounds = %v", bounds)
	}
	if bounds := Thinning(counts, 0); bounds[0] != math.MaxUint32 {
		t.Errorf("without a threshold, bounds = %v", bounds)
	}
}
