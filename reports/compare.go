package reports

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"reprise/experiments"
	"reprise/metrics"
	"reprise/metrics/stats"
	"reprise/reports/table"
)

// A Query narrows what [Compare] and [Errors] show. Its zero value narrows nothing.
type Query struct {
	Split    string
	Category string
	Limit    int    // of each list; zero for all
	Format   string // one of PrintFormats; text if empty

	Metric string // Compare only

	// Errors only: the gold label, the predicted one, or either.
	Gold, Predicted, Label string
}

func (q Query) limited(n int) int {
	if q.Limit > 0 {
		return min(n, q.Limit)
	}
	return n
}

// A comparison holds the two sides of [Compare], A first.
type comparison struct {
	Query
	sides  [2]*Runs
	groups [2]*group
}

var sideNames = [2]string{"A", "B"}

// Compare writes how two sets of runs differ: in their settings, in each
// category's score, and item by item. Unless the query names a split, it takes
// the last that both were scored on. It refuses runs with different gold data.
func Compare(w io.Writer, a, b *Runs, q Query) error {
	c := comparison{Query: q, sides: [2]*Runs{a, b}}
	if c.Split == "" {
		c.Split = a.splits()[0]
		for _, split := range a.splits() {
			if b.groups[split] != nil {
				c.Split = split
			}
		}
	}
	for i, side := range c.sides {
		var err error
		if c.groups[i], err = side.on(c.Split); err != nil {
			return err
		}
	}
	if ofA, ofB := c.groups[0].gold(), c.groups[1].gold(); ofA != ofB {
		return fmt.Errorf("%s and %s were scored against different gold data on %s (digests %.12s and %.12s), so they cannot be compared",
			a.name, b.name, c.Split, ofA, ofB)
	}
	var known []string
	for _, m := range a.report.Metrics {
		known = append(known, m.Name)
	}
	if c.Metric = cmp.Or(c.Metric, known[0]); !slices.Contains(known, c.Metric) {
		return fmt.Errorf("the task has no metric %q%s", c.Metric, experiments.Suggest(c.Metric, known))
	}
	categories, err := a.report.categoriesOf(c.Category, c.groups[:]...)
	if err != nil {
		return err
	}
	agreement, lists := c.items()
	tables := append([]*table.Table{c.settings(), c.scores(categories), agreement}, lists...)
	if err := cmp.Or(a.report.err, b.report.err); err != nil {
		return err
	}
	if c.Format = cmp.Or(c.Format, "text"); c.Format == "text" {
		fmt.Fprintf(w, "A  %s\nB  %s\n\n", table.OneLine(a.name), table.OneLine(b.name))
	} else {
		tables[1].Notes = append(tables[1].Notes, sentence("A is "+a.name), sentence("B is "+b.name))
	}
	return printListing(w, c.Format, a.report.Name, tables)
}

// categoriesOf returns the wanted category, or else all that some groups have,
// the total first.
func (r *Report) categoriesOf(wanted string, groups ...*group) ([]string, error) {
	sizes := map[string]float64{}
	for _, g := range groups {
		for _, t := range slices.Concat(g.tallies...) {
			sizes[t.Category] += t.Counts.Gold + t.Counts.Items
		}
	}
	all := inOrder(slices.Concat([]string{metrics.All}, r.Categories, bySize(slices.Collect(maps.Keys(sizes)), sizes)), sizes)
	if wanted == "" {
		return all, nil
	}
	if !slices.Contains(all, wanted) {
		return nil, fmt.Errorf("there is no category %q%s", wanted, experiments.Suggest(wanted, all))
	}
	return []string{wanted}, nil
}

// described returns what makes a group what it is, as keys and values.
func described(g *group) map[string]string {
	values := map[string]*set{}
	add := func(key, value string) {
		if values[key] == nil {
			values[key] = &set{}
		}
		values[key].add(value)
	}
	for _, run := range g.runs {
		for _, s := range run.Settings {
			add(s.Key, s.Value)
		}
		for _, s := range run.Sources {
			add("(data) "+s.Name, fmt.Sprintf("%.12s", s.Digest))
		}
		if run.Seeded {
			add("(seeds)", strconv.Itoa(run.Seed))
		}
		add("(code)", fmt.Sprintf("%.12s", run.Code))
		add("(fitted on)", run.Training)
	}
	joined := map[string]string{}
	for key, s := range values {
		joined[key] = strings.Join(s.list, ", ")
	}
	return joined
}

func (c *comparison) settings() *table.Table {
	t := &table.Table{Name: "settings", Caption: "Settings that differ.", Stubs: []string{"Setting"}, Columns: titles("A", "B")}
	a, b := described(c.groups[0]), described(c.groups[1])
	for _, key := range slices.Sorted(slices.Values(distinct(inOrder(nil, a), inOrder(nil, b)))) {
		if a[key] != b[key] {
			ofA, ofB := contrast(a[key], b[key])
			t.Rows = append(t.Rows, table.Row{Heads: table.Heads(key), Cells: []table.Cell{{Word: ofA}, {Word: ofB}}})
		}
	}
	if t.Rows == nil {
		t.Caption = "The settings, data and code are the same."
	}
	return t
}

