// Package columns reads sentences in which every token has a label, and perhaps
// further values such as its part of speech. They come in three formats:
//
//   - a column file has a token on each line and a blank line after each sentence,
//     as the CoNLL shared tasks made common (plain.go);
//   - CoNLL-U is such a file whose columns have standard names (conllu.go);
//   - JSON Lines has an object for each sentence, with a list for each column (lists.go).
//
// A [Layout] names the columns and reads any of the three. [Blocks] and [Fields]
// are the parts from which readers of fixed layouts are built.
package columns

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"reprise/data"
	"reprise/data/conllu"
)

// The names of columns that mean something. "lemma" and "tag" also fill the
// sentence's fields of those names.
const (
	Form  = "form"
	Label = "label"
	Skip  = "_" // a column that is not read
)

// A Layout says which columns are read.
type Layout struct {
	// Names are all the columns of a column file, in their order. The other formats
	// name their own columns, and Names are those that are wanted besides the label.
	Names []string
	// Label names the column with the labels. If it is empty, that is the column
	// named "label", or else the last.
	Label string
	// Tokens names the list of tokens in JSON Lines.
	Tokens string
}

// Check says what is wrong with the names, if anything.
func (l Layout) Check() error {
	for i, name := range l.Names {
		if name != Skip && slices.Contains(l.Names[:i], name) {
			return fmt.Errorf("two columns are named %q; name a column %q to skip it", name, Skip)
		}
	}
	if !slices.Contains(l.Names, Form) {
		return fmt.Errorf("no column is named %q; give that name to the one that holds the words", Form)
	}
	if label := l.labelName(); label == Form || label == Skip {
		return errors.New(`no column holds the labels; name one "label", or put it last`)
	}
	// Features could otherwise read the label, which is a part of this column.
	whole, _, isPart := strings.Cut(l.Label, ".")
	if isPart && slices.ContainsFunc(l.Names, func(name string) bool { return strings.EqualFold(name, whole) }) {
		return fmt.Errorf("the column %s holds the labels, so no feature may read it; leave it out", whole)
	}
	return nil
}

func (l Layout) labelName() string {
	switch {
	case l.Label != "":
		return l.Label
	case slices.Contains(l.Names, Label):
		return Label
	}
	return l.Names[len(l.Names)-1]
}

// isLabel ignores letter case, as the formats that name their own columns do.
func (l Layout) isLabel(name string) bool {
	return name == l.labelName() || l.Label != "" && strings.EqualFold(name, l.Label)
}

// Inputs returns the names of the columns that a sentence keeps, and so those
// that features can read. The layout must pass [Layout.Check].
func (l Layout) Inputs() []string {
	return slices.DeleteFunc(slices.Clone(l.Names), func(name string) bool {
		return name == Skip || name == Label || l.isLabel(name)
	})
}

// Read reads a file in any of the formats. Each token is an item, and its label is
// the answer. Sentences are named split-1, split-2 and so on.
func (l Layout) Read(f data.File, split string) (*Labelled, error) {
	if err := l.Check(); err != nil {
		return nil, f.Errorf(0, "%v", err)
	}
	format, err := Detect(f)
	switch {
	case err != nil:
		return nil, err
	case format == JSONLines:
		return l.readLists(f, split)
	case format == CoNLLU && l.Label != "" && len(l.Names) != conllu.Fields:
		return l.readCoNLLU(f, split)
	case slices.ContainsFunc(l.Names, l.isLabel):
		return l.readPlain(f, split)
	}
	// Only CoNLL-U has a column that the names do not list.
	labelled, err := l.readCoNLLU(f, split)
	if fault, ok := errors.AsType[*data.Error](err); ok && format == Plain {
		fault.Message += "; if the file is not CoNLL-U, remove label_column and list all its columns under columns"
	}
	return labelled, err
}

// Read returns the sentences of a column file whose columns have the given names.
func Read(f data.File, split string, names []string) ([]data.Sentence, error) {
	labelled, err := Layout{Names: names}.Read(f, split)
	if err != nil {
		return nil, err
	}
	return labelled.Sentences, nil
}
