package loglinear

import (
	"math"
	"math/rand/v2"
	"testing"

	"reprise/systems/learn/feature"
)

func TestPerLabelTreatsBlocksOfZerosAndOnesLikeFeatures(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	sparse, dense := make([]MultiLabelExample, 60), make([]MultiLabelExample, 60)
	for i := range sparse {
		sparse[i].Features, dense[i].Features = []int32{0}, []int32{0}
		values := make([]float32, 6)
		for d := range int32(6) {
			if random.IntN(2) == 0 {
				values[d], sparse[i].Features = 1, append(sparse[i].Features, 1+d)
			}
		}
		dense[i].Blocks = []feature.Block{{ID: 0, Vector: values[:3]}, {ID: 1, Vector: values[3:]}}
		for label := range int32(3) {
			if values[2*label]+random.Float32() > 0.8 {
				sparse[i].Labels = append(sparse[i].Labels, label)
			}
		}
		dense[i].Labels = sparse[i].Labels
	}
	options := Options{L2: 0.5, AllCandidates: true, Tolerance: 1e-9}
	ofFeatures, _, errSparse := TrainPerLabel(sparse, 7, 3, options)
	ofBlocks, _, errDense := TrainPerLabel(dense, 1, 3, options)
	if errSparse != nil || errDense != nil {
		t.Fatal(errSparse, errDense)
	}
	labels := []int32{0, 1, 2}
	for i := range sparse {
		got := ofBlocks.Scores(nil, dense[i].Input, labels)
		for label, want := range ofFeatures.Scores(nil, sparse[i].Input, labels) {
			if !(math.Abs(got[label]-want) < 1e-2) {
				t.Fatalf("example %d, label %d: %g from blocks, %g from features", i, label, got[label], want)
			}
		}
	}
}
