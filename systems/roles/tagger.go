package roles

import (
	"strconv"

	"reprise/data"
	"reprise/data/tree"
	"reprise/systems/learn/loglinear"
	"reprise/systems/learn/network"
	"reprise/systems/learn/vec"
	"reprise/systems/roles/spans"
	"reprise/systems/step"
)

// A tagger declares a network that says of each token whether it starts, continues or ends
// an argument of a target. It proposes arguments that a faulty tree hides from the rules.
type tagger struct{ networkFit }

// leastLikely is the probability above which the tagger proposes a span.
const leastLikely = 0.001

var allTags = []int32{spans.Outside, spans.First, spans.Inside, spans.Last, spans.Only}

// Compute fits the tagger.
func (t tagger) Compute(env *step.Env) (*Network, error) {
	train, vectors, err := t.data(env)
	if err != nil {
		return nil, err
	}
	shape := network.Shape{Slots: 5, Pairs: 1, Labels: spans.TagCount}
	return t.fit(env, train, vectors, shape, func(d *describer, answer data.Answer) []network.Example {
		var ranges []data.Range
		for _, p := range pieces(answer.Arguments, false) {
			ranges = append(ranges, p.Range)
		}
		examples := d.tokenExamples()
		for i, tag := range spans.Tags(len(d.Forms), ranges) {
			examples[i].Gold = tag
		}
		return examples
	})
}

// tokenExamples describes each token of the sentence, as seen from the target.
func (d *describer) tokenExamples() []network.Example {
	examples := make([]network.Example, len(d.Forms))
	target := d.target()
	for i := range d.Forms {
		d.input.Features = nil
		side, gap := "within", 0
		if i < target.Start {
			side, gap = "before", target.Start-i
		} else if i >= target.End {
			side, gap = "after", i-target.End+1
		}
		d.head = d.branch(i)
		path, extent := d.pathFrom(d.predicate), d.Extent(d.head)
		edges := strconv.FormatBool(i == extent.Start) + strconv.FormatBool(i == extent.End-1)
		d.addShared("frame", d.frame, side)
		d.addShared("target", d.tag(d.predicate), d.Relations[d.predicate], d.voice, d.subject, side)
		d.addShared("gap", side, bucket(gap))
		d.addShared("path", path, side)
		d.addShared("path|edges", path, edges)
		d.addShared("branch", d.Relations[d.head], d.tag(d.head), side, edges)
		d.addShared("depth", bucket(d.Depth(i)-d.Depth(d.head)), d.Relations[i])
		d.addShared("tags_before", d.tag(i-1), d.tag(i))
		d.addShared("tags_after", d.tag(i), d.tag(i+1))
		d.addShared("word", d.word(i))
		next, predicate := int32(i+1), int32(d.predicate)
		if i+1 == len(d.Forms) {
			next = network.Absent
		}
		examples[i] = network.Example{Slots: []int32{int32(i), next, predicate, int32(i), predicate}, Features: d.input.Features, Candidates: allTags}
	}
	return examples
}

// branch returns the highest token at or above token i that is not above the target, or
// token i itself if that is above the target.
func (d *describer) branch(i int) int {
	top := d.CommonAncestor(d.predicate, i)
	for i != top && d.Heads[i] != top {
		i = d.Heads[i]
	}
	return i
}

// propose returns the spans that a tagger finds likely to be arguments of the target.
func (d *describer) propose(n *Network, vectors [][]float32) []spans.Scored {
	own := *d
	own.number = n.Features.Find
	scores := n.scores(vectors, own.tokenExamples())
	tags := make([][spans.TagCount]float64, len(scores))
	for i := range scores {
		loglinear.Normalise(scores[i])
		for tag, logP := range scores[i] {
			tags[i][tag] = vec.Exp(max(logP, -30))
		}
	}
	return spans.Likely(tags, leastLikely)
}

// withProposed adds the tagger's spans to the candidates of the rules.
func withProposed(candidates []tree.Candidate, likely []spans.Scored) []tree.Candidate {
	for _, span := range likely {
		if !proposed(data.Span{span.Range}, candidates) {
			candidates = append(candidates, tree.Candidate{Range: span.Range})
		}
	}
	return candidates
}

// logOdds returns the tagger's opinion of a span. It is bounded, so that it vetoes nothing.
func logOdds(likely []spans.Scored, r data.Range) float64 {
	p := 0.0
	for _, span := range likely {
		if span.Range == r {
			p = span.Probability
		}
	}
	return vec.Log((p + leastLikely) / (1 - p + leastLikely))
}
