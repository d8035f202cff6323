//go:build unix

// Bench runs reprise and its peers on the same input, and prints their times,
// peak memory and the quality of their results side by side.
//
//	go run ./cmd/bench [flags] [case...]
//	go run ./cmd/bench -sweep [flags] [experiment...]
//
// A case is named in full or by its beginning; with none, all run. Each side of
// a case runs in a process of its own, so that its peak memory is its own.
//
// To add a case, write a file that calls [register] from init, and a script under
// peers that ends by calling job.report.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"reprise/cmd/reprise/cli"
	"reprise/systems"
)

// A Case is one row of the comparison.
type Case struct {
	Name string
	Peer string // the peer's name, for the table

	Prepare func(j Job) error // if not nil, writes the input to j.Dir; not timed
	Ours    func(j Job) (Measure, error)

	Script     string   // under peers
	Args       []string // for the script
	SerialPeer bool     // it cannot use a second core, so it is run once

	Then *Case // if not nil, runs next, and finds what this case has left in j.Dir
}

var cases []Case

func register(c Case) { cases = append(cases, c) }

// caseNamed returns a registered case, or a case that follows one.
func caseNamed(name string) *Case {
	for i := range cases {
		for c := &cases[i]; c != nil; c = c.Then {
			if c.Name == name {
				return c
			}
		}
	}
	return nil
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() error {
	if len(os.Args) == 4 && os.Args[1] == childFlag {
		return child(os.Args[2], os.Args[3])
	}
	if len(os.Args) > 1 && os.Args[1] == repriseFlag {
		os.Args = os.Args[1:]
		os.Exit(cli.Main(systems.Tasks()))
	}
	var job Job
	flag.StringVar(&job.Python, "python", "python3", "the interpreter that has the peers")
	flag.StringVar(&job.DataDir, "data-dir", os.Getenv("REPRISE_DATA"), "where the corpora lie")
	flag.Float64Var(&job.Scale, "scale", 1, "the size of the input, as a share of the usual")
	flag.StringVar(&job.Profile, "profile", "", "write a CPU profile of our side of the last row to this file")
	coreList := flag.String("cores", "1,2", "the numbers of cores to compare on")
	list := flag.Bool("list", false, "name the cases and stop")
	sweeping := flag.Bool("sweep", false, "time shipped experiments and every command, on the most cores, and no peer")
	short := flag.Bool("short", false, "with -sweep, train with one seed, no search and a few iterations")
	keep := flag.String("keep", "", "with -sweep, a new folder to work in, which is not removed")
	flag.Parse()

	var cores []int
	for word := range strings.SplitSeq(*coreList, ",") {
		n, err := strconv.Atoi(word)
		if err != nil || n < 1 {
			return fmt.Errorf("-cores has %q; write numbers, as in 1,2", word)
		}
		cores = append(cores, n)
	}
	if !(job.Scale > 0) {
		return fmt.Errorf("-scale must be above zero")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if *sweeping {
		job.Cores = slices.Max(cores)
		return runSweep(sweep{Job: job, ctx: ctx, table: os.Stdout, short: *short}, *keep, flag.Args())
	}
	chosen, err := choose(flag.Args())
	if err != nil {
		return err
	}
	if *list {
		for _, c := range chosen {
			fmt.Println(c.Name)
		}
		return nil
	}

	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	defer table.Flush()
	fmt.Fprintln(table, "case\tpeer\tcores\tours s\tpeer s\tratio\tours CPU s\tpeer CPU s\tours MiB\tpeer MiB\tour result\tpeer's result")
	for _, c := range chosen {
		if err := runCase(ctx, table, &c, job, cores); err != nil {
			return err
		}
	}
	return nil
}

func choose(prefixes []string) ([]Case, error) {
	if len(prefixes) == 0 {
		return cases, nil
	}
	var chosen []Case
	for _, prefix := range prefixes {
		matches := slices.DeleteFunc(slices.Clone(cases), func(c Case) bool { return !strings.HasPrefix(c.Name, prefix) })
		if i := slices.IndexFunc(matches, func(c Case) bool { return c.Name == prefix }); i >= 0 {
			matches = matches[i : i+1]
		}
		if len(matches) == 0 {
			return nil, fmt.Errorf("no case begins with %q; -list names them", prefix)
		}
		chosen = append(chosen, matches...)
	}
	return chosen, nil
}

// runCase compares a case, and those that follow it, in one scratch folder.
func runCase(ctx context.Context, table io.Writer, c *Case, job Job, cores []int) (err error) {
	if job.Dir, err = os.MkdirTemp("", "reprise-bench-"); err != nil {
		return err
	}
	defer os.RemoveAll(job.Dir)
	if err := os.CopyFS(job.Dir, peers); err != nil {
		return err
	}
	for ; c != nil; c = c.Then {
		fmt.Fprintln(os.Stderr, c.Name)
		if err := compare(ctx, table, c, job, cores); err != nil {
			return fmt.Errorf("%s: %w", c.Name, err)
		}
	}
	return nil
}

// compare prints a row for each number of cores.
func compare(ctx context.Context, table io.Writer, c *Case, job Job, cores []int) error {
	job.Case, job.Cores = c.Name, slices.Max(cores)
	// A child starts with its parent's peak memory, so the parent stays small.
	if _, err := job.self(ctx, prepare); err != nil {
		return err
	}
	var peer Measure
	for i, n := range cores {
		job.Cores = n
		var peerErr error
		if i == 0 || !c.SerialPeer {
			peer, peerErr = job.RunPeer(ctx, c.Script, c.Args...)
		}
		ours, err := job.self(ctx, measure)
		if err := cmp.Or(peerErr, err); err != nil {
			return err
		}
		fmt.Fprintf(table, "%s\t%s\t%d\t%.3f\t%.3f\t%.1fx\t%.3f\t%.3f\t%d\t%d\t%s\t%s\n", c.Name, c.Peer, n,
			ours.Seconds, peer.Seconds, peer.Seconds/ours.Seconds, ours.CPU, peer.CPU, ours.peak>>20, peer.peak>>20, ours.Quality, peer.Quality)
	}
	return nil
}
