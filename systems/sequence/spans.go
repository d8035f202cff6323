package sequence

import (
	"strings"

	"reprise/data"
)

// A notation is the way in which a corpus's labels are read. It is the Type of the
// corpus's items.
type notation string

const (
	tags     notation = ""      // each token is judged by itself
	prefixed notation = "spans" // B-PER I-PER O
	bare     notation = "runs"  // PER PER O: a run of one label is a span
)

func notationOf(s *data.Sentence) notation {
	if len(s.Items) == 0 {
		return tags
	}
	return notation(s.Items[0].Type)
}

// outside is the label of a token that is in no span.
const outside = "O"

// untyped is the type of the spans that a prefix alone, such as B or I, marks.
const untyped = "span"

// A mark is what a label says about its token.
type mark struct {
	spanType     string // empty outside any span
	begins, ends bool
}

// parseLabel reads a label of IOB1, IOB2, IOE1, IOE2, IOBES, BILOU or BMES.
func parseLabel(label string) (m mark, ok bool) {
	if label == outside {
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

// malformed follows an answer that lacks the prefix that the corpus's labels have. Its
// span thus has a type that no gold span has, and is a false alarm.
const malformed = " (no prefix)"

// mark reads any label, of the corpus or of a system.
func (n notation) mark(label string) mark {
	m, ok := parseLabel(label)
	switch {
	case label == outside:
		return mark{}
	case n == bare:
		return mark{spanType: label}
	case !ok:
		return mark{spanType: label + malformed}
	}
	return m
}

// A span is a run of tokens with a type.
type span struct {
	data.Range
	spanType string
}

// spans finds the spans that labels mark. Like conlleval it needs no scheme and
// rejects no sequence: a span goes on until its type changes, a label ends it, or
// one begins another.
func (n notation) spans(answers []data.Answer) (found []span) {
	var previous mark
	for i := range answers {
		m := n.mark(answers[i].Label)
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
