package classify

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"reprise/data"
	"reprise/data/records"
	"reprise/systems/step"
	"reprise/systems/syntax/tokenise"
	"reprise/systems/task"
)

// newText returns a text as a sentence with its one item. It has no item if it
// has no token.
func newText(text string) data.Sentence {
	tokens := tokenise.Tokens(text)
	if len(tokens) == 0 {
		return data.Sentence{}
	}
	spaces := make([]string, len(tokens))
	for i, next := range tokens[1:] {
		spaces[i] = text[tokens[i].End:next.Start]
	}
	return data.Sentence{
		Forms:   tokenise.Forms(tokens),
		Columns: []data.Column{{Name: data.SpaceAfter, Values: spaces}},
		Items:   []data.Item{{Span: data.Span{{End: len(tokens)}}}},
	}
}

type readRecords struct {
	splits  task.Splits
	columns Columns
}

func (r readRecords) Compute(*step.Env) (*data.Corpus, error) {
	c, err := r.splits.Read(r.columns.read)
	if err != nil {
		return nil, err
	}
	noteLabels(c)
	return c, nil
}

// ReadTexts reads new text from the column "text", with "id" and "document" if the
// file has them. Each row is a sentence without items.
func ReadTexts(split string, f data.File) ([]data.Sentence, error) {
	c := Defaults().Columns
	c.Label = ""
	texts, err := c.read(split, f)
	for i := range texts {
		texts[i].Items, texts[i].Answers = nil, nil
	}
	return texts, err
}

func (c Columns) read(split string, f data.File) ([]data.Sentence, error) {
	// A column that the user named must be there; one with its usual name need not.
	usual := Defaults()
	columns := []records.Column{
		{Name: c.Text}, {Name: c.Label},
		{Name: c.ID, Optional: c.ID == usual.ID}, {Name: c.Document, Optional: c.Document == usual.Document},
	}
	for _, name := range c.Categories {
		columns = append(columns, records.Column{Name: name, Sparse: true})
	}
	rows, err := records.Read(f, columns...)
	if err != nil {
		return nil, err
	}
	texts, lines := make([]data.Sentence, len(rows)), map[string]int{}
	for i, row := range rows {
		text, label, id, document, categories := row.Values[0], row.Values[1], row.Values[2], row.Values[3], row.Values[4:]
		s := newText(text)
		if s.Items == nil {
			return nil, f.Errorf(row.Line, "the text holds only invisible characters; remove the row")
		}
		s.ID, s.Document, s.Answers = cmp.Or(id, split+"-"+strconv.Itoa(i+1)), document, []data.Answer{{Label: label}}
		if line, ok := lines[s.ID]; ok {
			return nil, f.Errorf(row.Line, `the id %q was already used at line %d; give each row its own, or set id_column = ""`, s.ID, line)
		}
		for k, value := range categories {
			if value != "" {
				s.Items[0].Categories = append(s.Items[0].Categories, c.Categories[k]+"="+value)
			}
		}
		texts[i], lines[s.ID] = s, row.Line
	}
	return texts, nil
}

// noteLabels points out labels that are probably slips.
func noteLabels(c *data.Corpus) {
	trained := countLabels(c.Train)
	all := countLabels(c.Sentences())
	spellings := map[string]string{}
	var unseen []string
	for _, label := range slices.Sorted(maps.Keys(all)) {
		if other, ok := spellings[records.Fold(label)]; ok {
			c.Notes = append(c.Notes, fmt.Sprintf("The labels %q and %q look like one, but count as two.", other, label))
		}
		spellings[records.Fold(label)] = label
		if trained[label] == 0 {
			unseen = append(unseen, label)
		}
	}
	if len(unseen) > 0 {
		c.Notes = append(c.Notes, fmt.Sprintf("The training data lacks %d of the labels, such as %q.", len(unseen), unseen[0]))
	}
}

func countLabels(texts []data.Sentence) map[string]int {
	counts := map[string]int{}
	for i := range texts {
		for _, a := range texts[i].Answers {
			counts[a.Label]++
		}
	}
	return counts
}
