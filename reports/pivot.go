package reports

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"reprise/experiments"
	"reprise/metrics/stats"
	"reprise/reports/table"
)

// A part is one of the columns that an address can have.
type part int

const (
	size part = iota
	ours
	effect
	pValue
	printed
	gap
	parts
)

var partHeads = [parts]table.Head{
	{Key: "n", Text: "n"}, {Key: "score", Text: "Score"}, {Key: "effect", Text: "Effect"}, {Key: "p", Text: "p"},
	{Key: "published", Text: "Published"}, {Key: "difference", Text: "Difference"},
}

// An entry is where a row and a column of a declared table meet.
type entry struct {
	address
	cells    [parts]table.Cell
	size     float64
	scored   bool    // it has a figure of ours
	baseline address // empty unless it is tested
	p        float64
}

// A pivot builds one declared table.
type pivot struct {
	*Report
	spec          experiments.Table
	corpus        bool
	effects       bool
	unit          unit
	choice        choice
	down, across  []dimension
	fixed         address
	rows, columns []address
	entries       [][]entry
	notes         []string
	comparisons   int
}

func (r *Report) pivot(spec experiments.Table) *table.Table {
	p := &pivot{Report: r, spec: spec, corpus: spec.Of == experiments.OfCorpus, unit: newUnit(spec.Percent, spec.Digits)}
	if study := r.study(spec.Study); spec.Effects != nil {
		p.effects = *spec.Effects
	} else if study != nil {
		p.effects = study.Kind == experiments.Ablation
	}
	if r.sample || spec.Published == "none" {
		p.spec.Published = ""
	}
	p.layOut()
	p.fill()
	p.compare()
	if !p.corpus && (spec.Bold == nil && !p.effects || spec.Bold != nil && *spec.Bold) {
		p.embolden()
	}
	return p.table()
}

// layOut puts every dimension that has several values on the rows or the columns.
func (p *pivot) layOut() {
	p.down, p.across = parseDimensions(p.spec.Rows...), parseDimensions(p.spec.Columns...)
	unused := func(preferred ...dimension) []dimension {
		i := slices.IndexFunc(preferred, func(d dimension) bool { return !slices.Contains(p.down, d) && !slices.Contains(p.across, d) })
		return preferred[max(i, 0) : i+1]
	}
	switch {
	case p.down != nil:
	case p.corpus:
		p.down = unused(byCategory, bySplit, byMetric)
	case p.spec.Study != "":
		p.down = unused(byVariant, bySystem, byCategory, byMetric)
	default:
		p.down = unused(bySystem, byCategory, byMetric)
	}
	if p.across == nil {
		if p.across = unused(byMetric, bySplit, bySetup); p.effects && len(p.spec.Metric) == 0 && slices.Contains(p.across, byMetric) {
			p.spec.Metric = []string{p.Metrics[0].Name}
		}
	}
	shown := slices.Concat(p.down, p.across)
	if p.corpus {
		p.choice = p.chooseCorpus(p.spec.Selection, shown, p.spec.Published != "")
	} else {
		p.choice, p.notes = p.choose(p.spec.Selection, shown...)
		if len(p.spec.System) == 0 && p.spec.Published != "" && p.spec.Study == "" {
			p.choice[bySystem] = slices.Concat(p.quotedNames(false), p.choice[bySystem])
		}
	}
	var varying []dimension
	varying, p.fixed = p.choice.others(shown...)
	for _, d := range varying {
		i := slices.IndexFunc(p.down, func(inner dimension) bool { return inner > d })
		if i < 0 {
			i = len(p.down)
		}
		p.down = slices.Insert(p.down, i, d)
	}
	p.rows, p.columns = p.choice.product(p.fixed, p.down...), p.choice.product(p.fixed, p.across...)
}

