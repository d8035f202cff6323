package template

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

var functions = map[string]func(string) string{
	"lower":           strings.ToLower,
	"shape":           shape,
	"capitalisation":  capitalisation,
	"has_hyphen":      has(func(r rune) bool { return unicode.Is(unicode.Hyphen, r) }),
	"has_digit":       has(unicode.IsDigit),
	"has_punctuation": has(unicode.IsPunct),
}

func functionNames() []string {
	return append(slices.Sorted(maps.Keys(functions)), number, "prefix1", "prefix2", "prefix3", "suffix1", "suffix2", "suffix3")
}

// function returns the function of that name, or nil.
func function(name string) func(string) string {
	stem := strings.TrimRight(name, "0123456789")
	n, err := strconv.Atoi(name[len(stem):])
	switch {
	case err != nil || n == 0:
		return functions[name]
	case stem == "prefix":
		return func(s string) string { return prefix(s, n) }
	case stem == "suffix":
		return func(s string) string { return suffix(s, n) }
	}
	return nil
}

// prefix returns the first n characters, or all of a shorter word.
func prefix(s string, n int) string {
	for i := range s {
		if n--; n < 0 {
			return s[:i]
		}
	}
	return s
}

// suffix returns the last n characters, or all of a shorter word.
func suffix(s string, n int) string {
	start := len(s)
	for ; n > 0 && start > 0; n-- {
		_, size := utf8.DecodeLastRuneInString(s[:start])
		start -= size
	}
	return s[start:]
}

// shape writes X for capitals, x for other letters and d for digits, and each
// run once: "McDonald's" is "XxXx'x".
func shape(s string) string {
	last := rune(-1)
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsUpper(r):
			r = 'X'
		case unicode.IsLetter(r):
			r = 'x'
		case unicode.IsDigit(r):
			r = 'd'
		}
		if r == last || unicode.IsMark(r) {
			return -1
		}
		last = r
		return r
	}, s)
}

func capitalisation(s string) string {
	upper, lower := strings.IndexFunc(s, unicode.IsUpper), strings.IndexFunc(s, unicode.IsLower)
	switch {
	case upper < 0 && lower < 0:
		return "none"
	case upper < 0:
		return "lower"
	case lower < 0:
		return "upper"
	case upper == 0:
		return "initial"
	}
	return "mixed"
}

// has returns a test whose values are both fit for a conjunction.
func has(class func(rune) bool) func(string) string {
	return func(s string) string {
		if strings.ContainsFunc(s, class) {
			return "yes"
		}
		return "no"
	}
}
