package table

import (
	"fmt"
	"html"
	"strings"
)

// Widths, in the widths of a digit.
const (
	digitsOnPaper  = 102 // A4 or Letter, upright, in the page's type for print and in a wide font
	digitsOnScreen = 180 // a window of 1,920 pixels
	longestWord    = 16  // a longer word may be broken
)

// HTML renders the table as a figure element, for a page that styles it.
//
// The element of the class parts holds the table in parts that each fit the width of a
// sheet of paper. If there are several, and a large screen has room for them all, the
// element whole-table comes before it with the table in one piece.
func (t *Table) HTML() string {
	h := newHTMLTable(t)
	var b strings.Builder
	fmt.Fprintf(&b, "<figure class=\"table\">\n<figcaption>%s</figcaption>\n", escapeHTML(t.Caption))
	cuts := h.cuts()
	if len(cuts) > 2 && h.width(0, len(t.Columns)) <= digitsOnScreen {
		b.WriteString("<div class=\"whole-table\">\n")
		h.writePart(&b, 0, len(t.Columns))
		b.WriteString("</div>\n")
	}
	b.WriteString("<div class=\"parts\">\n")
	for i := range len(cuts) - 1 {
		h.writePart(&b, cuts[i], cuts[i+1])
	}
	b.WriteString("</div>\n")
	for _, note := range h.generalWithBold() {
		fmt.Fprintf(&b, "<p class=\"note\">%s</p>\n", escapeHTML(note))
	}
	for _, note := range h.footnotes {
		fmt.Fprintf(&b, "<p class=\"note\">%s %s</p>\n", h.superscripts([]string{note}), escapeHTML(note))
	}
	return b.String() + "</figure>\n"
}

func escapeHTML(text string) string { return html.EscapeString(OneLine(text)) }

// breakableHTML escapes the text of a cell, and lets a line break within its long words.
func breakableHTML(text string) string {
	var b strings.Builder
	unbroken := 0
	for _, r := range OneLine(text) {
		switch {
		case r == ' ':
			unbroken = 0
		case unbroken >= longestWord && terminal.RuneWidth(r) > 0:
			b.WriteString("<wbr>")
			unbroken = 1
		default:
			unbroken++
		}
		b.WriteString(html.EscapeString(string(r)))
	}
	return b.String()
}

// An htmlTable is a layout with the measures of its columns.
type htmlTable struct {
	*layout
	stubsWidth int
	columns    []htmlColumn
}

type htmlColumn struct {
	wordy       bool
	left, right int // each figure is padded to the widest on both sides of its point
	width       int // the least that it needs, with its padding
}

func newHTMLTable(t *Table) *htmlTable {
	const padding = 2
	h := &htmlTable{layout: t.layout()}
	for k, title := range t.Stubs {
		width := h.leastWidth(Head{Text: title})
		for _, row := range h.rows {
			width = max(width, h.leastWidth(row.heads[k]))
		}
		h.stubsWidth += width + padding
	}
	for k, heads := range t.Columns {
		column := htmlColumn{wordy: t.wordy(k), width: h.leastWidth(heads[len(heads)-1])}
		for _, row := range h.rows {
			c := &row.cells[k]
			if c.Figure == "" {
				column.width = max(column.width, h.leastWidth(Head{Text: c.Word, Notes: c.Notes}))
				continue
			}
			whole, decimals := c.split()
			rest := terminal.StringWidth(decimals+c.significance()+h.marks(c.Notes, "", "")) + terminal.StringWidth(c.spread())*3/4
			column.left, column.right = max(column.left, len(whole)), max(column.right, rest)
		}
		column.width = max(column.width, column.left+column.right) + padding
		h.columns = append(h.columns, column)
	}
	return h
}

// leastWidth returns the width of a text that is wrapped into short lines.
func (h *htmlTable) leastWidth(text Head) int {
	const shortLine = 12
	return min(widest(Wrap(text.Text, within(shortLine))), longestWord) + len(h.marks(text.Notes, "", ""))
}

// width returns that of the stubs and of the columns from first up to end.
func (h *htmlTable) width(first, end int) int {
	width := h.stubsWidth
	for _, column := range h.columns[first:end] {
		width += column.width
	}
	return width
}

// cuts returns the first column of each part, and the number of columns.
func (h *htmlTable) cuts() []int {
	return h.cutColumns(func(first, end int) bool { return h.width(first, end) <= digitsOnPaper })
}

func (h *htmlTable) superscripts(notes []string) string { return h.marks(notes, "<sup>", "</sup>") }

func (h *htmlTable) heading(head Head) string {
	return breakableHTML(head.Text) + h.superscripts(head.Notes)
}

// stubAttributes pins a row's name at the distance that the page sets.
func stubAttributes(k int) string { return fmt.Sprintf(`class="stub" style="left:var(--left%d,0)"`, k) }

// writePart writes a table of the stubs and of the columns from first up to end.
func (h *htmlTable) writePart(b *strings.Builder, first, end int) {
	b.WriteString("<div class=\"scroll\" tabindex=\"0\"><table>\n<thead>\n")
	for level := range h.levels {
		h.writeHeadings(b, level, first, end)
	}
	b.WriteString("</thead>\n<tbody>\n")
	for _, row := range h.rows {
		if row.opens {
			b.WriteString("</tbody>\n<tbody>\n")
		}
		b.WriteString("<tr>")
		for k, head := range row.heads {
			fmt.Fprintf(b, `<th scope="row" %s>%s</th>`, stubAttributes(k), h.heading(head))
		}
		for k := first; k < end; k++ {
			b.WriteString(h.cell(&row.cells[k], h.columns[k]))
		}
		b.WriteString("</tr>\n")
	}
	b.WriteString("</tbody>\n</table></div>\n")
}

func (h *htmlTable) writeHeadings(b *strings.Builder, level, first, end int) {
	b.WriteString("<tr>")
	if level == 0 {
		for k, title := range h.Stubs {
			fmt.Fprintf(b, `<th scope="col" %s rowspan="%d">%s</th>`, stubAttributes(k), len(h.levels), breakableHTML(title))
		}
	}
	for _, s := range h.levels[level] {
		width := min(end, s.first+s.width) - max(first, s.first)
		if width <= 0 {
			continue
		}
		class, text := []string{"word", "figure"}[h.alignment(s.first, s.width)], h.heading(s.Head)
		if level < len(h.levels)-1 && s.Text != "" {
			class, text = "group", "<span>"+text+"</span>"
		}
		fmt.Fprintf(b, `<th scope="col" class="%s" colspan="%d">%s</th>`, class, width, text)
	}
	b.WriteString("</tr>\n")
}

func (h *htmlTable) cell(c *Cell, column htmlColumn) string {
	class := "figure"
	if column.wordy {
		class = "word"
	}
	if c.Bold {
		class += " best"
	}
	text := breakableHTML(c.Word) + h.superscripts(c.Notes)
	if c.Figure != "" {
		whole, decimals := c.split()
		text = fmt.Sprintf(`<span class="whole" style="min-width:%dch">%s</span>`, column.left, whole) +
			fmt.Sprintf(`<span class="rest" style="min-width:%dch">%s<small>%s</small>%s%s</span>`,
				column.right, decimals, c.spread(), c.significance(), h.superscripts(c.Notes))
	}
	return fmt.Sprintf(`<td class="%s">%s</td>`, class, text)
}
