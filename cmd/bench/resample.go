//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"os"

	"reprise/metrics"
	"reprise/metrics/stats"
)

// Two chunkers' F1 on a test set of the size of CoNLL-2000's: the paired
// randomisation test, and the paired bootstrap interval of the difference.
func init() {
	register(Case{
		Name: "resample-test", Peer: "SciPy", Script: "resample.py", Args: []string{"test"}, SerialPeer: true, Prepare: writeChunkCounts,
		Ours: func(j Job) (Measure, error) {
			return timeResampling(j, func(a, b *stats.Sample) string {
				return fmt.Sprintf("p %.3f", stats.Randomise(a, b, metrics.All, metrics.F1, stats.Options{}).P)
			})
		},
	})
	register(Case{
		Name: "resample-interval", Peer: "SciPy", Script: "resample.py", Args: []string{"interval"}, SerialPeer: true, Prepare: writeChunkCounts,
		Ours: func(j Job) (Measure, error) {
			return timeResampling(j, func(a, b *stats.Sample) string {
				e := stats.Difference(a, b, metrics.All, metrics.F1, stats.Options{})
				return fmt.Sprintf("[%.2f, %.2f]", 100*e.Low, 100*e.High)
			})
		},
	})
}

// chunkCounts gives each sentence about twelve chunks. Each system gets 93% of them
// right, and the two share half of their mistakes.
func chunkCounts(j Job) (systems [2][]metrics.Outcome) {
	random := rand.New(rand.NewPCG(1, 2))
	for sentence := range j.Scaled(2012) {
		var counts [2]metrics.Counts
		for range 1 + random.IntN(12) + random.IntN(12) {
			hard := random.Float64() < 0.035
			for i := range counts {
				if !hard && random.Float64() >= 0.035 {
					counts[i].Add(metrics.Counts{Gold: 1, Predicted: 1, Matched: 1})
				} else {
					counts[i].Add(metrics.Counts{Gold: 1, Predicted: float64(random.IntN(3))})
				}
			}
		}
		for i, c := range counts {
			systems[i] = append(systems[i], metrics.Outcome{Sentence: sentence, Counts: c})
		}
	}
	return systems
}

func writeChunkCounts(j Job) error {
	var text []byte
	systems := chunkCounts(j)
	for i, a := range systems[0] {
		b := systems[1][i]
		text = fmt.Appendln(text, 2*a.Counts.Matched, a.Counts.Predicted+a.Counts.Gold, 2*b.Counts.Matched, b.Counts.Predicted+b.Counts.Gold)
	}
	return os.WriteFile(j.Path("counts.txt"), text, 0o666)
}

func timeResampling(j Job, resample func(a, b *stats.Sample) string) (Measure, error) {
	systems, quality := chunkCounts(j), ""
	m, err := j.Time(func() error {
		quality = resample(stats.NewSample(systems[0]), stats.NewSample(systems[1]))
		return nil
	})
	m.Quality = quality
	return m, err
}
