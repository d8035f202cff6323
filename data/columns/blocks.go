package columns

import (
	"regexp"
	"slices"
	"strings"

	"reprise/data"
)

// A Line is a line that is not blank, without the spaces and tabs around it.
type Line struct {
	Number int // from 1
	Text   string

	raw string // with the spaces and tabs around it
}

// Blocks calls each with every run of lines between blank lines, and stops at
// the first error. The slice is reused, so each must not keep it.
func Blocks(f data.File, each func(block []Line) error) error {
	var block []Line
	tokens := 0
	flush := func() error {
		if len(block) == 0 {
			return nil
		}
		err := each(block)
		block, tokens = block[:0], 0
		return err
	}
	err := f.Lines(func(number int, text string) error {
		if strings.TrimSpace(text) == "" {
			return flush()
		}
		raw := text
		if text[0] <= ' ' || text[len(text)-1] <= ' ' {
			text = strings.Trim(text, " \t")
		}
		if text[0] != '#' {
			tokens++
		}
		if tokens > data.MaxSentenceTokens {
			return f.Errorf(block[0].Number, "this sentence is longer than the limit of %d tokens; put a blank line after each sentence", data.MaxSentenceTokens)
		}
		block = append(block, Line{number, text, raw})
		return nil
	})
	if err != nil {
		return err
	}
	return flush()
}

// Fields splits a line at its tabs, or at runs of spaces if it has no tab. A
// no-break space is part of its token, and no field is empty.
func Fields(text string) []string {
	return appendFields(make([]string, 0, strings.Count(text, "\t")+1), text)
}

func appendFields(fields []string, text string) []string {
	if !strings.Contains(text, "\t") {
		return appendWords(fields, text)
	}
	first, start := len(fields), 0
	for i := 0; i <= len(text); i++ {
		if i == len(text) || text[i] == '\t' {
			if field := strings.Trim(text[start:i], " "); field != "" {
				fields = append(fields, field)
			}
			start = i + 1
		}
	}
	if strings.Contains(text, `"`) {
		unquote(fields[first:])
	}
	return fields
}

// unquote takes off the quotes that a spreadsheet puts around every cell, or
// around one that holds a comma or a quote. Other quotes are part of the token.
func unquote(fields []string) {
	all := len(fields) > 1 && !slices.ContainsFunc(fields, func(field string) bool { return !quoted.MatchString(field) })
	for i, field := range fields {
		if !quoted.MatchString(field) {
			continue
		}
		if inner := field[1 : len(field)-1]; all || strings.ContainsAny(inner, `",`) {
			fields[i] = strings.ReplaceAll(inner, `""`, `"`)
		}
	}
}

var quoted = regexp.MustCompile(`^"([^"]|"")+"$`)

// appendWords splits at spaces and tabs alike.
func appendWords(fields []string, text string) []string {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ' ' || r == '\t' }) {
		fields = append(fields, word)
	}
	return fields
}
