package reports

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"reprise/experiments"
	"reprise/metrics"
	"reprise/reports/table"
	"reprise/runner/store"
)

type dimension int

// The dimensions, in the order in which they nest unless a table says otherwise.
const (
	bySplit dimension = iota
	bySetup
	bySystem
	byVariant
	byCategory
	byMetric
	dimensions
)

var dimensionNames = []string{
	experiments.BySplit, experiments.BySetup, experiments.BySystem, experiments.ByVariant, experiments.ByCategory, experiments.ByMetric,
}

func parseDimensions(names ...string) []dimension {
	var parsed []dimension
	for _, name := range names {
		if i := slices.Index(dimensionNames, name); i >= 0 {
			parsed = append(parsed, dimension(i))
		}
	}
	return parsed
}

func (d dimension) title() string { return capital(dimensionNames[d]) }

// An address names one figure. That of a corpus statistic has no system or variant.
type address [dimensions]string

// A place names the runs behind all the categories and metrics.
type place [byCategory]string

func (a address) place() place { return place(a[:byCategory]) }

func (p place) at(category string, m string) address {
	return address{p[bySplit], p[bySetup], p[bySystem], p[byVariant], category, m}
}

func (r *Report) metric(name string) metrics.Metric {
	m, _ := metrics.Named(r.Metrics, name)
	return m
}

func (a address) with(d dimension, value string) address {
	a[d] = value
	return a
}

// overlaid returns a with the dimensions that b sets.
func (a address) overlaid(b address) address {
	for d := range a {
		a[d] = cmp.Or(b[d], a[d])
	}
	return a
}

// A choice lists the values that are shown of each dimension.
type choice [dimensions][]string

// product returns base with every combination of values of some dimensions.
func (c *choice) product(base address, over ...dimension) []address {
	all := []address{base}
	for _, d := range over {
		next := make([]address, 0, len(all)*len(c[d]))
		for _, a := range all {
			for _, value := range c[d] {
				next = append(next, a.with(d, value))
			}
		}
		all = next
	}
	return all
}

// others returns the dimensions that are not among the given ones: those that
// still have several values, and the address of those that have one.
func (c *choice) others(used ...dimension) (varying []dimension, fixed address) {
	for d := range dimensions {
		switch {
		case slices.Contains(used, d):
		case len(c[d]) > 1:
			varying = append(varying, d)
		case len(c[d]) == 1:
			fixed[d] = c[d][0]
		}
	}
	return varying, fixed
}

func (r *Report) indexLabels() {
	r.labels = [dimensions]map[string]string{
		bySplit:    {"train": "Train", "dev": "Dev", "test": "Test", "cv": "Cross-validation", "all": "All"},
		bySetup:    {},
		bySystem:   {},
		byVariant:  {experiments.Base: "as declared"},
		byCategory: {metrics.All: "All"},
		byMetric:   {},
	}
	for _, m := range r.Metrics {
		r.labels[byMetric][m.Name] = m.Label
	}
	own := r.Report.Labels
	maps.Copy(r.labels[bySystem], own.Quoted)
	for _, s := range r.Systems {
		r.labels[bySystem][s.Name] = s.Label
	}
	for _, s := range r.Setups {
		r.labels[bySetup][s.Name] = s.Label
	}
	r.variants = map[string]store.Variant{}
	for _, s := range r.Studies {
		for _, v := range s.Variants {
			r.variants[v.Name], r.labels[byVariant][v.Name] = v, cmp.Or(own.Variant[v.Label], v.Label)
		}
	}
	maps.Copy(r.labels[byVariant], own.Variant)
	maps.Copy(r.labels[byCategory], own.Category)
	maps.Copy(r.labels[byMetric], own.Metric)
}

// label returns a value's display name. Names that the program chose are tidied;
// those from the user or the data stay as they are.
func (r *Report) label(d dimension, value string) string {
	if label := r.labels[d][value]; label != "" {
		return label
	}
	if d == byMetric || d == byCategory && slices.Contains(r.Categories, value) {
		return capital(strings.ReplaceAll(value, "_", " "))
	}
	return value
}

func (r *Report) heads(a address, over []dimension) []table.Head {
	heads := make([]table.Head, len(over))
	for i, d := range over {
		heads[i] = table.Head{Key: a[d], Text: r.label(d, a[d])}
	}
	return heads
}

// name joins the display names of some dimensions.
func (r *Report) name(a address, over ...dimension) string {
	var labels []string
	for _, d := range over {
		if a[d] != "" && (len(over) == 1 || r.telling(a, d)) {
			labels = append(labels, r.label(d, a[d]))
		}
	}
	return strings.Join(labels, ", ")
}

// telling reports false for the only setup and for the variant that changes nothing.
func (r *Report) telling(a address, d dimension) bool {
	return (d != bySetup || len(r.Setups) > 1) && (d != byVariant || a[d] != experiments.Base)
}

// quantity says what is measured at the dimensions that are set: "F1 on test (%)".
func (r *Report) quantity(a address, percent bool) string {
	text := "Scores"
	if a[byMetric] != "" {
		text = r.label(byMetric, a[byMetric])
	}
	text += r.on(a[bySplit])
	if percent {
		text += " (%)"
	}
	return text
}

func (r *Report) on(split string) string {
	switch split {
	case "":
		return ""
	case experiments.CV:
		return fmt.Sprintf(" in %d-fold cross-validation", r.CrossValidation.Folds)
	}
	return " on " + split
}

// context names the system, setup and category that are set, after a colon.
func (r *Report) context(a address) string {
	if a[byCategory] == metrics.All {
		a[byCategory] = ""
	}
	if text := r.name(a, bySystem, byVariant, bySetup, byCategory); text != "" {
		return ": " + text
	}
	return ""
}

func capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// slug makes a name safe in a file name and in a LaTeX key: accents are dropped,
// and each run of other characters becomes a hyphen.
func slug(name string) string {
	const longest = 80
	var b []byte
	for _, c := range norm.NFD.String(name) {
		switch {
		case c <= unicode.MaxASCII && (unicode.IsLetter(c) || unicode.IsDigit(c) || c == '_' || c == '.' && len(b) > 0):
			b = append(b, byte(c))
		case !unicode.Is(unicode.Mn, c) && len(b) > 0 && b[len(b)-1] != '-':
			b = append(b, '-')
		}
	}
	return cmp.Or(strings.TrimRight(string(b[:min(len(b), longest)]), "-."), "x")
}

// A namer numbers names that are taken, also by one in another letter case.
type namer map[string]int

func (n namer) unique(name string) string {
	key := strings.ToLower(name)
	if n[key]++; n[key] > 1 {
		return n.unique(fmt.Sprintf("%s-%d", name, n[key]))
	}
	return name
}
