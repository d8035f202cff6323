package roles

import (
	"encoding/binary"
	"slices"
	"strings"

	"reprise/data"
	"reprise/data/tree"
	"reprise/systems/learn/feature"
	"reprise/systems/words"
)

// A group is a set of features that is switched on or off as one.
type group struct {
	name     string
	describe func(d *describer)
}

// table1 holds the features of Hermann et al.'s Table 1. The bias is always on.
var table1 = []group{
	{"words", func(d *describer) {
		d.add("first", d.word(d.span.Start))
		d.add("last", d.word(d.span.End-1))
		d.add("head", d.word(d.head))
	}},
	{"bag_of_words", func(d *describer) { d.addBag("word", d.lower) }},
	{"tags", func(d *describer) {
		d.add("first_tag", d.tag(d.span.Start))
		d.add("last_tag", d.tag(d.span.End-1))
		d.add("head_tag", d.tag(d.head))
	}},
	{"bag_of_tags", func(d *describer) { d.addBag("tag", d.Tags) }},
	{"clusters", func(d *describer) {
		d.add("cluster", d.cluster(d.head))
		d.add("path|cluster", d.path, d.cluster(d.head))
		d.addShared("cluster|target_cluster", d.cluster(d.head), d.cluster(d.predicate))
	}},
	{"path", func(d *describer) {
		d.add("path", d.path)
		d.add("path|head_tag", d.path, d.tag(d.head))
	}},
	{"voice", func(d *describer) { d.add("voice", d.voice) }},
	{"target_children", func(d *describer) { d.add("children", d.children) }},
	{"position", func(d *describer) { d.add("position", d.position) }},
	{"missing_subject", func(d *describer) {
		d.add("subject", d.subject)
		d.add("subject|path", d.subject, d.path)
		if d.governor != tree.None {
			d.add("subject|verb_path", d.subject, d.pathFrom(d.governor))
		}
	}},
}

func groupNames(groups []group) []string {
	names := make([]string, len(groups))
	for i, g := range groups {
		names[i] = g.name
	}
	return names
}

// groupsNamed returns some groups, in a fixed order.
func groupsNamed(names []string) []group {
	return slices.DeleteFunc(slices.Concat(table1, extra), func(g group) bool { return !slices.Contains(names, g.name) })
}

// A describer turns candidates into features. It is set to a sentence, then to
// each of its targets, and then describes each candidate.
type describer struct {
	groups     []group
	clusters   *words.Clusters
	number     func(name []byte) int32 // negative for a feature without weights
	sharedOnly bool                    // no feature is conjoined with the frame

	*tree.Tree
	lower []string

	item                     *data.Item
	frame                    string
	predicate, governor      int // the target's head, and the verb above it
	voice, children, subject string

	span           tree.Candidate
	head           int
	path, position string

	input feature.Input
	name  []byte
}

func (d *describer) setSentence(s *data.Sentence, convention data.Convention) {
	d.Tree, d.lower = tree.New(s, convention), d.lower[:0]
	for _, form := range s.Forms {
		d.lower = append(d.lower, strings.ToLower(form))
	}
}

func (d *describer) setTarget(item *data.Item, frame string) {
	d.item, d.frame, d.predicate = item, frame, d.SpanHead(item.Span)
	d.governor, d.voice = d.GoverningVerb(d.predicate), d.Voice(d.predicate)
	d.subject = "present"
	if d.Subject(d.predicate) == tree.None {
		d.subject = "missing"
	}
	var relations []string
	for _, c := range d.Children(d.predicate) {
		relations = append(relations, d.Relations[c])
	}
	slices.Sort(relations)
	d.children = strings.Join(slices.Compact(relations), ",")
}

// describe returns a candidate's features, which are valid until the next call.
func (d *describer) describe(c tree.Candidate) feature.Input {
	d.span, d.head = c, d.SpanHead(data.Span{c.Range})
	d.path = d.pathFrom(d.predicate)
	switch target := d.target(); {
	case c.Range == target:
		d.position = "identical"
	case slices.ContainsFunc(d.item.Span, c.Overlaps):
		d.position = "overlap"
	case c.Start < target.Start:
		d.position = "before"
	default:
		d.position = "after"
	}
	d.input.Features = d.input.Features[:0]
	d.add("bias")
	for _, g := range d.groups {
		g.describe(d)
	}
	return d.input
}

// target returns the range from the target's first token to its last.
func (d *describer) target() data.Range {
	return data.Range{Start: d.item.Span[0].Start, End: d.item.Span[len(d.item.Span)-1].End}
}

// longestPath bounds the work on a very deep tree. No path so long recurs.
const longestPath = 30

func (d *describer) pathFrom(token int) string {
	if d.arcs(token, d.head) > longestPath {
		return "far"
	}
	return d.Path(token, d.head)
}

func (d *describer) arcs(a, b int) int {
	return d.Depth(a) + d.Depth(b) - 2*d.Depth(d.CommonAncestor(a, b))
}

// at returns a token's value, and "" beyond the sentence or without the column.
func at(column []string, i int) string {
	if i < 0 || i >= len(column) {
		return ""
	}
	return column[i]
}

func (d *describer) word(i int) string    { return at(d.lower, i) }
func (d *describer) tag(i int) string     { return at(d.Tags, i) }
func (d *describer) cluster(i int) string { return d.clusters.Lookup(at(d.Forms, i)) }

// addShared adds a feature that is conjoined with the role alone, and so is
// shared by the frames that have a role of that name. It returns the feature's number.
func (d *describer) addShared(name string, values ...string) int32 {
	d.name = append(d.name[:0], name...)
	for _, v := range values {
		d.name = append(append(d.name, ' '), v...)
	}
	return d.keep()
}

// inFrame starts the name of a feature that is conjoined with a frame. The number of the
// shared feature follows, and then the frame. Written out, these names would take most of
// a model's memory.
const inFrame = "\x00"

// add adds a feature twice: conjoined with the role, and with role and frame.
func (d *describer) add(name string, values ...string) {
	if shared := d.addShared(name, values...); shared >= 0 && !d.sharedOnly {
		d.name = append(d.name[:0], inFrame...)
		d.name = binary.LittleEndian.AppendUint32(d.name, uint32(shared))
		d.name = append(d.name, d.frame...)
		d.keep()
	}
}

// featureName writes out the name of a feature.
func featureName(features *feature.Index, id int32) string {
	name, conjoined := strings.CutPrefix(features.Name(id), inFrame)
	if !conjoined {
		return name
	}
	shared, frame := binary.LittleEndian.Uint32([]byte(name)), name[4:]
	return features.Name(int32(shared)) + " in " + frame
}

func (d *describer) keep() int32 {
	id := d.number(d.name)
	if id >= 0 {
		d.input.Features = append(d.input.Features, id)
	}
	return id
}

// addBag adds a feature for each distinct value within the span.
func (d *describer) addBag(name string, column []string) {
	before := len(d.input.Features)
	for i := d.span.Start; i < d.span.End; i++ {
		d.add(name, at(column, i))
	}
	bag := d.input.Features[before:]
	slices.Sort(bag)
	d.input.Features = d.input.Features[:before+len(slices.Compact(bag))]
}
