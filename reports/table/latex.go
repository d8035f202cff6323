package table

import (
	"fmt"
	"slices"
	"strings"
)

// A float neither breaks across pages nor shrinks without limit, so a larger
// table continues in further floats.
const (
	rowsPerFloat    = 30
	lettersPerFloat = 140 // across; a page holds about 80 unscaled
)

// LaTeX renders the table as a float that needs booktabs and graphicx. One that
// is wider than the line is scaled to fit it.
func (t *Table) LaTeX() string {
	var b strings.Builder
	b.WriteString("% Needs \\usepackage{booktabs,graphicx}.\n")
	floats, cuts := 0, t.columnCuts()
	for rows := range slices.Chunk(t.Rows, evenly(len(t.Rows), rowsPerFloat)) {
		for i, first := range cuts[:len(cuts)-1] {
			part, end := *t, cuts[i+1]
			part.Columns, part.Rows = t.Columns[first:end], nil
			for _, row := range rows {
				part.Rows = append(part.Rows, Row{row.Heads, row.Cells[first:end]})
			}
			caption := t.captionTeX()
			if floats > 0 {
				caption = fmt.Sprintf(`\tablename~\ref{%s}, continued\par\medskip`, t.Label)
			}
			part.layout().float(&b, caption)
			floats++
			if floats%10 == 0 {
				b.WriteString("\\clearpage\n") // LaTeX holds only so many floats back
			}
		}
	}
	return b.String()
}

func (t *Table) captionTeX() string {
	short := ""
	if t.ShortCaption != "" {
		short = "[{" + t.Phrases.TeX(t.ShortCaption) + "}]"
	}
	return fmt.Sprintf("\\caption%s{%s}\n\\label{%s}\n\\smallskip", short, t.Phrases.TeX(t.Caption), t.Label)
}

// Tabular renders the table as a bare tabular, for a float of the user's own. The
// notes are its last rows, so that no figure goes without its cautions.
func (t *Table) Tabular() string {
	const leastLetters, mostLetters = 45, 95
	l := t.layout()
	var b strings.Builder
	b.WriteString("% Needs \\usepackage{booktabs}.\n")
	l.tabular(&b)
	// A paragraph in a tabular needs a width. Guess the table's from its letters.
	letters := min(max(t.letters(), leastLetters), mostLetters)
	for _, note := range l.notesTeX() {
		paragraph := fmt.Sprintf(`\parbox[t]{%dem}{\footnotesize\raggedright\strut %s\strut}`, letters*2/5, note)
		writeRow(&b, []string{fmt.Sprintf(`\multicolumn{%d}{@{}l@{}}{\makebox[0pt][l]{%s}}`, len(t.Stubs)+len(t.Columns), paragraph)})
	}
	return b.String() + "\\end{tabular}\n"
}

// letters returns about how many letters the table is wide.
func (t *Table) letters() int {
	bare := *t
	bare.Caption = ""
	rule, _, _ := strings.Cut(bare.Text(), "\n")
	return terminal.StringWidth(rule)
}

// columnCuts returns the first column of each float, and the number of columns.
func (t *Table) columnCuts() []int {
	const stubs, padding, longestLine = 25, 2, 50
	used := []int{0}
	for c, heads := range t.Columns {
		width := widest(Wrap(heads[len(heads)-1].Text, within(12)))
		for _, row := range t.Rows {
			cell := &row.Cells[c]
			width = max(width, len(cell.Figure)+len(cell.spread())*2/3, min(len(cell.Word), longestLine))
		}
		used = append(used, used[c]+width+padding)
	}
	return t.cutColumns(func(first, end int) bool { return stubs+used[end]-used[first] <= lettersPerFloat })
}

// evenly returns the size of the fewest equal parts of n that are within a limit.
func evenly(n, limit int) int {
	parts := max(1, (n+limit-1)/limit)
	return max(1, (n+parts-1)/parts)
}

func (l *layout) float(b *strings.Builder, caption string) {
	fmt.Fprintf(b, "\\begin{table}[htbp]\n\\centering\n%s\n\\sbox0{\\small\\setlength{\\tabcolsep}{4pt}", caption)
	l.tabular(b)
	b.WriteString("\\end{tabular}}\n")
	b.WriteString("\\ifdim\\wd0>\\linewidth\\resizebox{\\linewidth}{!}{\\usebox0}\\else\\usebox0\\fi\n")
	if notes := l.notesTeX(); len(notes) > 0 {
		b.WriteString("\\par\\smallskip\n{\\footnotesize\\raggedright\n" + strings.Join(notes, "\\par\n") + "\\par\n}\n")
	}
	b.WriteString("\\end{table}\n")
}

func (l *layout) notesTeX() []string {
	var notes []string
	for _, note := range l.generalWithBold() {
		notes = append(notes, l.Phrases.TeX(note))
	}
	for _, note := range l.footnotes {
		notes = append(notes, l.marksTeX([]string{note})+`\,`+l.Phrases.TeX(note))
	}
	return notes
}

func writeRow(b *strings.Builder, parts []string) {
	b.WriteString(strings.Join(parts, " & ") + " \\\\\n")
}

