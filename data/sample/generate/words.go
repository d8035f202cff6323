package main

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"reprise/data"
)

// A wordList holds what the endings of words do not tell.
type wordList struct {
	tags   map[string]string
	lemmas map[string]string // of irregular forms
	verbs  map[string]bool   // base forms
}

// readWords reads lines of a tag and its words, each perhaps with "=lemma". The
// lines that start with "verbs" list base forms.
func readWords(file data.File) (wordList, error) {
	w := wordList{map[string]string{}, map[string]string{}, map[string]bool{}}
	return w, eachLine(file, func(_ int, line string) error {
		fields := strings.Fields(line)
		for _, entry := range fields[1:] {
			if fields[0] == "verbs" {
				w.verbs[entry] = true
				continue
			}
			form, lemma, irregular := strings.Cut(entry, "=")
			w.tags[form] = fields[0]
			if irregular {
				w.lemmas[form] = lemma
			}
		}
		return nil
	})
}

// tag returns the usual tag of a word. A modifier is an adjective unless it
// looks like a participle.
func (w wordList) tag(form string, first, modifier bool) string {
	lower := strings.ToLower(form)
	switch initial := rune(form[0]); {
	case unicode.IsUpper(initial) && !first && !modifier && form != "I":
		return "NNP"
	case w.tags[lower] != "":
		return w.tags[lower]
	case unicode.IsDigit(initial):
		return "CD"
	case strings.HasSuffix(lower, "ed"):
		return "VBD"
	case modifier && strings.HasSuffix(lower, "ing"):
		return "VBG"
	case modifier:
		return "JJ"
	case strings.HasSuffix(lower, "ly"):
		return "RB"
	case strings.HasSuffix(lower, "s") && !strings.HasSuffix(lower, "ss"):
		return "NNS"
	}
	return "NN"
}

var (
	verbEnding = regexp.MustCompile(`(ed|ing|es|s)$`)
	sibilant   = regexp.MustCompile(`(ch|sh|x|ss|to)es$`)
)

func (w wordList) lemma(t *token) (string, error) {
	lower := strings.ToLower(t.form)
	switch {
	case t.tag == "NNP" || t.form == "I":
		return t.form, nil
	case t.tag == "VB":
		return lower, nil
	case w.lemmas[lower] != "" && t.is(w.tags[lower][:2]):
		return w.lemmas[lower], nil
	case t.tag == "NNS" && strings.HasSuffix(lower, "ies"):
		return strings.TrimSuffix(lower, "ies") + "y", nil
	case t.tag == "NNS" && sibilant.MatchString(lower):
		return strings.TrimSuffix(lower, "es"), nil
	case t.tag == "NNS":
		return strings.TrimSuffix(lower, "s"), nil
	case !t.is("VB") || t.tag == "VBP":
		return lower, nil
	}
	stem := verbEnding.ReplaceAllString(lower, "")
	short := stem[:len(stem)-1]
	for _, base := range []string{stem, stem + "e", short, short + "y"} {
		if w.verbs[base] {
			return base, nil
		}
	}
	return "", fmt.Errorf("add the base form of %q to words.txt", lower)
}
