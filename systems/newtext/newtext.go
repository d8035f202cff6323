// Package newtext reads the sentences that a stored system is applied to.
package newtext

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"reprise/data"
	"reprise/data/plainframes"
	"reprise/systems/classify"
	"reprise/systems/step"
	"reprise/systems/syntax/tokenise"
	"reprise/systems/task"
)

// The formats of new text.
const (
	Text   = "text"   // raw prose; an empty line ends a paragraph
	Tokens = "tokens" // CoNLL-U, or a line of tokens for each sentence, with any targets
	Rows   = "rows"   // CSV, TSV or JSON Lines with the task's text columns, or a column "text"
)

// Formats lists them.
var Formats = []string{Text, Tokens, Rows}

// A Reader is the step that reads a file. With no Format, a file is taken for prose
// unless it has a line that prose cannot have: a CoNLL-U row, or a target. One that
// is named like a table is read as rows.
type Reader struct {
	File    data.File
	Format  string
	Columns classify.Columns // of rows
	Spaced  bool             // prose keeps its spacing, as the texts that a classifier was trained on do
}

// NewReader returns the reader of new text for a system of the given task.
func NewReader(t task.Task, file data.File, format string) Reader {
	r := Reader{File: file, Format: format, Columns: classify.DefaultColumns()}
	if classifier, ok := t.(classify.Task); ok {
		r.Columns, r.Spaced = classifier.Columns, true
	}
	return r
}

var tabular = regexp.MustCompile(`(?i)\.(csv|tsv|jsonl)(\.gz)?$`)

// Compute implements [step.Computer].
func (r Reader) Compute(*step.Env) (*data.Dataset, error) {
	var lines []string
	format := Text
	err := r.File.Lines(func(_ int, line string) error {
		lines = append(lines, line)
		if format == Text && plainframes.IsMarkup(line) {
			format = Tokens
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if tabular.MatchString(r.File.Path) {
		format = Rows
	}
	d := &data.Dataset{}
	switch cmp.Or(r.Format, format) {
	case Rows:
		d.Sentences, err = r.Columns.ReadNew("input", r.File)
	case Tokens:
		d.Sentences, err = plainframes.ReadUnlabelled("input", r.File)
	default:
		d.Sentences = r.prose(strings.Join(lines, "\n"))
	}
	if err == nil && len(d.Sentences) == 0 {
		err = r.File.Errorf(0, "the file holds no sentence")
	}
	return d, err
}

func (r Reader) prose(text string) (sentences []data.Sentence) {
	for i, tokens := range tokenise.Split(text) {
		s := data.Sentence{ID: fmt.Sprintf("input-%d", i+1), Forms: tokenise.Forms(tokens)}
		if r.Spaced {
			spaces := make([]string, len(tokens))
			for k, next := range tokens[1:] {
				spaces[k] = text[tokens[k].End:next.Start]
			}
			s.Columns = []data.Column{{Name: data.SpaceAfter, Values: spaces}}
		}
		sentences = append(sentences, s)
	}
	return sentences
}
