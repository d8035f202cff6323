// Package tree answers questions about a sentence's dependency tree.
//
// A tree is a head for each token. Automatic parses often have several roots,
// and are accepted: they are taken to hang from one invisible node, [data.Root].
// Shapes, such as subtrees and paths, mean the same in every treebank. What is a
// subject, a passive or a preposition's object depends on the [data.Convention],
// and all such rules stand in rules.go.
package tree

import (
	"fmt"
	"strings"

	"reprise/data"
)

// A Fault is a token whose head cannot be part of a tree.
type Fault struct {
	Token   int // from 0
	Message string
}

// Check returns the first head that lies outside the sentence or on a cycle,
// and nil if there is none. Messages count tokens from 1, as files do.
func Check(heads []int) *Fault {
	for i, h := range heads {
		if h < data.Root || h >= len(heads) {
			return &Fault{i, fmt.Sprintf("the head of token %d is %d, but the sentence has %d tokens; give a token's number, or 0 for the root", i+1, h+1, len(heads))}
		}
	}
	// Each walk towards the root marks its tokens, and stops at an earlier walk's.
	walk := make([]int, len(heads))
	for start := range heads {
		i := start
		for i != data.Root && walk[i] == 0 {
			walk[i] = start + 1
			i = heads[i]
		}
		if i != data.Root && walk[i] == start+1 {
			return &Fault{i, fmt.Sprintf("the heads form a cycle through token %d; they must lead to the root, 0", i+1)}
		}
	}
	return nil
}

// A Tree indexes a parsed sentence. It is safe for concurrent use.
type Tree struct {
	*data.Sentence
	Convention data.Convention

	first    []int // the children of i are children[first[i+1]:first[i+2]]
	children []int
	order    []int // heads before their dependents
	depths   []int
	extents  []data.Range
}

// New indexes a sentence whose heads pass [Check], in linear time.
func New(s *data.Sentence, convention data.Convention) *Tree {
	n := len(s.Heads)
	block := make([]int, 4*n+3)
	t := &Tree{
		Sentence: s, Convention: convention, extents: make([]data.Range, n),
		children: block[:n:n], depths: block[n : 2*n], order: block[2*n : 2*n : 3*n], first: block[3*n:],
	}
	for _, h := range s.Heads {
		t.first[h+3]++
	}
	for k := 1; k < len(t.first); k++ {
		t.first[k] += t.first[k-1]
	}
	for i, h := range s.Heads {
		t.children[t.first[h+2]] = i
		t.first[h+2]++
		t.extents[i] = data.Range{Start: i, End: i + 1}
	}

	t.order = append(t.order, t.Children(data.Root)...)
	for k := 0; k < len(t.order); k++ {
		i := t.order[k]
		for _, c := range t.Children(i) {
			t.depths[c] = t.depths[i] + 1
			t.order = append(t.order, c)
		}
	}
	for k := len(t.order) - 1; k >= 0; k-- {
		i := t.order[k]
		if h := s.Heads[i]; h != data.Root {
			t.extents[h].Start = min(t.extents[h].Start, t.extents[i].Start)
			t.extents[h].End = max(t.extents[h].End, t.extents[i].End)
		}
	}
	return t
}

// Children returns the dependents of a token from left to right, and the roots
// for [data.Root]. The slice belongs to the tree.
func (t *Tree) Children(i int) []int {
	start, end := t.first[i+1], t.first[i+2]
	return t.children[start:end:end]
}

// Depth returns the number of arcs from a token up to its root: 0 for a root.
func (t *Tree) Depth(i int) int {
	if i == data.Root {
		return -1
	}
	return t.depths[i]
}

// Extent returns the range from the first to the last token of a subtree. Where
// arcs cross, it also holds tokens of other subtrees.
func (t *Tree) Extent(i int) data.Range { return t.extents[i] }

// Dominates reports whether i is the ancestor or lies below it.
func (t *Tree) Dominates(ancestor, i int) bool {
	for t.Depth(i) > t.Depth(ancestor) {
		i = t.Heads[i]
	}
	return i == ancestor
}

// SpanHead returns the token of a non-empty span that is nearest to the root.
// Punctuation heads only a span of nothing else, and of equals the last wins,
// as English phrases mostly end in their head.
func (t *Tree) SpanHead(span data.Span) int {
	head, lowest := data.Root, 0
	for _, r := range span {
		for i := r.Start; i < r.End; i++ {
			depth := t.depths[i]
			if t.IsPunctuation(i) {
				depth += len(t.Heads)
			}
			if head == data.Root || depth <= lowest {
				head, lowest = i, depth
			}
		}
	}
	return head
}

// CommonAncestor returns the lowest token that dominates both, or [data.Root].
func (t *Tree) CommonAncestor(a, b int) int {
	for a != b {
		if t.Depth(a) > t.Depth(b) {
			a = t.Heads[a]
		} else {
			b = t.Heads[b]
		}
	}
	return a
}

// The marks that precede each relation of a path.
const (
	Up   = "↑"
	Down = "↓"
)

// Path spells the arcs from one token to another, as in "↑xcomp↓nsubj" from
// "run" to "she" in "she wants to run". A token's path to itself is empty.
func (t *Tree) Path(from, to int) string {
	var path strings.Builder
	top := t.CommonAncestor(from, to)
	for i := from; i != top; i = t.Heads[i] {
		path.WriteString(Up)
		path.WriteString(t.Relations[i])
	}
	descent := make([]int, 0, 16)
	for i := to; i != top; i = t.Heads[i] {
		descent = append(descent, i)
	}
	for k := len(descent) - 1; k >= 0; k-- {
		path.WriteString(Down)
		path.WriteString(t.Relations[descent[k]])
	}
	return path.String()
}

// Paths returns the [Tree.Path] from one token to each token of the sentence. One of
// several arcs is left empty if it has more than limit bytes: all those of a deep tree
// would take the square of its depth.
func (t *Tree) Paths(from, limit int) []string {
	paths := make([]string, len(t.Heads))
	above := make([]bool, len(t.Heads))
	// extend adds token i's arc to the path that leads to the token before.
	extend := func(path string, before int, direction string, i int) string {
		if before != from && (path == "" || len(path)+len(direction)+len(t.Relations[i]) > limit) {
			return ""
		}
		return path + direction + t.Relations[i]
	}
	toRoot := ""
	for i := from; i != data.Root; i = t.Heads[i] {
		paths[i], above[i] = toRoot, true
		toRoot = extend(toRoot, i, Up, i)
	}
	for _, i := range t.order {
		switch h := t.Heads[i]; {
		case above[i]:
		case h == data.Root:
			paths[i] = extend(toRoot, h, Down, i)
		default:
			paths[i] = extend(paths[h], h, Down, i)
		}
	}
	return paths
}
