//go:build unix

package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Texts are classified as a user would do it: from the published files to the report,
// with the shipped settings. The peer goes from the files to its score.
func init() {
	clinc := classifySet{"clinc150", ".csv", "accuracy", ""}
	emotions := classifySet{"goemotions", ".tsv", "f1", `columns = ["text", "label", "id"]` + "\n" + `label_separator = ","`}
	for _, shape := range []struct {
		model, system string
		set           classifySet
	}{
		{"svm", "[system.svm]", clinc},
		{"svm", "[system.svm]", emotions},
		{"svm-words", "[system.svm]\nchar_ngrams = []", clinc},
		{"svm-words", "[system.svm]\nchar_ngrams = []", emotions},
		{"loglinear", "[system.loglinear]", clinc},
	} {
		register(Case{
			Name: "classify-" + shape.model + "-" + shape.set.folder,
			Peer: "scikit-learn", Script: "classify.py", Args: []string{shape.model, shape.set.folder},
			SerialPeer: shape.set == clinc, // only a multi-label peer has a job for each label
			Prepare:    func(j Job) error { return shape.set.writeExperiment(j, shape.system) },
			Ours:       shape.set.run,
		})
	}
}

// A classifySet is a folder under the data folder, with the files train and dev.
type classifySet struct{ folder, extension, metric, settings string }

func (s classifySet) writeExperiment(j Job, system string) error {
	const form = "task = \"classify\"\nsplit = \"dev\"\nselect.metric = %q\n[data]\ntrain = %q\ndev = %q\n%s\n%s\n"
	folder, err := filepath.Abs(filepath.Join(j.DataDir, s.folder))
	train, dev := filepath.Join(folder, "train"+s.extension), filepath.Join(folder, "dev"+s.extension)
	text := fmt.Appendf(nil, form, s.metric, train, dev, s.settings, system)
	return cmp.Or(err, os.WriteFile(j.Path("texts.toml"), text, 0o666))
}

func (s classifySet) run(j Job) (Measure, error) {
	m, output, err := j.TimeCommand("run", j.Path("texts.toml"))
	if err != nil {
		return m, err
	}
	// The table by label has the columns count, F1, precision and recall. With one
	// label to a text, F1 over all labels is the accuracy.
	for line := range strings.Lines(output) {
		if cells := strings.Fields(line); len(cells) > 2 && cells[0] == "All" {
			m.Quality = "dev " + s.metric + " " + cells[2]
			return m, nil
		}
	}
	return m, fmt.Errorf("reprise run printed no row All:\n%s", output)
}
