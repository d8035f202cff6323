package examples

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Each task must learn from an encoder. The system "with" knows the words from the vectors of
// the example, which spell them. The system "without" does not know them at all.
func TestEveryTaskLearnsFromAnEncoder(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip(err)
	}
	script, err := filepath.Abs("encoder/spelling.py")
	if err != nil {
		t.Fatal(err)
	}
	command := fmt.Sprintf(`encoder.command = ["python3", %q, "{sentences}", "{vectors}"]`, script)
	for _, c := range []struct{ name, task, metric, without, with string }{
		{
			"context", "frames", "accuracy",
			"model = 'loglinear_words'\ncontext = []\ntarget_word = false",
			"model = 'loglinear_words'\ntarget_word = false\ncontext = ['encoder']\n" + command,
		},
		{
			"network", "frames", "accuracy",
			"model = 'loglinear_words'\ncontext = []\ntarget_word = false",
			"model = 'encoder'\nreads = ['target']\nnetwork.batch = 16\n" + command,
		},
		{
			"roles", "roles", "f1",
			"model = 'most_frequent'\ncandidates = ['target']\narguments.features = ['position']",
			"model = 'most_frequent'\ncandidates = ['target']\narguments.features = ['position', 'encoder']\narguments.network.batch = 100\narguments." + command,
		},
		{
			"roles without the tagger", "roles", "f1",
			"model = 'most_frequent'\narguments.features = []",
			"model = 'most_frequent'\narguments.features = ['encoder']\narguments.tagger = false\narguments.network.batch = 50\narguments." + command,
		},
		{
			"restrictiveness", "restrictiveness", "accuracy",
			"model = 'crf'\nfeatures = ['bias']",
			"model = 'crf'\nl1 = 0.0\nl2 = 1.0\nfeatures = ['bias', 'noun_encoder[0]', 'phrase_encoder[0]']\n" + command,
		},
		{"classify", "classify", "accuracy", "model = 'loglinear'\nngrams = []", "model = 'loglinear'\nngrams = []\n" + command},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := t.TempDir()
			file := filepath.Join(dir, "e.toml")
			text := fmt.Sprintf("task = %q\nsplit = 'dev'\n[data]\ncorpus = 'sample'\n[system.without]\n%s\n[system.with]\n%s\n", c.task, c.without, c.with)
			if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
			reprise(t, "run", file, "--out", dir)
			with, without := score(t, dir, "e", "with", "dev", c.metric), score(t, dir, "e", "without", "dev", c.metric)
			if !(with > without) {
				t.Errorf("%s is %.3f with the encoder, and %.3f without", c.metric, with, without)
			}
		})
	}
}