func (p *pivot) fill() {
	var jobs []func()
	corpusCautions := map[string][]string{}
	if p.corpus {
		for _, setup := range p.choice[bySetup] {
			corpusCautions[setup], _ = p.corpusCautions(setup)
		}
	}
	p.entries = make([][]entry, len(p.rows))
	for i, row := range p.rows {
		p.entries[i] = make([]entry, len(p.columns))
		for k, column := range p.columns {
			e := &p.entries[i][k]
			e.address = row.overlaid(column)
			u, value := p.unit, math.NaN()
			if p.corpus {
				u = p.Report.corpus.unit(e.address[byMetric], u)
				if s, ok := p.Report.corpus.values[e.address]; ok {
					value, e.size, e.cells[ours] = s.Value, s.N, table.Number(u.figure(s.Value))
					e.cells[ours].Notes = corpusCautions[e.address[bySetup]]
				}
			} else if s, ok := p.score(e.address); ok {
				value, e.size, e.cells[ours] = s.mean, s.size, p.unit.scoreCell(s, p.spec.Spread == "" || p.spec.Spread == "sd")
			}
			if e.scored = !math.IsNaN(value); e.scored && !p.corpus && p.spec.Spread == "interval" {
				jobs = append(jobs, func() {
					c, estimate := &e.cells[ours], p.interval(e.address)
					c.Low, c.High, c.Notes = u.figure(estimate.Low), u.figure(estimate.High), slices.Concat(c.Notes, estimate.Warnings)
				})
			}
			p.addPublished(e, value, u)
		}
	}
	if inParallel(jobs); jobs != nil {
		p.notes = append(p.notes, intervalNote)
	}
}

func (p *pivot) addPublished(e *entry, value float64, u unit) {
	c := p.claimAt[e.address]
	if c == nil || p.sample {
		return
	}
	if c.quoted {
		if p.corpus {
			u = p.unit
			u.percent = u.percent && c.printed.Percent
		}
		e.cells[ours] = printedCell(c.printed, u)
		e.cells[ours].Aside = false // so that the note on a quoted row moves to its head
		e.cells[ours].Notes = distinct([]string{sentence("Quoted from " + c.block.Source), c.incomparable()})
		return
	}
	if p.spec.Published != "beside" && p.spec.Published != "difference" || e.cells[ours].Empty() {
		return
	}
	e.cells[printed] = printedCell(c.printed, u)
	e.cells[printed].Notes = distinct([]string{c.incomparable()})
	p.notes = append(p.notes, sentence("Published: "+c.block.Source))
	if p.spec.Published == "difference" && e.scored && c.incomparable() == "" {
		e.cells[gap] = table.Number(u.signed(value - fraction(c.printed)))
		e.cells[gap].Aside = true
	}
}

// baseline returns what the table's scores are tested against, and its name.
func (p *pivot) baseline() (of func(address) address, name string) {
	d, value := byVariant, p.variantNamed(p.spec.Study, p.spec.Baseline)
	_, variant := p.variants[value]
	switch {
	case p.corpus || value == "" && !p.effects:
		return nil, ""
	case value == "":
		var names set
		for _, v := range p.choice[byVariant] {
			names.add(p.variants[v].Baseline)
		}
		if len(names.list) != 1 {
			return p.baselineOf, "the variant that each one changes"
		}
		return p.baselineOf, "the variant “" + p.label(byVariant, names.list[0]) + "”"
	case variant || value == experiments.Base && p.spec.Study != "":
	case p.system(value) != nil:
		d = bySystem
	case slices.Contains(p.setupNames(), value):
		d = bySetup
	default:
		p.notes = append(p.notes, fmt.Sprintf("Nothing is tested, since there is no variant %q to be the baseline.", value))
		return nil, ""
	}
	return func(a address) address { return a.with(d, value) }, p.label(d, value)
}

