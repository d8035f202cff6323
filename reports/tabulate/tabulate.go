// Package tabulate builds an experiment's tables: those that its file declares, and
// the default ones.
package tabulate

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"reprise/experiments"
	"reprise/metrics"
	"reprise/reports/check"
	"reprise/reports/format"
	"reprise/reports/ordered"
	"reprise/reports/prose"
	"reprise/reports/results"
	"reprise/reports/table"
	"reprise/runner/store"
)

// A Table is one table of a report.
type Table struct {
	*table.Table
	Key    string // its name in the experiment file and in macros; Name is that of its files
	Detail bool   // too much for a terminal

	// Metric is set if the program chose the table's one metric, and not the task's first.
	// The keys of its macros name it, so that a key never gives another metric's figure.
	Metric string

	// Withheld holds the end of the caption and the notes on method, if the
	// declaration keeps them out of the table.
	Withheld []string
}

// A builder gathers the tables of an experiment.
type builder struct {
	*results.Experiment
	tables []*Table
	files  format.FileNames
}

// All returns an experiment's tables. Check [results.Experiment.Err] afterwards.
func All(e *results.Experiment) []*Table {
	b := &builder{Experiment: e, files: format.FileNames{}}
	for _, name := range ordered.Keys(e.Report.Tables, e.Report.TableOrder...) {
		b.declare(name, e.Report.Tables[name])
	}
	if !b.declares("") {
		b.addDefaults()
	}
	for _, study := range e.Studies {
		if !b.declares(study.Name) && b.started(&study) {
			b.addStudy(&study)
		}
	}
	if claims := check.Claims(e); len(claims.Findings) > 0 {
		b.add("claims", &Table{Table: claims.Table()})
	}
	for _, of := range ordered.Keys(fixedLayouts) {
		if !slices.ContainsFunc(b.declared(), func(t experiments.Table) bool { return t.Of == of }) {
			b.addDetail(of, fixedLayouts[of](e, experiments.Table{}))
		}
	}
	for _, s := range e.Searches {
		if s.OuterFold == 0 {
			suffix := format.Suffix(e.Labeller, s.Criterion, results.BySystem, results.ByVariant, results.BySetup)
			b.addDetail("search"+suffix, searchTable(e, s))
		}
	}
	return b.tables
}

func (b *builder) add(key string, t *Table) {
	t.Key, t.Name, t.Phrases = key, b.files.Unique(key), b.Report.LaTeX
	if slices.ContainsFunc(b.tables, func(other *Table) bool { return other.Key == key }) {
		t.Key = t.Name
	}
	t.Label = cmp.Or(t.Label, "tab:"+format.Slug(b.Name)+"-"+t.Name)
	b.tables = append(b.tables, t)
}

// fixedLayouts builds the tables that have rows and columns of their own, by the key "of".
var fixedLayouts = map[string]func(*results.Experiment, experiments.Table) *table.Table{
	experiments.OfData:   dataTable,
	experiments.OfChosen: chosenTable,
}

// declare adds the table of a declaration.
func (b *builder) declare(name string, declared experiments.Table) {
	var t *Table
	if build := fixedLayouts[declared.Of]; build != nil {
		t = &Table{Table: build(b.Experiment, declared)}
		t.Caption, t.Notes = cmp.Or(prose.Sentence(declared.Caption), t.Caption), slices.Concat(t.Notes, declared.Notes)
	} else {
		t = newPivot(b.Experiment, declared).build()
	}
	if len(t.Rows) == 0 {
		t.Columns = [][]table.Head{{partHeads[oursPart]}}
		t.Rows = []table.Row{{Heads: make([]table.Head, len(t.Stubs)), Cells: []table.Cell{{Word: string(results.Missing)}}}}
		t.Notes = append(t.Notes, "No result has the names that this table selects.")
	}
	t.Label, t.ShortCaption = declared.LaTeXLabel, declared.ShortCaption
	b.add(name, t)
}

// addDefault adds a table that the program declares.
func (b *builder) addDefault(name string, declared experiments.Table) {
	b.declare(name, declared)
	hasOneMetric := len(declared.Metric) == 1 && !slices.Contains(declared.Columns, experiments.ByMetric)
	if hasOneMetric && declared.Metric[0] != b.Metrics[0].Name {
		b.tables[len(b.tables)-1].Metric = declared.Metric[0]
	}
}

func (b *builder) declared() []experiments.Table { return slices.Collect(maps.Values(b.Report.Tables)) }

func (b *builder) addDetail(name string, t *table.Table) {
	if len(t.Rows) > 0 {
		b.add(name, &Table{Table: t, Detail: true})
	}
}

// declares reports whether a declared table shows the scores of a study or, for "",
// of the systems.
func (b *builder) declares(study string) bool {
	return slices.ContainsFunc(b.declared(), func(t experiments.Table) bool {
		return t.Study == study && cmp.Or(t.Of, experiments.OfScores) == experiments.OfScores
	})
}

// started reports whether a study has any run: --system and --split can leave it out.
func (b *builder) started(study *store.Study) bool {
	var variants ordered.Set
	for _, v := range study.Variants {
		variants.Add(v.Name)
	}
	return slices.ContainsFunc(b.Groups, func(g *results.Group) bool { return variants.Has(g.Place.Variant) })
}

func (b *builder) addDefaults() {
	totals := experiments.Table{Rows: []string{experiments.BySystem}, Columns: []string{experiments.ByMetric}}
	totals.Split = b.Splits
	b.addDefault("scores", totals)

	categories := b.CategoriesOn(b.SetupNames(), b.MainSplits())
	byCategory := experiments.Table{Counts: true, Rows: []string{experiments.ByCategory}, Columns: []string{experiments.BySystem}}
	byCategory.Metric = []string{b.HeadlineOf(categories[0])}
	switch {
	case len(categories) == 1 || len(categories) == 2 && b.Categories == nil:
		return
	case len(b.Systems) == 1:
		byCategory.Columns, byCategory.Metric = []string{experiments.ByMetric}, b.MetricsOf(categories[0])
	case len(categories) <= min(len(b.Systems), results.FewCategories)+1:
		byCategory.Rows, byCategory.Columns = byCategory.Columns, byCategory.Rows
	}
	b.addDefault("categories", byCategory)
}

func (b *builder) addStudy(study *store.Study) {
	declared := experiments.Table{Caption: results.StudyTitle(study), Rows: []string{experiments.ByVariant}}
	declared.Study = study.Name
	if study.Kind != experiments.Sweep {
		declared.Metric = []string{b.Headline()}
	}
	if study.Kind == experiments.Curve {
		declared.Columns = []string{experiments.BySystem}
	}
	b.addDefault(study.Name, declared)

	categories := b.CategoriesOn(b.SetupNames(), b.StudySplits(study))
	if study.Kind != experiments.Ablation || len(categories) <= 2 {
		return
	}
	declared.Caption = strings.TrimSuffix(declared.Caption, ".") + ", by category"
	declared.Rows = []string{experiments.ByCategory, experiments.ByVariant}
	declared.Category = ordered.Without(results.Leading(categories), metrics.All)
	declared.Metric = []string{b.HeadlineOf(categories[0])}
	if len(declared.Category) < len(categories)-1 {
		declared.Notes = []string{"Only the largest categories are shown."}
	}
	b.addDefault(study.Name+"-categories", declared)
}
