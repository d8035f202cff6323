package thesis

import (
	"fmt"
	"strings"

	"reprise/reports/tabulate"
)

// Notes gathers what the tables withhold of their captions and notes, with a
// paragraph for each table that the document includes. It is empty if no table
// withholds anything.
func Notes(tables []*tabulate.Table) string {
	var b strings.Builder
	for _, t := range tables {
		if len(t.Withheld) > 0 {
			fmt.Fprintf(&b, "\\ifcsname r@%s\\endcsname\n\\noindent\\tablename~\\ref{%[1]s}. %s\\par\\smallskip\n\\fi\n",
				t.Label, t.Phrases.TeX(strings.Join(t.Withheld, " ")))
		}
	}
	return b.String()
}
