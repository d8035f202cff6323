package framenet

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"reprise/data"
	"reprise/data/catalogue/cataloguetest"
)

var release struct {
	sync.Once
	corpus *data.Corpus
	err    error
}

// release15 returns FrameNet 1.5 with the published parses.
func release15(t *testing.T) *data.Corpus {
	source, parses := cataloguetest.Source(t, "framenet-1.5"), cataloguetest.Source(t, "framenet-1.5-parses")
	release.Do(func() {
		if release.corpus, release.err = Read(t.Context(), source, Split15(), 2); release.err == nil {
			release.corpus, release.err = Join(release.corpus, parses)
		}
	})
	if release.err != nil {
		t.Fatal(release.err)
	}
	return release.corpus
}

func TestReleaseTargets(t *testing.T) {
	c := release15(t)
	for split, want := range map[string][2]int{data.Train: {15045, 14961}, data.Dev: {4437, 4388}, data.Test: {4458, 4427}} {
		var got [2]int
		for _, s := range c.Split(split) {
			for _, item := range s.Items {
				got[0]++
				if !item.Unscored {
					got[1]++
				}
			}
		}
		if got != want {
			t.Errorf("%s: %v targets and distinct targets, want %v", split, got, want)
		}
	}
	if n := len(c.Train) + len(c.Dev) + len(c.Split(data.Test)); n != 5946 || len(c.Notes)+len(c.Cautions) > 0 {
		t.Errorf("%d sentences and remarks %q %q, want 5946 and none", n, c.Notes, c.Cautions)
	}
}

func TestReleaseLexicon(t *testing.T) {
	c := release15(t)
	entries, frames, seen := 0, map[string]int{}, map[string]bool{}
	for _, f := range c.Lexicon.Frames {
		for i, u := range f.Units {
			entries++
			// Two frames list a unit twice.
			if !slices.ContainsFunc(f.Units[:i], func(v data.Unit) bool { return v.Name == u.Name }) {
				frames[u.Name]++
			}
			seen[u.Name] = seen[u.Name] || u.Exemplified
		}
	}
	ambiguous := 0
	for _, n := range frames {
		ambiguous += min(n-1, 1)
	}
	if got, want := [4]int{len(c.Lexicon.Frames), entries, len(frames), ambiguous}, [4]int{1019, 11942, 9515, 1646}; got != want {
		t.Errorf("frames, entries, names and ambiguous names: %v, want %v", got, want)
	}

	// unseenAfter applies the SEMAFOR rule once a further split has been seen.
	unseenAfter := func(known, heldOut []data.Sentence) (n int) {
		for _, s := range known {
			for _, item := range s.Items {
				seen[item.Type] = true
			}
		}
		for _, s := range heldOut {
			for _, item := range s.Items {
				if !seen[item.Type] && !item.Unscored {
					n++
				}
			}
		}
		return n
	}
	if dev, test := unseenAfter(c.Train, c.Dev), unseenAfter(c.Dev, c.Split(data.Test)); dev != 157 || test != 143 {
		t.Errorf("%d dev and %d test items are unseen, want 157 and 143", dev, test)
	}
}

// SEMAFOR's files give the annotation on the same tokens, by another program.
func TestJoinAgreesWithSemafor(t *testing.T) {
	c := release15(t)
	ours := map[string]bool{}
	for _, s := range c.Sentences() {
		for i, item := range s.Items {
			target := fmt.Sprint(s.Forms, s.Answers[i].Label, item.Span[0].Start, item.Span[len(item.Span)-1].End-1)
			ours[target] = true
			for _, a := range s.Answers[i].Arguments {
				for _, r := range a.Span {
					ours[fmt.Sprint(target, a.Role, r.Start, r.End-1)] = true
				}
			}
		}
	}
	ends := func(field, separator string) (first, last int) {
		parts := strings.Split(field, separator)
		first, _ = strconv.Atoi(parts[0])
		last, _ = strconv.Atoi(parts[len(parts)-1])
		return first, last
	}
	source := cataloguetest.Source(t, "framenet-1.5-parses")
	var targets, roles, lostTargets, lostRoles int
	for _, split := range []string{data.Train, data.Dev, data.Test} {
		parses, err := readParseFile(source.File("cv." + split + ".sentences.all.lemma.tags"))
		if err != nil {
			t.Fatal(err)
		}
		err = source.File("cv." + split + ".sentences.frame.elements").Lines(func(_ int, line string) error {
			f := strings.Split(strings.TrimSpace(line), "\t")
			n, _ := strconv.Atoi(f[7])
			first, last := ends(f[5], "_")
			target := fmt.Sprint(parses[n].Forms, f[3], first, last)
			if targets++; !ours[target] {
				lostTargets++
				return nil
			}
			for k := 8; k+1 < len(f); k += 2 {
				first, last := ends(f[k+1], ":")
				// SEMAFOR's spans stop short of a last token of one character.
				short := last+1 < len(parses[n].Forms) && len(parses[n].Forms[last+1]) == 1
				if roles++; !ours[fmt.Sprint(target, f[k], first, last)] && (!short || !ours[fmt.Sprint(target, f[k], first, last+1)]) {
					lostRoles++
				}
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	// Two labels begin or end on a space, where SEMAFOR takes in the word beyond.
	if targets != 23939 || lostTargets > 0 || lostRoles > 2 {
		t.Errorf("we lack %d of SEMAFOR's %d targets and %d of its %d roles", lostTargets, targets, lostRoles, roles)
	}
}

func TestReleaseEntities(t *testing.T) {
	sentences, err := Entities(t.Context(), cataloguetest.Source(t, "framenet-1.5"), 2)
	if err != nil {
		t.Fatal(err)
	}
	tags, documents := map[string]int{}, map[string]bool{}
	for _, s := range sentences {
		documents[s.Document] = true
		for _, a := range s.Answers {
			tags[a.Label]++
		}
	}
	if len(documents) != 77 {
		t.Errorf("%d documents, want 77", len(documents))
	}
	for tag, labels := range map[string]int{"B-person": 1660, "B-organization": 1842, "B-location": 2739 + 1129} {
		if got := tags[tag]; got != labels {
			t.Errorf("%d of %s from %d labels", got, tag, labels)
		}
	}
}

func TestReleaseExamples(t *testing.T) {
	source := cataloguetest.Source(t, "framenet-1.7")
	text, err := ExampleText(t.Context(), source, 2)
	if err != nil {
		t.Fatal(err)
	}
	c, evaluated := release15(t), map[string]bool{}
	for _, s := range c.Sentences() {
		evaluated[letters(s.Forms...)] = true
	}
	sentences, tokens := 0, 0
	for _, forms := range text {
		if !evaluated[letters(forms...)] {
			sentences, tokens = sentences+1, tokens+len(forms)
		}
	}
	if (sentences+500)/1000 != 166 || (tokens+50_000)/100_000 != 38 {
		t.Errorf("%d sentences and %d tokens lie outside release 1.5, want about 166,000 and 3.8 million", sentences, tokens)
	}
}
