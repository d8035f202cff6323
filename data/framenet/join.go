package framenet

import (
	"slices"
	"sort"
	"strings"

	"reprise/data"
)

// Join returns the corpus with the tokens, tags, lemmas and Stanford trees of
// the published parses, and every target and role moved to those tokens.
//
// The parses rewrite quotes, brackets and other characters, and follow another
// split. So a sentence is found by its ASCII letters and digits, and a token by
// how many of those precede it.
func Join(corpus *data.Corpus, parses data.Source) (*data.Corpus, error) {
	all, err := readParses(parses)
	if err != nil {
		return nil, err
	}
	byLetters := map[string][]*data.Sentence{}
	for i := range all {
		key := letters(all[i].Forms...)
		byLetters[key] = append(byLetters[key], &all[i])
	}
	joined := *corpus
	joined.Convention = data.Stanford
	for _, split := range corpus.Splits() {
		var sentences []data.Sentence
		for _, s := range split.Sentences {
			matches := byLetters[letters(s.Forms...)]
			if len(matches) == 0 {
				if len(s.Items) == 0 {
					continue
				}
				return nil, parses.File(".").Errorf(0, "found no parse of sentence %s, %.60q; these parses are for FrameNet 1.5, so parse any other text with syntax = \"pipeline\"",
					s.ID, strings.Join(s.Forms, " "))
			}
			exact := slices.IndexFunc(matches, func(p *data.Sentence) bool { return slices.Equal(p.Forms, s.Forms) })
			sentences = append(sentences, move(s, *matches[max(exact, 0)]))
		}
		joined.Set(split.Name, sentences)
	}
	return &joined, nil
}

// letters returns the ASCII letters, lower-cased, and digits of some words.
func letters(forms ...string) string {
	var kept []byte
	for _, form := range forms {
		for _, c := range []byte(form) {
			if lower := c | 0x20; 'a' <= lower && lower <= 'z' || '0' <= c && c <= '9' {
				kept = append(kept, lower)
			}
		}
	}
	return string(kept)
}

// move puts a sentence's annotation on the tokens of its parse.
func move(s, parse data.Sentence) data.Sentence {
	onto := align(s.Forms, parse.Forms)
	moved := func(span data.Span) data.Span {
		ranges := make(data.Span, len(span))
		for i, r := range span {
			ranges[i] = data.Range{Start: onto[r.Start].Start, End: max(onto[r.Start].End, onto[r.End-1].End)}
		}
		return ordered(ranges)
	}
	parse.ID, parse.Document = s.ID, s.Document
	parse.Items, parse.Answers = slices.Clone(s.Items), slices.Clone(s.Answers)
	for i := range parse.Items {
		parse.Items[i].Span = moved(s.Items[i].Span)
		arguments := slices.Clone(s.Answers[i].Arguments)
		for k := range arguments {
			arguments[k].Span = moved(arguments[k].Span)
		}
		parse.Answers[i].Arguments = arguments
	}
	return parse
}

// align gives the tokens of to that each token of from covers; never none. Both
// have the same letters. Punctuation has no letters, so it is paired in order
// with the punctuation at the same place, or else falls to the nearest word.
func align(from, to []string) []data.Range {
	starts := make([]int, len(to)+1)
	for i, form := range to {
		starts[i+1] = starts[i] + len(letters(form))
	}
	holding := func(letter int) int { return sort.SearchInts(starts, letter+1) - 1 }

	onto := make([]data.Range, len(from))
	position, next := 0, 0 // letters so far, and the token of to after the last one used
	for i, form := range from {
		n := len(letters(form))
		switch {
		case n > 0:
			onto[i] = data.Range{Start: holding(position), End: holding(position+n-1) + 1}
		case next == 0 || next < len(to) && starts[next] == position && (starts[next+1] == position || strings.HasPrefix(to[next], form)):
			onto[i] = data.Range{Start: next, End: next + 1}
		default:
			onto[i] = data.Range{Start: next - 1, End: next}
		}
		position, next = position+n, onto[i].End
	}
	return onto
}
