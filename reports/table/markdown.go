package table

import (
	"regexp"
	"strings"
)

var (
	markdownEscaper = strings.NewReplacer(
		`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`, "#", `\#`,
		"~", `\~`, "$", `\$`, "<", "&lt;", ">", "&gt;", "&", "&amp;")
	listMarker = regexp.MustCompile(`^(\d*)([-+.)]( |$)|-)`)
)

func markdown(text string) string { return markdownEscaper.Replace(OneLine(text)) }

// paragraph also keeps the start of a line from being read as a list or a rule.
func paragraph(text string) string {
	return listMarker.ReplaceAllString(markdown(strings.TrimSpace(text)), `$1\$2`)
}

// Markdown renders the table in GitHub's dialect, which has one header row.
func (t *Table) Markdown() string {
	l := t.layout()
	marks := func(notes []string) string { return l.marks(notes, "<sup>", "</sup>") }
	var b strings.Builder
	line := func(parts []string) { b.WriteString("| " + strings.Join(parts, " | ") + " |\n") }
	if t.Caption != "" {
		b.WriteString(paragraph(t.Caption) + "\n\n")
	}

	notes := make([][]string, len(t.Columns))
	for _, spans := range l.levels {
		for _, s := range spans {
			for c := s.first; c < s.first+s.width; c++ {
				notes[c] = append(notes[c], s.Notes...)
			}
		}
	}
	var header, alignment []string
	for _, title := range t.Stubs {
		header, alignment = append(header, markdown(title)), append(alignment, ":--")
	}
	for c, heads := range t.Columns {
		header = append(header, markdown(path(heads))+marks(notes[c]))
		alignment = append(alignment, []string{":--", "--:"}[t.alignment(c, 1)])
	}
	line(header)
	line(alignment)

	for _, row := range l.rows {
		var parts []string
		for _, h := range row.heads {
			parts = append(parts, markdown(h.Text)+marks(h.Notes))
		}
		for _, c := range row.cells {
			text := c.Figure + markdown(c.Word)
			if c.Bold {
				text = "**" + text + "**"
			}
			parts = append(parts, text+markdown(c.spread()+c.significance())+marks(c.Notes))
		}
		line(parts)
	}
	for _, note := range l.generalWithBold() {
		b.WriteString("\n" + paragraph(note) + "\n")
	}
	for _, note := range l.footnotes {
		b.WriteString("\n" + marks([]string{note}) + " " + markdown(note) + "\n")
	}
	return b.String()
}
