// Package tokenise cuts text into sentences and Treebank-style tokens.
//
// It follows the later Penn guidelines, as the English Web Treebank and OntoNotes
// do: punctuation and clitics are split off ("ca n't", "Ann 's"), and so are
// hyphens, except after a prefix ("well - known", "non-profit"). Abbreviations,
// numbers and addresses stay whole. Nothing is respelt, so every token is a piece
// of the text.
//
// Those rules serve the scripts that have letter case. Other scripts, and symbols
// such as emoji, are cut at Unicode's word boundaries (UAX #29). That needs no
// dictionary, and so each character of Chinese or Thai is a token.
package tokenise

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/words"
)

// A Token is the text from one byte offset up to another.
type Token struct {
	Form       string
	Start, End int
}

// Forms returns the form of each token.
func Forms(tokens []Token) []string {
	forms := make([]string, len(tokens))
	for i, t := range tokens {
		forms[i] = t.Form
	}
	return forms
}

// Tokens returns a text's tokens, which cover all but its spaces.
func Tokens(text string) []Token { return AppendTokens(nil, text) }

// AppendTokens appends what [Tokens] returns.
func AppendTokens(tokens []Token, text string) []Token {
	at := 0
	for chunk := range strings.FieldsFuncSeq(text, isSpace) {
		at += strings.Index(text[at:], chunk)
		for chunk != "" {
			n, isWord := first(chunk)
			stem := n
			if isWord {
				stem = stemLength(chunk[:n])
			}
			tokens = append(tokens, Token{chunk[:stem], at, at + stem})
			if stem < n {
				tokens = append(tokens, Token{chunk[stem:n], at + stem, at + n})
			}
			chunk, at = chunk[n:], at+n
		}
	}
	return tokens
}

func isSpace(r rune) bool {
	if r < utf8.RuneSelf {
		return r <= ' ' || r == '\x7f'
	}
	return unicode.IsSpace(r) || unicode.IsControl(r) || r == '\u200b' || r == '\ufeff'
}

// isWordRune reports whether the Treebank's rules take r for part of a word.
func isWordRune(r rune) bool {
	return isCasedLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r) || strings.ContainsRune(connectors, r)
}

// connectors stand inside words: the underscore, the soft hyphen, the zero-width
// non-joiner and joiner, and the word joiner.
const connectors = "_\u00ad\u200c\u200d\u2060"

// isCasedLetter reports whether r is a letter of a script that has letter case.
func isCasedLetter(r rune) bool {
	return unicode.IsLetter(r) && (r < utf8.RuneSelf || !unicode.Is(unicode.Lo, r) || unicode.Is(unicode.Latin, r))
}

// unicodeLength returns the length of text up to its first word boundary.
func unicodeLength(chunk string) int {
	segments := words.FromString(chunk)
	segments.Next()
	return segments.End()
}

var (
	link = regexp.MustCompile(`^(?i:https?://|ftp://|mailto:|www\.)[^<>"“”\[\]]*[^<>"“”\[\].,;:!?)'’]`)
	// An e-mail address, a telephone number or date, an emoticon, or an elision.
	whole = regexp.MustCompile(`^(?:[\pL\d][\pL\d_.+-]*@[\pL\d-]+(?:\.[\pL\d-]+)*` +
		`|\d+(?:-\d+){2,}\b|\d{3}-\d{4}\b|[:;=]-?[()DP]$|['’](?i:s|m|d|re|ve|ll|em|\d\ds?)\b|\.\d+\b|(?i:w/o?|b/c)$)`)
)

// longestWhole bounds what is matched against whole, which keeps time linear.
const longestWhole = 128

// first returns the length of the first token, or of the first word with its
// clitic, in text without spaces.
func first(chunk string) (n int, isWord bool) {
	r, size := utf8.DecodeRuneInString(chunk)
	if unicode.IsLetter(r) && !isCasedLetter(r) {
		return unicodeLength(chunk), false
	}
	letters := strings.IndexFunc(chunk, func(r rune) bool { return !isCasedLetter(r) })
	if letters < 0 {
		return len(chunk), true
	}
	if len(chunk) == 1 {
		return 1, isWordRune(r)
	}
	if letters == 0 || letters+1 < len(chunk) || chunk[letters] == '/' {
		if m := link.FindStringIndex(chunk); m != nil {
			return m[1], false
		}
		if m := whole.FindStringIndex(chunk[:min(len(chunk), longestWhole)]); m != nil && (m[1] == len(chunk) || utf8.RuneStart(chunk[m[1]])) {
			return m[1], false
		}
	}
	switch {
	case isWordRune(r):
		return wordLength(chunk), true
	case strings.ContainsRune(".?!", r):
		return len(chunk) - len(strings.TrimLeft(chunk, ".?!")), false
	case strings.ContainsRune("-*=~+<>/$#`'", r):
		return len(chunk) - len(strings.TrimLeft(chunk, string(r))), false
	case size > 1:
		return unicodeLength(chunk), false
	}
	return size, false
}

// wordLength extends a word over the marks that join its parts.
func wordLength(chunk string) int {
	n, part := 0, 0
	for n < len(chunk) {
		r, size := utf8.DecodeRuneInString(chunk[n:])
		if !isWordRune(r) {
			if !joins(chunk[part:n], r, chunk[n+size:]) {
				break
			}
			part = n + size
		}
		n += size
	}
	if rest := chunk[n:]; strings.HasPrefix(rest, ".") && !strings.HasPrefix(rest, "...") && isAbbreviation(chunk[:n]) {
		n++
	}
	return n
}

// joins reports whether a mark after part of a word is inside that word.
func joins(part string, mark rune, rest string) bool {
	before, _ := utf8.DecodeLastRuneInString(part)
	after, size := utf8.DecodeRuneInString(rest)
	if !isWordRune(after) {
		return false
	}
	switch mark {
	case ',', ':', '/':
		return unicode.IsDigit(before) && unicode.IsDigit(after)
	case '.':
		// "file.doc" and "U.S" are words, but "home.Then" lacks a space.
		second, _ := utf8.DecodeRuneInString(rest[size:])
		return !unicode.IsLower(before) || !unicode.IsUpper(after) || !unicode.IsLower(second)
	case '-':
		return prefixes[strings.ToLower(part)]
	case '&':
		return unicode.IsUpper(before) && unicode.IsUpper(after)
	}
	return mark == '\'' || mark == '’'
}

// stemLength returns the length of a word without its clitic.
func stemLength(word string) int {
	if n := contractions[strings.ToLower(word)]; n > 0 && utf8.RuneStart(word[n]) {
		return n
	}
	i := strings.LastIndexAny(word, "'’")
	if i < 1 {
		return len(word)
	}
	switch strings.ToLower(strings.TrimLeft(word[i:], "'’")) {
	case "s", "m", "d", "re", "ve", "ll":
		if word[i-1] < '0' || word[i-1] > '9' { // not "1990's"
			return i
		}
	case "t":
		if i > 1 && word[i-1]|0x20 == 'n' {
			return i - 1
		}
	}
	return len(word)
}

// isAbbreviation reports whether a full stop after the word belongs to it.
func isAbbreviation(word string) bool {
	if r, size := utf8.DecodeRuneInString(word); size == len(word) {
		return unicode.IsUpper(r) && r != 'I'
	}
	lower := strings.ToLower(word)
	return titles[lower] || abbreviations[lower] || capitalised[word] ||
		strings.Contains(word, ".") && dotted.MatchString(word)
}

var dotted = regexp.MustCompile(`^\pL{1,2}(?:\.\pL)+$`)
