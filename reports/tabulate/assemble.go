package tabulate

import (
	"cmp"
	"slices"

	"reprise/experiments"
	"reprise/reports/format"
	"reprise/reports/ordered"
	"reprise/reports/results"
	"reprise/reports/table"
)

var partHeads = [parts]table.Head{
	{Key: "n", Text: "n"}, {Key: "score", Text: "Score"}, {Key: "effect", Text: "Effect"}, {Key: "p", Text: "p"},
	{Key: "published", Text: "Published"}, {Key: "difference", Text: "Difference"},
}

func (p *pivot) partHead(which part) table.Head {
	return format.Heading(p.view.Labeller, partHeads[which].Key, partHeads[which].Text)
}

// assemble leaves out the rows, columns and parts that show nothing.
func (p *pivot) assemble() *table.Table {
	t := &table.Table{Notes: ordered.Union(p.notes.List, p.declared.Notes)}
	if len(p.view.Experiments) > 0 && !slices.ContainsFunc(p.view.Experiments, func(e *results.Experiment) bool { return !e.Sample }) {
		t.Notes = append(t.Notes, results.SampleNote)
	}
	for _, d := range p.down {
		t.Stubs = append(t.Stubs, p.title(d))
	}
	var rowSizes, columnSizes []table.Cell
	if p.declared.Counts {
		rowSizes, columnSizes = p.sizes()
	}
	rows, used, split := p.occupied()
	if rows == nil {
		return t
	}
	for _, i := range rows {
		t.Rows = append(t.Rows, table.Row{Heads: p.heads(p.rows[i], p.down)})
	}
	foot := table.Row{Heads: lastOf(len(p.down), p.partHead(sizePart))}
	for k, column := range p.columns {
		for part := range parts {
			if !used[k][part] {
				continue
			}
			t.Columns = append(t.Columns, p.columnHeads(column, part, used[k], split))
			for n, i := range rows {
				t.Rows[n].Cells = append(t.Rows[n].Cells, p.entry(i, k).cells[part])
			}
			var size table.Cell
			if part == oursPart && columnSizes != nil {
				size = columnSizes[k]
			}
			foot.Cells = append(foot.Cells, size)
		}
	}
	switch {
	case columnSizes != nil:
		t.Rows = append(t.Rows, foot)
	case rowSizes != nil:
		t.Columns = slices.Insert(t.Columns, 0, lastOf(len(t.Columns[0]), p.partHead(sizePart)))
		for n, i := range rows {
			t.Rows[n].Cells = slices.Insert(t.Rows[n].Cells, 0, rowSizes[i])
		}
	}
	return t
}

// title returns the heading of a dimension on the rows.
func (p *pivot) title(d results.Dimension) string {
	if study := p.view.Study(p.declared.Study); d == results.ByVariant && study != nil && study.Kind == experiments.Curve {
		return p.view.Heading(d.String(), "Training data")
	}
	return p.view.TitleOf(d)
}

// occupied returns the rows and each column's parts that show something, and
// whether any of those is more than our figure.
func (p *pivot) occupied() (rows []int, used [][parts]bool, split bool) {
	used = make([][parts]bool, len(p.columns))
	for i := range p.rows {
		empty := true
		for k := range p.columns {
			for part := range parts {
				if !p.entry(i, k).cells[part].Empty() {
					used[k][part], empty = true, false
					split = split || part != oursPart
				}
			}
		}
		if !empty {
			rows = append(rows, i)
		}
	}
	return rows, used, split
}

// heads marks the statistics of a corpus that are percentages, since no caption can.
func (p *pivot) heads(a results.Address, over []results.Dimension) []table.Head {
	heads := format.Heads(p.view.Labeller, a, over...)
	if i := slices.Index(over, results.ByMetric); i >= 0 && p.style.Percent && p.shares.Has(a.Metric) {
		heads[i].Text += " (%)"
	}
	return heads
}

// columnHeads adds the part's head if any column is split into parts.
func (p *pivot) columnHeads(a results.Address, which part, used [parts]bool, split bool) []table.Head {
	heads, head := p.heads(a, p.across), p.partHead(which)
	switch {
	case !split && len(heads) > 0:
		return heads
	case which == pPart && p.tests > 1:
		head.Text = p.view.Heading("p", "p (Holm)")
	case which != oursPart || p.effects:
	case len(heads) == 1 && used == [parts]bool{oursPart: true}:
		return []table.Head{{}, heads[0]}
	case slices.Contains(p.quoted(false), a.System) || slices.Contains(p.quoted(true), a.Metric):
		head.Text = p.view.Heading("quoted", "Quoted")
	case p.declared.Published != "":
		head.Text = p.view.Heading("ours", "Ours")
	}
	if len(p.columns) == 1 && slices.Equal(p.across, []results.Dimension{results.ByMetric}) && p.effects {
		// The metric needs no level of its own.
		if which == oursPart {
			head.Text = cmp.Or(heads[0].Text, head.Text)
		}
		return []table.Head{head}
	}
	return append(heads, head)
}

// sizes returns a size for each row if the categories are on the rows, or else
// one for each column. If there is no such thing, each entry shows its own.
func (p *pivot) sizes() (ofRows, ofColumns []table.Cell) {
	byRow := slices.Contains(p.down, results.ByCategory) || !slices.Contains(p.across, results.ByCategory)
	lines := make([][]*entry, len(p.columns))
	if byRow {
		lines = make([][]*entry, len(p.rows))
	}
	for i := range p.rows {
		for k := range p.columns {
			line := k
			if byRow {
				line = i
			}
			lines[line] = append(lines[line], p.entry(i, k))
		}
	}
	var cells []table.Cell
	for _, line := range lines {
		c, shared := sharedSize(line...)
		if !shared {
			for e := range p.each {
				e.cells[sizePart], _ = sharedSize(e)
			}
			return nil, nil
		}
		cells = append(cells, c)
	}
	if byRow {
		return cells, nil
	}
	return nil, cells
}

// sharedSize returns the size that some entries have, and an empty cell if they
// have none. Of several metrics, the first gives the size. It reports false if the
// sizes differ.
func sharedSize(entries ...*entry) (table.Cell, bool) {
	shared := table.Cell{Aside: true}
	var metric string
	for _, e := range entries {
		if e.figure.Size == 0 && !e.figure.Resampled() {
			continue
		}
		metric = cmp.Or(metric, e.address.Metric)
		if e.address.Metric != metric {
			continue
		}
		size := format.Size(e.figure.Size)
		if shared.Figure != "" && shared.Figure != size {
			return table.Cell{}, false
		}
		shared.Figure = size
	}
	return shared, true
}

// lastOf returns n heads of which only the last is set.
func lastOf(n int, head table.Head) []table.Head {
	return append(make([]table.Head, max(0, n-1)), head)
}
