package roles

import (
	"strconv"
	"strings"

	"reprise/data"
	"reprise/data/tree"
)

// extra holds the feature groups that go beyond the paper.
var extra = []group{
	// How this lexical unit, and its part of speech, realise their roles.
	{"valence", func(d *describer) {
		_, pos, _ := strings.Cut(d.item.Type, ".")
		d.addShared("unit|path", d.item.Type, d.frame, d.path, d.marker())
		d.addShared("unit|position", d.item.Type, d.frame, d.position, coarse(d.tag(d.head)))
		d.add("pos|voice|position|relation", pos, d.voice, d.position, d.Relations[d.head])
		d.add("target_tag|path", d.tag(d.predicate), d.path)
		d.add("pos|position|marker", pos, d.position, d.marker())
	}},
	// The content word, which a preposition or a conjunction hides from Table 1.
	{"content", func(d *describer) {
		content := d.content()
		d.add("content", d.lemma(content))
		d.add("content_tag", d.marker(), d.tag(content))
		if d.clusters != nil {
			d.add("content_cluster", d.cluster(content))
			d.addShared("marker|content_cluster", d.marker(), d.cluster(content))
		}
		d.addShared("marker|content", d.marker(), d.lemma(content))
	}},
	// Whether the span is a phrase, and a whole one.
	{"boundaries", func(d *describer) {
		start, end := d.span.Start, d.span.End
		d.addShared("left", d.word(start-1), d.tag(start))
		d.addShared("right", d.tag(end-1), d.word(end))
		d.addShared("left_tags", d.tag(start-2), d.tag(start-1), d.tag(start))
		d.addShared("right_tags", d.tag(end-1), d.tag(end), d.tag(end+1))
		d.addShared("before", d.position, d.tag(start-1))
		d.addShared("after", d.position, d.tag(end))
		left, right, roots := d.cuts()
		d.add("rule", string(d.span.Rule), d.position)
		d.addShared("rule|path", string(d.span.Rule), d.path, roots)
		d.addShared("cuts|path", left, right, d.path)
		d.addShared("left_cut", left, d.word(start-1))
		d.addShared("right_cut", right, d.word(end))
		d.addShared("cuts", left, right, roots)
	}},
	// How far the span is from the target, and what lies between.
	{"distance", func(d *describer) {
		target := d.target()
		gap := data.Range{Start: min(d.span.End, target.End), End: max(d.span.Start, target.Start)}
		d.add("gap", d.position, bucket(gap.End-gap.Start))
		d.addShared("length", d.position, bucket(d.span.End-d.span.Start))
		d.add("arcs", d.position, bucket(d.arcs(d.predicate, d.head)))
		if gap.End-gap.Start <= 4 && gap.Start < gap.End {
			d.addShared("between", d.position, strings.Join(d.lower[gap.Start:gap.End], " "), coarse(d.tag(d.predicate)))
			if d.Tags != nil {
				d.addShared("tags_between", d.position, strings.Join(d.Tags[gap.Start:gap.End], " "), d.tag(d.predicate), coarse(d.tag(d.head)))
			}
		}
		// A support or control verb hands its own arguments to the target.
		if top := d.CommonAncestor(d.predicate, d.head); top != data.Root && top != d.predicate && top != d.head {
			d.addShared("top|path", d.lemma(top), d.path)
			d.addShared("top|relation", d.lemma(top), d.Relations[d.head])
		}
		d.addShared("path|gap|subject", d.path, bucket(gap.End-gap.Start), d.subject)
	}},
}

func (d *describer) lemma(i int) string {
	if d.Lemmas == nil {
		return d.word(i)
	}
	return d.Lemmas[i]
}

// marker returns the preposition of the span, if it has one.
func (d *describer) marker() string {
	if p := d.Preposition(d.head); p != tree.None && d.span.Start <= p && p < d.span.End {
		return d.word(p)
	}
	return ""
}

// content returns the head of the span, or the object of the preposition that heads it.
func (d *describer) content() int {
	if object := d.PrepositionObject(d.head); object != tree.None && d.span.Start <= object && object < d.span.End {
		return object
	}
	return d.head
}

// cuts returns the relations of the nearest dependents that the span cuts off
// on either side, and how many of its tokens have their heads outside it.
func (d *describer) cuts() (left, right, roots string) {
	inside := func(i int) bool { return d.span.Start <= i && i < d.span.End }
	n, nearestLeft, nearestRight := 0, -1, len(d.Forms)
	for i := d.span.Start; i < d.span.End; i++ {
		if !inside(d.Heads[i]) && !d.IsPunctuation(i) {
			n++
		}
		for _, c := range d.Children(i) {
			switch {
			case inside(c) || d.IsPunctuation(c):
			case c < i:
				nearestLeft = max(nearestLeft, c)
			default:
				nearestRight = min(nearestRight, c)
			}
		}
	}
	cut := func(c int) string {
		if c >= 0 && c < len(d.Forms) && d.Dominates(c, d.predicate) {
			return "target"
		}
		return at(d.Relations, c)
	}
	return cut(nearestLeft), cut(nearestRight), bucket(n)
}

func coarse(tag string) string { return tag[:min(len(tag), 2)] }

// bucket names a count: exactly up to 4, and then ever more roughly.
func bucket(n int) string {
	for _, limit := range []int{0, 1, 2, 3, 4, 7, 12, 20} {
		if n <= limit {
			return strconv.Itoa(limit)
		}
	}
	return "more"
}
