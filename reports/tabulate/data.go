package tabulate

import (
	"slices"

	"reprise/experiments"
	"reprise/metrics"
	"reprise/reports/format"
	"reprise/reports/results"
	"reprise/reports/table"
)

// labelCounts is the statistic that counts each label. Its total is what shares are taken of.
const labelCounts = "labels"

// dataTable is the first table of a data chapter: the size of each split, and each
// label's count and share. Setups that have the same data stand once.
func dataTable(e *results.Experiment) *table.Table {
	t := &table.Table{Caption: "The data: the size of each split, and the count and share of each label."}
	for _, split := range e.CorpusSplits() {
		head := format.Heads(e.Labeller, results.Address{Split: split}, results.BySplit)[0]
		t.Columns = append(t.Columns,
			[]table.Head{head, format.Heading(e.Labeller, "count", "Count")},
			[]table.Head{head, format.Heading(e.Labeller, "share", "%")})
	}
	var setups []results.Address
	var blocks [][]table.Row
	for _, setup := range e.SetupNames() {
		rows := dataRows(e, setup)
		if !slices.ContainsFunc(blocks, func(block []table.Row) bool { return slices.EqualFunc(block, rows, sameFigures) }) {
			setups, blocks = append(setups, results.Address{Setup: setup}), append(blocks, rows)
		}
	}
	t.Stubs = []string{e.Heading("statistic", "Statistic"), e.Heading(experiments.ByCategory, "Label")}
	if len(blocks) == 1 {
		t.Rows = blocks[0]
		return t
	}
	t.Stubs = slices.Insert(t.Stubs, 0, e.TitleOf(results.BySetup))
	for i, rows := range blocks {
		for _, row := range rows {
			row.Heads = append(format.Heads(e.Labeller, setups[i], results.BySetup), row.Heads...)
			t.Rows = append(t.Rows, row)
		}
	}
	return t
}

func sameFigures(a, b table.Row) bool {
	return slices.EqualFunc(a.Cells, b.Cells, func(x, y table.Cell) bool { return x.Figure == y.Figure })
}

func dataRows(e *results.Experiment, setup string) []table.Row {
	var rows []table.Row
	add := func(category, statistic string) {
		a := results.Address{Experiment: e.Name, Setup: setup, Category: category, Metric: statistic}
		if _, due := e.Figure(a.With(results.BySplit, results.WholeCorpus)); !due {
			return
		}
		row := table.Row{Heads: format.Heads(e.Labeller, a, results.ByMetric, results.ByCategory)}
		if statistic != labelCounts {
			row.Heads[1] = table.Head{}
		}
		for _, split := range e.CorpusSplits() {
			row.Cells = append(row.Cells, countAndShare(e, a.With(results.BySplit, split))...)
		}
		rows = append(rows, row)
	}
	for _, statistic := range []string{"documents", "sentences", "tokens"} {
		add(metrics.All, statistic)
	}
	for _, category := range e.CategoriesBy(labelCounts, setup) {
		add(category, labelCounts)
	}
	return rows
}

// countAndShare gives a label that a split lacks the count zero.
func countAndShare(e *results.Experiment, a results.Address) []table.Cell {
	total, due := e.Figure(a.With(results.ByCategory, metrics.All))
	if !due {
		return make([]table.Cell, 2)
	}
	count, due := e.Figure(a)
	if !due {
		count.Value = 0
	}
	cells := []table.Cell{{Figure: format.Size(count.Value), Notes: total.Cautions}, {Aside: true}}
	if a.Category != metrics.All {
		cells[1].Figure = format.Style{Percent: true, Digits: 1}.Number(count.Value / total.Value)
	}
	return cells
}
