package outside

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"reprise/data"
	"reprise/data/records"
)

// A scheme is what the training data shows of a task's answers.
type scheme struct {
	labels map[string]bool
	folded map[string]string // a label by its folded spelling
	trees  bool
}

func schemeOf(train []data.Sentence) scheme {
	s := scheme{labels: map[string]bool{}, folded: map[string]string{}}
	for i := range train {
		s.trees = s.trees || isTree(train[i].Answers)
		for _, a := range train[i].Answers {
			if !s.labels[a.Label] {
				s.labels[a.Label], s.folded[records.Fold(a.Label)] = true, a.Label
			}
		}
	}
	return s
}

// answer checks a reply about a sentence of n tokens.
func (s scheme) answer(r reply, n int) (data.Answer, error) {
	a := data.Answer{Label: strings.TrimSpace(string(r.Label)), Confidence: r.Confidence}
	switch {
	case a.Label == "":
		return a, errors.New(`the answer has no "label"; give one`)
	case !s.labels[a.Label] && s.folded[records.Fold(a.Label)] != "":
		return a, fmt.Errorf("found the label %q, which the training data spells %q; spell it so", a.Label, s.folded[records.Fold(a.Label)])
	case !(a.Confidence >= 0 && a.Confidence <= 1):
		return a, fmt.Errorf("found the confidence %v; give a probability from 0 to 1, or none", a.Confidence)
	case s.trees && (r.Head == nil || *r.Head < 0 || *r.Head > n):
		return a, fmt.Errorf(`the answer needs a "head": a token's number from 1 to %d, or 0 for the root`, n)
	case s.trees:
		a.Head = *r.Head - 1
	}
	for _, argument := range r.Arguments {
		parts := make([]string, len(argument.Span))
		for i, ends := range argument.Span {
			if len(ends) != 2 {
				return a, fmt.Errorf("found the range %v; give its first and its last token, as in [[2, 4]]", ends)
			}
			parts[i] = fmt.Sprintf("%d-%d", ends[0], ends[1])
		}
		if argument.Role == "" || len(parts) == 0 {
			return a, errors.New(`an argument lacks its role or span; write it as in {"role": "Buyer", "span": [[2, 4]]}`)
		}
		span, err := data.ParseSpan(strings.Join(parts, ","), n)
		if err != nil {
			return a, fmt.Errorf("%s: %w", argument.Role, err)
		}
		a.Arguments = append(a.Arguments, data.Argument{Role: argument.Role, Span: span})
	}
	return a, nil
}

// A sheet holds answers by item ID.
type sheet map[string]data.Answer

// readSheet reads answers to any of the sentences' items. A sentence's ID stands
// for its item if it has only one.
func readSheet(files []data.File, sentences []data.Sentence, known scheme) (sheet, error) {
	type item struct {
		id     string
		tokens int
	}
	items, example := map[string]item{}, ""
	for i := range sentences {
		s := &sentences[i]
		for k := range s.Items {
			example = data.ItemID(s.ID, k)
			items[example] = item{example, len(s.Forms)}
		}
		if _, taken := items[s.ID]; len(s.Items) == 1 && !taken {
			items[s.ID] = items[example]
		}
	}
	type place struct {
		path string
		line int
	}
	answers, places := sheet{}, map[string]place{}
	for _, f := range files {
		err := readReplies(f, func(line int, r reply) error {
			asked, ok := items[strings.TrimSpace(string(r.ID))]
			if !ok {
				return f.Errorf(line, "no item has the id %q; the ids look like %q", r.ID, example)
			}
			if first, ok := places[asked.id]; ok {
				return f.Errorf(line, "the item %q was already answered at %s:%d; answer each item once", r.ID, first.path, first.line)
			}
			a, err := known.answer(r, asked.tokens)
			if err != nil {
				return f.Errorf(line, "%v", err)
			}
			answers[asked.id], places[asked.id] = a, place{f.Path, line}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return answers, nil
}

// lookUp returns the answer to every item, or blames the file for those that it lacks.
func (s sheet) lookUp(sentences []data.Sentence, f data.File, advice string) ([][]data.Answer, error) {
	answers := make([][]data.Answer, len(sentences))
	first, missing, total := "", 0, 0
	for i := range sentences {
		for k := range sentences[i].Items {
			id := data.ItemID(sentences[i].ID, k)
			a, ok := s[id]
			if total++; !ok {
				first, missing = cmp.Or(first, id), missing+1
			}
			answers[i] = append(answers[i], a)
		}
	}
	if missing > 0 {
		return nil, f.Errorf(0, "no answer for %d of the %d items, the first of them %q; %s", missing, total, first, advice)
	}
	return answers, nil
}
