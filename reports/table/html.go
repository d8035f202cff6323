package table

import (
	"fmt"
	"html"
	"strings"
)

// HTML renders the table as a figure element, for a page that styles it.
func (t *Table) HTML() string {
	l := t.layout()
	escape := func(text string) string { return html.EscapeString(OneLine(text)) }
	marks := func(notes []string) string { return l.marks(notes, "<sup>", "</sup>") }
	var b strings.Builder
	fmt.Fprintf(&b, "<figure class=\"table\">\n<figcaption>%s</figcaption>\n<div class=\"scroll\" tabindex=\"0\"><table>\n<thead>\n", escape(t.Caption))
	for level, spans := range l.levels {
		b.WriteString("<tr>")
		for _, title := range t.Stubs {
			if level == 0 {
				fmt.Fprintf(&b, `<th scope="col" class="word" rowspan="%d">%s</th>`, len(l.levels), escape(title))
			}
		}
		for _, s := range spans {
			class := []string{"word", "figure"}[t.alignment(s.first, s.width)]
			if level < len(l.levels)-1 && s.Text != "" {
				class = "group"
			}
			fmt.Fprintf(&b, `<th scope="col" class="%s" colspan="%d">%s%s</th>`, class, s.width, escape(s.Text), marks(s.Notes))
		}
		b.WriteString("</tr>\n")
	}
	b.WriteString("</thead>\n<tbody>\n")

	// Each figure is padded to its column's widest, so that the points line up.
	left, right, wordy := make([]int, len(t.Columns)), make([]int, len(t.Columns)), make([]bool, len(t.Columns))
	for k := range t.Columns {
		wordy[k] = t.wordy(k)
		for _, row := range l.rows {
			if c := &row.cells[k]; c.Figure != "" {
				whole, decimals := c.split()
				left[k] = max(left[k], len(whole))
				right[k] = max(right[k], terminal.StringWidth(decimals+c.significance()+l.marks(c.Notes, "", ""))+terminal.StringWidth(c.spread())*3/4)
			}
		}
	}
	for _, row := range l.rows {
		if row.opens {
			b.WriteString("</tbody>\n<tbody>\n")
		}
		b.WriteString("<tr>")
		for _, h := range row.heads {
			fmt.Fprintf(&b, `<th scope="row" class="word">%s%s</th>`, escape(h.Text), marks(h.Notes))
		}
		for k, c := range row.cells {
			class := "figure"
			if wordy[k] {
				class = "word"
			}
			if c.Bold {
				class += " best"
			}
			text := escape(c.Word) + marks(c.Notes)
			if whole, decimals := c.split(); c.Figure != "" {
				text = fmt.Sprintf(`<span class="whole" style="min-width:%dch">%s</span><span class="rest" style="min-width:%dch">%s<small>%s</small>%s%s</span>`,
					left[k], whole, right[k], decimals, c.spread(), c.significance(), marks(c.Notes))
			}
			fmt.Fprintf(&b, `<td class="%s">%s</td>`, class, text)
		}
		b.WriteString("</tr>\n")
	}
	b.WriteString("</tbody>\n</table></div>\n")
	for _, note := range l.generalWithBold() {
		fmt.Fprintf(&b, "<p class=\"note\">%s</p>\n", escape(note))
	}
	for _, note := range l.footnotes {
		fmt.Fprintf(&b, "<p class=\"note\">%s %s</p>\n", marks([]string{note}), escape(note))
	}
	return b.String() + "</figure>\n"
}