// compare tests each score against its baseline, as one family.
func (p *pivot) compare() {
	baselineOf, name := p.baseline()
	if baselineOf == nil {
		return
	}
	var tested []*entry
	var jobs []func()
	for e := range p.each {
		e.baseline = baselineOf(e.address)
		ok, why := p.paired(e.address, e.baseline)
		if !ok || !e.scored {
			e.cells[ours].Notes = distinct(e.cells[ours].Notes, []string{why})
			continue
		}
		tested = append(tested, e)
		jobs = append(jobs, func() {
			test := p.test(e.address, e.baseline)
			e.p, e.cells[pValue].Notes = test.P, test.Warnings
			if p.effects {
				e.cells[effect] = p.unit.effectCell(p.difference(e.address, e.baseline))
			}
		})
	}
	inParallel(jobs)
	var raw []float64
	for _, e := range tested {
		raw = append(raw, e.p)
	}
	for i, adjusted := range stats.Holm(raw) {
		c := &tested[i].cells
		if math.IsNaN(adjusted) {
			continue
		}
		p.comparisons++
		// The baseline's cautions bear on the comparison, though it may not be shown.
		own := p.groups[tested[i].place()].cautions
		theirs := slices.DeleteFunc(slices.Clone(p.groups[tested[i].baseline.place()].cautions), func(n string) bool { return slices.Contains(own, n) })
		if p.effects {
			c[pValue].Figure, c[pValue].Stars = pFigure(adjusted), stars(adjusted)
			c[effect].Notes, c[effect].Aside, c[pValue].Aside = slices.Concat(c[effect].Notes, theirs), true, true
		} else {
			c[ours].P, c[ours].Stars = pFigure(adjusted), stars(adjusted)
		}
	}
	if p.comparisons > 0 && p.effects {
		p.notes = append(p.notes, effectNote)
	}
	if p.comparisons > 0 {
		p.notes = append(p.notes, significanceNote(name, p.comparisons))
	}
}

func (p *pivot) each(yield func(*entry) bool) {
	for i := range p.entries {
		for k := range p.entries[i] {
			if !yield(&p.entries[i][k]) {
				return
			}
		}
	}
}

// embolden marks the best of our systems, or of a study's variants, as rounded.
func (p *pivot) embolden() {
	rival := bySystem
	if study := p.study(p.spec.Study); study != nil && study.Kind != experiments.Curve {
		rival = byVariant
	}
	best, rivals := map[address]float64{}, map[address]int{}
	shown := func(e *entry) float64 {
		value, _ := strconv.ParseFloat(e.cells[ours].Figure, 64)
		return value
	}
	for e := range p.each {
		if key := e.with(rival, ""); e.scored {
			best[key] = max(best[key], shown(e))
			rivals[key]++
		}
	}
	for e := range p.each {
		key := e.with(rival, "")
		e.cells[ours].Bold = e.scored && rivals[key] > 1 && shown(e) == best[key] && best[key] > 0
	}
}

// caption follows the user's with what all the figures share.
func (p *pivot) caption() string {
	shared := p.fixed
	for _, d := range []dimension{bySplit, byMetric} {
		if len(p.choice[d]) == 1 && !p.corpus {
			shared[d] = p.choice[d][0]
		}
	}
	if strings.Contains(strings.ToLower(p.spec.Caption), strings.ToLower(p.label(byMetric, shared[byMetric]))) {
		shared[byMetric] = ""
	}
	what := p.quantity(shared, p.unit.percent) + p.context(shared)
	if p.corpus {
		if shared[bySplit] == wholeCorpus {
			shared[bySplit] = ""
		}
		if p.spec.Caption != "" && p.name(shared, bySplit, bySetup, byMetric) == "" && p.context(shared) == "" {
			return sentence(p.spec.Caption)
		}
		what = cmp.Or(p.name(shared, byMetric), "Statistics") + " of the corpus" + p.on(shared[bySplit]) + p.context(shared)
	}
	if p.spec.Caption == "" {
		return sentence(what)
	}
	return sentence(p.spec.Caption) + " " + sentence(what)
}
