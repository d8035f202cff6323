package columns

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"reprise/data"
	"reprise/data/conllu"
	"reprise/data/records"
)

// A reader reads a column file. It goes over some of the file twice, because the
// labels of the whole file tell a token that starts with # from a comment, and a
// header from a token.
type reader struct {
	*builder
	file data.File
	form int // the column with the tokens

	decided, tabbed bool           // whether only tabs separate, so that a token may hold a space
	labels          map[string]int // how often each occurs on a line that does not start with #

	rows   []row // of the block being read
	fields []string

	documents int
	document  string
	comments  []conllu.Comment // since the last sentence
}

// A block is a sentence that lacks only its name, or else rows that are in doubt.
type block struct {
	sentence *data.Sentence
	rows     []row
}

func (l Layout) readPlain(f data.File, split string) (*Labelled, error) {
	r := reader{
		builder: newBuilder(split, l.Names, slices.IndexFunc(l.Names, l.isLabel)),
		file:    f, form: slices.Index(l.Names, Form), labels: map[string]int{},
	}
	blocks, err := r.blocks()
	if err != nil {
		return nil, err
	}
	for _, b := range blocks {
		if b.sentence != nil {
			r.finish(b.sentence)
			continue
		}
		if err := r.settle(b.rows); err != nil {
			return nil, err
		}
	}
	return r.labelled(), nil
}

// blocks is the first pass over the file.
func (r *reader) blocks() ([]block, error) {
	var blocks []block
	pastHeader := false // whether a block has been a sentence
	err := Blocks(r.file, func(lines []Line) error {
		marked, err := r.cut(lines)
		if err != nil {
			return err
		}
		if pastHeader && !marked {
			blocks = append(blocks, block{sentence: r.sentence(r.words(r.rows))})
			return nil
		}
		if !marked && slices.ContainsFunc(r.rows, func(row row) bool { return !r.isHeader(row) }) {
			pastHeader = true
		}
		blocks = append(blocks, block{rows: r.rows})
		r.rows, r.fields = nil, nil
		return nil
	})
	return blocks, err
}

// cut sets the rows, and reports whether one starts with # or starts a document.
func (r *reader) cut(lines []Line) (marked bool, err error) {
	r.rows = slices.Grow(r.rows[:0], len(lines))
	r.fields = slices.Grow(r.fields[:0], len(lines)*len(r.names))
	for _, line := range lines {
		isToken := line.Text[0] != '#' && !startsDocument(line.Text)
		if isToken && !r.decided {
			r.decided = true
			r.tabbed = strings.Contains(line.raw, "\t") && len(r.appendCells(nil, line)) == len(r.names)
		}
		start := len(r.fields)
		if r.tabbed || !r.decided {
			r.fields = r.appendCells(r.fields, line)
		} else {
			r.fields = appendWords(r.fields, line.Text)
		}
		row := row{line, r.fields[start:]}
		r.rows = append(r.rows, row)
		switch {
		case !isToken:
			marked = true
		case len(row.fields) != len(r.names):
			return marked, r.ragged(row)
		default:
			r.labels[row.fields[r.label]]++
		}
	}
	return marked, nil
}

// appendCells splits a line at its tabs. Spaces between two tabs are padding,
// unless they stand in the place of the token that the row would otherwise lack.
func (r *reader) appendCells(fields []string, line Line) []string {
	start := len(fields)
	fields = appendFields(fields, line.Text)
	if len(fields)-start != len(r.names)-1 {
		return fields
	}
	if token, ok := r.tokenCell(line); ok && token != "" && strings.Trim(token, " ") == "" {
		return slices.Insert(fields, start+r.form, " ")
	}
	return fields
}

// tokenCell returns what stands in the token's place, if the line has a cell for every column.
func (r *reader) tokenCell(line Line) (string, bool) {
	cells := strings.Split(line.raw, "\t")
	if len(cells) < len(r.names) {
		return "", false
	}
	return cells[r.form], true
}

// words leaves out the ranges and empty nodes of CoNLL-U, if the first column may number the tokens.
func (r *reader) words(rows []row) []row {
	if r.form == 0 || r.label == 0 {
		return rows
	}
	return words(rows)
}

func startsDocument(text string) bool {
	const mark = "-DOCSTART-"
	text = strings.TrimPrefix(text, `"`)
	return len(text) >= len(mark) && text[0] == mark[0] && strings.EqualFold(text[:len(mark)], mark) || strings.HasPrefix(text, "# newdoc")
}

func (r *reader) ragged(row row) error {
	advice := "mend the row, or list the file's columns under columns"
	token, hasCell := r.tokenCell(row.Line)
	switch {
	case records.OpensJSON(row.Text):
		advice = "this line is JSON, so for JSON Lines remove the lines above it"
	case hasCell && token == "" && len(row.fields) == len(r.names)-1:
		advice = "the token is empty, so fill it in or remove the row"
	case row.raw[0] == ' ' && !r.tabbed && len(row.fields) == len(r.names)-1:
		advice += "; a token can be a space only where tabs separate the columns"
	case len(row.fields) == conllu.Fields && len(r.names) != conllu.Fields:
		advice = `for CoNLL-U, remove columns and set label_column, as in label_column = "upos" or "misc.name"; otherwise ` + advice
	case len(row.fields) == 1 && strings.ContainsAny(row.Text, ",;|"):
		advice = "separate columns with tabs or spaces"
	case len(row.fields) > len(r.names) && !r.tabbed && !strings.Contains(row.Text, "\t"):
		advice += "; a token can hold a space only where tabs separate the columns"
	}
	return r.file.Errorf(row.Number, "expected %d columns (%s) but found %d in %.80q; %s",
		len(r.names), strings.Join(r.names, ", "), len(row.fields), row.Text, advice)
}

// settle turns a block into a sentence, or into two around a document's start.
func (r *reader) settle(rows []row) error {
	var tokens []row
	flush := func() {
		if len(tokens) > 0 {
			r.finish(r.sentence(r.words(tokens)))
		}
		tokens = nil
	}
	for _, row := range rows {
		if startsDocument(row.Text) {
			flush()
			r.documents++
			id, _ := row.comment().NewDocument()
			r.document = cmp.Or(id, r.split+"-document-"+strconv.Itoa(r.documents))
			continue
		}
		if row.Text[0] == '#' {
			isComment, err := r.isComment(row, len(tokens) == 0)
			if err != nil {
				return err
			}
			if isComment {
				r.comments = append(r.comments, row.comment())
				continue
			}
		}
		if len(r.sentences) > 0 || len(tokens) > 0 || !r.isHeader(row) {
			tokens = append(tokens, row)
		}
	}
	flush()
	return nil
}

// finish gives a sentence its document and its comments.
func (r *reader) finish(s *data.Sentence) {
	r.add(s, r.document, conllu.Pairs(r.comments))
	r.comments = nil
}
