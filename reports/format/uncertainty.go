package format

import (
	"fmt"
	"strings"

	"reprise/metrics/stats"
	"reprise/reports/ordered"
	"reprise/reports/results"
	"reprise/reports/table"
)

// Significant is the level below which a p-value counts as significant.
const Significant = 0.05

// The levels of significance: one star for the first, two for the second.
var levels = []float64{Significant, 0.01, 0.001}

// leastP is the smallest p that a test can give.
const leastP = 1.0 / (stats.Resamples + 1)

// P writes a p-value, and never as zero.
func P(p float64) string { return table.Round(max(p, leastP), 4) }

// Stars returns a star for each level of significance that p is below.
func Stars(p float64) string {
	stars := ""
	for _, level := range levels {
		if p < level {
			stars += "*"
		}
	}
	return stars
}

// Units gathers what was resampled for the figures of a table or plot, which may
// differ from split to split. The zero value is ready.
type Units struct{ found ordered.Set }

// Add records the unit of a figure, if it has one.
func (u *Units) Add(f results.Figure) {
	if f.Resampled() {
		u.found.Add(string(f.Group.Unit()) + "s")
	}
}

// Any reports whether anything was resampled.
func (u *Units) Any() bool { return u.found.List != nil }

// String returns "documents", "sentences", or a phrase for both.
func (u *Units) String() string {
	if len(u.found.List) > 1 {
		return "documents (sentences where a split has few documents or none)"
	}
	return ordered.Or(u.found.List, "sentences")[0]
}

// IntervalNote explains the brackets.
func (u *Units) IntervalNote() string {
	return fmt.Sprintf("Brackets show 95%% bootstrap intervals, from %d resamples of the %s.", stats.Resamples, u)
}

// TestNote explains the stars of a family of tests. It offers only the stars that
// the least p can reach after the correction.
func (u *Units) TestNote(against string, tests int) string {
	note := fmt.Sprintf("Each score is tested against %s by paired approximate randomisation of the %s", against, u)
	if tests > 1 {
		note += fmt.Sprintf(", with Holm's correction for the table's %d comparisons", tests)
	}
	var legend []string
	for i, level := range levels {
		if leastP*float64(tests) < level {
			legend = append(legend, fmt.Sprintf("%s p < %g", strings.Repeat("*", i+1), level))
		}
	}
	if legend == nil {
		return note + ". With so many comparisons, no difference can be significant; declare a table with fewer."
	}
	return note + ": " + strings.Join(legend, ", ") + "."
}
