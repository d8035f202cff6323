//go:build unix

package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"reprise/data"
	"reprise/data/framenet"
	"reprise/systems/step"
	"reprise/systems/words"
)

func init() {
	for _, c := range []struct {
		name, peer             string
		dimensions, maxSubword int
	}{
		{"vectors-gensim", "gensim", 128, 6},
		{"vectors-fasttext", "fastText", 128, 6},
		{"vectors-no-subwords", "gensim", 128, 0},
		{"vectors-300", "gensim", 300, 6},
	} {
		s := words.DefaultVectors()
		s.Dimensions, s.Tokenised, s.Normalise = c.dimensions, true, false
		s.SkipGram.MaxSubword = c.maxSubword
		g := s.SkipGram
		register(Case{
			Name: c.name, Peer: c.peer, Prepare: writeVectorText, Script: "vectors.py",
			Args: strings.Fields(fmt.Sprintln(c.peer, s.Dimensions, s.MinCount, g.Epochs, g.Window, g.Negatives, g.LearningRate, g.Subsample, g.MinSubword, g.MaxSubword)),
			Ours: func(j Job) (Measure, error) { return trainVectors(j, s) },
		})
	}
	register(Case{
		Name: "vectors-file", Peer: "gensim", Prepare: writeVectorFile, Ours: readVectorFile,
		Script: "vectors.py", Args: []string{"load"}, SerialPeer: true,
	})
}

// writeVectorText writes FrameNet's examples in the spelling that we learn them
// in, so that the peers have the same words.
func writeVectorText(j Job) error {
	source, err := j.Corpus("framenet-1.7")
	if err != nil {
		return err
	}
	sentences, err := framenet.ExampleText(context.Background(), source, j.Cores)
	if err != nil {
		return err
	}
	if j.Scale > 1 {
		return fmt.Errorf("there is no more text, and repeated sentences would be dropped; use a scale of 1 or less")
	}
	var text strings.Builder
	for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(len(sentences))[:j.Scaled(len(sentences))] {
		text.WriteString(strings.ToLower(strings.Join(sentences[i], " ")) + "\n")
	}
	if err := os.WriteFile(j.Path("text.txt"), []byte(regexp.MustCompile(`\d`).ReplaceAllString(text.String(), "0")), 0o666); err != nil {
		return err
	}
	_, err = j.RunPeer(context.Background(), "vectors.py", "pairs")
	return err
}

// trainVectors is timed from the text file to the vectors, as the peers are.
func trainVectors(j Job, s words.VectorSettings) (Measure, error) {
	s.Text = data.File{Path: j.Path("text.txt")}
	v, m, err := timeVectors(j, s)
	if err != nil {
		return m, err
	}
	var rows []byte
	err = data.File{Path: j.Path("words.txt")}.Lines(func(_ int, word string) (err error) {
		vector, _ := v.Lookup(word)
		rows, err = binary.Append(rows, binary.NativeEndian, vector)
		return err
	})
	if err := cmp.Or(err, os.WriteFile(j.Path("ours.f32"), rows, 0o666)); err != nil {
		return m, err
	}
	scored, err := j.RunPeer(context.Background(), "vectors.py", "score")
	m.Quality = scored.Quality
	return m, err
}

// writeVectorFile writes a million words of 50 dimensions, as fastText would.
func writeVectorFile(j Job) error {
	f, err := os.Create(j.Path("words.vec"))
	if err != nil {
		return err
	}
	w, random, entries := bufio.NewWriter(f), rand.New(rand.NewPCG(1, 2)), j.Scaled(1_000_000)
	fmt.Fprintln(w, entries, 50)
	var line []byte
	for i := range entries {
		line = fmt.Appendf(line[:0], "word%d", i)
		for range 50 {
			line = strconv.AppendInt(append(line, " -0."...), random.Int64N(10_000), 10)
		}
		_, _ = w.Write(append(line, '\n')) // Flush reports a failure
	}
	return cmp.Or(w.Flush(), f.Close())
}

// readVectorFile keeps the default number of words, where gensim keeps all.
func readVectorFile(j Job) (Measure, error) {
	s := words.DefaultVectors()
	s.File, s.Normalise = data.File{Path: j.Path("words.vec")}, false
	v, m, err := timeVectors(j, s)
	if err == nil {
		vector, _ := v.Lookup("word7")
		m.Quality = fmt.Sprintf("word7 ends in %.4f", vector[len(vector)-1])
	}
	return m, err
}

func timeVectors(j Job, s words.VectorSettings) (v *words.Vectors, m Measure, err error) {
	p, env := step.NewPlanner(nil, func([]reflect.Type) string { return "" }), j.Env()
	env.Resolver = uncached{}
	declared, err := s.Declare(p, step.New(p, step.Transient, "text", noEvaluation{}))
	if err != nil {
		return nil, m, err
	}
	m, err = j.Time(func() (err error) {
		v, err = declared.Get(env)
		return err
	})
	return v, m, err
}

type uncached struct{}

func (uncached) Resolve(env *step.Env, node *step.Node) (step.Value, error) { return node.Compute(env) }

type noEvaluation struct{}

func (noEvaluation) Compute(*step.Env) ([][]string, error) { return nil, nil }
