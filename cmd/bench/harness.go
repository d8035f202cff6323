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

// A thousand trivial runs. Each of ours fits and scores a baseline on the sample, and
// the whole is stored and reported; each of the peer's writes one line to a file.
func init() {
	register(Case{
		Name: "harness-run", Peer: "Snakemake", Script: "harness.py", Prepare: writeTrivialRuns,
		Ours: func(j Job) (Measure, error) { return runTrivial(j, fmt.Sprint("out-", j.Cores)) },
	})
	register(Case{
		Name: "harness-recheck", Peer: "Snakemake", Script: "harness.py", Args: []string{"again"}, SerialPeer: true,
		Ours: func(j Job) (Measure, error) { return runTrivial(j, "out") },
		Prepare: func(j Job) error {
			if err := writeTrivialRuns(j); err != nil {
				return err
			}
			_, ours := runTrivial(j, "out")
			_, peer := j.RunPeer(context.Background(), "harness.py", "again")
			return cmp.Or(ours, peer)
		},
	})
}

func writeTrivialRuns(j Job) error {
	shares := make([]string, j.Scaled(1000))
	for i := range shares {
		shares[i] = fmt.Sprint(float64(i+1) / float64(len(shares)))
	}
	return os.WriteFile(j.Path("trivial.toml"), fmt.Appendf(nil, `task = "restrictiveness"
split = "dev"
data.corpus = "sample"
[system.majority_by_type]
[curve.size]
shares = [%s]
`, strings.Join(shares, ", ")), 0o666)
}

func runTrivial(j Job, out string) (Measure, error) {
	log, err := os.Create(j.Path("log.txt"))
	if err != nil {
		return Measure{}, err
	}
	defer log.Close()
	stdout, stderr := os.Stdout, os.Stderr
	defer func() { os.Stdout, os.Stderr = stdout, stderr }()
	os.Stdout, os.Stderr, os.Args = log, log, []string{"reprise", "run", j.Path("trivial.toml"), "--out", j.Path(out)}
	m, err := Time(func() error {
		if status := cli.Main(systems.Tasks()); status != 0 {
			return fmt.Errorf("reprise run ended with status %d", status)
		}
		return nil
	})
	text, readErr := os.ReadFile(log.Name())
	m.Quality = fmt.Sprint(strings.Count(string(text), "] trivial "), " runs computed")
	return m, cmp.Or(err, readErr)
}
