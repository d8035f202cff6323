// Package lemmatise learns from a treebank how to turn a tagged word into its lemma.
//
// Each training word gives an edit: keep or lower its case, cut so many bytes off
// its end, and add an ending. A word that was seen with its tag takes its
// commonest edit. Any other takes the commonest edit among the distinct words
// with its tag and the longest ending that they share, so "blorried" follows
// "carried" and "worried".
package lemmatise

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"reprise/data"
)

const (
	longestEnding = 6 // in bytes
	leastSupport  = 2 // distinct words behind an ending's edit, so that "went" teaches nothing about "spent"
)

// An Edit turns a form into its lemma.
type Edit struct {
	Lower    bool
	Cut, Add string
}

// A Key is a word, or an ending, with a tag.
type Key struct{ Text, Tag string }

// A Lemmatiser is safe for concurrent use. The zero value lowers the case.
type Lemmatiser struct {
	Words, Endings map[Key]Edit
}

func newEdit(form, lemma string) Edit {
	e := Edit{Lower: lemma == strings.ToLower(lemma)}
	if e.Lower {
		form = strings.ToLower(form)
	}
	n := 0
	for n < min(len(form), len(lemma)) && form[n] == lemma[n] {
		n++
	}
	for n > 0 && n < len(form) && !utf8.RuneStart(form[n]) {
		n--
	}
	e.Cut, e.Add = form[n:], lemma[n:]
	return e
}

func (e Edit) apply(form string) (lemma string, ok bool) {
	if e.Lower {
		form = strings.ToLower(form)
	}
	stem, ok := strings.CutSuffix(form, e.Cut)
	return stem + e.Add, ok && stem+e.Add != ""
}

// votes counts the edits of each key.
type votes map[Key]map[Edit]int

func (v votes) add(k Key, e Edit) {
	if v[k] == nil {
		v[k] = map[Edit]int{}
	}
	v[k][e]++
}

// winners returns each key's commonest edit. Ties are broken by a total order,
// so the order of the maps does not matter.
func (v votes) winners(least int) map[Key]Edit {
	winners := map[Key]Edit{}
	for k, counts := range v {
		var best Edit
		most := 0
		for e, n := range counts {
			if cmp.Or(n-most, len(best.Cut)-len(e.Cut), cmp.Compare(best.Cut, e.Cut), cmp.Compare(best.Add, e.Add)) > 0 ||
				n == most && e.Cut == best.Cut && e.Add == best.Add && e.Lower {
				best, most = e, n
			}
		}
		if most >= least {
			winners[k] = best
		}
	}
	return winners
}

// Train learns from the sentences that have tags and lemmas.
func Train(sentences []data.Sentence) *Lemmatiser {
	words := votes{}
	for _, s := range sentences {
		for i, lemma := range s.Lemmas {
			if s.Tags != nil && lemma != "_" {
				words.add(Key{s.Forms[i], s.Tags[i]}, newEdit(s.Forms[i], lemma))
			}
		}
	}
	l := &Lemmatiser{Words: words.winners(1)}
	endings := votes{}
	for k, e := range l.Words {
		lower := strings.ToLower(k.Text)
		for n := len(e.Cut); n <= min(longestEnding, len(lower)); n++ {
			endings.add(Key{lower[len(lower)-n:], k.Tag}, e)
		}
	}
	l.Endings = endings.winners(leastSupport)
	return l
}

// Lemma returns the lemma of a form with a tag.
func (l *Lemmatiser) Lemma(form, tag string) string {
	lower := strings.ToLower(form)
	for _, word := range []string{form, lower} {
		if e, seen := l.Words[Key{word, tag}]; seen {
			lemma, _ := e.apply(word)
			return lemma
		}
	}
	for n := min(longestEnding, len(lower)-1); n >= 0; n-- {
		if e, seen := l.Endings[Key{lower[len(lower)-n:], tag}]; seen {
			if lemma, ok := e.apply(form); ok {
				return lemma
			}
		}
	}
	return lower
}

// Lemmas returns the lemma of each token.
func (l *Lemmatiser) Lemmas(forms, tags []string) []string {
	lemmas := make([]string, len(forms))
	for i, form := range forms {
		lemmas[i] = l.Lemma(form, tags[i])
	}
	return lemmas
}
