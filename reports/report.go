// Package reports turns an experiment's stored results into tables, plots and a
// page, and sets them beside published figures. It needs only the database.
//
// Every figure has an address: a system, variant, setup, split, category and
// metric. The runs at an address differ in nothing but seed and fold. Folds are
// pooled and seeds averaged; nothing else ever is. A table or a plot is a choice
// of addresses, so a figure, its interval and its footnotes are the same
// wherever it shows.
package reports

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"reprise/experiments"
	"reprise/metrics/stats"
	"reprise/reports/table"
	"reprise/runner/store"
)

// A Report is an experiment's results, ready to be shown. It reads outcomes on
// demand, so the store must stay open while it is used.
type Report struct {
	*store.Experiment
	results *store.Results

	groups   map[place]*group
	ordered  []*group // as planned
	searches []*search
	scored   map[[2]string]*categorySet // by setup and split
	corpus   corpusIndex
	claims   []claim
	claimAt  map[address]*claim
	sample   bool
	labels   [dimensions]map[string]string
	variants map[string]store.Variant

	tables func() []*builtTable
	memo   stats.Memo

	mu        sync.Mutex // guards what follows
	estimates map[[2]address]stats.Estimate
	err       error // the first read that failed
}

// New indexes an experiment's results.
func New(results *store.Results) (*Report, error) {
	r := &Report{
		Experiment: &results.Experiment, results: results,
		estimates: map[[2]address]stats.Estimate{},
	}
	if len(r.Metrics) == 0 || len(r.Splits) == 0 {
		return nil, fmt.Errorf("the record of %s names no metric or no split; run it again", r.Name)
	}
	r.indexLabels()
	r.indexRuns()
	r.indexCorpus()
	r.tables = sync.OnceValue(r.buildTables)
	return r, r.indexClaims()
}

func (r *Report) fail(err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.err = cmp.Or(r.err, err)
}

// PrintFormats are the formats that Print takes.
var PrintFormats = []string{"text", "md", "tex", "csv", "json"}

// Print writes the tables. As text, it leaves out the points of searches.
func (r *Report) Print(w io.Writer, format string) error {
	var tables []*table.Table
	for _, t := range r.tables() {
		if !t.detail || format != "text" {
			tables = append(tables, t.Table)
		}
	}
	if r.err != nil {
		return r.err
	}
	if format == "text" {
		fmt.Fprintf(w, "%s\n\n", table.OneLine(r.heading()))
	}
	return printTables(w, format, r.Name, tables)
}

func (r *Report) heading() string {
	if r.Title == "" || r.Title == r.Name {
		return r.Name
	}
	return r.Name + ": " + r.Title
}

var renderers = map[string]func(*table.Table) string{
	"text": (*table.Table).Text, "md": (*table.Table).Markdown, "tex": (*table.Table).LaTeX, "csv": (*table.Table).CSV,
}

func printTables(w io.Writer, format, experiment string, tables []*table.Table) error {
	var out strings.Builder
	switch format {
	case "csv":
		out.WriteString(table.LongCSV(tables))
	case "json":
		return encodeJSON(w, struct {
			Experiment string         `json:"experiment"`
			Tables     []*table.Table `json:"tables"`
		}{experiment, tables})
	case "text", "md", "tex":
		for _, t := range tables {
			out.WriteString(renderers[format](t) + "\n")
		}
	default:
		return fmt.Errorf("cannot print %q; the formats are %s", format, strings.Join(PrintFormats, ", "))
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func encodeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// inParallel runs jobs that write to separate places.
func inParallel(jobs []func()) {
	var g errgroup.Group
	g.SetLimit(runtime.GOMAXPROCS(0))
	for _, job := range jobs {
		g.Go(func() error { job(); return nil })
	}
	g.Wait() //nolint:errcheck // no job returns one
}

func (r *Report) study(name string) *store.Study {
	if i := slices.IndexFunc(r.Studies, func(s store.Study) bool { return s.Name == name }); i >= 0 {
		return &r.Studies[i]
	}
	return nil
}

func (r *Report) system(name string) *store.System {
	if i := slices.IndexFunc(r.Systems, func(s store.System) bool { return s.Name == name }); i >= 0 {
		return &r.Systems[i]
	}
	return nil
}

// mainSplit is the split that a table shows unless it asks for another.
func (r *Report) mainSplit() string {
	if slices.Contains(r.Splits, experiments.Test) {
		return experiments.Test
	}
	return r.Splits[len(r.Splits)-1]
}

// exploredSplit is the split whose errors are shown: test only if there is no other.
func (r *Report) exploredSplit() string {
	for _, split := range r.Splits {
		if split != experiments.Test {
			return split
		}
	}
	return experiments.Test
}

// A set keeps distinct strings in the order in which they came.
type set struct {
	list []string
	seen map[string]bool
}

func (s *set) add(values ...string) {
	for _, v := range values {
		if v != "" && !s.seen[v] {
			if s.seen == nil {
				s.seen = map[string]bool{}
			}
			s.seen[v], s.list = true, append(s.list, v)
		}
	}
}

func distinct(lists ...[]string) []string {
	var s set
	for _, list := range lists {
		s.add(list...)
	}
	return s.list
}

// sentence ends text with a full stop, unless it has an end.
func sentence(text string) string {
	if text = strings.TrimSpace(text); text == "" || strings.ContainsAny(text[len(text)-1:], ".!?") {
		return text
	}
	return text + "."
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// joinAnd lists at most eight names.
func joinAnd(names []string) string {
	const most = 8
	if len(names) > most {
		names = append(slices.Clone(names[:most-1]), fmt.Sprintf("%d others", len(names)-most+1))
	}
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	separator := ", "
	if strings.Contains(strings.Join(names, ""), ",") {
		separator = "; "
	}
	return strings.Join(names[:len(names)-1], separator) + " and " + names[len(names)-1]
}
