package mistakes

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"reprise/reports/format"
	"reprise/reports/prose"
	"reprise/reports/results"
	"reprise/reports/table"
)

// A Limit is the length of a list; zero for no limit.
type Limit int

func (l Limit) of(n int) int {
	if l > 0 {
		return min(n, int(l))
	}
	return n
}

// caption adds how many of a list's entries are shown.
func (l Limit) caption(text string, all int) string {
	if shown := l.of(all); shown < all {
		return fmt.Sprintf("%s (the first %d of %d; --limit 0 lists all).", text, shown, all)
	}
	return fmt.Sprintf("%s (%d).", text, all)
}

// The columns of a listing.
const (
	tokensColumn = iota
	categoryColumn
	goldColumn
	predictedColumn
	confidenceColumn
	sentenceColumn
)

const itemStub = "Item"

const noTextNote = "The text of this corpus is in neither the database nor the cache; " +
	"run the experiment again to see the sentences."

// Listing shows mistakes in their sentences, also those of a licensed corpus if its
// words are at hand.
func Listing(e *results.Experiment, name, caption string, wrong []Mistake, limit Limit) *table.Table {
	t := &table.Table{
		Name: name, Caption: limit.caption(caption, len(wrong)), Stubs: []string{itemStub},
		Columns: table.Titles("Tokens", "Category", "Gold", "Predicted", "Confidence", "Sentence"),
	}
	locator := Locator{Experiment: e, Licensed: true}
	for _, m := range wrong[:limit.of(len(wrong))] {
		p := locator.Passage(m)
		cells := []table.Cell{
			tokensColumn:    {Word: p.Span},
			categoryColumn:  {Word: strings.Join(m.Outcome.Categories, ", ")},
			goldColumn:      {Word: m.GoldLabel()},
			predictedColumn: {Word: m.PredictedLabel()},
			sentenceColumn:  {Word: p.Text()},
		}
		if m.Confidence > 0 {
			cells[confidenceColumn].Figure = table.Round(m.Confidence, 3)
		}
		if p.Pieces == nil {
			t.Notes = []string{noTextNote}
		}
		t.Rows = append(t.Rows, table.Row{Heads: table.Heads(p.ID), Cells: cells})
	}
	if e.Sample && len(wrong) > 0 {
		t.Notes = append(t.Notes, results.SampleNote)
	}
	return t
}

// A Section is what a command says of one split.
type Section struct {
	Split   string
	Heading string // shown in text only
	Tables  []*table.Table
}

// PrintSections is like [table.Print]. As text it gives each item of a listing a
// paragraph, since a sentence is too long for a column.
func PrintSections(w io.Writer, as, experiment string, sections []Section) error {
	var text strings.Builder
	var tables []*table.Table
	for _, s := range sections {
		text.WriteString(s.Heading + "\n\n")
		for _, t := range s.Tables {
			text.WriteString(asText(t) + "\n")
			if len(sections) > 1 {
				t.Name += "-" + format.Slug(s.Split)
				t.Caption = prose.Paragraph(t.Caption, "The split is "+s.Split)
			}
			t.Label = "tab:" + t.Name
			tables = append(tables, t)
		}
	}
	if cmp.Or(as, "text") != "text" {
		return table.Print(w, as, experiment, tables)
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func asText(t *table.Table) string {
	if len(t.Rows) > 0 && t.Stubs[0] != itemStub {
		return t.Text()
	}
	var b strings.Builder
	b.WriteString(t.Caption + "\n")
	for _, row := range t.Rows {
		gold, predicted := row.Cells[goldColumn].Word, row.Cells[predictedColumn].Word
		line := fmt.Sprintf("%s  gold %s, predicted %s", row.Heads[0].Text, gold, predicted)
		if confidence := row.Cells[confidenceColumn].Figure; confidence != "" {
			line += " (" + confidence + ")"
		}
		if category := row.Cells[categoryColumn].Word; category != "" && category != gold && category != predicted {
			line += "  in " + category
		}
		passage := cmp.Or(row.Cells[sentenceColumn].Word, "tokens "+row.Cells[tokensColumn].Word)
		fmt.Fprintf(&b, "  %s\n      %s\n", table.OneLine(line), passage)
	}
	for _, note := range t.Notes {
		b.WriteString(table.OneLine(note) + "\n")
	}
	return b.String()
}
