package syntax

import (
	"slices"
	"strings"

	"reprise/data"
)

// spellings maps the Penn Treebank's escapes and typographic marks to the plain
// characters of other corpora.
var spellings = strings.NewReplacer(
	"-LRB-", "(", "-RRB-", ")", "-LSB-", "[", "-RSB-", "]", "-LCB-", "{", "-RCB-", "}",
	"-lrb-", "(", "-rrb-", ")", "-lsb-", "[", "-rsb-", "]", "-lcb-", "{", "-rcb-", "}",
	"``", `"`, "''", `"`, "“", `"`, "”", `"`, "`", "'", "‘", "'", "’", "'",
	"—", "--", "–", "-", "…", "...", `\/`, "/",
)

// plainWord spells brackets, quotes and dashes in one way, so that a model
// trained on one corpus knows them in another.
func plainWord(form string) string {
	if !strings.ContainsAny(form, "-`'\\“”‘’—–…") {
		return form
	}
	return spellings.Replace(form)
}

func plainWords(forms []string) []string { return mapped(forms, plainWord) }

func lowerCased(forms []string) []string { return mapped(forms, strings.ToLower) }

func mapped(words []string, f func(string) string) []string {
	result := make([]string, len(words))
	for i, w := range words {
		result[i] = f(w)
	}
	return result
}

// wordsKey is equal for sentences of the same tokens.
func wordsKey(forms []string) string { return strings.Join(plainWords(forms), "\x00") }

// copyCorpus returns a copy whose sentences' columns may be replaced, and those
// sentences, split after split.
func copyCorpus(corpus *data.Corpus) (*data.Corpus, []*data.Sentence) {
	c := *corpus
	var sentences []*data.Sentence
	for _, split := range corpus.Splits() {
		copies := slices.Clone(split.Sentences)
		c.Set(split.Name, copies)
		sentences = append(sentences, pointers(copies)...)
	}
	return &c, sentences
}

func pointers(sentences []data.Sentence) []*data.Sentence {
	result := make([]*data.Sentence, len(sentences))
	for i := range sentences {
		result[i] = &sentences[i]
	}
	return result
}
