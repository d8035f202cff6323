package tokenise

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"reprise/data"
)

// Sentences returns the words of each sentence of a text.
func Sentences(text string) [][]string {
	var sentences [][]string
	for _, tokens := range Split(text) {
		sentences = append(sentences, Forms(tokens))
	}
	return sentences
}

// Split returns the tokens of each sentence of a text. A sentence ends at an
// empty line, at [data.MaxSentenceTokens], or at a full stop, question mark or
// exclamation mark with the quotes and brackets that close after it. A single
// line break is a space.
func Split(text string) [][]Token {
	tokens := Tokens(text)
	var sentences [][]Token
	start, stop := 0, 0 // stop is the last token that does not close a quote or bracket
	for i := range tokens {
		if i == start || !closes(tokens[i-1], tokens[i]) {
			stop = i
		}
		if i+1 == len(tokens) || i+1-start == data.MaxSentenceTokens ||
			hasEmptyLine(text[tokens[i].End:tokens[i+1].Start]) ||
			!closes(tokens[i], tokens[i+1]) && ends(tokens[stop].Form, stop < i, tokens[i+1].Form) {
			sentences, start = append(sentences, tokens[start:i+1:i+1]), i+1
		}
	}
	return sentences
}

func hasEmptyLine(gap string) bool {
	return strings.Count(gap, "\n") > 1 || strings.Count(gap, "\r") > 1 || strings.ContainsRune(gap, '\u2029')
}

// closes reports whether a token closes a quote or a bracket. A straight quote
// does if it touches the token before it.
func closes(before, t Token) bool {
	switch t.Form {
	case ")", "]", "}", "”", "’", "»", "''", "」", "』", "）":
		return true
	}
	return (t.Form == `"` || t.Form == "'") && before.End == t.Start
}

// otherStops end a sentence in Chinese and Japanese, and in the Arabic, Indic,
// Armenian, Ethiopic, Myanmar and Khmer scripts.
const otherStops = "。！？؟۔।॥։።။។"

// ends reports whether a sentence ends at stop, given the word that follows.
// Web text often starts a sentence in lower case, but a lower-case word after a
// closing quote, an ellipsis or an abbreviation continues it.
func ends(stop string, closed bool, next string) bool {
	r, _ := utf8.DecodeRuneInString(next)
	switch {
	case r == ',' || r == ';' || r == ':' || r == '.':
		return false
	case strings.Trim(stop, ".…") == "" && stop != ".":
		return unicode.IsUpper(r) && next != "I"
	case strings.Trim(stop, ".?!") == "":
		return !closed || !unicode.IsLower(r)
	case strings.Trim(stop, otherStops) == "":
		return !strings.ContainsRune(otherStops, r)
	case strings.HasSuffix(stop, "."):
		return openers[next] && !titles[strings.ToLower(stop[:len(stop)-1])]
	}
	return false
}
