package table

import (
	"encoding/json"
	"strings"
)

type jsonHead struct {
	Name  string `json:"name"`
	Label string `json:"label"`
}

type jsonCell struct {
	Value     json.RawMessage `json:"value"`
	Word      string          `json:"text,omitempty"`
	SD        json.RawMessage `json:"sd,omitempty"`
	Low       json.RawMessage `json:"low,omitempty"`
	High      json.RawMessage `json:"high,omitempty"`
	P         json.RawMessage `json:"p,omitempty"`
	Stars     string          `json:"significance,omitempty"`
	Direction Direction       `json:"direction,omitempty"`
	Best      bool            `json:"best,omitempty"`
	Notes     []string        `json:"notes,omitempty"`
}

type jsonRow struct {
	Heads []jsonHead `json:"heads"`
	Cells []jsonCell `json:"cells"`
}

// MarshalJSON gives each figure as a number with its printed digits, and null
// where a cell has none.
func (t *Table) MarshalJSON() ([]byte, error) {
	number := func(figure string) json.RawMessage {
		if figure == "" {
			return nil
		}
		return json.RawMessage(strings.TrimPrefix(figure, "+"))
	}
	out := struct {
		Name    string       `json:"name"`
		Caption string       `json:"caption"`
		Stubs   []string     `json:"stubs"`
		Columns [][]jsonHead `json:"columns"`
		Rows    []jsonRow    `json:"rows"`
		Notes   []string     `json:"notes,omitempty"`
	}{t.Name, t.Caption, t.Stubs, [][]jsonHead{}, []jsonRow{}, t.Notes}
	for _, heads := range t.Columns {
		out.Columns = append(out.Columns, jsonHeads(heads))
	}
	for _, row := range t.Rows {
		r := jsonRow{Heads: jsonHeads(row.Heads)}
		for k, c := range row.Cells {
			r.Cells = append(r.Cells, jsonCell{
				number(c.Figure), c.Word, number(c.SD), number(c.Low), number(c.High), number(c.P), c.Stars, c.Direction,
				c.Bold, t.notesOn(&row, k),
			})
		}
		out.Rows = append(out.Rows, r)
	}
	return json.Marshal(out)
}

func jsonHeads(heads []Head) []jsonHead {
	out := make([]jsonHead, len(heads))
	for i, h := range heads {
		out[i] = jsonHead{h.Key, h.Text}
	}
	return out
}
