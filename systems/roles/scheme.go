package roles

import (
	"slices"
	"strings"

	"reprise/data"
)

// The prefixes of a label that continues an earlier argument, and of one that
// refers to another, as a relative pronoun does.
const (
	continuation = "C-"
	reference    = "R-"
)

// numbered reports whether a role is one of PropBank's core arguments, spelt
// ARG0 or A0.
func numbered(role string) bool {
	rest, ok := strings.CutPrefix(role, "A")
	rest = strings.TrimPrefix(rest, "RG")
	return ok && len(rest) == 1 && (rest == "A" || '0' <= rest[0] && rest[0] <= '9')
}

// isPropBank tells PropBank's annotation from FrameNet's by its numbered roles.
// Constraints and the default scorer follow from it, so that no setting can
// disagree with the data.
func isPropBank(d *data.Dataset) bool {
	if d.Lexicon != nil {
		for _, f := range d.Lexicon.Frames {
			if slices.ContainsFunc(f.Roles, func(r data.Role) bool { return numbered(r.Name) }) {
				return true
			}
		}
	}
	for i := range d.Sentences {
		for _, answer := range d.Sentences[i].Answers {
			if slices.ContainsFunc(answer.Arguments, func(a data.Argument) bool { return numbered(a.Role) }) {
				return true
			}
		}
	}
	return false
}

// rolesOf returns the roles that a lexicon lists for a frame.
func rolesOf(lexicon *data.Lexicon, frame string) []data.Role {
	if lexicon != nil {
		if f := lexicon.Frame(frame); f != nil {
			return f.Roles
		}
	}
	return nil
}

func isCore(lexicon *data.Lexicon, frame, role string) bool {
	return slices.Contains(rolesOf(lexicon, frame), data.Role{Name: role, Type: data.Core})
}

// A piece is one unbroken part of an argument.
type piece struct {
	data.Range
	label string
}

// pieces takes arguments apart, and sorts the parts from left to right. If
// continued is set, an argument's later parts are labelled as continuations.
func pieces(arguments []data.Argument, continued bool) []piece {
	var all []piece
	for _, a := range arguments {
		for i, r := range a.Span {
			p := piece{r, a.Role}
			if continued && i > 0 {
				p.label = continuation + strings.TrimPrefix(a.Role, continuation)
			}
			all = append(all, p)
		}
	}
	slices.SortStableFunc(all, func(a, b piece) int { return a.Start - b.Start })
	return all
}

// byRole makes one argument of all the pieces of each role, as FrameNet has it.
func byRole(all []piece) []data.Argument {
	var arguments []data.Argument
	for _, p := range all {
		role := strings.TrimPrefix(p.label, continuation)
		i := slices.IndexFunc(arguments, func(a data.Argument) bool { return a.Role == role })
		if i < 0 {
			i, arguments = len(arguments), append(arguments, data.Argument{Role: role})
		}
		arguments[i].Span = append(arguments[i].Span, p.Range)
	}
	return arguments
}

// byContinuation joins each C-X to the latest earlier X, and takes it for an X
// if there is none, as the CoNLL-2005 scorer does. The verb is no argument.
func byContinuation(all []piece) []data.Argument {
	var arguments []data.Argument
	for _, p := range all {
		role, continues := strings.CutPrefix(p.label, continuation)
		if role == "V" {
			continue
		}
		i := len(arguments) - 1
		for i >= 0 && (!continues || arguments[i].Role != role) {
			i--
		}
		if i < 0 {
			i, arguments = len(arguments), append(arguments, data.Argument{Role: role})
		}
		arguments[i].Span = append(arguments[i].Span, p.Range)
	}
	return arguments
}
