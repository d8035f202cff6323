//go:build unix

package main

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"os"
	"slices"

	"reprise/data"
	"reprise/data/columns"
	"reprise/systems/learn/feature"
	"reprise/systems/learn/loglinear"
)

// A token of CoNLL-2000 is classified on its own. In the files that both sides
// read, it is a row of its label and tokenFeatures features.
const tokenFeatures = 20

// The peers' objectives differ from ours, so the sides meet at equal test accuracy:
// each stops after a few iterations, and the table shows what it had reached.
func init() {
	for _, shape := range []struct {
		name                   string
		label                  func(chunk string) string
		ours, lbfgs, liblinear int // iterations
	}{
		{"2", func(chunk string) string { return fmt.Sprint(chunk[0] == 'B') }, 3, 30, 3},
		{"22", func(chunk string) string { return chunk }, 5, 50, 3},
	} {
		for _, peer := range []struct {
			solver, name string
			iterations   int
		}{{"liblinear", "LIBLINEAR", shape.liblinear}, {"lbfgs", "scikit-learn", shape.lbfgs}} {
			register(Case{
				Name: "loglinear-" + shape.name + "-" + peer.solver, Peer: peer.name, Script: "loglinear.py",
				Args:    []string{peer.solver, fmt.Sprint(peer.iterations), fmt.Sprint(1 + tokenFeatures)},
				Prepare: func(j Job) error { return writeTokens(j, shape.label) },
				Ours:    func(j Job) (Measure, error) { return trainLogLinear(j, shape.ours) },
			})
		}
	}
}

func writeTokens(j Job, label func(chunk string) string) error {
	source, err := j.Corpus("conll2000")
	if err != nil {
		return err
	}
	var features, labels feature.Index
	for _, split := range []string{data.Train, data.Test} {
		sentences, err := columns.Read(source.File(split+".txt"), split, crfColumns)
		if err != nil {
			return err
		}
		n := len(sentences)
		if split == data.Train {
			n = j.Scaled(n)
		}
		var rows []int32
		for k := range n {
			s := &sentences[k%len(sentences)]
			for i := range s.Forms {
				rows = append(rows, labels.AddString(label(s.Answers[i].Label)))
				for f, name := range windowOf(s, i) {
					rows = append(rows, features.AddString(fmt.Sprint(f, " ", name)))
				}
			}
		}
		if err := writeNumbers(j.Path(split+".bin"), rows); err != nil {
			return err
		}
	}
	return nil
}

func windowOf(s *data.Sentence, i int) [tokenFeatures]string {
	at := func(column []string) func(int) string {
		return func(offset int) string {
			if i+offset < 0 || i+offset >= len(column) {
				return "| "
			}
			return column[i+offset] + " "
		}
	}
	w, t := at(s.Forms), at(s.Tags)
	return [...]string{
		"bias", w(-2), w(-1), w(0), w(1), w(2), w(-1) + w(0), w(0) + w(1), t(-2), t(-1), t(0), t(1), t(2),
		t(-2) + t(-1), t(-1) + t(0), t(0) + t(1), t(1) + t(2), t(-2) + t(-1) + t(0), t(-1) + t(0) + t(1), t(0) + t(1) + t(2),
	}
}

// writeNumbers writes a file that numpy.fromfile reads.
func writeNumbers[T int32 | float32](path string, numbers []T) error {
	encoded, err := binary.Append(nil, binary.LittleEndian, numbers)
	return cmp.Or(err, os.WriteFile(path, encoded, 0o666))
}

func readNumbers[T int32 | float32](path string) ([]T, error) {
	encoded, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	numbers := make([]T, len(encoded)/4)
	_, err = binary.Decode(encoded, binary.LittleEndian, numbers)
	return numbers, err
}

func trainLogLinear(j Job, iterations int) (Measure, error) {
	train, trainErr := readNumbers[int32](j.Path("train.bin"))
	test, testErr := readNumbers[int32](j.Path("test.bin"))
	if err := cmp.Or(trainErr, testErr); err != nil {
		return Measure{}, err
	}
	var labels []int32
	for row := range slices.Chunk(train, 1+tokenFeatures) {
		if int(row[0]) == len(labels) {
			labels = append(labels, row[0])
		}
	}
	var model *loglinear.Model
	m, err := j.Time(func() (err error) {
		var set loglinear.Set
		for row := range slices.Chunk(train, 1+tokenFeatures) {
			set.Add(feature.Input{Features: row[1:]}, labels, row[0])
		}
		model, _, err = loglinear.Train(&set, loglinear.Options{L2: 0.5, MaxIterations: iterations, Workers: j.Cores})
		return err
	})
	if err != nil {
		return m, err
	}
	right := 0
	for row := range slices.Chunk(test, 1+tokenFeatures) {
		if best, _ := model.Best(feature.Input{Features: row[1:]}, labels); labels[best] == row[0] {
			right++
		}
	}
	m.Quality = fmt.Sprintf("test accuracy %.4f", float64(right*(1+tokenFeatures))/float64(len(test)))
	return m, nil
}
