package outside

import (
	"cmp"
	"fmt"
	"strings"

	"reprise/data"
)

// A sheet holds answers by item ID.
type sheet map[string]data.Answer

// An askedItem is an item that a reply may answer.
type askedItem struct {
	id     string
	tokens int // in its sentence
}

// askedItems returns the items of some splits by their IDs, and one ID as an example. A
// sentence's ID stands for its item if it has only one.
func askedItems(splits [][]data.Sentence) (items map[string]askedItem, example string) {
	items = map[string]askedItem{}
	for _, sentences := range splits {
		for i := range sentences {
			s := &sentences[i]
			for k := range s.Items {
				example = data.ItemID(s.ID, k)
				items[example] = askedItem{example, len(s.Forms)}
			}
			if _, taken := items[s.ID]; len(s.Items) == 1 && !taken {
				items[s.ID] = items[example]
			}
		}
	}
	return items, example
}

// readSheet reads answers to any of the items of some splits.
func readSheet(files []data.File, splits [][]data.Sentence, scheme Scheme) (sheet, error) {
	items, example := askedItems(splits)
	answers := sheet{}
	answeredAt := map[string]string{}
	for _, f := range files {
		replies, err := readReplies(f, splits, scheme)
		if err != nil {
			return nil, err
		}
		for _, r := range replies {
			asked, ok := items[strings.TrimSpace(string(r.ID))]
			if !ok {
				return nil, f.Errorf(r.line, "no item has the id %q; the ids look like %q", r.ID, example)
			}
			if first, ok := answeredAt[asked.id]; ok {
				return nil, f.Errorf(r.line, "the item %q was already answered at %s; answer each item once. "+
					`If the files come from different seeds, name them as in file = "seed{seed}.csv"`, r.ID, first)
			}
			if answers[asked.id], err = scheme.answer(r, asked.tokens); err != nil {
				return nil, f.Errorf(r.line, "%v", err)
			}
			answeredAt[asked.id] = fmt.Sprintf("%s:%d", f.Path, r.line)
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
			total++
			if !ok {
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
