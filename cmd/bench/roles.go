//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"

	"reprise/data"
	"reprise/data/framenet"
	"reprise/runner/cache"
	"reprise/systems/frames/reading"
	"reprise/systems/roles/assign"
	"reprise/systems/step"
)

func init() {
	for _, c := range []struct {
		name                    string
		problems, tokens, spans int
	}{{"inference", 5000, 30, 15}, {"inference-500-tokens", 50, 500, 200}} {
		register(Case{
			Name: c.name, Peer: "GLPK", Script: "inference.py", SerialPeer: true, Ours: solveProblems,
			Prepare: func(j Job) error { return writeProblems(j, j.Scaled(c.problems), c.tokens, c.spans) },
		})
	}
	register(Case{Name: "framenet-cached", Peer: "lxml", Script: "framenet.py", Prepare: cacheFrameNet, Ours: loadFrameNet})
	register(Case{Name: "framenet-xml", Peer: "lxml", Script: "framenet.py", Prepare: unpackFrameNet, Ours: readFrameNet})
}

type problems struct {
	Labels  []assign.Label
	Options [][]assign.Option
}

// writeProblems draws problems with PropBank's constraints: six numbered
// arguments, a dozen modifiers, and a reference and a continuation of the first
// three. About one label in twenty is better than none.
func writeProblems(j Job, n, tokens, spans int) error {
	var p problems
	for label := range 18 {
		p.Labels = append(p.Labels, assign.Label{Once: label < 6, Needs: assign.None})
	}
	for label := range 6 {
		p.Labels = append(p.Labels, assign.Label{Needs: label / 2, Earlier: label%2 == 0})
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range n {
		var options []assign.Option
		for range spans {
			start := random.IntN(tokens)
			span := data.Range{Start: start, End: min(tokens, start+1+random.IntN(8))}
			for label := range p.Labels {
				options = append(options, assign.Option{Range: span, Label: label, Gain: 3*random.NormFloat64() - 5})
			}
		}
		// Candidates come from left to right.
		slices.SortStableFunc(options, func(a, b assign.Option) int { return a.Start - b.Start })
		p.Options = append(p.Options, options)
	}
	encoded, err := json.Marshal(p)
	if err != nil {
		return err
	}
	return os.WriteFile(j.Path("problems.json"), encoded, 0o666)
}

// solveProblems uses one core, as GLPK does.
func solveProblems(j Job) (Measure, error) {
	var p problems
	encoded, err := os.ReadFile(j.Path("problems.json"))
	if err == nil {
		err = json.Unmarshal(encoded, &p)
	}
	if err != nil {
		return Measure{}, err
	}
	var solver assign.Solver
	total := 0.0
	m, err := j.Time(func() error {
		for _, options := range p.Options {
			chosen, err := solver.Best(p.Labels, options)
			if err != nil {
				return err
			}
			for _, o := range chosen {
				total += o.Gain
			}
		}
		return nil
	})
	m.Quality = fmt.Sprintf("gain %.3f", total)
	return m, err
}

// unpackFrameNet spares both sides the zip.
func unpackFrameNet(j Job) error {
	source, err := j.Corpus("framenet-1.5")
	if err != nil {
		return err
	}
	return os.CopyFS(j.Path("framenet"), source.FS)
}

func unpackedFrameNet(j Job) data.Source {
	return data.Source{Path: j.Path("framenet"), FS: os.DirFS(j.Path("framenet"))}
}

func readFrameNet(j Job) (Measure, error) {
	var c *data.Corpus
	m, err := j.Time(func() (err error) {
		c, err = framenet.Read(j.Env().Context, unpackedFrameNet(j), framenet.Split15(), j.Cores)
		return err
	})
	if err == nil {
		m.Quality = countTargets(c)
	}
	return m, err
}

// frameNetStep is the step that experiments load, which has the parses too.
func frameNetStep(j Job) (*step.Node, cache.Cache, error) {
	parses, err := j.Corpus("framenet-1.5-parses")
	p := step.NewPlanner(nil, func([]reflect.Type) string { return "" })
	read := step.New(p, step.Reading, "read", reading.FrameNet15{Release: unpackedFrameNet(j), Parses: parses})
	return read.Node(), cache.Cache{Dir: j.Path("cache")}, err
}

func cacheFrameNet(j Job) error {
	node, store, err := frameNetStep(j)
	if err == nil {
		err = unpackFrameNet(j)
	}
	if err != nil {
		return err
	}
	corpus, err := node.Compute(j.Env())
	if err != nil {
		return err
	}
	return store.Save(node.Key, corpus, &cache.Entry{})
}

func loadFrameNet(j Job) (Measure, error) {
	node, store, err := frameNetStep(j)
	if err != nil {
		return Measure{}, err
	}
	var corpus step.Value
	m, err := j.Time(func() (err error) {
		corpus, _, err = store.Load(node.Key, node.Decode)
		return err
	})
	if err == nil {
		m.Quality = countTargets(corpus.(*data.Corpus))
	}
	return m, err
}

func countTargets(c *data.Corpus) string {
	targets := 0
	for _, s := range c.Sentences() {
		targets += len(s.Items)
	}
	return fmt.Sprintf("%d frames, %d targets", len(c.Lexicon.Frames), targets)
}
