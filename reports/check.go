package reports

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"reprise/reports/table"
)

// The verdicts on a published figure, in the order of a summary.
const (
	matches       = "matches"
	explained     = "differs for a stated reason"
	differs       = "differs"
	notComparable = "not comparable"
	notRun        = "not run"
	noResult      = "no result"
)

var verdictOrder = []string{matches, explained, differs, notComparable, notRun, noResult}

// A judgement sets one of our figures beside a published one.
type judgement struct {
	*claim
	ours     float64
	word     string // why there is no figure of ours
	verdict  string
	reasons  []string
	cautions []string
}

func (r *Report) judgeAll() []judgement {
	var all []judgement
	for i := range r.claims {
		if c := &r.claims[i]; !c.quoted && !r.sample {
			all = append(all, r.judge(c))
		}
	}
	return all
}

func (r *Report) judge(c *claim) judgement {
	j := judgement{claim: c, ours: math.NaN()}
	departures := r.lookUp(&j)
	within := func(want, tolerance float64) bool {
		const rounding = 1e-9
		return math.Abs(j.ours-want) <= tolerance+rounding || math.IsNaN(j.ours) && math.IsNaN(want)
	}
	reason := sentence(cmp.Or(c.block.Reasons[c.line], c.block.Reason))
	switch {
	case c.block.NotComparable != "":
		j.verdict, j.reasons = notComparable, []string{c.incomparable()}
		return j
	case j.verdict != "":
		return j
	case within(fraction(c.printed), c.tolerance):
		j.verdict = matches
	case c.expected.Text != "" && within(fraction(c.expected), c.expectTolerance):
		j.verdict, j.reasons = explained, []string{reason}
	default:
		if j.verdict = differs; c.expected.Text != "" {
			j.reasons = []string{"The stated reason does not account for this figure, which is not the expected one either."}
		}
		return j
	}
	// Agreement shows nothing if what ran is not what was declared.
	if len(departures) > 0 {
		j.verdict, j.reasons = notComparable, departures
	}
	return j
}

// lookUp finds our figure, or gives the verdict if there is none. It returns the
// ways in which the runs depart from the experiment file or the known corpus.
func (r *Report) lookUp(j *judgement) (departures []string) {
	const unknown = "The results have no figure of this name; check its split, category and metric."
	if j.ofCorpus() {
		s, ok := r.corpus.values[j.address]
		if !ok {
			j.verdict, j.reasons = noResult, []string{unknown}
			return nil
		}
		j.ours, j.word = s.Value, table.Number(table.Round(s.Value, 0)).Word
		j.cautions, departures = r.corpusCautions(j.address[bySetup])
		return departures
	}
	g := r.groups[j.address.place()]
	switch {
	case g == nil && r.searchFailed(j.address):
		j.verdict, j.reasons = noResult, []string{"The system waits for a search that has not finished."}
		return nil
	case g == nil:
		j.verdict = notRun
		return nil
	case !g.done():
		j.verdict, j.word, j.reasons = noResult, g.state, g.cautions
		return nil
	}
	s, ok := r.score(j.address)
	if !ok {
		j.verdict, j.reasons = noResult, []string{unknown}
		return nil
	}
	j.ours, j.word, j.cautions = s.mean, s.word(), s.notes()
	var found set
	for _, run := range g.runs {
		found.add(overrideCaution(run.Overrides))
		for _, source := range run.Sources {
			found.add(releaseCaution(source))
		}
	}
	return found.list
}

// Check sets each published figure beside ours. It reports false if one differs
// without a stated reason, or if a run that it needs has failed or is unfinished.
// A system or a split that was left out on purpose is listed as not run.
func (r *Report) Check(w io.Writer) (ok bool, err error) {
	judgements := r.judgeAll()
	if err := printTables(w, "text", r.Name, r.verdictTables(judgements)); err != nil {
		return false, err
	}
	_, err = fmt.Fprintf(w, "%s: %s\n", table.OneLine(r.Name), r.summary(judgements))
	return passes(judgements), err
}

func passes(judgements []judgement) bool {
	return !slices.ContainsFunc(judgements, func(j judgement) bool { return j.verdict == differs || j.verdict == noResult })
}

