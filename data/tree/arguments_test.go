package tree

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"reprise/data"
)

// drawn reads "form/tag/head/relation ...", with heads from 1.
func drawn(text string, convention data.Convention) *Tree {
	s := &data.Sentence{}
	for token := range strings.FieldsSeq(text) {
		f := strings.Split(token, "/")
		head, _ := strconv.Atoi(f[2])
		s.Forms, s.Tags, s.Heads, s.Relations = append(s.Forms, f[0]), append(s.Tags, f[1]), append(s.Heads, head-1), append(s.Relations, f[3])
	}
	return New(s, convention)
}

func TestCandidates(t *testing.T) {
	gift := drawn("your/PRP$/2/poss gift/NN/5/nsubj to/TO/2/prep Goodwill/NNP/3/pobj helps/VBZ/0/root ././5/punct", data.Stanford)
	few := drawn("a/DT/3/det few/JJ/3/amod months/NNS/0/root", data.Stanford)
	man := drawn("Go/VB/0/root to/IN/4/case the/DT/4/det man/NN/1/obl ,/,/7/punct who/WP/7/nsubj left/VBD/4/acl:relcl (/-LRB-/9/punct twice/RB/7/advmod )/-RRB-/9/punct", data.UD)
	doctor := drawn("she/PRP/5/nsubj is/VBZ/5/cop not/RB/5/advmod a/DT/5/det doctor/NN/0/root now/RB/5/advmod", data.UD)
	let := drawn("let/VB/0/root the/DT/3/det dog/NN/1/obj go/VB/1/xcomp", data.UD)
	saw := drawn("saw/VBD/0/root men/NNS/1/dobj with/IN/2/prep hats/NNS/3/pobj today/NN/1/tmod", data.Stanford)
	for _, c := range []struct {
		tree   *Tree
		target int
		rule   Rule
		want   string
	}{
		{gift, 2, Dependents, "your|Goodwill"},
		{gift, 2, Target, "to"},
		{gift, 2, BeforeTarget, "your gift"},
		{few, 1, AfterTarget, "months"},
		{gift, 4, AfterTarget, ""},
		{man, 6, Dependents, "to|the|who|twice"},
		{man, 0, Dependents, "to the man , who left ( twice )"},
		{man, 6, Ancestors, "Go|to the man|the man"},
		{doctor, 1, Copula, "not a doctor now|a doctor"},
		{let, 0, Objects, "the dog go|dog"},
		{saw, 0, Runs, "men with hats|men with hats today|today"},
		{saw, 0, Parts, "men|with hats|hats"},
	} {
		var spans []string
		for _, candidate := range c.tree.Candidates(data.TokenSpan(c.target), []Rule{c.rule}) {
			spans = append(spans, strings.Join(c.tree.Forms[candidate.Start:candidate.End], " "))
		}
		if got := strings.Join(spans, "|"); got != c.want {
			t.Errorf("%s of %q: got %q, want %q", c.rule, c.tree.Forms[c.target], got, c.want)
		}
	}
}

func TestCandidatesDoNotGrowWithRunOnText(t *testing.T) {
	// Each sentence is a subject and a verb, which hangs from the verb before it.
	most := func(sentences int) (most int) {
		var text strings.Builder
		for i := range sentences {
			fmt.Fprintf(&text, "we/PRP/%d/nsubj ran/VBD/%d/parataxis ", 2*i+2, 2*i)
		}
		tree := drawn(text.String(), data.UD)
		for i := range sentences {
			most = max(most, len(tree.Candidates(data.TokenSpan(2*i+1), []Rule{Dependents})))
		}
		return most
	}
	// Up to 200 tokens, the last verb has the subject of every sentence.
	if short, long, longer := most(100), most(200), most(400); short != 100 || long != longer {
		t.Errorf("a target has up to %d, %d and %d candidates", short, long, longer)
	}
}

func TestCandidatesAreDistinctSpansOnAnyTree(t *testing.T) {
	rules := []Rule{Dependents, Target, AfterTarget, BeforeTarget, Ancestors, Copula, Objects, Runs, Parts}
	rapid.Check(t, func(t *rapid.T) {
		order := rapid.Permutation([]int{0, 1, 2, 3, 4, 5, 6, 7}).Draw(t, "order")
		s := &data.Sentence{Heads: make([]int, len(order))}
		for k, i := range order {
			s.Heads[i] = append([]int{data.Root}, order...)[rapid.IntRange(0, k).Draw(t, "head")]
			s.Forms = append(s.Forms, rapid.SampledFrom([]string{"a", "(", ")"}).Draw(t, "form"))
			s.Relations = append(s.Relations, rapid.SampledFrom([]string{"punct", "cop", "cc", "conj", "obj", "xcomp", "case", "nsubj"}).Draw(t, "relation"))
		}
		target := rapid.SampledFrom([]data.Span{data.TokenSpan(0), data.TokenSpan(7), {{Start: 2, End: 4}, {Start: 5, End: 6}}}).Draw(t, "target")
		seen := map[data.Range]bool{}
		for _, c := range New(s, data.UD).Candidates(target, rules) {
			if c.Start < 0 || c.Start >= c.End || c.End > len(order) || seen[c.Range] {
				t.Fatalf("candidate %v", c)
			}
			seen[c.Range] = true
		}
	})
}
