package mistakes

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"reprise/metrics"
	"reprise/metrics/stats"
	"reprise/reports/ordered"
	"reprise/reports/results"
	"reprise/reports/table"
	"reprise/runner/store"
)

// A Query says what [Print] shows. Its zero value narrows nothing.
type Query struct {
	Scope
	Filter
}

// A Scope says which split is listed, at what length and in which format.
type Scope struct {
	Split  string
	Limit  Limit
	Format string // one of [table.PrintFormats]; text if empty
}

// Print writes where the first seed of some runs goes wrong: the confusions by
// frequency, the wrong items in their sentences and, for a linear model, the
// heaviest features. Unless the query names a split, it takes the test sets only if
// nothing else was scored.
func Print(w io.Writer, runs *results.Runs, q Query) error {
	e := runs.Experiment
	var groups []*results.Group
	for _, split := range runs.ExploredSplits(q.Split) {
		g, err := runs.On(split)
		if err != nil {
			return err
		}
		groups = append(groups, g)
	}
	if err := q.check(groups); err != nil {
		return err
	}
	var sections []Section
	for _, g := range groups {
		wrong := slices.DeleteFunc(All(g), func(m Mistake) bool { return !q.Passes(m) })
		sections = append(sections, Section{
			Split:   g.Place.Split,
			Heading: table.OneLine(runs.Name + "," + e.On(g.Place.Split)),
			Tables:  []*table.Table{confusionTable(g, wrong, q.Limit), Listing(e, "errors", "Wrong answers", wrong, q.Limit)},
		})
	}
	if t := heaviestTable(groups[0], q); len(t.Rows) > 0 {
		last := &sections[len(sections)-1]
		last.Tables = append(last.Tables, t)
	}
	if err := e.Err(); err != nil {
		return err
	}
	return PrintSections(w, q.Format, e.Name, sections)
}

const labelSetNote = "A text may have several labels, so each label is counted by itself. " +
	"Gold " + NoLabel + " means that the system added a wrong label. Predicted " + NoLabel + " means that it missed a label."

func confusionTable(g *results.Group, wrong []Mistake, limit Limit) *table.Table {
	var rows []metrics.Outcome
	for _, m := range wrong {
		if m.Labels == nil {
			rows = append(rows, *m.Outcome)
		}
		for _, label := range m.Labels {
			rows = append(rows, *label)
		}
	}
	confusions := stats.Confusions(rows)
	t := &table.Table{
		Name: "confusions", Caption: limit.caption("Confusions by frequency", len(confusions)), Notes: slices.Clone(g.Cautions),
		Stubs: []string{"Kind"}, Columns: table.Titles("Gold", "Predicted", "Count", "Share (%)"),
	}
	for _, c := range confusions[:limit.of(len(confusions))] {
		t.Rows = append(t.Rows, table.Row{Heads: table.Heads(string(c.Kind)), Cells: []table.Cell{
			{Word: cmp.Or(c.Gold, NoLabel)}, {Word: predictedLabel(c.Gold, c.Predicted)},
			table.Whole(c.Count), {Figure: table.Round(100*float64(c.Count)/float64(len(rows)), 1)},
		}})
	}
	if slices.ContainsFunc(wrong, func(m Mistake) bool { return m.Labels != nil }) {
		t.Notes = append(t.Notes, labelSetNote)
	}
	if len(g.Seeds) > 1 {
		t.Notes = append(t.Notes, fmt.Sprintf("This shows only seed %d, of %d seeds.", g.Runs[0].Seed, len(g.Seeds)))
	}
	return t
}

// heaviestTable lists the weights that the model reported, for each label that the
// query names.
func heaviestTable(g *results.Group, q Query) *table.Table {
	const mostOfALabel = 10
	t := &table.Table{
		Name: "features", Caption: "The heaviest features of each label.",
		Stubs: []string{"Label", "Feature"}, Columns: table.Titles("Weight"),
	}
	var labels ordered.Set
	byLabel := map[string][]store.Weight{}
	for _, w := range g.Experiment.Heaviest(g.Runs[0]) {
		// A span's label is the end of its tokens' labels, as NP is of B-NP.
		isOf := func(label string) bool { return w.Label == label || strings.HasSuffix(w.Label, "-"+label) }
		if q.labels() == nil || slices.ContainsFunc(q.labels(), isOf) {
			labels.Add(w.Label)
			byLabel[w.Label] = append(byLabel[w.Label], w)
		}
	}
	shown := q.Limit.of(len(labels.List))
	for _, label := range labels.List[:shown] {
		weights := byLabel[label]
		for _, w := range weights[:min(q.Limit, mostOfALabel).of(len(weights))] {
			cells := []table.Cell{table.Number(table.Signed(w.Value, 3))}
			t.Rows = append(t.Rows, table.Row{Heads: table.Heads(w.Label, w.Feature), Cells: cells})
		}
	}
	if shown < len(labels.List) {
		t.Notes = append(t.Notes, fmt.Sprintf("The first %d of %d labels; --label picks one.", shown, len(labels.List)))
	}
	if g.Runs[0].Fold > 0 {
		t.Notes = append(t.Notes, fmt.Sprintf("The features are from the model of fold %d.", g.Runs[0].Fold))
	}
	return t
}
