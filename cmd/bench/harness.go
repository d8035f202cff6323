//go:build unix

package main

import (
	"cmp"
	"fmt"
	"os"
	"strings"
)

// A thousand runs: a learning curve of a baseline, each point of which is fitted, scored,
// stored and reported. Each of the peer's runs writes one line to a file.
//
// Ours are about as trivial as the peer's on a file of ten texts. On the sample each also
// stores some 150 rows, and so does work that the peer is spared.
func init() {
	for _, shape := range [][2]string{
		{"", `task = "classify"
data = {train = "texts.csv", dev = "texts.csv"}
[system.most_frequent]`},
		{"-sample", `task = "restrictiveness"
data.corpus = "sample"
[system.majority_by_type]`},
	} {
		register(Case{
			Name: "harness-run" + shape[0], Peer: "Snakemake", Script: "harness.py", Ours: runTrivial,
			Prepare: func(j Job) error { return writeTrivialRuns(j, shape[1]) },
			Then:    &Case{Name: "harness-recheck" + shape[0], Peer: "Snakemake", Script: "harness.py", Ours: runTrivial},
		})
	}
}

func writeTrivialRuns(j Job, head string) error {
	shares := make([]string, j.Scaled(1000))
	for i := range shares {
		shares[i] = fmt.Sprint(float64(i+1) / float64(len(shares)))
	}
	texts := []byte("text,label\n")
	for i := range 10 {
		texts = fmt.Appendf(texts, "text %d,%t\n", i, i%3 == 0)
	}
	experiment := fmt.Appendf(nil, "split = \"dev\"\n%s\n[curve.size]\nshares = [%s]\n", head, strings.Join(shares, ", "))
	return cmp.Or(os.WriteFile(j.Path("trivial.toml"), experiment, 0o666), os.WriteFile(j.Path("texts.csv"), texts, 0o666))
}

func runTrivial(j Job) (Measure, error) {
	m, output, err := j.TimeCommand("run", j.Path("trivial.toml"))
	m.Quality = fmt.Sprint(strings.Count(output, "] trivial "), " runs computed")
	return m, err
}