// contrast shortens two lists to the elements that only one of them has.
func contrast(a, b string) (ofA, ofB string) {
	listA, listB := elements(a), elements(b)
	var inA, inB set
	inA.add(listA...)
	inB.add(listB...)
	onlyA := slices.DeleteFunc(slices.Clone(listA), func(s string) bool { return inB.seen[s] })
	onlyB := slices.DeleteFunc(slices.Clone(listB), func(s string) bool { return inA.seen[s] })
	show := func(value string, list, only []string) string {
		switch shared := len(list) - len(only); {
		case list == nil || len(onlyA)+len(onlyB) == 0:
			return cmp.Or(value, noLabel)
		case shared > 0:
			only = slices.Insert(only, 0, fmt.Sprintf("(%d shared)", shared))
		}
		return strings.Join(only, ", ")
	}
	return show(a, listA, onlyA), show(b, listB, onlyB)
}

// elements returns those of a setting that is a list of strings, and otherwise nil.
func elements(value string) (list []string) {
	if json.Unmarshal([]byte(value), &list) != nil {
		return nil
	}
	return list
}

func titles(texts ...string) [][]table.Head {
	var columns [][]table.Head
	for _, text := range texts {
		columns = append(columns, table.Heads(text))
	}
	return columns
}

func (c *comparison) scores(categories []string) *table.Table {
	r, u, m := c.sides[0].report, newUnit(nil, nil), c.sides[0].report.metric(c.Metric)
	t := &table.Table{
		Name: "scores", Caption: sentence(r.quantity(place{bySplit: c.Split}.at("", m.Name), true)),
		Stubs: []string{byCategory.title()}, Columns: titles("n", "A", "B", "A − B", "p", "p (Holm)"),
	}
	a, b := r.sampleOf(c.groups[0]), c.sides[1].report.sampleOf(c.groups[1])
	var jobs []func()
	raw := make([]float64, len(categories))
	for _, category := range categories {
		ofA, ofB := r.scoreOf(c.groups[0], category, m), r.scoreOf(c.groups[1], category, m)
		if ofA.word() != "" && ofB.word() != "" && category != categories[0] {
			continue
		}
		cells, i := []table.Cell{{Figure: count(ofA.size), Aside: true}, u.scoreCell(ofA, true), u.scoreCell(ofB, true), {}, {}, {}}, len(t.Rows)
		t.Rows = append(t.Rows, table.Row{Heads: r.heads(address{byCategory: category}, []dimension{byCategory}), Cells: cells})
		jobs = append(jobs, func() {
			test := stats.Randomise(a, b, category, m, stats.Options{})
			raw[i], cells[3] = test.P, u.effectCell(stats.Difference(a, b, category, m, stats.Options{}))
			cells[4] = table.Cell{Figure: pFigure(test.P), Notes: test.Warnings, Aside: true}
		})
	}
	inParallel(jobs)
	comparisons := 0
	for i, p := range stats.Holm(raw[:len(t.Rows)]) {
		if t.Rows[i].Cells[5] = (table.Cell{Figure: pFigure(p), Stars: stars(p), Aside: true}); !math.IsNaN(p) {
			comparisons++
		}
	}
	t.Notes = []string{intervalNote, significanceNote("B", comparisons)}
	return t
}

// items compares the first seeds item by item, each kind of row apart.
func (c *comparison) items() (agreement *table.Table, lists []*table.Table) {
	var kinds set
	byKind := map[string][]stats.Pair{}
	var only [2][]mistake // the other side's wrong rows
	for fold, runA := range c.groups[0].seeds[0] {
		runB := c.groups[1].seeds[0][fold]
		for _, pair := range stats.Pairs(c.sides[0].report.rows(runA), c.sides[1].report.rows(runB)) {
			if !inCategory(pair.A, c.Category) {
				continue
			}
			kind := string(pair.A.Kind)
			kinds.add(kind)
			switch byKind[kind] = append(byKind[kind], pair); {
			case pair.B.Wrong() && !pair.A.Wrong():
				only[0] = append(only[0], mistake{pair.B, runB})
			case pair.A.Wrong() && !pair.B.Wrong():
				only[1] = append(only[1], mistake{pair.A, runA})
			}
		}
	}
	agreement = &table.Table{
		Name: "agreement", Caption: "Annotated items, by who gets them right.", Stubs: []string{"Kind"},
		Columns: titles("Both", "Only A", "Only B", "Neither", "McNemar's p", "Cohen's κ"),
		Notes:   []string{"McNemar's exact test takes items to be independent, which those of one sentence are not. κ is between A's and B's labels."},
	}
	for i, g := range c.groups {
		if len(g.seeds) > 1 {
			agreement.Notes = append(agreement.Notes, fmt.Sprintf("Of %s, seed %d only.", sideNames[i], g.runs[0].Seed))
		}
	}
	for _, kind := range kinds.list {
		g := stats.Agree(byKind[kind])
		agreement.Rows = append(agreement.Rows, table.Row{Heads: table.Heads(kind), Cells: []table.Cell{
			whole(g.Both), whole(g.OnlyA), whole(g.OnlyB), whole(g.Neither), {Figure: pFigure(g.P)}, table.Number(table.Round(g.Kappa, 3)),
		}})
	}
	for i, side := range sideNames {
		caption := fmt.Sprintf("Only %s gets these right; %s predicts otherwise", side, sideNames[1-i])
		lists = append(lists, c.sides[1-i].report.listing("only-"+strings.ToLower(side), caption, only[i], c.Query))
	}
	return agreement, lists
}

func whole(n int) table.Cell { return table.Cell{Figure: strconv.Itoa(n)} }
