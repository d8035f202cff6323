package tree

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"reprise/data"
)

// reaches follows heads from i for as many steps as there are tokens.
func reaches(heads []int, i, goal int) bool {
	for range len(heads) + 1 {
		if i == goal || i == data.Root {
			break
		}
		i = heads[i]
	}
	return i == goal
}

func TestShapesAgreeWithBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		n := 1 + random.IntN(7)
		s := &data.Sentence{Heads: make([]int, n), Relations: []string{"a", "b", "c", "d", "e", "f", "g"}[:n]}
		for i := range s.Heads {
			s.Heads[i] = random.IntN(n+1) - 1
		}
		valid := true
		for i := range n {
			valid = valid && reaches(s.Heads, i, data.Root)
		}
		if (Check(s.Heads) == nil) != valid {
			t.Fatalf("Check(%v) = %v", s.Heads, Check(s.Heads))
		}
		if !valid {
			continue
		}
		tree := New(s, data.UD)
		for i := range n {
			var children, below []int
			limit := 4 * (i + n) % 40
			short := tree.Paths(i, limit)
			for j, path := range tree.Paths(i, 1000) {
				if arcs := strings.Count(path, Up) + strings.Count(path, Down); short[j] != path != (arcs > 1 && len(path) > limit) || short[j] != path && short[j] != "" {
					t.Fatalf("%v: within %d bytes, %q is %q", s.Heads, limit, path, short[j])
				}
				if s.Heads[j] == i {
					children = append(children, j)
				}
				if reaches(s.Heads, j, i) {
					below = append(below, j)
				}
				if tree.Dominates(i, j) != reaches(s.Heads, j, i) || path != tree.Path(i, j) {
					t.Fatalf("%v: wrong from %d to %d", s.Heads, i, j)
				}
			}
			if !slices.Equal(tree.Children(i), children) || tree.Extent(i) != (data.Range{Start: below[0], End: below[len(below)-1] + 1}) {
				t.Fatalf("%v: wrong subtree of %d", s.Heads, i)
			}
		}
	}
}

func TestHeadOutsideTheSentence(t *testing.T) {
	if f := Check([]int{data.Root, 2}); f == nil || f.Token != 1 {
		t.Errorf("got %v", f)
	}
}

func TestPathAndSpanHead(t *testing.T) {
	tree := parse(data.UD, "she/PRP/2/nsubj wants/VBZ/0/root to/TO/4/mark run/VB/2/xcomp ././2/punct")
	if got := tree.Path(3, 0); got != "↑xcomp↓nsubj" {
		t.Errorf("path %q", got)
	}
	if got := tree.SpanHead(data.Span{{Start: 2, End: 5}}); got != 3 {
		t.Errorf("head %d", got)
	}
}
