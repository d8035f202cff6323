package columns

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"reprise/data"
)

// The names of columns that mean something. "lemma" and "tag" also fill the
// sentence's fields of those names.
const (
	Form  = "form"
	Label = "label"
	Skip  = "_" // a column that is not read
)

// Check says what is wrong with a list of column names, if anything.
func Check(names []string) error {
	for i, name := range names {
		if name != Skip && slices.Contains(names[:i], name) {
			return fmt.Errorf("two columns are named %q; name a column %q to skip it", name, Skip)
		}
	}
	if !slices.Contains(names, Form) {
		return fmt.Errorf("no column is named %q; give that name to the one that holds the words", Form)
	}
	if label := names[labelIndex(names)]; label == Form || label == Skip {
		return errors.New(`no column holds the labels; name one "label", or put it last`)
	}
	return nil
}

// labelIndex returns the column that is named "label", or else the last.
func labelIndex(names []string) int {
	if i := slices.Index(names, Label); i >= 0 {
		return i
	}
	return len(names) - 1
}

// Inputs returns the names of the columns that a sentence keeps, and so those
// that features can read. The names must pass [Check].
func Inputs(names []string) []string {
	label := labelIndex(names)
	inputs := slices.Delete(slices.Clone(names), label, label+1)
	return slices.DeleteFunc(inputs, func(name string) bool { return name == Skip })
}

// Read reads a file whose columns have the given names. Each token is an item.
// The column named "label", or else the last, gives the answers and is not left
// among the sentence's columns. Sentences are named split-1, split-2 and so on.
func Read(f data.File, split string, names []string) ([]data.Sentence, error) {
	if err := Check(names); err != nil {
		return nil, f.Errorf(0, "%v", err)
	}
	r := reader{file: f, split: split, names: names, label: labelIndex(names), labels: map[string]int{}}
	return r.read()
}

// A reader goes over the file twice, because the labels of the whole file tell
// a token that starts with # from a comment, and a header from a token.
type reader struct {
	file  data.File
	split string
	names []string
	label int

	decided, tabbed bool           // whether only tabs separate, so that a token may hold a space
	labels          map[string]int // how often each occurs on a line that does not start with #
	documents       int
	sentences       []data.Sentence
}

type row struct {
	Line
	fields []string
}

func (r *reader) read() ([]data.Sentence, error) {
	var blocks [][]row
	err := Blocks(r.file, func(block []Line) error {
		rows := make([]row, len(block))
		for i, line := range block {
			rows[i] = row{line, r.fields(line.Text)}
			if line.Text[0] == '#' || startsDocument(line.Text) {
				continue
			}
			if len(rows[i].fields) != len(r.names) {
				return r.ragged(rows[i])
			}
			r.labels[rows[i].fields[r.label]]++
		}
		blocks = append(blocks, rows)
		return nil
	})
	if err != nil {
		return nil, err
	}
	for i, block := range blocks {
		if err := r.add(block); err != nil {
			return nil, err
		}
		blocks[i] = nil
	}
	return r.sentences, nil
}

func (r *reader) fields(text string) []string {
	if !r.decided && text[0] != '#' && !startsDocument(text) {
		r.decided, r.tabbed = true, strings.Contains(text, "\t") && len(Fields(text)) == len(r.names)
	}
	if r.tabbed || !r.decided {
		return Fields(text)
	}
	return words(text)
}

func startsDocument(text string) bool {
	const mark = "-DOCSTART-"
	text = strings.TrimPrefix(text, `"`)
	return len(text) >= len(mark) && strings.EqualFold(text[:len(mark)], mark) || strings.HasPrefix(text, "# newdoc")
}

func (r *reader) ragged(row row) error {
	advice := "mend the row, or list the file's columns under columns"
	switch {
	case len(row.fields) == 1 && strings.ContainsAny(row.Text, ",;|"):
		advice = "separate columns with tabs or spaces"
	case len(row.fields) > len(r.names) && !r.tabbed:
		advice += "; a token can hold a space only where tabs separate the columns"
	}
	return r.file.Errorf(row.Number, "expected %d columns (%s) but found %d in %.80q; %s",
		len(r.names), strings.Join(r.names, ", "), len(row.fields), row.Text, advice)
}

// add turns a block into a sentence, or into two around a document's start.
func (r *reader) add(block []row) error {
	var tokens []row
	for _, row := range block {
		if startsDocument(row.Text) {
			r.finish(tokens)
			tokens = nil
			r.documents++
			continue
		}
		if row.Text[0] == '#' {
			comment, err := r.isComment(row, len(tokens) == 0)
			if err != nil {
				return err
			}
			if comment {
				continue
			}
		}
		if len(r.sentences) > 0 || len(tokens) > 0 || !r.isHeader(row) {
			tokens = append(tokens, row)
		}
	}
	r.finish(tokens)
	return nil
}

func (r *reader) finish(tokens []row) {
	if len(tokens) == 0 {
		return
	}
	s := data.Sentence{
		ID:      r.split + "-" + strconv.Itoa(len(r.sentences)+1),
		Items:   data.TokenItems(len(tokens)),
		Answers: make([]data.Answer, len(tokens)),
	}
	if r.documents > 0 {
		s.Document = r.split + "-document-" + strconv.Itoa(r.documents)
	}
	for i, token := range tokens {
		s.Answers[i].Label = token.fields[r.label]
	}
	for c, name := range r.names {
		if c == r.label || name == Skip {
			continue
		}
		values := make([]string, len(tokens))
		for i, token := range tokens {
			values[i] = token.fields[c]
		}
		switch name {
		case Form:
			s.Forms = values
		case "lemma":
			s.Lemmas = values
		case "tag":
			s.Tags = values
		default:
			s.Columns = append(s.Columns, data.Column{Name: name, Values: values})
		}
	}
	r.sentences = append(r.sentences, s)
}
