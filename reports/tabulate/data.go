package tabulate

import (
	"slices"

	"reprise/experiments"
	"reprise/metrics"
	"reprise/reports/format"
	"reprise/reports/ordered"
	"reprise/reports/results"
	"reprise/reports/table"
)

// labelCounts is the statistic that counts each label. Its total is what shares are taken of.
const labelCounts = "labels"

// dataTable is the first table of a data chapter: the size of each split, and each
// label's count and share. Setups that have the same data stand once.
func dataTable(e *results.Experiment, declared experiments.Table) *table.Table {
	v := e.CorpusView(declared.Selection, results.BySplit, results.BySetup)
	t := &table.Table{Caption: "The size of each split, and the count and share of each label.", Notes: v.Notes}
	for _, a := range v.Product(results.Address{}, results.BySplit) {
		split := format.Heads(v.Labeller, a, results.BySplit)[0]
		t.Columns = append(t.Columns,
			[]table.Head{split, format.Heading(v.Labeller, "count", "Count")},
			[]table.Head{split, format.Heading(v.Labeller, "share", "%")})
	}
	type block struct {
		address results.Address
		rows    []table.Row
	}
	var blocks []block
	for _, a := range v.Product(results.Address{}, results.ByExperiment, results.BySetup) {
		rows := dataRows(v, a, declared)
		repeats := func(b block) bool {
			return b.address.Experiment == a.Experiment && slices.EqualFunc(b.rows, rows, sameFigures)
		}
		if rows != nil && !slices.ContainsFunc(blocks, repeats) {
			blocks = append(blocks, block{a, rows})
		}
	}
	var down []results.Dimension
	for _, d := range []results.Dimension{results.ByExperiment, results.BySetup} {
		if slices.ContainsFunc(blocks, func(b block) bool { return b.address.Get(d) != blocks[0].address.Get(d) }) {
			down, t.Stubs = append(down, d), append(t.Stubs, v.TitleOf(d))
		}
	}
	t.Stubs = append(t.Stubs, "", v.Heading("statistic", "Statistic"))
	for _, b := range blocks {
		for _, row := range b.rows {
			row.Heads = append(format.Heads(v.Labeller, b.address, down...), row.Heads...)
			t.Rows = append(t.Rows, row)
		}
	}
	return t
}

func sameFigures(a, b table.Row) bool {
	return slices.EqualFunc(a.Cells, b.Cells, func(x, y table.Cell) bool { return x.Figure == y.Figure })
}

// dataRows returns the rows of the experiment and the setup of an address.
func dataRows(v *results.View, place results.Address, declared experiments.Table) []table.Row {
	e := v.Experiment(place)
	if e == nil {
		return nil
	}
	shares := format.Style{Percent: true, Digits: 1}
	if declared.Digits != nil {
		shares.Digits = *declared.Digits
	}
	var rows []table.Row
	add := func(a results.Address, heads []table.Head) {
		if _, due := v.Figure(a.With(results.BySplit, results.WholeCorpus)); !due {
			return
		}
		row := table.Row{Heads: heads}
		for _, a := range v.Product(a, results.BySplit) {
			row.Cells = append(row.Cells, countAndShare(v, a, shares)...)
		}
		rows = append(rows, row)
	}
	for _, statistic := range []string{"documents", "sentences", "tokens"} {
		a := place.At(metrics.All, statistic)
		add(a, append([]table.Head{format.Heading(v.Labeller, "size", "Size")}, format.Heads(v.Labeller, a, results.ByMetric)...))
	}
	for _, category := range ordered.Or(declared.Category, e.CategoriesBy(labelCounts, place.Setup)...) {
		a := place.At(category, labelCounts)
		add(a, format.Heads(v.Labeller, a, results.ByMetric, results.ByCategory))
	}
	return rows
}

// countAndShare gives a label that a split lacks the count zero.
func countAndShare(v *results.View, a results.Address, shares format.Style) []table.Cell {
	total, due := v.Figure(a.With(results.ByCategory, metrics.All))
	if !due {
		return make([]table.Cell, 2)
	}
	count, due := v.Figure(a)
	if !due {
		count.Value = 0
	}
	cells := []table.Cell{{Figure: format.Size(count.Value), Notes: total.Cautions}, {Aside: true}}
	if a.Category != metrics.All {
		cells[1].Figure = shares.Number(count.Value / total.Value)
	}
	return cells
}
