package outside

import (
	"regexp"
	"slices"
	"strings"

	"reprise/data"
	"reprise/data/columns"
	"reprise/data/records"
)

// A tagger's column file has no ids. It has a line for each token of one split, in the
// order of that split, with the token in one column and the tagger's label in another.

const (
	maxTokenColumn = 2 // the token is in one of the first columns, after an id or two
	maxHeaderLines = 2 // a title and the columns' names

	columnAdvice = "a column file needs a line for each token of one split, in order, with the token and its label, " +
		"and tabs or spaces between them. Or give a table with the columns id and label; reprise data export shows the ids"
)

// A row is a line of a column file.
type row struct {
	line   int
	fields []string
}

// A token is an item that a row must answer.
type token struct {
	id, form, gold string
}

// asksEachToken reports whether the sentences' items are their tokens.
func asksEachToken(sentences []data.Sentence) bool {
	isLong := func(s data.Sentence) bool { return len(s.Forms) > 1 }
	differs := func(s data.Sentence) bool { return len(s.Items) != len(s.Forms) }
	return slices.ContainsFunc(sentences, isLong) && !slices.ContainsFunc(sentences, differs)
}

func tokensOf(sentences []data.Sentence) []token {
	var tokens []token
	for _, s := range sentences {
		for k, form := range s.Forms {
			t := token{id: data.ItemID(s.ID, k), form: form}
			if k < len(s.Answers) {
				t.gold = s.Answers[k].Label
			}
			tokens = append(tokens, t)
		}
	}
	return tokens
}

// readColumnFile finds the split that a file answers, by its tokens.
func readColumnFile(f data.File, splits [][]data.Sentence, scheme Scheme) ([]reply, error) {
	var rows []row
	err := columns.Blocks(f, func(block []columns.Line) error {
		for _, line := range block {
			rows = append(rows, row{line.Number, columns.Fields(line.Text)})
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	a := bestAlignment(rows, splits)
	if err := a.check(f); err != nil {
		return nil, err
	}
	label, err := a.labelColumn(f, scheme)
	if err != nil {
		return nil, err
	}
	replies := make([]reply, len(a.rows))
	for i, r := range a.rows {
		// Where there are heads, they stand before the relations, as in CoNLL-U.
		head, relation := records.Scalar(r.fields[max(0, label-1)]), records.Scalar(r.fields[label])
		replies[i] = reply{ID: records.Scalar(a.tokens[i].id), Label: labelJSON{one: relation}, Head: head, line: r.line}
	}
	return replies, nil
}

// An alignment pairs the rows of a file with the tokens of a split, as far as they agree.
type alignment struct {
	tokens []token
	column int   // that holds the tokens
	rows   []row // one for each token, up to the first that disagrees
	stray  *row  // the row that disagrees, if any
}

func (a alignment) isWhole() bool { return a.stray == nil && len(a.rows) == len(a.tokens) }

// bestAlignment returns one that is whole, or else the one that goes furthest. Of splits
// that do equally well it takes the last, since test sets come after train and dev.
func bestAlignment(rows []row, splits [][]data.Sentence) alignment {
	var best alignment
	for _, sentences := range slices.Backward(splits) {
		if !asksEachToken(sentences) {
			continue
		}
		tokens := tokensOf(sentences)
		for header := range min(maxHeaderLines, len(rows)) + 1 {
			for column := range maxTokenColumn + 1 {
				a := align(rows[header:], tokens, column)
				if a.isWhole() {
					return a
				}
				if best.tokens == nil || len(a.rows) > len(best.rows) {
					best = a
				}
			}
		}
	}
	return best
}

// noToken matches the first field of a comment, a document's start, and CoNLL-U's ranges
// and empty nodes.
var noToken = regexp.MustCompile(`^(#|-DOCSTART-$|\d+[-.]\d+$)`)

func align(rows []row, tokens []token, column int) alignment {
	a := alignment{tokens: tokens, column: column}
	for _, r := range rows {
		if len(r.fields) == 0 {
			continue
		}
		// A range such as 1-2 may have the very form of the token that follows it.
		isAside := noToken.MatchString(r.fields[0])
		if matched, ok := a.match(r); ok && (!isAside || column == 0) {
			a.rows = append(a.rows, matched)
		} else if !isAside {
			a.stray = &r
			break
		}
	}
	return a
}

// match reports whether a row is that of the next token. A token that is a space leaves no
// field, so match returns the row with that field put in.
func (a alignment) match(r row) (row, bool) {
	if len(a.rows) == len(a.tokens) || a.column > len(r.fields) {
		return r, false
	}
	form := a.tokens[len(a.rows)].form
	if strings.Trim(form, " ") == "" {
		r.fields = slices.Insert(slices.Clone(r.fields), a.column, form)
	}
	isWideEnough := len(r.fields) > a.column+1
	isAsWide := len(a.rows) == 0 || len(r.fields) == len(a.rows[0].fields)
	isComment := len(r.fields) > 2 && r.fields[0] == "#" && r.fields[2] == "="
	return r, isWideEnough && isAsWide && !isComment && r.fields[a.column] == form
}

func (a alignment) check(f data.File) error {
	if a.isWhole() {
		return nil
	}
	if len(a.rows) == len(a.tokens) {
		return f.Errorf(a.stray.line, "the file goes on after the last of the split's %d tokens; %s", len(a.tokens), columnAdvice)
	}
	due := a.tokens[len(a.rows)]
	if a.stray == nil {
		return f.Errorf(0, "the file ends after %d of %d tokens, where %q (%s) was due; %s", len(a.rows), len(a.tokens), due.form, due.id, columnAdvice)
	}
	found := strings.Join(a.stray.fields, " ")
	return f.Errorf(a.stray.line, "found %.80q where the token %q (%s) and its label were due; %s", found, due.form, due.id, columnAdvice)
}

// labelColumn returns the column that mostly holds labels of the training data. Many
// taggers copy the gold labels into a column of their own, which is never taken by mistake.
func (a alignment) labelColumn(f data.File, scheme Scheme) (int, error) {
	last := len(a.rows[0].fields) - 1
	isCoNLLU := last == 9 && a.column == 1 // which has no place for a copy
	var gold, others []int
	for column := a.column + 1; column <= last; column++ {
		switch {
		case !isCoNLLU && a.isGold(column):
			gold = append(gold, column)
		case a.holdsLabels(column, scheme):
			others = append(others, column)
		}
	}
	const advice = "keep only the tokens and the system's labels"
	switch {
	case len(others) == 1:
		return others[0], nil
	case len(others) > 1:
		return 0, f.Errorf(a.rows[0].line, "both column %d and column %d hold labels; %s", others[0]+1, others[1]+1, advice)
	case len(gold) > 0 && !slices.Contains(gold, last):
		return 0, f.Errorf(a.rows[0].line, "column %d holds the gold labels, and no other holds labels of the training data; %s", gold[0]+1, advice)
	}
	return last, nil
}

func (a alignment) isGold(column int) bool {
	return slices.EqualFunc(a.rows, a.tokens, func(r row, t token) bool { return r.fields[column] == t.gold })
}

// holdsLabels reports whether most of a column's values, blanks aside, are known labels.
func (a alignment) holdsLabels(column int, scheme Scheme) bool {
	known, unknown := 0, 0
	for _, r := range a.rows {
		switch value := r.fields[column]; {
		case value == "_":
		case scheme.Labels[value]:
			known++
		default:
			unknown++
		}
	}
	return known > unknown
}
