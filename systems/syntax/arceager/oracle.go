package arceager

import (
	"maps"
	"slices"

	"reprise/data"
)

// unnamed labels the arcs that a treebank lacks.
const unnamed = "dep"

// derivable returns the nearest tree that the transitions can build. Later roots
// hang from the first, and an arc that passes over a token which its head does
// not dominate is lifted to the grandparent (Nivre and Nilsson 2005), shortest first.
func derivable(goldHeads []int, goldRelations []string) (heads []int, relations []string) {
	heads, relations = slices.Clone(goldHeads), slices.Clone(goldRelations)
	root := slices.Index(heads, data.Root)
	for i := root + 1; i < len(heads); i++ {
		if heads[i] == data.Root {
			heads[i], relations[i] = root, unnamed
		}
	}
	for lifted := true; lifted; {
		lifted = false
		first, last := preorder(heads, root)
		shortest, width := 0, len(heads)
		for i, h := range heads {
			from, to := min(i, h), max(i, h)
			for k := from + 1; i != root && k < to && to-from < width; k++ {
				if first[k] < first[h] || first[k] > last[h] {
					shortest, width, lifted = i, to-from, true
				}
			}
		}
		if lifted {
			heads[shortest] = heads[heads[shortest]]
		}
	}
	return heads, relations
}

// preorder numbers the tokens so that the subtree of i is first[i] to last[i].
func preorder(heads []int, root int) (first, last []int) {
	children := make([][]int, len(heads))
	for i, h := range heads {
		if i != root {
			children[h] = append(children[h], i)
		}
	}
	first, last = make([]int, len(heads)), make([]int, len(heads))
	var visit func(i, number int) int
	visit = func(i, number int) int {
		first[i] = number
		for _, c := range children[i] {
			number = visit(c, number+1)
		}
		last[i] = number
		return number
	}
	visit(root, 0)
	return first, last
}

// collectArcs lists the relations of derivable trees. Each direction has at least
// one, or some states would have no legal action.
func collectArcs(sentences []Sentence) Arcs {
	left, right, roots := map[string]int{}, map[string]int{}, map[string]int{}
	for _, s := range sentences {
		for i, h := range s.Heads {
			switch {
			case h == data.Root:
				roots[s.Relations[i]]++
			case i < h:
				left[s.Relations[i]]++
			default:
				right[s.Relations[i]]++
			}
		}
	}
	names := func(counts map[string]int) []string {
		if len(counts) == 0 {
			return []string{unnamed}
		}
		return slices.Sorted(maps.Keys(counts))
	}
	return Arcs{
		Left: names(left), Right: names(right),
		Root: slices.MaxFunc(names(roots), func(a, b string) int { return roots[a] - roots[b] }),
	}
}

// oracle returns the actions that build a derivable tree. It reduces only when a
// token further down the stack has an arc with the next.
func (a *Arcs) oracle(heads []int, relations []string) []action {
	leftmost := make([]int, len(heads)) // the first token that has an arc with each
	for i := range leftmost {
		leftmost[i] = i
	}
	for i, h := range heads {
		if h != data.Root {
			leftmost[max(i, h)] = min(leftmost[max(i, h)], i, h)
		}
	}
	arc := func(first action, names []string, i int) action {
		k, _ := slices.BinarySearch(names, relations[i])
		return first + action(k)
	}
	actions := make([]action, 0, 2*len(heads))
	var stack []int
	for next := range heads {
		push := shift
		for len(stack) > 0 && leftmost[next] <= stack[len(stack)-1] {
			top := stack[len(stack)-1]
			if heads[next] == top {
				push = arc(a.firstRight(), a.Right, next)
				break
			}
			if stack = stack[:len(stack)-1]; heads[top] == next {
				actions = append(actions, arc(firstArc, a.Left, top))
			} else {
				actions = append(actions, reduce)
			}
		}
		actions, stack = append(actions, push), append(stack, next)
	}
	for range stack {
		actions = append(actions, reduce)
	}
	return actions
}
