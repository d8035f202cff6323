package sequence

import (
	"regexp"
	"strings"

	"reprise/data"
	"reprise/systems/learn/crf"
)

// untyped is the type of the spans that bare labels, such as B and I, mark.
const untyped = "span"

// A mark is what a label says about its token.
type mark struct {
	spanType     string // empty outside any span
	begins, ends bool
}

// parseLabel reads a label of IOB1, IOB2, IOE1, IOE2, IOBES, BILOU or BMES.
func parseLabel(label string) (m mark, ok bool) {
	if label == "O" {
		return mark{}, true
	}
	prefix, spanType, typed := strings.Cut(label, "-")
	if !typed {
		spanType = untyped
	}
	if len(prefix) != 1 || !strings.Contains("BIMELSU", prefix) || spanType == "" {
		return mark{}, false
	}
	return mark{spanType, strings.Contains("BSU", prefix), strings.Contains("ELSU", prefix)}, true
}

// A span is a run of tokens with a type.
type span struct {
	data.Range
	spanType string
}

// spans finds the spans that labels mark. Like conlleval it needs no scheme and
// rejects no sequence: a span goes on until its type changes, a label ends it, or
// one begins another. A label that is no mark is outside.
func spans(answers []data.Answer) (found []span) {
	var previous mark
	for i := range answers {
		m, _ := parseLabel(answers[i].Label)
		switch {
		case m.spanType == "":
		case m.begins || previous.ends || m.spanType != previous.spanType:
			found = append(found, span{data.Range{Start: i, End: i + 1}, m.spanType})
		default:
			found[len(found)-1].End++
		}
		previous = m
	}
	return found
}

// looksLikeMark also matches what was meant as a mark, such as b-np, B_NP or NP-B.
var looksLikeMark = regexp.MustCompile(`^(?i:[BIMELSU]([-_].+)?|.+[-_][BIES])$`)

// beginsOrContinues tells the marks that every scheme has from tags such as S and L-ACC.
var beginsOrContinues = regexp.MustCompile(`^(?i:[BI]([-_].+)?|.+[-_][BI])$`)

// markSpans reports whether most labels other than O look like marks. It is
// generous, so that a mistyped label is refused, and does not quietly turn the
// scores of spans into those of tags.
func markSpans(sentences []data.Sentence) bool {
	marks, others, inside := 0, 0, false
	for label, n := range countLabels(sentences) {
		switch {
		case label == "O" || label == "o" || label == "0":
		case looksLikeMark.MatchString(label):
			marks += n
			inside = inside || beginsOrContinues.MatchString(label)
		default:
			others += n
		}
	}
	return inside && marks > others
}

func countLabels(sentences []data.Sentence) map[string]int {
	counts := map[string]int{}
	for i := range sentences {
		for k := range sentences[i].Answers {
			counts[sentences[i].Answers[k].Label]++
		}
	}
	return counts
}

func checkLabelCount(file data.File, sentences []data.Sentence) error {
	if n := len(countLabels(sentences)); n > crf.MaxLabels {
		return file.Errorf(0, "the file has %d different labels, and the limit is %d; check that columns names the columns in their order", n, crf.MaxLabels)
	}
	return nil
}