// tabular writes a tabular up to its bottom rule.
func (l *layout) tabular(b *strings.Builder) {
	alignment := strings.Repeat("l", len(l.Stubs))
	columns := make([][]string, len(l.Columns))
	for c := range columns {
		columns[c] = l.columnTeX(c)
		alignment += []string{"l", "c"}[l.alignment(c, 1)]
	}
	fmt.Fprintf(b, "\\begin{tabular}{%s}\n\\toprule\n", alignment)
	l.headerTeX(b)
	b.WriteString("\\midrule\n")
	for i, row := range l.rows {
		if row.opens {
			b.WriteString("\\midrule\n")
		}
		var parts []string
		for _, h := range row.heads {
			parts = append(parts, l.stacked(h, 40, "[t]{@{}l@{}}"))
		}
		for _, column := range columns {
			parts = append(parts, column[i])
		}
		writeRow(b, parts)
	}
	b.WriteString("\\bottomrule\n")
}

func (l *layout) headerTeX(b *strings.Builder) {
	for level, spans := range l.levels {
		innermost, rules := level == len(l.levels)-1, ""
		parts := make([]string, len(l.Stubs))
		for k, title := range l.Stubs {
			if innermost {
				parts[k] = l.Phrases.TeX(title)
			}
		}
		for _, s := range spans {
			text := l.stacked(s.Head, 12*s.width, "[b]{@{}c@{}}")
			if s.width > 1 {
				text = fmt.Sprintf(`\multicolumn{%d}{c}{%s}`, s.width, text)
			}
			parts = append(parts, text)
			if first := len(l.Stubs) + s.first; !innermost && s.Text != "" {
				rules += fmt.Sprintf("\\cmidrule(lr){%d-%d}\n", first+1, first+s.width)
			}
		}
		writeRow(b, parts)
		b.WriteString(rules)
	}
}

// stacked sets a long heading on several lines, unless it holds the user's LaTeX.
func (l *layout) stacked(h Head, width int, tabular string) string {
	marks := l.marksTeX(h.Notes)
	if !h.FromData && l.Phrases.TeX(h.Text) != TeX(h.Text) {
		return l.Phrases.TeX(h.Text) + marks
	}
	lines := Wrap(h.Text, within(width))
	for i := range lines {
		lines[i] = TeX(lines[i])
	}
	if len(lines) == 1 {
		return lines[0] + marks
	}
	return `\begin{tabular}` + tabular + strings.Join(lines, `\\`) + marks + `\end{tabular}`
}

func (l *layout) marksTeX(notes []string) string { return l.marks(notes, `\textsuperscript{`, "}") }

// FigureTeX sets a figure's signs as mathematics.
var FigureTeX = strings.NewReplacer("-", `\ensuremath{-}`, "+", `\ensuremath{+}`).Replace

var arrowsTeX = strings.NewReplacer("↑", `{\uparrow}`, "↓", `{\downarrow}`).Replace

var spreadTeX = strings.NewReplacer("-", "$-$", "+", "$+$", " ± ", `\,$\pm$\,`, " [", `\ [`).Replace

// columnTeX lines up the points of a column's figures by giving all the width
// of the widest, which needs no package.
func (l *layout) columnTeX(column int) []string {
	var widestWhole, widestRest string
	rests, longest := make([]string, len(l.rows)), -1
	for i, row := range l.rows {
		c := &row.cells[column]
		if c.Figure == "" {
			continue
		}
		whole, decimals := c.split()
		if len(whole) > len(widestWhole) {
			widestWhole = whole
		}
		rests[i] = bold(decimals, c.Bold)
		if spread := c.spread(); spread != "" {
			rests[i] += `{\scriptsize` + spreadTeX(spread) + "}"
		}
		if c.Stars != "" {
			rests[i] += "$^{" + arrowsTeX(c.significance()) + "}$"
		}
		if marks := l.marksTeX(c.Notes); marks != "" {
			rests[i] += `\,` + marks
		}
		if n := len(decimals + c.spread() + c.significance() + l.marks(c.Notes, "", "")); n > longest {
			longest, widestRest = n, rests[i]
		}
	}
	texts := make([]string, len(l.rows))
	for i, row := range l.rows {
		c := &row.cells[column]
		if c.Figure == "" {
			texts[i] = l.stacked(Head{Text: c.Word, Notes: c.Notes, FromData: true}, 50, "[t]{@{}l@{}}")
			continue
		}
		whole, decimals := c.split()
		if short := len(widestWhole) - len(whole); short > 0 {
			texts[i] = `\hphantom{` + spreadTeX(widestWhole[:short]) + "}"
		}
		figure, after := bold(spreadTeX(c.Figure), c.Bold), strings.TrimPrefix(rests[i], bold(decimals, c.Bold))
		if shape(rests[i]) == shape(widestRest) {
			texts[i] += figure + after
		} else {
			texts[i] += `\makebox[0pt][l]{` + figure + after + `}\hphantom{` + spreadTeX(whole) + widestRest + "}"
		}
	}
	return texts
}

// bold uses the series whose digits are as wide as the regular ones.
func bold(text string, on bool) string {
	if !on || text == "" {
		return text
	}
	return boldSeries + text + "}"
}

const boldSeries = `{\fontseries{b}\selectfont `

// shape is the same for texts that differ only in digits and weight, and so are
// equally wide.
func shape(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '}':
			return -1
		case '0' <= r && r <= '9':
			return '0'
		}
		return r
	}, strings.ReplaceAll(text, boldSeries, ""))
}
