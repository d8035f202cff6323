//go:build unix

package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"reprise/systems/learn/feature"
	"reprise/systems/learn/shard"
	"reprise/systems/learn/vec"
	"reprise/systems/learn/wsabie"
)

// The input is random, and shaped like FrameNet 1.5's training data: 15,000
// targets with about eight of 1,900 blocks each, of which the first decides the
// candidates. In the files, a use of a block is a row of example, block and word.
const (
	wsabieLabels, wsabieBlocks, wsabieWords = 1019, 1900, 8000
	wsabieEpochs                            = 3
)

func init() {
	for _, shape := range [][2]int{{128, 512}, {128, 256}, {300, 512}} {
		width, dimensions := shape[0], shape[1]
		register(Case{
			Name: fmt.Sprintf("wsabie-%d-%d", width, dimensions), Peer: "NumPy", Script: "wsabie.py",
			Args:    []string{fmt.Sprint(width), fmt.Sprint(dimensions), fmt.Sprint(wsabieLabels), fmt.Sprint(wsabieEpochs)},
			Prepare: func(j Job) error { return writeContexts(j, width) },
			Ours:    func(j Job) (Measure, error) { return trainWSABIE(j, width, dimensions) },
		})
	}
}

func writeContexts(j Job, width int) error {
	r := rand.New(rand.NewPCG(1, 1))
	word, block := rand.NewZipf(r, 1.1, 2, wsabieWords-1), rand.NewZipf(r, 1.6, 4, wsabieBlocks-2)
	vectors := make([]float32, wsabieWords*width)
	for i := range vectors {
		vectors[i] = float32(r.NormFloat64() / math.Sqrt(float64(width)))
	}
	var uses, labels []int32 // a row of labels is the first candidate, their number and the right one
	for i := range int32(j.Scaled(15000)) {
		target, taken := int32(word.Uint64()), []int32{0}
		uses = append(uses, i, 0, target)
		for range 8 {
			if b := 1 + int32(block.Uint64()); !slices.Contains(taken, b) {
				uses, taken = append(uses, i, b, int32(word.Uint64())), append(taken, b)
			}
		}
		first, n := target*7%(wsabieLabels-3), 1+target%3
		labels = append(labels, first, n, first+r.Int32N(n))
	}
	return cmp.Or(writeNumbers(j.Path("vectors.bin"), vectors), writeNumbers(j.Path("uses.bin"), uses), writeNumbers(j.Path("labels.bin"), labels))
}

// trainWSABIE runs one fit on each core, as the runner does.
func trainWSABIE(j Job, width, dimensions int) (Measure, error) {
	values, valuesErr := readNumbers[float32](j.Path("vectors.bin"))
	uses, usesErr := readNumbers[int32](j.Path("uses.bin"))
	labels, labelsErr := readNumbers[int32](j.Path("labels.bin"))
	if err := cmp.Or(valuesErr, usesErr, labelsErr); err != nil {
		return Measure{}, err
	}
	vectors := vec.Matrix32{Rows: wsabieWords, Cols: width, Data: values}
	var examples []wsabie.Example
	for row := range slices.Chunk(labels, 3) {
		examples = append(examples, wsabie.Example{Label: row[2], Candidates: []int32{row[0], row[0] + 1, row[0] + 2}[:row[1]]})
	}
	for use := range slices.Chunk(uses, 3) {
		x := &examples[use[0]]
		x.Blocks = append(x.Blocks, feature.Block{ID: use[1], Vector: vectors.Row(int(use[2]))})
	}
	losses, errs := make([]float64, j.Cores), make([]error, j.Cores)
	m, err := j.Time(func() error {
		shard.Each(j.Cores, j.Cores, func(_, fit int) {
			_, errs[fit] = wsabie.Train(examples, wsabie.Options{
				Labels: wsabieLabels, Dimensions: dimensions, Epochs: wsabieEpochs, Rate: 0.001, Margin: 1,
				InitialScale: 1, NormBound: 1, CandidateDraws: 100, LabelDraws: 100, Seed: uint64(fit),
				Epoch: func(loss float64) error { losses[fit] = loss; return nil },
			})
		})
		return errors.Join(errs...)
	})
	m.Quality = fmt.Sprintf("loss %.2f in epoch %d", losses[0], wsabieEpochs)
	return m, err
}
