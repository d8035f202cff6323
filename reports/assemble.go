package reports

import (
	"cmp"
	"slices"

	"reprise/reports/table"
)

// table leaves out the rows, columns and parts that show nothing.
func (p *pivot) table() *table.Table {
	t := &table.Table{Caption: p.caption(), Notes: distinct(p.notes, p.spec.Notes)}
	if p.sample {
		t.Notes = append(t.Notes, sampleNote)
	}
	for _, d := range p.down {
		t.Stubs = append(t.Stubs, d.title())
	}
	var rowSizes, columnSizes []table.Cell
	if p.spec.Counts {
		rowSizes, columnSizes = p.sizes()
	}
	rows, used, split := p.occupied()
	for _, i := range rows {
		t.Rows = append(t.Rows, table.Row{Heads: p.headsOf(p.rows[i], p.down)})
	}
	foot := table.Row{Heads: lastOf(len(p.down), partHeads[size])}
	for k, column := range p.columns {
		for part := range parts {
			if !used[k][part] {
				continue
			}
			t.Columns, foot.Cells = append(t.Columns, p.columnHeads(column, part, used[k], split)), append(foot.Cells, table.Cell{})
			for n, i := range rows {
				t.Rows[n].Cells = append(t.Rows[n].Cells, p.entries[i][k].cells[part])
			}
			if part == ours && columnSizes != nil {
				foot.Cells[len(foot.Cells)-1] = columnSizes[k]
			}
		}
	}
	switch {
	case rows == nil:
		foot.Heads, foot.Cells = make([]table.Head, len(p.down)), []table.Cell{{Word: missing}}
		t.Columns, t.Rows = [][]table.Head{{partHeads[ours]}}, []table.Row{foot}
		t.Notes = append(t.Notes, "No result has the names that this table selects.")
	case columnSizes != nil:
		t.Rows = append(t.Rows, foot)
	case rowSizes != nil:
		t.Columns = slices.Insert(t.Columns, 0, lastOf(len(t.Columns[0]), partHeads[size]))
		for n, i := range rows {
			t.Rows[n].Cells = slices.Insert(t.Rows[n].Cells, 0, rowSizes[i])
		}
	}
	return t
}

// occupied returns the rows and each column's parts that show something, and
// whether any of those is more than the score.
func (p *pivot) occupied() (rows []int, used [][parts]bool, split bool) {
	used = make([][parts]bool, len(p.columns))
	for i, entries := range p.entries {
		empty := true
		for k := range entries {
			for part := range parts {
				if !entries[k].cells[part].Empty() {
					used[k][part], empty, split = true, false, split || part != ours
				}
			}
		}
		if !empty {
			rows = append(rows, i)
		}
	}
	return rows, used, split
}

func (p *pivot) headsOf(a address, over []dimension) []table.Head {
	heads := p.heads(a, over)
	if i := slices.Index(over, byMetric); i >= 0 && p.corpus && p.isPercent(a[byMetric]) {
		heads[i].Text += " (%)"
	}
	return heads
}

// isPercent reports whether a corpus statistic is shown as a percentage.
func (p *pivot) isPercent(statistic string) bool {
	return p.Report.corpus.unit(statistic, p.unit).percent || p.unit.percent && slices.ContainsFunc(p.claims, func(c claim) bool {
		return c.quoted && c.address[byMetric] == statistic && c.printed.Percent
	})
}

// columnHeads adds the part's head if any column is split into parts.
func (p *pivot) columnHeads(a address, which part, used [parts]bool, split bool) []table.Head {
	heads, head := p.headsOf(a, p.across), partHeads[which]
	switch {
	case !split && len(heads) > 0:
		return heads
	case which == pValue && p.comparisons > 1:
		head.Text = "p (Holm)"
	case which != ours || p.effects:
	case len(heads) == 1 && used == [parts]bool{ours: true}:
		return []table.Head{{}, heads[0]}
	case p.claimedQuoted(a):
		head.Text = "Quoted"
	case p.spec.Published != "":
		head.Text = "Ours"
	}
	if len(p.columns) == 1 && slices.Equal(p.across, []dimension{byMetric}) && p.effects {
		if heads = nil; which == ours { // the caption names the metric
			head.Text = p.label(byMetric, a[byMetric])
		}
	}
	return append(heads, head)
}

// claimedQuoted reports whether a whole column is of a quoted system or statistic.
func (p *pivot) claimedQuoted(column address) bool {
	if p.corpus {
		return slices.Contains(p.quotedNames(true), column[byMetric])
	}
	return slices.Contains(p.quotedNames(false), column[bySystem])
}

// sharedSize returns the size that some entries have, and an empty cell if they
// have none. Of several metrics, the first gives the size. It reports false if the
// sizes differ.
func sharedSize(entries []*entry) (table.Cell, bool) {
	shared := table.Cell{Aside: true}
	var metric string
	for _, e := range entries {
		if !e.scored && e.size == 0 {
			continue
		}
		if metric = cmp.Or(metric, e.address[byMetric]); e.address[byMetric] != metric {
			continue
		}
		if shared.Figure != "" && shared.Figure != count(e.size) {
			return table.Cell{}, false
		}
		shared.Figure = count(e.size)
	}
	return shared, true
}

// sizes returns a size for each row if the categories are on the rows, or else
// one for each column. If there is no such thing, each entry shows its own.
func (p *pivot) sizes() (ofRows, ofColumns []table.Cell) {
	byRow := slices.Contains(p.down, byCategory) || !slices.Contains(p.across, byCategory)
	lines := make([][]*entry, len(p.columns))
	if byRow {
		lines = make([][]*entry, len(p.rows))
	}
	for i := range p.entries {
		for k := range p.entries[i] {
			line := k
			if byRow {
				line = i
			}
			lines[line] = append(lines[line], &p.entries[i][k])
		}
	}
	var cells []table.Cell
	for _, line := range lines {
		c, shared := sharedSize(line)
		if cells = append(cells, c); !shared {
			for e := range p.each {
				e.cells[size], _ = sharedSize([]*entry{e})
			}
			return nil, nil
		}
	}
	if byRow {
		return cells, nil
	}
	return nil, cells
}

// lastOf returns n heads of which only the last is set.
func lastOf(n int, head table.Head) []table.Head {
	return append(make([]table.Head, max(0, n-1)), head)
}
