package main

import (
	"fmt"
	"slices"
	"strings"

	"reprise/data"
)

type target struct {
	unit      unit
	head      int
	span      data.Span
	arguments []argument
}

type argument struct {
	role     string
	words    data.Range
	relative bool // a relative pronoun, which refers to another argument
}

func (l lexicon) targets(s sentence) ([]target, error) {
	var targets []target
	for i := range s {
		t, ok, err := l.target(s, i)
		if err != nil {
			return nil, err
		}
		if t.arguments, err = s.arguments(i); err != nil {
			return nil, err
		}
		if !ok && (len(t.arguments) > 0 || s[i].frame != "") {
			return nil, fmt.Errorf("%q has a frame or roles, but frames.txt lacks that unit", s[i].form)
		}
		if !ok {
			continue
		}
		for _, a := range t.arguments {
			if t.unit.frame.label(a.role) == "" {
				return nil, fmt.Errorf("%s has no role %s", t.unit.frame.name, a.role)
			}
		}
		targets = append(targets, t)
	}
	return targets, nil
}

// target returns the unit and span of token i, if it evokes a frame.
func (l lexicon) target(s sentence, i int) (t target, ok bool, err error) {
	t = target{head: i, span: data.TokenSpan(i)}
	name := s[i].lemma
	for _, particle := range s.children(i, "compound:prt") {
		name += " " + s[particle].lemma
		t.span = append(t.span, data.TokenSpan(particle)...)
		if particle == i+1 {
			t.span = data.Span{{Start: i, End: i + 2}}
		}
	}
	switch {
	case s[i].is("VB") && !s[i].has("amod"):
		name += ".v"
	case s[i].is("NN") && s[i].frame != "":
		name += ".n"
	}
	for _, u := range l {
		if u.name != name || s[i].frame != "" && u.frame.name != s[i].frame {
			continue
		}
		if ok {
			return t, false, fmt.Errorf("%q has several frames; choose one with @", s[i].form)
		}
		t.unit, ok = u, true
	}
	return t, ok, nil
}

func (s sentence) arguments(head int) ([]argument, error) {
	var arguments []argument
	outer := s[head].outer
	for _, i := range s.children(head) {
		if s[i].role == "" {
			continue
		}
		relative := s[i].is("WDT", "WP") && s[head].has("acl:relcl")
		if relative {
			outer = s[i].role
		}
		arguments = append(arguments, argument{s[i].role, s.phrase(i), relative})
	}
	if outer != "" {
		words, ok := s.outer(head)
		if !ok {
			return nil, fmt.Errorf("nothing outside the clause of %q can be its %s", s[head].form, outer)
		}
		arguments = append(arguments, argument{role: outer, words: words})
	}
	return arguments, nil
}

// outer returns the noun that a clause modifies, or the subject that it shares
// with a clause above it.
func (s sentence) outer(clause int) (words data.Range, ok bool) {
	above := s[clause].head
	if above == data.Root {
		return words, false
	}
	if s[clause].has("acl", "acl:relcl") {
		words = data.Range{Start: above, End: above + 1}
		for _, i := range s.children(above, "det", "amod", "compound", "flat", "nummod", "nmod:poss") {
			words = data.Range{Start: min(words.Start, s.phrase(i).Start), End: max(words.End, s.phrase(i).End)}
		}
		return words, true
	}
	controllers := s.children(above, "nsubj", "nsubj:pass")
	if s[clause].has("xcomp") {
		controllers = append(s.children(above, "obj"), controllers...)
	}
	if len(controllers) == 0 || s[controllers[0]].is("WDT", "WP") {
		return s.outer(above)
	}
	return s.phrase(controllers[0]), true
}

// asFrame returns the target's line in the manner of FrameNet.
func (t target) asFrame() string {
	arguments := slices.DeleteFunc(slices.Clone(t.arguments), func(a argument) bool { return a.relative })
	return targetLine(t.span, t.unit.name, t.unit.frame.name, arguments)
}

// asRoleset returns it in the manner of PropBank, which also labels relative
// pronouns, modal verbs and negation.
func (t target) asRoleset(s sentence) string {
	arguments := slices.Clone(t.arguments)
	for i, a := range arguments {
		arguments[i].role = t.unit.frame.label(a.role)
		if a.relative {
			arguments[i].role = "R-" + arguments[i].role
		}
	}
	for _, i := range s.children(t.head) {
		if s[i].is("MD") {
			arguments = append(arguments, argument{role: "ARGM-MOD", words: s.phrase(i)})
		} else if s[i].lemma == "not" || s[i].lemma == "never" {
			arguments = append(arguments, argument{role: "ARGM-NEG", words: s.phrase(i)})
		}
	}
	return targetLine(data.TokenSpan(t.head), t.unit.verb(), t.unit.roleset, arguments)
}

func targetLine(span data.Span, unit, frame string, arguments []argument) string {
	slices.SortFunc(arguments, func(a, b argument) int { return a.words.Start - b.words.Start })
	fields := []string{span.String(), unit, frame}
	for _, a := range arguments {
		fields = append(fields, a.role+"="+data.Span{a.words}.String())
	}
	return strings.Join(fields, " ")
}
