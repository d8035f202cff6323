package stats

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"reprise/metrics"
)

// McNemar returns the two-sided p-value of McNemar's exact test, given the
// numbers of items that only one of two systems gets right.
func McNemar(onlyA, onlyB int) float64 {
	if onlyA == onlyB {
		return 1
	}
	fair := distuv.Binomial{N: float64(onlyA + onlyB), P: 0.5}
	return min(1, 2*fair.CDF(float64(min(onlyA, onlyB))))
}

// Kappa returns Cohen's κ between two labellings of the same items:
// (observed − chance agreement) / (1 − chance agreement). It is NaN if both use
// one and the same label throughout.
func Kappa(a, b []string) float64 {
	inA, agreed, chance := map[string]int{}, 0, 0
	for _, label := range a {
		inA[label]++
	}
	for i, label := range b {
		chance += inA[label]
		if label == a[i] {
			agreed++
		}
	}
	n := len(a)
	if chance == n*n {
		return math.NaN()
	}
	return float64(agreed*n-chance) / float64(n*n-chance)
}

// A Pair is two systems' rows for one annotated item.
type Pair struct{ A, B *metrics.Outcome }

// Pairs matches the rows of two runs on the same gold data, in a's order. False
// alarms have no gold item, and so no partner.
func Pairs(a, b []metrics.Outcome) []Pair {
	type item struct {
		kind            metrics.Kind
		sentence, index int
		gold            string
	}
	annotated := func(o *metrics.Outcome) bool { return o.Counts.Gold > 0 || o.Counts.Items > 0 }
	inB := map[item][]*metrics.Outcome{}
	for i := range b {
		if o := &b[i]; annotated(o) {
			key := item{o.Kind, o.Sentence, o.Item, o.Gold}
			inB[key] = append(inB[key], o)
		}
	}
	var pairs []Pair
	for i := range a {
		o := &a[i]
		key := item{o.Kind, o.Sentence, o.Item, o.Gold}
		k := slices.IndexFunc(inB[key], func(p *metrics.Outcome) bool { return slices.Equal(p.Span, o.Span) })
		if annotated(o) && k >= 0 {
			pairs = append(pairs, Pair{o, inB[key][k]})
			inB[key] = slices.Delete(inB[key], k, k+1)
		}
	}
	return pairs
}

// An Agreement compares two runs item by item.
type Agreement struct {
	Both, OnlyA, OnlyB, Neither int     // who is right
	P                           float64 // McNemar's
	Kappa                       float64 // between the predicted labels
}

// Agree summarises pairs of rows.
func Agree(pairs []Pair) Agreement {
	var g Agreement
	var a, b []string
	for _, p := range pairs {
		a, b = append(a, p.A.Predicted), append(b, p.B.Predicted)
		switch wrongA, wrongB := p.A.Wrong(), p.B.Wrong(); {
		case wrongA && wrongB:
			g.Neither++
		case wrongA:
			g.OnlyB++
		case wrongB:
			g.OnlyA++
		default:
			g.Both++
		}
	}
	g.P, g.Kappa = McNemar(g.OnlyA, g.OnlyB), Kappa(a, b)
	return g
}

// A Confusion counts the rows with one gold and one predicted label. The labels
// of a wrong row may be equal, as when a relation is right and its head is not.
type Confusion struct {
	Kind            metrics.Kind
	Gold, Predicted string // empty for a false alarm and for a miss
	Wrong           bool
	Count           int
}

// Confusions counts each answer once, and puts the commonest first.
func Confusions(outcomes []metrics.Outcome) []Confusion {
	var found []Confusion
	index := map[Confusion]int{}
	for i := range outcomes {
		o := &outcomes[i]
		if o.Echo() {
			continue
		}
		key := Confusion{Kind: o.Kind, Gold: o.Gold, Predicted: o.Predicted, Wrong: o.Wrong()}
		k, ok := index[key]
		if !ok {
			k, index[key] = len(found), len(found)
			found = append(found, key)
		}
		found[k].Count++
	}
	slices.SortStableFunc(found, func(a, b Confusion) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Gold, b.Gold), cmp.Compare(a.Predicted, b.Predicted))
	})
	return found
}
