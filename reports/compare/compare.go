// Package compare says how two sets of runs differ: in their settings, in each
// category's score, and item by item.
package compare

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"reprise/experiments"
	"reprise/metrics"
	"reprise/metrics/stats"
	"reprise/reports/format"
	"reprise/reports/mistakes"
	"reprise/reports/ordered"
	"reprise/reports/prose"
	"reprise/reports/results"
	"reprise/reports/table"
)

// A Query says what [Print] shows. Its zero value narrows nothing.
type Query struct {
	mistakes.Scope
	Category, Metric string
}

var sideNames = [2]string{"A", "B"}

// Print writes the comparison of a with b. Unless the query names a split, it takes
// the test sets that both were scored on, or else the last such split. It refuses
// runs with different gold data.
func Print(w io.Writer, a, b *results.Runs, q Query) error {
	known := metrics.Names(a.Experiment.Metrics)
	q.Metric = cmp.Or(q.Metric, a.Experiment.HeadlineOf(cmp.Or(q.Category, metrics.All)))
	if !slices.Contains(known, q.Metric) {
		return fmt.Errorf("the task has no metric %q%s", q.Metric, experiments.Suggest(q.Metric, known))
	}
	splits := a.SharedSplits(b, q.Split)
	var sides [][2]*results.Group
	var all []*results.Group
	for _, split := range splits {
		groups, err := groupsOn(a, b, split)
		if err != nil {
			return err
		}
		sides, all = append(sides, groups), append(all, groups[:]...)
	}
	categories, err := results.CategoriesOf(q.Category, all...)
	if err != nil {
		return err
	}
	var sections []mistakes.Section
	for i, groups := range sides {
		s := mistakes.Section{Split: splits[i], Heading: "Now" + a.Experiment.On(splits[i]) + ":"}
		if i == 0 {
			s.Heading = fmt.Sprintf("A  %s\nB  %s", table.OneLine(a.Name), table.OneLine(b.Name))
			s.Tables = append(s.Tables, settingsTable(groups))
		}
		scores := scoresTable(groups, categories, q.Metric)
		if cmp.Or(q.Format, "text") != "text" {
			scores.Notes = append(scores.Notes, prose.Sentence("A is "+a.Name), prose.Sentence("B is "+b.Name))
		}
		s.Tables = slices.Concat(s.Tables, []*table.Table{scores}, itemTables(groups, q))
		sections = append(sections, s)
	}
	if err := cmp.Or(a.Experiment.Err(), b.Experiment.Err()); err != nil {
		return err
	}
	return mistakes.PrintSections(w, q.Format, a.Experiment.Name, sections)
}

func groupsOn(a, b *results.Runs, split string) (groups [2]*results.Group, err error) {
	for i, side := range []*results.Runs{a, b} {
		if groups[i], err = side.On(split); err != nil {
			return groups, err
		}
	}
	if ofA, ofB := groups[0].Gold(), groups[1].Gold(); ofA != ofB {
		err = fmt.Errorf("%s and %s were scored against different gold data on %s (digests %.12s and %.12s), so they cannot be compared",
			a.Name, b.Name, split, ofA, ofB)
	}
	return groups, err
}

func scoresTable(groups [2]*results.Group, categories []string, metric string) *table.Table {
	e, style := groups[0].Experiment, format.Usual
	what := e.Quantity(groups[0].Place.At("", metric), true)
	t := &table.Table{
		Name: "scores", Caption: prose.Paragraph(append([]string{what}, groups[0].Scored()...)...),
		Stubs: []string{e.TitleOf(results.ByCategory)}, Columns: table.Titles("n", "A", "B", "A − B", "p", "p (Holm)"),
	}
	var pairs []results.Pair
	var units format.Units
	for i, category := range categories {
		pair := results.Pair{Figure: groups[0].Figure(category, metric), Baseline: groups[1].Figure(category, metric)}
		if i == 0 || pair.Figure.Defined() || pair.Baseline.Defined() {
			pairs = append(pairs, pair)
			units.Add(pair.Figure)
		}
	}
	tests, made := results.TestFamily(pairs)
	t.Rows = make([]table.Row, len(pairs))
	results.InParallel(len(pairs), func(i int) {
		pair, test := pairs[i], tests[i]
		t.Rows[i] = table.Row{Heads: format.Heads(e.Labeller, pair.Figure.Address, results.ByCategory), Cells: []table.Cell{
			{Figure: format.Size(pair.Figure.Size), Aside: true},
			style.Cell(pair.Figure, true),
			style.Cell(pair.Baseline, true),
			style.Effect(pair.Difference()),
			{Figure: format.P(test.P), Notes: test.Warnings, Aside: true},
			{Figure: format.P(test.Adjusted), Stars: format.Stars(test.Adjusted), Aside: true},
		}}
	})
	t.Notes = []string{units.IntervalNote(), units.TestNote("B", made)}
	return t
}

// itemTables compares the first seeds item by item, each kind of row apart.
func itemTables(groups [2]*results.Group, q Query) []*table.Table {
	a, b := groups[0], groups[1]
	var kinds ordered.Set
	byKind := map[string][]stats.Pair{}
	var only [2][]mistakes.Mistake // the other side's wrong rows
	for fold, runA := range a.Seeds[0] {
		runB := b.Seeds[0][fold]
		for _, pair := range stats.Pairs(a.Experiment.Outcomes(runA), b.Experiment.Outcomes(runB)) {
			if !pair.A.In(q.Category) {
				continue
			}
			kind := string(pair.A.Kind)
			kinds.Add(kind)
			byKind[kind] = append(byKind[kind], pair)
			switch {
			case pair.A.Kind == metrics.Label && q.Category == "": // the whole set of labels is listed
			case pair.B.Wrong() && !pair.A.Wrong():
				only[0] = append(only[0], mistakes.Mistake{Outcome: pair.B, Run: runB})
			case pair.A.Wrong() && !pair.B.Wrong():
				only[1] = append(only[1], mistakes.Mistake{Outcome: pair.A, Run: runA})
			}
		}
	}
	agreement := &table.Table{
		Name: "agreement", Caption: "How many annotated items each system gets right.", Stubs: []string{"Kind"},
		Columns: table.Titles("Both", "Only A", "Only B", "Neither", "McNemar's p", "Cohen's κ"),
		Notes: []string{
			"McNemar's exact test assumes independent items, but the items of one sentence or document are not independent.",
			"κ measures how well the labels of A and B agree.",
		},
	}
	for _, kind := range kinds.List {
		g := stats.Agree(byKind[kind])
		agreement.Rows = append(agreement.Rows, table.Row{Heads: table.Heads(kind), Cells: []table.Cell{
			table.Whole(g.Both), table.Whole(g.OnlyA), table.Whole(g.OnlyB), table.Whole(g.Neither),
			{Figure: format.P(g.P)}, table.Number(table.Round(g.Kappa, 3)),
		}})
	}
	tables := []*table.Table{agreement}
	for i, side := range sideNames {
		if len(groups[i].Seeds) > 1 {
			agreement.Notes = append(agreement.Notes, fmt.Sprintf("For %s, only seed %d is counted.", side, groups[i].Runs[0].Seed))
		}
		caption := fmt.Sprintf("Items that %s gets right and %s gets wrong", side, sideNames[1-i])
		tables = append(tables, mistakes.Listing(groups[1-i].Experiment, "only-"+strings.ToLower(side), caption, only[i], q.Limit))
	}
	return tables
}
