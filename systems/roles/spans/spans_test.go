package spans

import (
	"math"
	"math/rand/v2"
	"testing"

	"reprise/data"
)

// eachSetOfSpans calls visit with every set of disjoint spans within tokens start to n.
func eachSetOfSpans(chosen []data.Range, start, n int, visit func([]data.Range)) {
	if start == n {
		visit(chosen)
		return
	}
	eachSetOfSpans(chosen, start+1, n, visit)
	for end := start + 1; end <= n; end++ {
		eachSetOfSpans(append(chosen, data.Range{Start: start, End: end}), end, n, visit)
	}
}

func TestLikelyMatchesEnumeration(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 100 {
		tags := make([][TagCount]float64, 1+trial%7)
		for i := range tags {
			for tag := range TagCount {
				tags[i][tag] = math.Exp(2 * random.NormFloat64())
			}
		}
		mass, total := map[data.Range]float64{}, 0.0
		eachSetOfSpans(nil, 0, len(tags), func(spans []data.Range) {
			p := 1.0
			for i, tag := range Tags(len(tags), spans) {
				p *= tags[i][tag]
			}
			total += p
			for _, r := range spans {
				mass[r] += p
			}
		})
		const least = 0.01
		found := map[data.Range]float64{}
		for _, span := range Likely(tags, least) {
			found[span.Range] = span.Probability
		}
		for r, p := range mass {
			want := p / total
			if want <= least {
				want = 0
			}
			if !(math.Abs(found[r]-want) < 1e-9) {
				t.Fatalf("trial %d: span %v has %g, want %g", trial, r, found[r], want)
			}
		}
	}
}
