// Package template turns feature templates into the attributes of a CRF, and
// holds the labeller that every task with a CRF shares.
//
// A template is one or more terms joined by |, and fires once for each token:
//
//	form[-1]                 a column at an offset from the token
//	form[0]|tag[1]           a conjunction
//	suffix3(lower(form[0]))  functions of a column
//	number(length[0])        a column read as a real value
//	vector[0]|type[0]        a column of vectors: a real attribute for each dimension
//	edges                    whether the token is the first or the last
//	bias                     always
//
// It does not fire if a term reaches outside the sentence or has an empty value.
//
// A model embeds [Settings]. It calls [Settings.Check] in Prepare, [Settings.Fit]
// in Fit, and [Labeller.Predict] in Predict. The chain runs over a sentence's
// items, each at the first token of its span, and learns their answers' labels.
// Items need not cover the sentence: offsets always count tokens.
package template

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"reprise/data"
	"reprise/systems/task"
)

// The terms that read no column.
const (
	edges = "edges"
	bias  = "bias"
)

// number is the function that reads text as a real value.
const number = "number"

// A view is a column as some functions show it.
type view struct {
	column    string
	functions []string // the innermost first
}

// A term is a view at an offset.
type term struct {
	view
	offset int
	fixed  bool // edges or bias, which stands in column
	number bool
}

type template struct {
	text  string
	terms []term
}

func (t term) String() string {
	if t.fixed {
		return t.column
	}
	text := fmt.Sprintf("%s[%d]", t.column, t.offset)
	for _, f := range t.functions {
		text = f + "(" + text + ")"
	}
	if t.number {
		text = number + "(" + text + ")"
	}
	return text
}

var (
	callSyntax   = regexp.MustCompile(`^(\w+)\s*\((.*)\)$`)
	columnSyntax = regexp.MustCompile(`^([^\s\[\]()|]+)\s*\[\s*([-+]?\d+)\s*\]$`)
	wordSyntax   = regexp.MustCompile(`^[^\s\[\]()|]+$`)
)

// parseAll parses the templates of a setting. One that is listed twice, as it
// is when groups overlap, counts once, whatever the order of its terms.
func parseAll(key string, texts []string) ([]template, error) {
	var templates []template
	seen := map[string]bool{}
	for _, text := range texts {
		t := template{text: text}
		var names []string
		for part := range strings.SplitSeq(text, "|") {
			// A minus sign that was copied from a paper is still a minus sign.
			term, fault := parseTerm(strings.TrimSpace(strings.ReplaceAll(part, "−", "-")))
			if fault != nil {
				return nil, t.blame(key, fault)
			}
			t.terms, names = append(t.terms, term), append(names, term.String())
		}
		slices.Sort(names)
		if name := strings.Join(names, "|"); !seen[name] {
			seen[name], templates = true, append(templates, t)
		}
	}
	return templates, nil
}

func (t template) blame(key string, fault *task.SettingError) error {
	fault.Key = key
	if fault.Found != t.text {
		fault.Message = fmt.Sprintf("in %q: %s", t.text, fault.Message)
	}
	return fault
}

func parseTerm(text string) (t term, fault *task.SettingError) {
	if text == edges || text == bias {
		return term{column: text, fixed: true}, nil
	}
	for call := callSyntax.FindStringSubmatch(text); call != nil; call = callSyntax.FindStringSubmatch(text) {
		switch name := call[1]; {
		case name == number && (t.number || t.functions != nil):
			return t, &task.SettingError{Message: "number must be the outermost function"}
		case name == number:
			t.number = true
		case function(name) == nil:
			return t, &task.SettingError{Found: name, Message: fmt.Sprintf("unknown function %q", name), Choices: functionNames()}
		default:
			t.functions = slices.Insert(t.functions, 0, name)
		}
		text = strings.TrimSpace(call[2])
	}
	match := columnSyntax.FindStringSubmatch(text)
	switch {
	case match == nil && wordSyntax.MatchString(text):
		return t, &task.SettingError{
			Found: text, Choices: []string{edges, bias},
			Message: fmt.Sprintf("unknown feature or group %q; a column needs an offset, as in form[0]", text),
		}
	case match == nil:
		return t, &task.SettingError{Message: fmt.Sprintf("cannot read %q; write a term such as form[-1] or lower(form[0]), and join terms with |", text)}
	}
	offset, err := strconv.Atoi(match[2])
	if err != nil || offset <= -data.MaxSentenceTokens || offset >= data.MaxSentenceTokens {
		return t, &task.SettingError{Message: fmt.Sprintf("the offset %s is longer than any sentence", match[2])}
	}
	t.column, t.offset = match[1], offset
	return t, nil
}

// A Schema names the columns that templates may read.
type Schema struct {
	Text    []string
	Vectors []string
	InFile  []string // all the columns of the user's file, in their order; only for messages
}

// check says what is wrong with the template's use of columns.
func (t template) check(schema Schema, transition bool) *task.SettingError {
	reals := 0
	for _, term := range t.terms {
		vector := slices.Contains(schema.Vectors, term.column)
		switch {
		case term.fixed:
		case vector && (term.number || term.functions != nil):
			return &task.SettingError{Message: term.column + " holds vectors, which no function takes"}
		case vector || term.number && slices.Contains(schema.Text, term.column):
			reals++
		case !slices.Contains(schema.Text, term.column):
			message := fmt.Sprintf("unknown column %q", term.column)
			if term.column == "label" {
				message = "the label is what is predicted, so no template can read it; the CRF models neighbouring labels itself"
			}
			return &task.SettingError{Found: term.column, Message: message, Choices: slices.Concat(schema.Text, schema.Vectors)}
		}
	}
	switch {
	case reals > 1:
		return &task.SettingError{Message: "a template takes at most one number or vector"}
	case reals > 0 && transition:
		return &task.SettingError{Message: "a transition takes no number or vector"}
	}
	return nil
}
