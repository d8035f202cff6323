package classify

import (
	"slices"
	"strconv"

	"reprise/data"
	"reprise/data/records"
	"reprise/systems/step"
	"reprise/systems/task"
)

type readRecords struct {
	splits  task.Splits
	columns Columns
}

func (r readRecords) Compute(*step.Env) (*data.Corpus, error) {
	return r.splits.Read(r.columns.readLabelled)
}

func (c Columns) readLabelled(split string, f data.File) ([]data.Sentence, error) {
	rows, err := records.ReadNamed(f, c.Names, c.wanted()...)
	if err != nil {
		return nil, err
	}
	answers, err := c.answers(f, rows)
	if err != nil {
		return nil, err
	}
	texts, err := c.sentences(split, f, rows)
	for i := range texts {
		texts[i].Answers = answers[i]
	}
	return texts, err
}

// ReadNew reads rows that need no label, each as a sentence without items. The file
// has a header with the text columns or with "text", or is like the task's files.
func (c Columns) ReadNew(split string, f data.File) ([]data.Sentence, error) {
	headers := [][]string{c.Texts}
	if len(c.Texts) == 1 {
		headers = append(headers, DefaultColumns().Texts)
	}
	for _, texts := range headers {
		found, err := records.HasColumns(f, texts)
		if err != nil {
			return nil, err
		}
		if found {
			c.Texts, c.Names = texts, nil
			break
		}
	}
	c.Categories = nil
	columns := c.wanted()
	columns[labelAt] = records.Column{}
	columns[idAt].Optional, columns[documentAt].Optional = true, true
	for k := range columns {
		columns[k].Advice = ""
	}
	rows, err := records.ReadNamed(f, c.Names, columns...)
	if err != nil {
		return nil, err
	}
	texts, err := c.sentences(split, f, rows)
	for i := range texts {
		texts[i].Items = nil
	}
	return texts, err
}

// The places of a record's values. The categories follow the texts.
const (
	idAt = iota
	documentAt
	labelAt
	textsAt
)

// wanted lists the columns to read. One that the user named must be there; an id or
// a document with its usual name need not.
func (c Columns) wanted() []records.Column {
	const noHeader = `, or columns = ["label", "text"] or the like if the file has no header; reprise init FILE guesses these`
	usual := DefaultColumns()
	columns := []records.Column{
		idAt:       {Name: c.ID, Optional: c.ID == usual.ID},
		documentAt: {Name: c.Document, Optional: c.Document == usual.Document},
		labelAt:    {Name: c.Label, List: !c.Literal, Sparse: c.Separator != "", Advice: "set label_column" + noHeader},
	}
	for _, name := range c.Texts {
		columns = append(columns, records.Column{Name: name, Sparse: len(c.Texts) > 1, Advice: "set text_column" + noHeader})
	}
	for _, name := range c.Categories {
		columns = append(columns, records.Column{Name: name, Sparse: true})
	}
	return columns
}

// sentences returns each row as a sentence with one item and no answer. It empties the
// rows as it goes, to free their memory.
func (c Columns) sentences(split string, f data.File, rows []records.Record) ([]data.Sentence, error) {
	isLabel := func(field data.Field) bool { return records.SameName(field.Name, c.Label) }
	categoriesAt := textsAt + len(c.Texts)
	sentences := make([]data.Sentence, len(rows))
	maker, lineOfID := newTextMaker(c.Texts...), map[string]int{}
	for i, row := range rows {
		s := maker.sentence(row.Values[textsAt:categoriesAt]...)
		if s.Items == nil {
			return nil, f.Errorf(row.Line, "the row has no text, or only invisible characters; remove the row")
		}
		s.ID = row.Values[idAt]
		switch line, used := lineOfID[s.ID]; {
		case s.ID == "": // so is every row's
			s.ID = split + "-" + strconv.Itoa(i+1)
		case used:
			return nil, f.Errorf(row.Line, `the id %q was already used at line %d; give each row its own, or set id_column = ""`, s.ID, line)
		default:
			lineOfID[s.ID] = row.Line
		}
		s.Document = row.Values[documentAt]
		s.Fields = slices.Clone(slices.DeleteFunc(row.Fields, isLabel))
		if categories := c.categories(row.Values[categoriesAt:]); categories != nil {
			s.Items = []data.Item{{Span: s.Items[0].Span, Categories: categories}}
		}
		sentences[i], rows[i] = s, records.Record{}
	}
	return sentences, nil
}

// categories names a row's values in the category columns.
func (c Columns) categories(values []string) (categories []string) {
	for k, value := range values {
		if value != "" {
			categories = append(categories, c.Categories[k]+"="+value)
		}
	}
	return categories
}
