package stats

import (
	"cmp"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"reprise/metrics"
)

// A Test is a two-sided p-value. It is NaN if either score is undefined.
type Test struct {
	P        float64
	Warnings []string
}

// FewDifferences is the warning of a test that cannot reject: if the counts differ in
// k sentences, p is at least 2/2ᵏ. Two different wrong answers may count the same.
const FewDifferences = "The two systems score differently in fewer than six sentences, so p cannot be below 0.05."

// Randomise is the paired approximate-randomisation test of the difference
// between two scores (Noreen 1989; Yeh 2000). Each resample swaps the two
// systems' outcomes in a random half of the sentences, for all seeds alike, and
//
//	p = (1 + resamples that differ at least as much) / (1 + resamples).
func Randomise(a, b *Sample, category string, m metrics.Metric, o Options) Test {
	st := newStatistic(category, m, a, b)
	// Seeds are paired in order. Repeating each side's seeds up to a common
	// multiple leaves both means as they are.
	blocks := a.seeds
	for b.seeds > 0 && blocks%b.seeds != 0 {
		blocks += a.seeds
	}
	size := blocks * st.block()
	ofB := st.terms(b, 0, blocks, 1)
	swaps := collapse(append(st.terms(a, 0, blocks, -1), ofB...), len(st.sentences), size)
	totalB, totalA := make([]float64, size), make([]float64, size)
	for _, t := range ofB {
		totalB[t.sum] += t.value
	}
	for i := range totalA {
		totalA[i] = totalB[i] - swaps.totals[i]
	}
	observed := math.Abs(st.of(totalA) - st.of(totalB))
	if math.IsNaN(observed) {
		return Test{P: observed}
	}
	if swaps.active < len(st.sentences) {
		swaps.sizes[0] = 0 // swapping these changes nothing
	}

	const rounding = 1e-12 // so that a tie counts as one
	extreme, defined := 1, 1
	sumsA, sumsB := make([]float64, size), make([]float64, size)
	flips := coins{random: o.random(), sizes: swaps.sizes}
	swaps.resample(o.resamples(), flips.draw, func(moved []float64) {
		for i, v := range moved {
			sumsA[i], sumsB[i] = totalA[i]+v, totalB[i]-v
		}
		if d := math.Abs(st.of(sumsA) - st.of(sumsB)); !math.IsNaN(d) {
			defined++
			if d >= observed-rounding {
				extreme++
			}
		}
	})
	test := Test{P: float64(extreme) / float64(defined)}
	if swaps.active < 6 {
		test.Warnings = []string{o.worded(FewDifferences)}
	}
	return test
}

// coins counts the heads among one fair coin for each sentence of a group.
type coins struct {
	random *rand.PCG
	sizes  []int
}

func (c coins) draw(heads [][lanes]float64) {
	var word uint64
	left := 0
	for i := range c.sizes {
		for lane := range lanes {
			n, size := 0, c.sizes[i]
			for size > left {
				n += bits.OnesCount64(word)
				size -= left
				word, left = c.random.Uint64(), 64
			}
			heads[i][lane] = float64(n + bits.OnesCount64(word&(1<<size-1)))
			word, left = word>>size, left-size
		}
	}
}

// Holm adjusts the p-values of a family of tests (Holm 1979), so that the chance
// of any false rejection is at most the level. A NaN is no test, and stays.
func Holm(p []float64) []float64 {
	var order []int
	for i, v := range p {
		if !math.IsNaN(v) {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(p[i], p[j]) })
	adjusted, highest := slices.Clone(p), 0.0
	for rank, i := range order {
		highest = max(highest, min(1, float64(len(order)-rank)*p[i]))
		adjusted[i] = highest
	}
	return adjusted
}
