package outside

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"reprise/data"
	"reprise/data/records"
)

// A Scheme is what the training data shows of a task's answers.
type Scheme struct {
	Labels  map[string]bool
	Several bool // an item may have any number of labels
	Trees   bool // each item has a head
}

// SchemeOf returns the scheme of some training sentences.
func SchemeOf(train []data.Sentence) Scheme {
	s := Scheme{Labels: map[string]bool{}, Several: data.MultiLabel(train)}
	for i := range train {
		s.Trees = s.Trees || isTree(train[i].Answers)
		for _, a := range train[i].Answers {
			for _, label := range a.LabelSet() {
				s.Labels[label] = true
			}
		}
	}
	return s
}

// answer checks a reply about a sentence of n tokens. Whether its labels are those of the
// training data is judged later, as for every other model.
func (s Scheme) answer(r reply, n int) (data.Answer, error) {
	labels, err := s.labels(r.Label)
	if err != nil {
		return data.Answer{}, err
	}
	a := data.AnswerWith(labels...)
	if a.Confidence, err = parseConfidence(string(r.Confidence)); err != nil {
		return a, err
	}
	if s.Trees {
		head, err := strconv.Atoi(records.Fold(strings.TrimSpace(string(r.Head))))
		if err != nil || head < 0 || head > n {
			return a, fmt.Errorf(`the answer needs a "head": a token's number from 1 to %d, or 0 for the root`, n)
		}
		a.Head = head - 1
	}
	for _, argument := range r.Arguments {
		if argument.Role == "" || len(argument.Span) == 0 {
			return a, errors.New(`an argument lacks its role or span; write it as in {"role": "Buyer", "span": [[2, 4]]}`)
		}
		span, err := parseSpan(argument.Span, n)
		if err != nil {
			return a, fmt.Errorf("%s: %w", argument.Role, err)
		}
		a.Arguments = append(a.Arguments, data.Argument{Role: argument.Role, Span: span})
	}
	return a, nil
}

func (s Scheme) labels(given labelJSON) ([]string, error) {
	if given.list == nil {
		given = s.split(strings.TrimSpace(string(given.one)))
	}
	labels := make([]string, len(given.list))
	for i, label := range given.list {
		labels[i] = strings.TrimSpace(string(label))
	}
	switch {
	case s.Several && slices.Contains(labels, ""):
		return nil, errors.New(`the answer has no "label", or an empty one; give a list of labels, which may be []`)
	case !s.Several && len(labels) > 1:
		return nil, fmt.Errorf("found %d labels, but each item of the training data has one; give one", len(labels))
	case !s.Several && (len(labels) == 0 || labels[0] == ""):
		return nil, errors.New(`the answer has no "label"; give one`)
	}
	return labels, nil
}

// split reads several labels in one text, as in "joy, anger". The separator is the one
// that gives the most labels of the training data.
func (s Scheme) split(text string) labelJSON {
	best, most := []string{text}, 0
	if !s.Several || s.Labels[text] {
		return listOf(best)
	}
	for _, separator := range ",;|/+ " {
		parts, known := strings.FieldsFunc(text, func(r rune) bool { return r == separator }), 0
		for _, part := range parts {
			if s.Labels[strings.TrimSpace(part)] {
				known++
			}
		}
		if known > most {
			best, most = parts, known
		}
	}
	return listOf(best)
}

func parseConfidence(text string) (float64, error) {
	if text = strings.TrimSpace(text); text == "" {
		return 0, nil
	}
	// A probability has no thousands, so a comma in it is the decimal mark.
	confidence, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err == nil && confidence >= 0 && confidence <= 1 {
		return confidence, nil
	}
	return 0, fmt.Errorf("found the confidence %s; give a probability from 0 to 1, or none", text)
}

// parseSpan keeps ranges that touch apart, as the gold data and the official scorers do.
func parseSpan(ranges [][]int, n int) (data.Span, error) {
	var span data.Span
	for _, ends := range ranges {
		if len(ends) != 2 {
			return nil, fmt.Errorf("found the range %v; give its first and its last token, as in [[2, 4]]", ends)
		}
		piece, err := data.ParseSpan(fmt.Sprintf("%d-%d", ends[0], ends[1]), n)
		if err != nil {
			return nil, err
		}
		if len(span) > 0 && piece[0].Start < span[len(span)-1].End {
			return nil, fmt.Errorf("the span %v runs backwards or overlaps itself; write its ranges in order", ranges)
		}
		span = append(span, piece...)
	}
	return span, nil
}
