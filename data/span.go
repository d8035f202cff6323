package data

import (
	"fmt"
	"strconv"
	"strings"
)

// ParseSpan reads what [Span.String] writes, for a sentence of n tokens. It joins
// ranges that touch, so that "2,3" equals "2-3".
func ParseSpan(text string, n int) (Span, error) {
	var span Span
	// Word processors turn the hyphen between two numbers into a dash.
	for part := range strings.SplitSeq(strings.ReplaceAll(text, "–", "-"), ",") {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		first, err1 := strconv.Atoi(strings.TrimSpace(from))
		last, err2 := strconv.Atoi(strings.TrimSpace(to))
		end := 0
		if len(span) > 0 {
			end = span[len(span)-1].End
		}
		switch {
		case err1 != nil || err2 != nil:
			return nil, fmt.Errorf("found %q where a span was due; write token numbers, as in 3, 2-4 or 2-4,7", text)
		case first < 1 || last > n:
			return nil, fmt.Errorf("the span %s lies outside the sentence; its tokens are numbered from 1 to %d", text, n)
		case last < first || first <= end:
			return nil, fmt.Errorf("the span %s runs backwards or overlaps itself; write its tokens in order", text)
		case end > 0 && first == end+1:
			span[len(span)-1].End = last
		default:
			span = append(span, Range{first - 1, last})
		}
	}
	return span, nil
}

// SpaceAfter names the column that holds what stood between each token and the
// next, for sentences that were cut from running text.
const SpaceAfter = "space_after"

// TextColumn names the column that says which of a row's texts each token is from,
// by the name of that text's [Field]. Only rows with several texts have it.
const TextColumn = "text_column"

// Text returns the words of a span, spaced as they were typed if that is known,
// with " ... " at each gap.
func (s *Sentence) Text(span Span) string {
	spaces := s.Column(SpaceAfter)
	var b strings.Builder
	for k, r := range span {
		if k > 0 {
			b.WriteString(" ... ")
		}
		for i := r.Start; i < r.End; i++ {
			b.WriteString(s.Forms[i])
			switch {
			case i == r.End-1:
			case spaces == nil:
				b.WriteByte(' ')
			default:
				b.WriteString(spaces[i])
			}
		}
	}
	return b.String()
}
