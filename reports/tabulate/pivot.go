package tabulate

import (
	"slices"

	"reprise/experiments"
	"reprise/reports/format"
	"reprise/reports/ordered"
	"reprise/reports/prose"
	"reprise/reports/results"
	"reprise/reports/table"
)

// A part is one of the columns that an address can have.
type part int

const (
	sizePart part = iota
	oursPart
	effectPart
	pPart
	publishedPart
	differencePart
	parts // their number
)

// An entry is where a row and a column meet.
type entry struct {
	address results.Address
	figure  results.Figure
	cells   [parts]table.Cell
}

// A pivot builds one declared table, by laying a view out on rows and columns.
type pivot struct {
	declared experiments.Table
	view     *results.View
	style    format.Style
	effects  bool // differences from the baseline have columns of their own

	down, across  []results.Dimension
	fixed         results.Address
	rows, columns []results.Address
	entries       []entry     // row after row
	shares        ordered.Set // the statistics of the corpus that are fractions

	notes        ordered.Set
	explanations ordered.Set // the notes on method, of the table or of cells
	tests        int
	boldNote     string
}

func newPivot(e *results.Experiment, declared experiments.Table) *pivot {
	p := &pivot{declared: declared, style: format.NewStyle(declared.Percent, declared.Digits)}
	if declared.Effects != nil {
		p.effects = *declared.Effects
	} else if study := e.View(declared.Selection).Study(declared.Study); study != nil {
		p.effects = study.Kind == experiments.Ablation
	}
	if e.Sample && declared.Experiment == nil || declared.Published == "none" {
		p.declared.Published = ""
	}
	p.down, p.across = results.ParseDimensions(declared.Rows...), results.ParseDimensions(declared.Columns...)
	if declared.Of == experiments.OfCorpus {
		p.viewCorpus(e)
	} else {
		p.viewScores(e)
	}
	p.layOut()
	return p
}

func (p *pivot) viewCorpus(e *results.Experiment) {
	p.chooseAxes(results.ByCategory, results.BySplit, results.ByMetric)
	p.view = e.CorpusView(p.declared.Selection, slices.Concat(p.down, p.across)...)
	if p.declared.Published != "" && p.declared.Metric == nil {
		p.view.Values[results.ByMetric] = ordered.Union(p.view.Values[results.ByMetric], p.quoted(true))
	}
}

func (p *pivot) viewScores(e *results.Experiment) {
	if p.declared.Study != "" {
		p.chooseAxes(results.ByVariant, results.BySystem, results.ByCategory, results.ByMetric)
	} else {
		p.chooseAxes(results.BySystem, results.ByCategory, results.ByMetric)
	}
	shown := slices.Concat(p.down, p.across)
	if p.effects && p.declared.Columns == nil && slices.Contains(p.across, results.ByMetric) {
		// An effect takes three columns, so show it for one metric.
		shown = slices.DeleteFunc(shown, func(d results.Dimension) bool { return d == results.ByMetric })
	}
	p.view = e.View(p.declared.Selection, shown...)
	if p.declared.Published != "" && p.declared.System == nil && p.declared.Study == "" {
		p.view.Values[results.BySystem] = ordered.Union(p.quoted(false), p.view.Values[results.BySystem])
	}
}

// quoted returns the systems, or the statistics, that the view's experiments only quote.
func (p *pivot) quoted(ofCorpus bool) []string {
	var names ordered.Set
	for _, e := range p.view.Experiments {
		names.Add(e.Quoted(ofCorpus)...)
	}
	return names.List
}

// chooseAxes gives the rows and the columns a dimension if the declaration does not.
func (p *pivot) chooseAxes(forRows ...results.Dimension) {
	firstFree := func(candidates ...results.Dimension) []results.Dimension {
		for _, d := range candidates {
			if !slices.Contains(p.down, d) && !slices.Contains(p.across, d) {
				return []results.Dimension{d}
			}
		}
		return nil
	}
	if p.down == nil {
		p.down = firstFree(forRows...)
	}
	if p.across == nil {
		p.across = firstFree(results.ByMetric, results.BySplit, results.BySetup)
	}
}

