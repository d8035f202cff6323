//go:build unix

package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"

	"reprise/cmd/reprise/cli"
	"reprise/systems"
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
		write := func(j Job) error { return writeTrivialRuns(j, shape[1]) }
		register(Case{
			Name: "harness-run" + shape[0], Peer: "Snakemake", Script: "harness.py", Prepare: write,
			Ours: func(j Job) (Measure, error) { return runTrivial(j, fmt.Sprint("out-", j.Cores)) },
		})
		register(Case{
			Name: "harness-recheck" + shape[0], Peer: "Snakemake", Script: "harness.py", Args: []string{"again"}, SerialPeer: true,
			Ours: func(j Job) (Measure, error) { return runTrivial(j, "out") },
			Prepare: func(j Job) error {
				if err := write(j); err != nil {
					return err
				}
				_, ours := runTrivial(j, "out")
				_, peer := j.RunPeer(context.Background(), "harness.py", "again")
				return cmp.Or(ours, peer)
			},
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

func runTrivial(j Job, out string) (Measure, error) {
	m, output, err := timeRun(j, "trivial.toml", out)
	m.Quality = fmt.Sprint(strings.Count(output, "] trivial "), " runs computed")
	return m, err
}

// timeRun times the whole of reprise run, on files in the scratch space.
func timeRun(j Job, experiment, out string) (m Measure, output string, err error) {
	log, err := os.Create(j.Path("log.txt"))
	if err != nil {
		return m, "", err
	}
	defer log.Close()
	stdout, stderr := os.Stdout, os.Stderr
	defer func() { os.Stdout, os.Stderr = stdout, stderr }()
	os.Stdout, os.Stderr, os.Args = log, log, []string{"reprise", "run", j.Path(experiment), "--out", j.Path(out)}
	m, err = j.Time(func() error {
		if status := cli.Main(systems.Tasks()); status != 0 {
			return fmt.Errorf("reprise run ended with status %d", status)
		}
		return nil
	})
	text, readErr := os.ReadFile(log.Name())
	if err != nil {
		return m, "", fmt.Errorf("%w:\n%s", err, text)
	}
	return m, string(text), readErr
}
