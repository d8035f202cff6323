package reports

import (
	"fmt"
	"slices"
	"strings"

	"reprise/experiments"
	"reprise/reports/table"
)

const macrosHead = `%% The figures of %s. After \input{macros} in the preamble, write
%%   \reprise{KEY}
%% with any key below. A key that is gone is an error, so prose cannot go stale.
\def\reprisedef#1#2{\expandafter\def\csname reprise@\detokenize{#1}\endcsname{#2}}
\protected\def\reprise#1{\ifcsname reprise@\detokenize{#1}\endcsname
  \csname reprise@\detokenize{#1}\endcsname\else\PackageError{reprise}{No result \detokenize{#1}}{}\fi}
`

// macros defines each score of the systems as declared under its address, and
// each figure of each table under its row and column.
func (r *Report) macros() string {
	var b strings.Builder
	fmt.Fprintf(&b, macrosHead, table.OneLine(r.Name))
	keys := namer{}
	define := func(c table.Cell, path ...string) {
		path = slices.DeleteFunc(slices.Insert(path, 0, r.Name), func(name string) bool { return name == "" })
		for i := range path {
			path[i] = slug(path[i])
		}
		if c.Empty() {
			return
		}
		key := keys.unique(strings.Join(path, "/"))
		fmt.Fprintf(&b, "\\reprisedef{%s}{%s}\n", key, table.FigureTeX(c.Figure)+table.TeX(c.Word))
		for _, extra := range [][2]string{{"sd", c.SD}, {"low", c.Low}, {"high", c.High}, {"p", c.P}} {
			if extra[1] != "" {
				fmt.Fprintf(&b, "\\reprisedef{%s}{%s}\n", keys.unique(key+"/"+extra[0]), table.FigureTeX(extra[1]))
			}
		}
	}
	comment := func(lines ...string) {
		b.WriteString("\n")
		for _, line := range lines {
			b.WriteString("% " + table.OneLine(line) + "\n")
		}
	}

	u := newUnit(nil, nil)
	for _, g := range r.ordered {
		p := g.place
		if p[byVariant] != experiments.Base {
			continue
		}
		comment(slices.Concat([]string{r.quantity(p.at("", ""), true) + r.context(p.at("", ""))}, g.cautions)...)
		setup := p[bySetup]
		if setup == experiments.DefaultSetup {
			setup = ""
		}
		for _, category := range r.categories([]string{p[bySetup]}, []string{p[bySplit]}) {
			for _, m := range r.Metrics {
				if s, ok := r.score(p.at(category, m.Name)); ok {
					define(table.Cell{Figure: u.figure(s.mean), Word: s.word(), SD: u.figure(s.sd)}, p[bySystem], setup, p[bySplit], category, m.Name)
				}
			}
		}
	}
	for _, t := range r.tables() {
		comment(slices.Concat([]string{t.Caption}, t.Notes)...)
		// TeX has room for some hundred thousand macros in all.
		for _, row := range t.Rows[:min(len(t.Rows), 1000)] {
			for k, c := range row.Cells {
				path := []string{"table", t.Name}
				for _, h := range slices.Concat(row.Heads, t.Columns[k]) {
					path = append(path, h.Key)
				}
				define(c, slices.Compact(path)...)
			}
		}
	}
	return b.String()
}
