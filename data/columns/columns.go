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

// A reader goes over some of the file twice, because the labels of the whole file
// tell a token that starts with # from a comment, and a header from a token.
type reader struct {
	file  data.File
	split string
	names []string
	label int

	decided, tabbed bool           // whether only tabs separate, so that a token may hold a space
	labels          map[string]int // how often each occurs on a line that does not start with #
	documents       int
	sentences       []data.Sentence
	items           data.SharedItems

	rows   []row // of the block being read
	fields []string
}

type row struct {
	Line
	fields []string
}

// A block is a sentence that lacks only its name, or else rows that are in doubt.
type block struct {
	sentence *data.Sentence
	rows     []row
}

func (r *reader) read() ([]data.Sentence, error) {
	var blocks []block
	plain := false // whether a block has been a sentence, after which none holds a header
	err := Blocks(r.file, func(lines []Line) error {
		marked, err := r.cut(lines)
		switch {
		case err != nil:
		case plain && !marked:
			blocks = append(blocks, block{sentence: r.sentence(r.rows)})
		default:
			plain = plain || !marked && slices.ContainsFunc(r.rows, func(row row) bool { return !r.isHeader(row) })
			blocks, r.rows, r.fields = append(blocks, block{rows: r.rows}), nil, nil
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	r.sentences = slices.Grow(r.sentences, len(blocks))
	for _, b := range blocks {
		if b.sentence != nil {
			r.name(b.sentence)
		} else if err := r.add(b.rows); err != nil {
			return nil, err
		}
	}
	return r.sentences, nil
}

// cut sets the rows, and reports whether one starts with # or starts a document.
func (r *reader) cut(lines []Line) (marked bool, err error) {
	r.rows, r.fields = slices.Grow(r.rows[:0], len(lines)), slices.Grow(r.fields[:0], len(lines)*len(r.names))
	for _, line := range lines {
		token, start := line.Text[0] != '#' && !startsDocument(line.Text), len(r.fields)
		if token && !r.decided {
			r.decided, r.tabbed = true, strings.Contains(line.Text, "\t") && len(Fields(line.Text)) == len(r.names)
		}
		if r.tabbed || !r.decided {
			r.fields = appendFields(r.fields, line.Text)
		} else {
			r.fields = appendWords(r.fields, line.Text)
		}
		row := row{line, r.fields[start:]}
		switch r.rows = append(r.rows, row); {
		case !token:
			marked = true
		case len(row.fields) != len(r.names):
			return marked, r.ragged(row)
		default:
			r.labels[row.fields[r.label]]++
		}
	}
	return marked, nil
}

func startsDocument(text string) bool {
	const mark = "-DOCSTART-"
	text = strings.TrimPrefix(text, `"`)
	return len(text) >= len(mark) && text[0] == mark[0] && strings.EqualFold(text[:len(mark)], mark) || strings.HasPrefix(text, "# newdoc")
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
func (r *reader) add(rows []row) error {
	var tokens []row
	for _, row := range rows {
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
	if len(tokens) > 0 {
		r.name(r.sentence(tokens))
	}
}

// name makes a sentence the file's next.
func (r *reader) name(s *data.Sentence) {
	if s.ID = r.split + "-" + strconv.Itoa(len(r.sentences)+1); r.documents > 0 {
		s.Document = r.split + "-document-" + strconv.Itoa(r.documents)
	}
	r.sentences = append(r.sentences, *s)
}

func (r *reader) sentence(tokens []row) *data.Sentence {
	s := &data.Sentence{Items: r.items.For(len(tokens)), Answers: make([]data.Answer, len(tokens))}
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
	return s
}