func (r *Report) summary(judgements []judgement) string {
	switch {
	case r.sample:
		return "The corpus is the model-labelled sample, which is not comparable with published figures."
	case len(judgements) == 0:
		return "No published figures are declared."
	}
	counts := map[string]int{}
	for _, j := range judgements {
		counts[j.verdict]++
	}
	var parts []string
	for _, verdict := range verdictOrder {
		if counts[verdict] > 0 {
			parts = append(parts, fmt.Sprintf("%s: %d", verdict, counts[verdict]))
		}
	}
	return fmt.Sprintf("%s (%s).", plural(len(judgements), "published figure"), strings.Join(parts, "; "))
}

// verdictTables returns a table for each [published] section.
func (r *Report) verdictTables(judgements []judgement) []*table.Table {
	var tables []*table.Table
	for len(judgements) > 0 {
		n := 1
		for n < len(judgements) && judgements[n].name == judgements[0].name {
			n++
		}
		tables, judgements = append(tables, r.verdictTable(judgements[:n])), judgements[n:]
	}
	return tables
}

func (r *Report) verdictTable(judgements []judgement) *table.Table {
	first := judgements[0]
	nesting := []dimension{bySystem, bySplit, bySetup, byCategory, byMetric}
	if first.ofCorpus() {
		nesting = []dimension{byMetric, bySplit, byCategory}
	}
	shared, down := first.address, nesting[:1:1]
	for _, d := range nesting[1:] {
		if slices.ContainsFunc(judgements, func(j judgement) bool { return j.address[d] != shared[d] }) {
			down = append(down, d)
		}
	}
	t := &table.Table{Name: "check-" + first.name, Caption: sentence(first.block.Source)}
	for _, d := range down {
		t.Stubs, shared[d] = append(t.Stubs, d.title()), ""
	}
	if first.ofCorpus() {
		t.Stubs[0] = "Statistic"
	} else {
		shared[byVariant] = ""
		t.Caption += " " + sentence(r.quantity(shared, first.printed.Percent)+r.context(shared))
	}
	titles := []string{"Published", "Ours", "Difference", "Expected", "Verdict"}
	expects := slices.ContainsFunc(judgements, func(j judgement) bool { return j.expected.Text != "" })
	for _, j := range judgements {
		cells := j.cells()
		if !expects {
			cells = slices.Delete(cells, 3, 4)
		}
		t.Rows = append(t.Rows, table.Row{Heads: r.heads(j.address, down), Cells: cells})
	}
	for _, title := range titles {
		if expects || title != "Expected" {
			t.Columns = append(t.Columns, table.Heads(title))
		}
	}
	if b := first.block; b.NotComparable == "" {
		t.Notes = []string{toleranceNote("A figure matches if ours is within %s of it.", b.Tolerance)}
		if expects {
			t.Notes = append(t.Notes, toleranceNote("A stated reason holds if ours is within %s of the expected figure.", cmp.Or(b.ExpectTolerance, b.Tolerance)))
		}
	}
	return t
}

func toleranceNote(format string, tolerance float64) string {
	if tolerance == 0 {
		return fmt.Sprintf(format, "half a unit of the last digit")
	}
	return fmt.Sprintf(format, fmt.Sprint(tolerance))
}

// cells shows ours in the printed unit, with at least the digits of a default table.
func (j *judgement) cells() []table.Cell {
	u := newUnit(&j.printed.Percent, nil)
	if u.digits = max(u.digits, j.printed.Digits); j.ofCorpus() && j.printed.Digits == 0 && !u.percent && j.ours == math.Trunc(j.ours) {
		u.digits = 0
	}
	cells := []table.Cell{
		printedCell(j.printed, u),
		{Figure: u.figure(j.ours), Word: j.word, Notes: j.cautions},
		{Aside: true},
		printedCell(j.expected, u),
		{Word: j.verdict, Notes: j.reasons, Bold: !passes([]judgement{*j}), Aside: true},
	}
	if j.block.NotComparable == "" {
		cells[2].Figure = u.signed(j.ours - fraction(j.printed))
	}
	return cells
}
