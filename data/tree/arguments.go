package tree

import (
	"cmp"
	"slices"
	"strings"

	"reprise/data"
)

// A Rule proposes spans that may be arguments of a target.
type Rule string

// The rules. The first is Xue and Palmer's (2004), and the next three are those
// that Hermann et al. (2014, §5.4) add for targets that are not verbs.
const (
	Dependents   Rule = "dependents"    // the phrases that hang from the target or from one of its ancestors
	Target       Rule = "target"        // the target itself
	AfterTarget  Rule = "after_target"  // what follows it in its head's phrase: a few [months]
	BeforeTarget Rule = "before_target" // what precedes it there: [your gift] to Goodwill
	Ancestors    Rule = "ancestors"     // each ancestor's phrase without the target's branch: [the man] who left
	Copula       Rule = "copula"        // the phrase from which a copula hangs: she is [a good doctor]
	Objects      Rule = "objects"       // an object with its complement, let [me know], and its noun alone, have a [look]
	Runs         Rule = "runs"          // neighbouring dependents of the target or of a near ancestor, with or without it
	Parts        Rule = "parts"         // the beginnings and the dependents of the phrases near the target
)

// A Candidate is a span, and the first of the rules that proposed it.
type Candidate struct {
	data.Range
	Rule Rule
}

// Runs and Parts undo wrong attachments, which matter only near the target. The
// limits keep the number of their spans linear in the sentence's length.
const (
	nearLevels = 3
	longestRun = 6
)

// longestPhrase is more tokens than a sentence of a treebank has. A phrase that is longer
// is several sentences that were run together, and no rule climbs above it. Otherwise each
// target would get candidates from all of those sentences.
const longestPhrase = 200

