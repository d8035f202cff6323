package table

import (
	"strings"

	"github.com/mattn/go-runewidth"
)

// terminal ignores the locale, so that the same table gives the same bytes.
var terminal = &runewidth.Condition{StrictEmojiNeutral: true}

const (
	gap        = "  "
	proseWidth = 100
	cellWidth  = 40 // beyond which words wrap
)

func within(width int) func(string) bool {
	return func(line string) bool { return terminal.StringWidth(line) <= width }
}

// Text renders the table for a terminal.
func (t *Table) Text() string {
	l := t.layout()
	stubs := len(t.Stubs)
	columns := make([][]string, stubs, stubs+len(t.Columns))
	widths := make([]int, stubs+len(t.Columns))
	for k, title := range t.Stubs {
		for _, row := range l.rows {
			columns[k] = append(columns[k], l.headText(row.heads[k]))
		}
		widths[k] = max(widest(columns[k]), terminal.StringWidth(OneLine(title)))
	}
	for c := range t.Columns {
		columns = append(columns, l.columnText(c))
		widths[stubs+c] = widest(columns[stubs+c])
	}
	l.widenForHeadings(widths[stubs:])

	var b strings.Builder
	line := func(parts []string) { b.WriteString(strings.TrimRight(strings.Join(parts, gap), " ") + "\n") }
	rule := []string{strings.Repeat("─", spanned(widths))}
	prose(&b, "", t.Caption)
	line(rule)
	for level, spans := range l.levels {
		var texts, rules []string
		for k, title := range t.Stubs {
			if level < len(l.levels)-1 {
				title = ""
			}
			texts, rules = append(texts, pad(OneLine(title), widths[k], 0)), append(rules, pad("", widths[k], 0))
		}
		for _, s := range spans {
			width, under := spanned(widths[stubs+s.first:][:s.width]), "─"
			if s.Text == "" {
				under = " "
			}
			texts = append(texts, pad(l.headText(s.Head), width, t.alignment(s.first, s.width)))
			rules = append(rules, strings.Repeat(under, width))
		}
		line(texts)
		if level < len(l.levels)-1 {
			line(rules)
		}
	}
	line(rule)
	shares := make([]int, len(columns))
	for c := range t.Columns {
		shares[stubs+c] = t.alignment(c, 1)
	}
	for i, row := range l.rows {
		if row.opens {
			line(nil)
		}
		for n, more := 0, true; more; n++ {
			parts := make([]string, len(columns))
			more = false
			for k := range columns {
				lines := append(strings.Split(columns[k][i], "\n"), make([]string, n)...)
				parts[k], more = pad(lines[n], widths[k], shares[k]), more || len(lines) > 2*n+1
			}
			line(parts)
		}
	}
	line(rule)
	for _, note := range l.general {
		prose(&b, "", note)
	}
	for _, note := range l.footnotes {
		prose(&b, "("+l.letters[note]+") ", note)
	}
	return b.String()
}

func (l *layout) headText(h Head) string { return OneLine(h.Text) + l.marks(h.Notes, " (", ")") }

// columnText lines up the points of a column's figures.
func (l *layout) columnText(column int) []string {
	wholes, rests := make([]string, len(l.rows)), make([]string, len(l.rows))
	for i, row := range l.rows {
		c := &row.cells[column]
		wholes[i], rests[i] = c.split()
		if c.Figure != "" {
			rests[i] += c.spread() + c.significance() + l.marks(c.Notes, " (", ")")
		}
	}
	left, right := widest(wholes), widest(rests)
	texts := make([]string, len(l.rows))
	for i, row := range l.rows {
		texts[i] = pad(wholes[i], left, 2) + pad(rests[i], right, 0)
		if c := &row.cells[column]; c.Word != "" {
			texts[i] = strings.Join(Wrap(c.Word, within(cellWidth)), "\n") + l.marks(c.Notes, " (", ")")
		}
	}
	return texts
}

func (l *layout) widenForHeadings(widths []int) {
	for level := len(l.levels) - 1; level >= 0; level-- {
		for _, s := range l.levels[level] {
			under := widths[s.first:][:s.width]
			for k := range terminal.StringWidth(l.headText(s.Head)) - spanned(under) {
				under[k%s.width]++
			}
		}
	}
}

// alignment is 0 for flush left and 1 for centred, as pad takes it.
func (t *Table) alignment(column, width int) int {
	if width == 1 && t.wordy(column) {
		return 0
	}
	return 1
}

// pad fills text to a width, with halves/2 of the room on its left.
func pad(text string, width, halves int) string {
	room := max(0, width-terminal.StringWidth(text))
	left := room * halves / 2
	return strings.Repeat(" ", left) + text + strings.Repeat(" ", room-left)
}

func widest(texts []string) int {
	width := 0
	for _, text := range texts {
		for line := range strings.SplitSeq(text, "\n") {
			width = max(width, terminal.StringWidth(line))
		}
	}
	return width
}

func spanned(widths []int) int {
	total := len(gap) * max(0, len(widths)-1)
	for _, w := range widths {
		total += w
	}
	return total
}

func prose(b *strings.Builder, lead, text string) {
	if text == "" {
		return
	}
	for _, line := range Wrap(text, within(proseWidth-len(lead))) {
		b.WriteString(lead + line + "\n")
		lead = strings.Repeat(" ", len(lead))
	}
}
