// Package thesis writes what a LaTeX document needs besides the tables and plots:
// macros for the figures in its prose, the notes on method, and the references.
package thesis

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"reprise/experiments"
	"reprise/metrics"
	"reprise/reports/format"
	"reprise/reports/ordered"
	"reprise/reports/results"
	"reprise/reports/table"
	"reprise/reports/tabulate"
)

const macrosHead = `%% The figures of %s. After \input{macros} in the preamble, write
%%   \reprise{KEY}
%% with any key below. A key that is gone is an error, so prose cannot go stale.
\def\reprisedef#1#2{\expandafter\def\csname reprise@\detokenize{#1}\endcsname{#2}}
\protected\def\reprise#1{\ifcsname reprise@\detokenize{#1}\endcsname
  \csname reprise@\detokenize{#1}\endcsname\else\PackageError{reprise}{No result \detokenize{#1}}{}\fi}
`

// rowsWithMacros limits a table's macros: TeX has room for some hundred thousand in all.
const rowsWithMacros = 1000

// macros is the text of macros.tex so far.
type macros struct {
	strings.Builder
	experiment string
	defined    map[string]bool
}

// Macros defines each score of the systems as declared under its address, and each
// figure of each table under its row and column.
func Macros(e *results.Experiment, tables []*tabulate.Table) string {
	m := &macros{experiment: key(e.Name), defined: map[string]bool{}}
	fmt.Fprintf(m, macrosHead, table.OneLine(e.Name))
	for _, g := range e.Groups {
		if g.Place.Variant == experiments.Base {
			m.defineScores(g)
		}
	}
	for _, t := range tables {
		m.defineCells(t)
	}
	return m.String()
}

func (m *macros) defineScores(g *results.Group) {
	e, place := g.Experiment, g.Place
	m.comment(e.Quantity(place, true)+e.Context(place), g.Cautions)
	setup := key(place.Setup)
	if place.Setup == experiments.DefaultSetup {
		setup = ""
	}
	for _, category := range e.CategoriesOn([]string{place.Setup}, []string{place.Split}) {
		for _, metric := range slices.Concat(metrics.Names(e.Metrics), experiments.Costs) {
			if f, due := e.Figure(place.At(category, metric)); due {
				m.define(format.Usual.Cell(f, true), key(place.System), setup, key(place.Split), key(category), key(metric))
			}
		}
	}
}

func (m *macros) defineCells(t *tabulate.Table) {
	m.comment(t.Caption, t.Notes)
	for _, row := range t.Rows[:min(len(t.Rows), rowsWithMacros)] {
		for k, c := range row.Cells {
			path := []string{"table", key(t.Key)}
			if t.Metric != "" {
				path = append(path, key(t.Metric))
			}
			for _, h := range slices.Concat(row.Heads, t.Columns[k]) {
				path = append(path, headKey(h))
			}
			m.define(c, slices.Compact(path)...)
		}
	}
}

func (m *macros) comment(title string, notes []string) {
	m.WriteString("\n")
	for _, line := range slices.Concat([]string{title}, notes) {
		m.WriteString("% " + table.OneLine(line) + "\n")
	}
}

// define defines a cell's figure, and what stands beside it.
func (m *macros) define(c table.Cell, path ...string) {
	if c.Empty() {
		return
	}
	name := m.experiment + "/" + strings.Join(ordered.Without(path, ""), "/")
	m.set(name, table.FigureTeX(c.Figure)+table.TeX(c.Word))
	for _, beside := range [][2]string{{"sd", c.SD}, {"low", c.Low}, {"high", c.High}, {"p", c.P}} {
		if beside[1] != "" {
			m.set(name+"/"+beside[0], table.FigureTeX(beside[1]))
		}
	}
}

// set makes a key an error if two paths spell it, as a system called "table" can.
func (m *macros) set(name, value string) {
	if m.defined[name] {
		value = `\PackageError{reprise}{Two results have this key; rename a system or a table}{}`
	}
	m.defined[name] = true
	fmt.Fprintf(m, "\\reprisedef{%s}{%s}\n", name, value)
}

// key spells a name in a macro's key, so that no two names have one spelling. The
// name stays as it is, but a character that LaTeX would misread, a slash and a space
// that LaTeX would drop become their number: C# is C<23>.
func key(name string) string {
	var b strings.Builder
	for i, c := range name {
		loneSpace := c == ' ' && i > 0 && i < len(name)-1 && name[i-1] != ' '
		switch {
		case c == utf8.RuneError:
			fmt.Fprintf(&b, "<%02X?>", name[i])
		case strings.ContainsRune(`/\{}%#^~<`, c) || !unicode.IsPrint(c) || c == ' ' && !loneSpace:
			fmt.Fprintf(&b, "<%02X>", c)
		default:
			b.WriteRune(c)
		}
	}
	return b.String()
}

// plainCompound matches a variant or a point of a search that is made of plain names:
// "groups/without commas", "size/10%" or "l2=0.1 margin=1".
var plainCompound = regexp.MustCompile(strings.ReplaceAll(
	`^(PLAIN/(PLAIN( PLAIN)?%?)|(PLAIN/)?PLAIN=PLAIN( PLAIN=PLAIN)*)$`, "PLAIN", `\w([\w.-]*\w)?`))

// headKey joins the plain names of a compound with hyphens.
func headKey(h table.Head) string {
	if h.Compound && plainCompound.MatchString(h.Key) {
		return strings.NewReplacer("/", "-", " ", "-", "=", "-", "%", "").Replace(h.Key)
	}
	if h.Compound {
		study, variant, _ := strings.Cut(h.Key, "/")
		return strings.TrimSuffix(key(study)+"/"+key(variant), "/")
	}
	return key(h.Key)
}
