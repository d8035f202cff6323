package guess

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/BurntSushi/toml"
)

// A Draft is an experiment that is yet to be written.
type Draft struct {
	Name   string // of the data set
	Task   string
	Seen   string   // what the training file holds, as a sentence
	Advice []string // what the user must or may do next, as sentences

	splits    splits
	encoding  string
	sentences int      // or rows, in the training file
	documents int      // likewise; zero if it has none
	settings  []string // the lines of [data], after the files
	labelFile string   // the path for label_names
	tables    string   // the systems, and whatever else follows
}

// line returns a key with its value, and the reason for it as a comment.
func line[T string | []string](key string, value T, reason string) string {
	text, _ := toml.Marshal(map[string]T{key: value}) // texts always have a TOML form
	if reason == "" {
		return string(text)
	}
	return strings.TrimSpace(string(text)) + "  # " + reason + "\n"
}

func (d *Draft) set(lines ...string) { d.settings = append(d.settings, lines...) }

// suggest adds a setting that is switched off.
func (d *Draft) suggest(line string) { d.set("# " + line) }

// usualFolds is the default number of folds.
const usualFolds = 5

// Text returns the experiment file, to be saved in the given folder.
func (d *Draft) Text(folder string) string {
	var b strings.Builder
	fmt.Fprintf(&b, "# %s\n# The settings below are guesses: check them. `reprise list %s` shows all the others.\n", d.Seen, d.Task)
	b.WriteString(line("title", d.Name, "") + line("task", d.Task, ""))
	b.WriteString("\n" + d.splitLines() + "\n[data]\n")

	path := func(key, path, reason string) {
		if path != "" {
			b.WriteString(line(key, relative(folder, path), reason))
		}
	}
	if d.splits.devAsTrain {
		path("train", d.splits.train, "there is no training file, so the dev file takes its place")
	} else {
		path("train", d.splits.train, "")
	}
	path("dev", d.splits.dev, "")
	path("test", d.splits.test, "")
	if d.encoding != "" {
		b.WriteString(line("encoding", d.encoding, ""))
	}
	b.WriteString(strings.Join(d.settings, ""))
	path("label_names", d.labelFile, "the labels are numbers, and this file has a name for each")
	b.WriteString("# open = true  # lets reports show your sentences\n")
	b.WriteString(d.foldLines() + d.tables)
	return b.String()
}

// splitLines keep the user off the test file while the systems still change.
func (d *Draft) splitLines() string {
	comment, split := "# Explore on dev.", "dev"
	if d.splits.dev == "" {
		comment, split = "# There is no file for dev, so explore by cross-validation.", "cv"
	}
	if d.splits.test != "" {
		comment += ` Once the systems are final, make this a list that also has "test".`
	}
	return comment + "\n" + line("split", split, "")
}

// foldLines adapt cross-validation to data that cannot fill the usual folds.
func (d *Draft) foldLines() string {
	var lines string
	if d.sentences < usualFolds {
		lines = fmt.Sprintf("folds = %d\n", max(2, d.sentences))
	}
	if d.documents > 0 && d.documents < usualFolds {
		lines += line("by", "sentence", "there are too few documents to keep each in one fold")
	}
	if lines == "" || d.splits.dev != "" {
		return ""
	}
	return "\n[cross_validation]\n" + lines
}

// relative returns a path as an experiment in the folder names it. A path that the
// user gave in full stays so.
func relative(folder, path string) string {
	if !filepath.IsAbs(path) {
		from, _ := filepath.Abs(folder) // without a working directory, Rel fails and the path stays
		to, _ := filepath.Abs(path)
		if shorter, err := filepath.Rel(from, to); err == nil {
			path = shorter
		}
	}
	return filepath.ToSlash(path)
}

// systems returns a baseline and the given model, with its further lines.
func systems(model string, lines ...string) string {
	return "\n[system.baseline]\nmodel = \"most_frequent\"\n" + system(model, lines...)
}

// transformer is a system for the user to switch on.
const transformer = `
# A fine-tuned encoder needs Python with PyTorch; see docs/transformer.md.
# [system.transformer]
# pretrained = "distilbert/distilbert-base-uncased"  # for English
`

func system(model string, lines ...string) string {
	return "\n[system." + model + "]\n" + line("model", model, "") + strings.Join(lines, "")
}
