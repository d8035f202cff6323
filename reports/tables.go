package reports

import (
	"cmp"
	"maps"
	"slices"

	"reprise/experiments"
	"reprise/metrics"
	"reprise/reports/table"
	"reprise/runner/store"
)

// A builtTable is a table of the report.
type builtTable struct {
	*table.Table
	detail bool // too much for a terminal
}

// Default tables and plots show this many categories where all would be too many.
const fewCategories = 7

func (r *Report) buildTables() []*builtTable {
	var tables []*builtTable
	names, declared := namer{}, r.Report
	finish := func(t *table.Table, detail bool) {
		t.Name = names.unique(slug(t.Name))
		t.Label = "tab:" + slug(r.Name) + "-" + t.Name
		tables = append(tables, &builtTable{t, detail})
	}
	add := func(name string, spec experiments.Table) {
		t := r.pivot(spec)
		t.Name = name
		finish(t, false)
	}
	shown := func(study string) bool {
		return slices.ContainsFunc(slices.Collect(maps.Values(declared.Tables)), func(t experiments.Table) bool {
			return t.Study == study && t.Of != experiments.OfCorpus
		})
	}
	for _, name := range inOrder(declared.TableOrder, declared.Tables) {
		add(name, declared.Tables[name])
	}
	if !shown("") {
		r.defaultTables(add)
	}
	for _, study := range r.Studies {
		if !shown(study.Name) && r.started(&study) {
			r.studyTables(&study, add)
		}
	}
	for _, s := range r.searches {
		if s.outerFold == 0 {
			finish(r.searchTable(s), true)
		}
	}
	return tables
}

// started reports whether a study has any run: --system and --split can leave it out.
func (r *Report) started(study *store.Study) bool {
	variants := map[string]bool{}
	for _, v := range study.Variants {
		variants[v.Name] = true
	}
	return slices.ContainsFunc(r.ordered, func(g *group) bool { return variants[g.place[byVariant]] })
}

func (r *Report) defaultTables(add func(string, experiments.Table)) {
	totals := experiments.Table{Rows: []string{experiments.BySystem}, Columns: []string{experiments.ByMetric}}
	totals.Split = r.Splits
	add("scores", totals)

	categories := r.categories(r.setupNames(), []string{r.mainSplit()})
	byCategory := experiments.Table{Counts: true, Rows: []string{experiments.ByCategory}, Columns: []string{experiments.BySystem}}
	switch {
	case len(categories) <= 2 && (len(categories) == 1 || r.Categories == nil):
		return
	case len(r.Systems) == 1:
		byCategory.Columns = []string{experiments.ByMetric}
		byCategory.Metric = r.categoryMetrics(categories[0])
	case len(categories) <= min(len(r.Systems)+1, fewCategories+1):
		byCategory.Rows, byCategory.Columns = byCategory.Columns, byCategory.Rows
		fallthrough
	default:
		byCategory.Metric = r.categoryMetrics(categories[0])[:1]
	}
	add("categories", byCategory)
}

// categoryMetrics returns the metrics that a category has, or else the headline.
func (r *Report) categoryMetrics(category string) []string {
	var names []string
	for _, m := range r.Metrics {
		if slices.ContainsFunc(r.ordered, func(g *group) bool { return r.applies(g.place.at(category, m.Name)) }) {
			names = append(names, m.Name)
		}
	}
	return pick(names, false, nil, r.Metrics[0].Name)
}

func (r *Report) studyTables(study *store.Study, add func(string, experiments.Table)) {
	spec := experiments.Table{Caption: studyTitle(study), Rows: []string{experiments.ByVariant}}
	spec.Study = study.Name
	if study.Kind == experiments.Curve {
		spec.Columns = []string{experiments.BySystem}
	}
	add(study.Name, spec)
	categories := r.categories(r.setupNames(), []string{study.Split})
	if study.Kind != experiments.Ablation || len(categories) <= 2 {
		return
	}
	spec.Rows = []string{experiments.ByCategory, experiments.ByVariant}
	spec.Category = slices.DeleteFunc(leading(categories, fewCategories), func(c string) bool { return c == metrics.All })
	spec.Metric = r.categoryMetrics(categories[0])[:1]
	if len(spec.Category) < len(categories)-1 {
		spec.Notes = []string{"Only the largest categories are shown."}
	}
	add(study.Name+"-categories", spec)
}

func studyTitle(study *store.Study) string {
	kind := string(study.Kind)
	if study.Kind == experiments.Curve {
		kind = "learning curve"
	}
	if study.Label == study.Name {
		return capital(kind) + " “" + study.Name + "”"
	}
	return cmp.Or(study.Label, capital(kind)+" “"+study.Name+"”")
}

// suffix tells apart the files of addresses that differ in some dimensions.
func (r *Report) suffix(a address, over ...dimension) string {
	var text string
	for _, d := range over {
		if r.telling(a, d) {
			text += "-" + a[d]
		}
	}
	return text
}