// layOut adds every other dimension that has several values to the rows, so that no
// cell averages over it unasked.
func (p *pivot) layOut() {
	varying, fixed := p.view.Others(slices.Concat(p.down, p.across)...)
	for _, d := range varying {
		i := slices.IndexFunc(p.down, func(inner results.Dimension) bool { return inner > d })
		if i < 0 {
			i = len(p.down)
		}
		p.down = slices.Insert(p.down, i, d)
	}
	p.fixed, p.rows, p.columns = fixed, p.view.Product(fixed, p.down...), p.view.Product(fixed, p.across...)
	for _, row := range p.rows {
		for _, column := range p.columns {
			p.entries = append(p.entries, entry{address: row.Overlaid(column)})
		}
	}
}

func (p *pivot) entry(row, column int) *entry { return &p.entries[row*len(p.columns)+column] }

func (p *pivot) each(yield func(*entry) bool) {
	for i := range p.entries {
		if !yield(&p.entries[i]) {
			return
		}
	}
}

// explain adds notes on method, which a declaration can withhold.
func (p *pivot) explain(notes ...string) {
	p.notes.Add(notes...)
	p.explanations.Add(notes...)
}

func (p *pivot) build() *Table {
	p.notes.Add(p.view.Notes...)
	p.explain(p.view.MeanNotes()...)
	p.fill()
	if p.declared.Spread == "interval" {
		p.addIntervals()
	}
	p.addTests()
	if p.declared.Bold == nil && !p.effects || p.declared.Bold != nil && *p.declared.Bold {
		p.embolden()
	}
	t := &Table{Table: p.assemble()}
	t.BoldNote = p.boldNote
	ending := p.captionEnding()
	t.Caption = prose.Paragraph(p.declared.Caption, ending)
	if p.declared.Explain != nil && !*p.declared.Explain {
		p.withhold(t, ending)
	}
	return t
}

func (p *pivot) fill() {
	withSD := p.declared.Spread == "" || p.declared.Spread == "sd"
	for e := range p.each {
		figure, due := p.view.Figure(e.address)
		e.figure = figure
		if due {
			// A mean or a cost has no interval, and shows its sd instead.
			sd := withSD || p.declared.Spread == "interval" && !figure.Resampled()
			e.cells[oursPart] = p.style.Cell(figure, sd)
			if figure.Seeds > 1 && figure.Defined() {
				p.explanations.Add(format.SeedsNote(figure, sd))
			}
		}
		published := p.view.Published(e.address)
		if published != nil {
			p.addPublished(e, published)
		}
		if figure.Kind == results.Share || published != nil && published.OfCorpus() && published.Printed.Percent {
			p.shares.Add(e.address.Metric)
		}
	}
}

func (p *pivot) addIntervals() {
	results.InParallel(len(p.entries), func(i int) {
		figure, c := p.entries[i].figure, &p.entries[i].cells[oursPart]
		estimate := figure.Interval()
		c.Low, c.High, c.Notes = p.style.Number(estimate.Low), p.style.Number(estimate.High), slices.Concat(c.Notes, estimate.Warnings)
	})
	var units format.Units
	for e := range p.each {
		units.Add(e.figure)
	}
	if units.Any() {
		p.explain(units.IntervalNote())
	}
}

func (p *pivot) addPublished(e *entry, published *results.Published) {
	style := p.style.For(e.figure.Kind)
	if published.Quoted {
		style.Percent = style.Percent && (published.Printed.Percent || !published.OfCorpus())
		c := style.Printed(published.Printed)
		c.Aside, c.Quoted = false, true
		c.Notes = ordered.Of(prose.Sentence("Quoted from "+published.Section.Source), published.Incomparable())
		e.cells[oursPart] = c
		return
	}
	if p.declared.Published != "beside" && p.declared.Published != "difference" || e.cells[oursPart].Empty() {
		return
	}
	e.cells[publishedPart] = style.Printed(published.Printed)
	e.cells[publishedPart].Notes = ordered.Of(published.Incomparable())
	p.notes.Add(prose.Sentence("Published: " + published.Section.Source))
	if p.declared.Published == "difference" && e.figure.Defined() && published.Incomparable() == "" {
		e.cells[differencePart] = table.Number(style.Signed(e.figure.Value - published.Printed.Fraction()))
		e.cells[differencePart].Aside = true
	}
}
