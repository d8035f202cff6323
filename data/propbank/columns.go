package propbank

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"reprise/data"
)

// The columns that both layouts begin with. After them the PropBank release has
// a column for each predicate. CoNLL-2012 has a word sense, a speaker and named
// entities first, and coreference last.
const (
	documentColumn = 0
	numberColumn   = 2
	wordColumn     = 3
	tagColumn      = 4
	frameColumn    = 6
	rolesetColumn  = 7
	commonColumns  = 8
)

// masked stands for each word of a skeleton.
const masked = "[WORD]"

type row struct {
	line   int
	fields []string
}

// readColumns returns the sentences of a file, with their words as it has them
// and an item for each verbal predicate.
func readColumns(file data.File) ([]data.Sentence, error) {
	var sentences []data.Sentence
	var rows []row
	finish := func() error {
		if rows == nil {
			return nil
		}
		s, err := readSentence(file, rows)
		s.ID = fmt.Sprintf("%s-%d", s.Document, len(sentences)+1)
		sentences, rows = append(sentences, s), nil
		return err
	}
	err := file.Lines(func(number int, line string) error {
		fields := strings.Fields(line)
		switch {
		case len(fields) == 0 || fields[0][0] == '#':
			return finish()
		case len(fields) < commonColumns:
			return file.Errorf(number, "found %d columns; the CoNLL-2012 layout has at least %d, separated by spaces", len(fields), commonColumns)
		case fields[numberColumn] != strconv.Itoa(len(rows)):
			return file.Errorf(number, "the word's number is %q, not %d; words count from 0, and an empty line ends each sentence", fields[numberColumn], len(rows))
		case rows != nil && len(fields) != len(rows[0].fields):
			return file.Errorf(number, "found %d columns, but the sentence began with %d", len(fields), len(rows[0].fields))
		case len(rows) == data.MaxSentenceTokens:
			return file.Errorf(number, "the sentence is longer than the limit of %d tokens; split it", data.MaxSentenceTokens)
		}
		rows = append(rows, row{number, fields})
		return nil
	})
	if err == nil {
		err = finish()
	}
	if err == nil && sentences == nil {
		err = file.Errorf(0, "the file holds no sentence; copy it again")
	}
	return sentences, err
}

func readSentence(file data.File, rows []row) (data.Sentence, error) {
	s := data.Sentence{Document: rows[0].fields[documentColumn]}
	var predicates []int
	for i, r := range rows {
		s.Forms = append(s.Forms, r.fields[wordColumn])
		if r.fields[rolesetColumn] != "-" {
			predicates = append(predicates, i)
		}
	}
	first, width := commonColumns, len(rows[0].fields)
	// A word sense is a number or "-"; every cell of an argument column has a star.
	if width > first && !strings.Contains(rows[0].fields[first], "*") {
		first, width = first+3, width-1
	}
	// Some releases fill a column with stars where there is no predicate.
	if width-first != len(predicates) && (predicates != nil || width-first != 1) {
		return s, file.Errorf(rows[0].line, "the sentence has %d predicates but %d argument columns; each predicate needs one", len(predicates), max(width-first, 0))
	}
	for k, i := range predicates {
		arguments, err := readArguments(file, rows, first+k)
		if err != nil {
			return s, err
		}
		fields := rows[i].fields
		if !strings.HasPrefix(fields[tagColumn], "V") {
			continue
		}
		roleset := fields[rolesetColumn]
		if !strings.Contains(roleset, ".") {
			roleset = fields[frameColumn] + "." + roleset
		}
		s.Items = append(s.Items, data.Item{Span: data.TokenSpan(i)})
		s.Answers = append(s.Answers, data.Answer{Label: roleset, Arguments: arguments})
	}
	return s, nil
}

// readArguments reads a column such as "(ARG0*", "*)", "(V*)". Where brackets
// nest, as they do in a few sentences of OntoNotes, the outer argument counts.
func readArguments(file data.File, rows []row, column int) ([]data.Argument, error) {
	var arguments []data.Argument
	var role string
	start, depth := 0, 0
	for i, r := range rows {
		opening, closing, ok := strings.Cut(r.fields[column], "*")
		labels := strings.Split(opening, "(")
		if !ok || labels[0] != "" || slices.Contains(labels[1:], "") || strings.Trim(closing, ")") != "" {
			return nil, file.Errorf(r.line, "column %d has %q; expected a cell such as (ARG0*, * or *)", column+1, r.fields[column])
		}
		if depth == 0 && len(labels) > 1 {
			role, start = labels[1], i
		}
		depth += len(labels) - 1 - len(closing)
		if depth < 0 {
			return nil, file.Errorf(r.line, "column %d closes an argument that was never opened", column+1)
		}
		if depth == 0 && closing != "" && role != "V" && role != "C-V" {
			arguments = append(arguments, data.Argument{Role: role, Span: data.Span{{Start: start, End: i + 1}}})
		}
	}
	if depth > 0 {
		return nil, file.Errorf(rows[start].line, "column %d opens %s and never closes it", column+1, role)
	}
	return arguments, nil
}
