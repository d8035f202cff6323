package assign

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"reprise/data"
)

// problem draws spans, and labels as in PropBank: numbered arguments, modifiers,
// and references to and continuations of either.
func problem(r *rand.Rand, tokens, spans, bases, derived int) ([]Label, []Option) {
	var labels []Label
	for range bases {
		labels = append(labels, Label{Once: r.IntN(4) > 0, Needs: None})
	}
	for range derived {
		labels = append(labels, Label{Needs: r.IntN(len(labels)), Earlier: r.IntN(2) == 0})
	}
	var options []Option
	for range spans {
		start := r.IntN(tokens)
		span := data.Range{Start: start, End: min(tokens, start+1+r.IntN(4))}
		for label := range labels {
			// Quarters are exact, and make ties common.
			options = append(options, Option{span, label, float64(r.IntN(24)-14) / 4})
		}
	}
	return labels, options
}

func total(chosen []Option) (sum float64) {
	for _, o := range chosen {
		sum += o.Gain
	}
	return sum
}

func feasible(labels []Label, chosen []Option) bool {
	for i, o := range chosen {
		l := labels[o.Label]
		if slices.ContainsFunc(chosen[:i], func(p Option) bool { return p.Overlaps(o.Range) || l.Once && p.Label == o.Label }) {
			return false
		}
		if l.Needs != None && !slices.ContainsFunc(chosen, func(p Option) bool { return p.Label == l.Needs && (!l.Earlier || p.Start < o.Start) }) {
			return false
		}
	}
	return true
}

func bruteForce(labels []Label, options, chosen []Option) float64 {
	best := math.Inf(-1)
	if feasible(labels, chosen) {
		best = total(chosen)
	}
	for i, o := range options {
		if !slices.ContainsFunc(chosen, func(p Option) bool { return p.Overlaps(o.Range) }) {
			best = max(best, bruteForce(labels, options[i+1:], append(chosen, o)))
		}
	}
	return best
}

func solve(t *testing.T, s *Solver, labels []Label, options []Option) float64 {
	t.Helper()
	chosen, err := s.Best(labels, options)
	if err != nil || !feasible(labels, chosen) {
		t.Fatalf("chose %v under %v: %v", chosen, labels, err)
	}
	return total(chosen)
}

func TestAgainstBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	var s Solver
	for range 3000 {
		labels, options := problem(r, 9, r.IntN(7), 1+r.IntN(3), r.IntN(3))
		if got, want := solve(t, &s, labels, options), bruteForce(labels, options, nil); got != want {
			t.Fatalf("gain %v, want %v, for %v and %v", got, want, labels, options)
		}
	}
}

// integerProgram writes a problem as the papers do, in CPLEX's LP format.
func integerProgram(labels []Label, options []Option, tokens int) string {
	sum := func(sign string, keep func(Option) bool) (terms string) {
		for i, o := range options {
			if keep(o) {
				terms += fmt.Sprintf("%s x%d\n", sign, i)
			}
		}
		return terms
	}
	var lp strings.Builder
	lp.WriteString("Maximize\ngain:\n")
	for i, o := range options {
		fmt.Fprintf(&lp, "%+g x%d\n", o.Gain, i)
	}
	lp.WriteString("Subject To\n")
	atMostOne := func(keep func(Option) bool) {
		if terms := sum("+", keep); terms != "" {
			lp.WriteString(terms + "<= 1\n")
		}
	}
	for token := range tokens {
		atMostOne(func(o Option) bool { return o.Start <= token && token < o.End })
	}
	for label, l := range labels {
		atMostOne(func(o Option) bool { return l.Once && o.Label == label })
	}
	for i, o := range options {
		if l := labels[o.Label]; l.Needs != None {
			fmt.Fprintf(&lp, "x%d %s<= 0\n", i, sum("-", func(p Option) bool { return p.Label == l.Needs && (!l.Earlier || p.Start < o.Start) }))
		}
	}
	return lp.String() + "Binary\n" + sum("", func(Option) bool { return true }) + "End\n"
}

func TestAgainstGLPK(t *testing.T) {
	glpsol, err := exec.LookPath("glpsol")
	if err != nil {
		t.Skip("glpsol is not installed; Debian has it in glpk-utils")
	}
	r := rand.New(rand.NewPCG(2, 2))
	path, objective := filepath.Join(t.TempDir(), "problem"), regexp.MustCompile(`INTEGER OPTIMAL\s+Objective:\s+gain = (\S+)`)
	var s Solver
	for range 40 {
		labels, options := problem(r, 40, 25, 7, 4)
		if err := os.WriteFile(path, []byte(integerProgram(labels, options, 40)), 0o666); err != nil {
			t.Fatal(err)
		}
		if log, err := exec.Command(glpsol, "--lp", path, "-o", path+".out").CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, log)
		}
		out, err := os.ReadFile(path + ".out")
		found := objective.FindSubmatch(out)
		if found == nil {
			t.Fatalf("glpsol found no optimum: %v\n%s", err, out)
		}
		if want, _ := strconv.ParseFloat(string(found[1]), 64); !(math.Abs(solve(t, &s, labels, options)-want) <= 1e-6) {
			t.Fatalf("gain %v, but GLPK finds %v", solve(t, &s, labels, options), want)
		}
	}
}

func TestLongSentences(t *testing.T) {
	// Every token is worth 1 under each label, and each label can be used once.
	crowded := func(tokens, n int) (labels []Label, options []Option) {
		for label := range n {
			labels = append(labels, Label{Once: true, Needs: None})
			for i := range tokens {
				options = append(options, Option{data.Range{Start: i, End: i + 1}, label, 1})
			}
		}
		return labels, options
	}
	var s Solver
	labels, options := crowded(data.MaxSentenceTokens, 7)
	if got := solve(t, &s, labels, options); got != 7 {
		t.Errorf("gain %v, want 7", got)
	}
	labels, options = crowded(2000, 70)
	for i := range options {
		if options[i].Start%70 != options[i].Label {
			options[i].Gain = -1
		}
	}
	if _, err := s.Best(labels, options); !errors.Is(err, ErrTooLarge) {
		t.Errorf("70 contested labels: got %v, want ErrTooLarge", err)
	}
}

func BenchmarkBest(b *testing.B) {
	labels, options := problem(rand.New(rand.NewPCG(2, 2)), 40, 25, 7, 4)
	var s Solver
	for b.Loop() {
		if _, err := s.Best(labels, options); err != nil {
			b.Fatal(err)
		}
	}
}
