package table

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

// PrintFormats are the formats that [Print] takes.
var PrintFormats = []string{"text", "md", "tex", "csv", "json"}

var renderers = map[string]func(*Table) string{"text": (*Table).Text, "md": (*Table).Markdown, "tex": (*Table).LaTeX}

// Print writes an experiment's tables one after another. As CSV and JSON they make
// one document.
func Print(w io.Writer, format, experiment string, tables []*Table) error {
	var out strings.Builder
	switch {
	case format == "csv":
		out.WriteString(LongCSV(tables))
	case format == "json":
		return EncodeJSON(w, struct {
			Experiment string   `json:"experiment"`
			Tables     []*Table `json:"tables"`
		}{experiment, tables})
	case renderers[format] == nil:
		return fmt.Errorf("cannot print %q; the formats are %s", format, strings.Join(PrintFormats, ", "))
	default:
		for _, t := range tables {
			out.WriteString(renderers[format](t) + "\n")
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// EncodeJSON writes a table, or a value that holds tables, as indented JSON.
func EncodeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