// Candidates returns the distinct spans that the rules propose for a target, by
// start and then by end. The order of the rules does not matter.
func (t *Tree) Candidates(target data.Span, rules []Rule) []Candidate {
	f := finder{Tree: t, target: target, head: t.SpanHead(target)}
	for _, r := range []struct {
		rule  Rule
		apply func()
	}{
		{Target, f.itself}, {Dependents, f.dependents}, {Copula, f.copula}, {Ancestors, f.ancestors}, {Objects, f.objects},
		{AfterTarget, f.after}, {BeforeTarget, f.before}, {Runs, f.runs}, {Parts, f.parts},
	} {
		if slices.Contains(rules, r.rule) {
			f.rule = r.rule
			r.apply()
		}
	}
	slices.SortStableFunc(f.found, func(a, b Candidate) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	return slices.CompactFunc(f.found, func(a, b Candidate) bool { return a.Range == b.Range })
}

type finder struct {
	*Tree
	target data.Span
	head   int
	rule   Rule
	found  []Candidate
}

// add proposes a span without the punctuation at its ends. A bracket or a quote
// stays if its partner is inside.
func (f *finder) add(start, end int) {
	whole := data.Range{Start: start, End: end}
	for start < end && f.isMark(start) {
		start++
	}
	for start < end && f.isMark(end-1) {
		end--
	}
	if start >= end {
		return
	}
	open := 0
	for i := start; i < end; i++ {
		open += nesting(f.Forms[i])
	}
	for ; open > 0 && end < whole.End && nesting(f.Forms[end]) < 0; open-- {
		end++
	}
	for ; open < 0 && start > whole.Start && nesting(f.Forms[start-1]) > 0; open++ {
		start--
	}
	f.found = append(f.found, Candidate{data.Range{Start: start, End: end}, f.rule})
}

// isMark reports whether a token is punctuation, and no word that a parser took for it.
func (t *Tree) isMark(i int) bool {
	return t.IsPunctuation(i) && !strings.ContainsFunc(t.Forms[i], isAlphanumeric)
}

func nesting(form string) int {
	switch form {
	case "(", "[", "{", "``", "“":
		return 1
	case ")", "]", "}", "''", "”":
		return -1
	}
	return 0
}

// climb visits the target's head and then its ancestors, up to a number of
// levels. branch is the token that the climb came from, and None at first.
func (f *finder) climb(levels int, visit func(node, branch int)) {
	for node, branch := f.head, None; node != data.Root && levels > 0; node, branch, levels = f.Heads[node], node, levels-1 {
		visit(node, branch)
		if phrase := f.Extent(node); phrase.End-phrase.Start > longestPhrase {
			return
		}
	}
}

func (f *finder) itself() {
	for _, r := range f.target {
		f.found = append(f.found, Candidate{r, f.rule})
	}
	// The pieces of a target of several words may touch.
	if whole := f.whole(); len(f.target) > 1 {
		f.found = append(f.found, Candidate{whole, f.rule})
	}
}

func (f *finder) whole() data.Range {
	return data.Range{Start: f.target[0].Start, End: f.target[len(f.target)-1].End}
}

// phrases visits the dependents of a node but the branch. A dependent that is
// part of the target stands for its own dependents, as "to" does in "due to rain".
func (f *finder) phrases(node, branch int, visit func(child int)) {
	for _, child := range f.Children(node) {
		switch {
		// Only a conjunction that opens the sentence can be an argument.
		case child == branch || f.IsCoordinator(child) && child > 0:
		case f.target.Contains(child):
			f.phrases(child, None, visit)
		default:
			visit(child)
		}
	}
}

func (f *finder) dependents() {
	f.climb(len(f.Heads), func(node, branch int) {
		f.phrases(node, branch, func(child int) { f.add(f.Extent(child).Start, f.Extent(child).End) })
	})
}

func (f *finder) after() {
	if head := f.Heads[f.head]; head != data.Root {
		f.add(f.whole().End, f.Extent(head).End)
	}
}

func (f *finder) before() {
	if head := f.Heads[f.head]; head != data.Root {
		f.add(f.Extent(head).Start, f.whole().Start)
	}
}

// beside returns the part of a node's phrase that lies on its side of a branch.
func (f *finder) beside(phrase data.Range, node, branch int) (start, end int) {
	if branch < node {
		return max(phrase.Start, f.Extent(branch).End), phrase.End
	}
	return phrase.Start, min(phrase.End, f.Extent(branch).Start)
}

func (f *finder) ancestors() {
	f.climb(len(f.Heads), func(node, branch int) {
		if branch == None {
			return
		}
		f.add(f.beside(f.Extent(node), node, branch))
		if !f.IsVerb(node) {
			// The noun of a relative clause comes without its preposition and clause.
			f.add(f.beside(f.phrase(node, func(c int) bool { return f.IsClausal(c) || c < node && f.IsPreposition(c) }), node, branch))
		}
	})
}

func (f *finder) copula() {
	node := f.ClauseHead(f.head)
	if node == f.head || f.Copula(node) == None {
		return
	}
	// A conjunct may be another clause, and a modifier may be the copula's own.
	for _, outside := range []func(child int) bool{
		func(int) bool { return false },
		f.IsConjunct,
		f.isAdverbial,
		func(c int) bool { return f.isAdverbial(c) || f.IsConjunct(c) },
		func(c int) bool { return f.isAdverbial(c) || f.is(c, "advmod") },
	} {
		f.add(f.beside(f.phrase(node, func(c int) bool { return f.IsClausal(c) || outside(c) }), node, f.head))
	}
}

func (f *finder) objects() {
	object := f.child(f.head, "obj", "dobj", "OBJ")
	if object == None {
		return
	}
	f.add(object, object+1)
	if complement := f.child(f.head, "xcomp", "OPRD"); complement > object && object > f.head {
		f.add(f.Extent(object).Start, f.Extent(complement).End)
	}
}

// isAdverbial reports whether a dependent of a copula's predicate is likely to
// modify the clause: a negation, or an adverb or oblique phrase that follows.
func (t *Tree) isAdverbial(i int) bool {
	return t.is(i, "neg") || slices.Contains([]string{"not", "n't", "never", "also", "still"}, strings.ToLower(t.Forms[i])) ||
		i > t.Heads[i] && t.is(i, "advmod", "obl", "tmod")
}

// phrase returns a node's extent up to the nearest dependent on either side that
// is outside. Punctuation never ends it.
func (t *Tree) phrase(node int, outside func(child int) bool) data.Range {
	r := t.Extent(node)
	for _, c := range t.Children(node) {
		switch {
		case t.IsPunctuation(c) || !outside(c):
		case c < node:
			r.Start = min(node, t.Extent(c).End)
		default:
			r.End = max(node+1, min(r.End, t.Extent(c).Start))
		}
	}
	return r
}

func (f *finder) runs() {
	f.climb(nearLevels, func(node, branch int) {
		units := []data.Range{{Start: node, End: node + 1}}
		for _, c := range f.Children(node) {
			if !f.isMark(c) {
				units = append(units, f.Extent(c))
			}
		}
		slices.SortFunc(units, func(a, b data.Range) int { return a.Start - b.Start })
		own := f.whole()
		for i, first := range units {
			for _, last := range units[i:min(len(units), i+longestRun)] {
				if run := (data.Range{Start: first.Start, End: last.End}); !run.Overlaps(own) {
					f.add(run.Start, run.End)
				}
			}
		}
	})
}

func (f *finder) parts() {
	f.climb(nearLevels-1, func(node, branch int) {
		f.phrases(node, branch, func(child int) {
			// Down the right edge, each dependent may belong elsewhere.
			start := f.Extent(child).Start
			for at, depth := child, 0; depth < nearLevels; depth++ {
				children := f.Children(at)
				for _, c := range children {
					if c > at && !f.isMark(c) && f.PrepositionObject(at) != c {
						f.add(start, f.Extent(c).Start)
					}
					if branch == None && !f.IsCoordinator(c) && (c > at || depth == 0) {
						f.add(f.Extent(c).Start, f.Extent(c).End)
					}
				}
				if len(children) == 0 || children[len(children)-1] < at {
					break
				}
				at = children[len(children)-1]
			}
		})
	})
}
