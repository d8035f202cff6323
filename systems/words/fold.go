package words

import (
	"strings"
	"unicode"
)

// plain undoes the Penn Treebank's spellings of brackets and quotes, and the
// typographer's, so that corpora agree on them.
func plain(word string) string {
	switch word {
	case "-LRB-", "-lrb-":
		return "("
	case "-RRB-", "-rrb-":
		return ")"
	case "-LSB-", "-lsb-":
		return "["
	case "-RSB-", "-rsb-":
		return "]"
	case "-LCB-", "-lcb-":
		return "{"
	case "-RCB-", "-rcb-":
		return "}"
	case "``", "''", "“", "”":
		return `"`
	}
	return word
}

// fold returns the spelling under which a word is learnt: in lower case, with
// every digit a zero. A few million tokens are too few to tell such variants apart.
func fold(word string) string {
	return plain(strings.Map(func(r rune) rune {
		switch {
		case '1' <= r && r <= '9':
			return '0'
		case r == '‘' || r == '’' || r == '`':
			return '\''
		}
		return unicode.ToLower(r)
	}, word))
}

// An index finds a word's place in a list that has the commonest words first.
type index map[string]int32

// newIndex also enters each word under its folded spelling, unless that is taken.
func newIndex(words []string) index {
	x := make(index, len(words))
	for i, word := range words {
		if _, taken := x[word]; !taken {
			x[word] = int32(i)
		}
	}
	for i, word := range words {
		folded := fold(word)
		if _, taken := x[folded]; !taken {
			x[folded] = int32(i)
		}
	}
	return x
}

// find tries the word as it is, then in lower case, then any word that folds alike.
func (x index) find(word string) (int, bool) {
	i, ok := x[word]
	if !ok {
		i, ok = x[strings.ToLower(word)]
	}
	if !ok {
		i, ok = x[fold(word)]
	}
	return int(i), ok
}

func (x index) has(word string) bool {
	_, ok := x.find(word)
	return ok
}
