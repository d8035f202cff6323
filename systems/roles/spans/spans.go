// Package spans turns a tagger's probabilities for single tokens into probabilities of spans.
package spans

import (
	"reprise/data"
)

// The tags say where a token stands in a span.
const (
	Outside = iota
	First
	Inside
	Last
	Only
	TagCount
)

// Tags returns the tag of each of n tokens. Of spans that overlap, the later one wins.
func Tags(n int, spans []data.Range) []int32 {
	tags := make([]int32, n)
	for _, r := range spans {
		for i := r.Start; i < r.End; i++ {
			tags[i] = Inside
		}
		tags[r.Start], tags[r.End-1] = First, Last
		if r.End-r.Start == 1 {
			tags[r.Start] = Only
		}
	}
	return tags
}

// A Scored is a span with its probability.
type Scored struct {
	data.Range
	Probability float64
}

// Likely returns the spans whose probability is above a least one, by their ends and then
// from the shortest. Tokens are tagged independently, with the given positive probabilities,
// on the condition that the tags spell whole spans.
//
// That is the forward-backward algorithm, over the two states between tokens: within a span,
// or not.
func Likely(tags [][TagCount]float64, least float64) []Scored {
	n := len(tags)
	// Each step is scaled so that its two forward values sum to 1.
	closed, scaled := make([]float64, n+1), make([][TagCount]float64, n)
	open := make([]float64, n+1)
	closed[0] = 1
	for i, p := range tags {
		closed[i+1] = float64(closed[i]*(p[Outside]+p[Only])) + float64(open[i]*p[Last])
		open[i+1] = float64(closed[i]*p[First]) + float64(open[i]*p[Inside])
		sum := closed[i+1] + open[i+1]
		closed[i+1], open[i+1] = closed[i+1]/sum, open[i+1]/sum
		for tag := range p {
			scaled[i][tag] = p[tag] / sum
		}
	}
	afterClosed, afterOpen := make([]float64, n+1), make([]float64, n+1)
	afterClosed[n] = 1 / closed[n]
	for i := n - 1; i >= 0; i-- {
		p := scaled[i]
		afterClosed[i] = float64((p[Outside]+p[Only])*afterClosed[i+1]) + float64(p[First]*afterOpen[i+1])
		afterOpen[i] = float64(p[Last]*afterClosed[i+1]) + float64(p[Inside]*afterOpen[i+1])
	}

	var likely []Scored
	keep := func(start, end int, probability float64) {
		if probability > least {
			likely = append(likely, Scored{data.Range{Start: start, End: end}, min(probability, 1)})
		}
	}
	for last := range n {
		keep(last, last+1, closed[last]*scaled[last][Only]*afterClosed[last+1])
		// open·rest is the probability of all the spans that end here and start further left.
		rest := scaled[last][Last] * afterClosed[last+1]
		for first := last - 1; first >= 0 && open[first+1]*rest > least; first-- {
			keep(first, last+1, closed[first]*scaled[first][First]*rest)
			rest *= scaled[first][Inside]
		}
	}
	return likely
}
