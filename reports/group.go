package reports

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"reprise/experiments"
	"reprise/metrics"
	"reprise/metrics/stats"
	"reprise/reports/table"
	"reprise/runner/store"
)

// Why a group has no figures.
const (
	missing = "missing"
	failed  = "failed"
	mixed   = "mixed"
)

const sampleNote = "The sample corpus is model-labelled: these figures only show that the program works."

// A group is the runs at one place.
type group struct {
	place place
	runs  []*store.Run

	state    string         // empty if every run is done
	cautions []string       // go wherever its figures do; they include the reason for a state
	seeds    [][]*store.Run // each seed's folds, in order
	tallies  [][]metrics.Tally
	position []map[string]int // of each category in tallies

	once   sync.Once
	sample *stats.Sample
}

// newGroup pools the folds of each seed. Under cross-validation each must have the
// given number, unless that is zero.
func newGroup(p place, runs []*store.Run, folds int) *group {
	g := &group{place: p, runs: slices.Clone(runs)}
	slices.SortStableFunc(g.runs, func(a, b *store.Run) int { return cmp.Or(a.Seed-b.Seed, a.Fold-b.Fold) })
	var cautions set
	for i, run := range g.runs {
		cautions.add(cautionsOf(run)...)
		if i == 0 || run.Seed != g.runs[i-1].Seed {
			g.seeds = append(g.seeds, nil)
		}
		g.seeds[len(g.seeds)-1] = append(g.seeds[len(g.seeds)-1], run)
	}
	var why string
	g.state, why = g.diagnose(folds)
	cautions.add(why)
	if g.cautions = cautions.list; g.state != "" {
		return g
	}
	for _, folds := range g.seeds {
		var each [][]metrics.Tally
		for _, run := range folds {
			each = append(each, run.Evaluation.Tallies)
		}
		pooled, position := metrics.Pool(each...), map[string]int{}
		for i, t := range pooled {
			position[t.Category] = i
		}
		g.tallies, g.position = append(g.tallies, pooled), append(g.position, position)
	}
	return g
}

func cautionsOf(run *store.Run) []string {
	cautions := sourceCautions(run.Sources)
	for _, caution := range run.Cautions {
		cautions = append(cautions, sentence(caution))
	}
	return append(cautions, overrideCaution(run.Overrides))
}

func sourceCautions(sources []store.Source) []string {
	var cautions []string
	for _, s := range sources {
		if s.Sample {
			cautions = append(cautions, sampleNote)
		} else {
			cautions = append(cautions, releaseCaution(s))
		}
	}
	return cautions
}

func releaseCaution(s store.Source) string {
	if !s.Corpus || s.Sample || s.Known {
		return ""
	}
	return "This copy of " + s.Name + " is not the known release."
}

// overrideCaution leaves out the overrides that change no figure.
func overrideCaution(overrides []string) string {
	overrides = slices.DeleteFunc(slices.Clone(overrides), func(o string) bool {
		section := o[:max(0, strings.IndexAny(o, ".= "))]
		return slices.Contains([]string{"title", "description", "split", "table", "plot", "labels", "slurm"}, section)
	})
	if len(overrides) == 0 {
		return ""
	}
	return "Changed by --set " + strings.Join(overrides, " --set ") + "."
}

// diagnose refuses to average the seeds that happen to have finished, and runs
// that differ in more than seed and fold.
func (g *group) diagnose(folds int) (state, why string) {
	var failures, absent int
	var message string
	for _, run := range g.runs {
		switch {
		case run.Evaluation != nil:
		case run.Failure != "":
			failures, message = failures+1, cmp.Or(message, run.Failure)
		default:
			absent++
		}
	}
	switch all := plural(len(g.runs), "run"); {
	case failures > 0:
		message, _, _ = strings.Cut(message, "\n")
		return failed, sentence(fmt.Sprintf("%d of %s failed: %.300s", failures, all, message))
	case absent > 0:
		return missing, fmt.Sprintf("%d of %s not finished; run the experiment again.", absent, all)
	case g.place[bySplit] == experiments.CV && len(g.seeds[0]) < folds:
		// A fold has no run while its search is unsettled.
		return missing, fmt.Sprintf("%d of %d folds not finished; run the experiment again.", folds-len(g.seeds[0]), folds)
	}
	const differ = "These runs differ in more than seed and fold, and so are not averaged."
	first := g.seeds[0]
	for _, folds := range g.seeds {
		if len(folds) != len(first) {
			return mixed, differ
		}
		for k, run := range folds {
			if run.Basis != first[0].Basis || run.Evaluation.Gold != first[k].Evaluation.Gold || k > 0 && run.Fold == folds[k-1].Fold {
				return mixed, differ
			}
		}
	}
	return "", ""
}

func (g *group) done() bool { return g != nil && g.state == "" }

// gold names the gold data, fold by fold.
func (g *group) gold() string {
	var digests []string
	for _, run := range g.seeds[0] {
		digests = append(digests, run.Evaluation.Gold)
	}
	return strings.Join(digests, " ")
}

// A score is what an address holds.
type score struct {
	mean, sd float64 // over the seeds; the mean is NaN if any seed's value is
	size     float64
	seeds    int
	state    string
	cautions []string
}

func (g *group) score(category string, m metrics.Metric) score {
	s := score{mean: math.NaN(), sd: math.NaN(), seeds: len(g.seeds), state: g.state, cautions: g.cautions}
	if g.state != "" {
		return s
	}
	var values []float64
	for seed, tallies := range g.tallies {
		if m.Summary == "" {
			tallies = []metrics.Tally{{Category: category}}
			if i, ok := g.position[seed][category]; ok {
				tallies[0] = g.tallies[seed][i]
			}
		}
		value := math.NaN()
		if found := metrics.Scores(tallies, []metrics.Metric{m}); len(found) > 0 && found[0].Category == category {
			value, s.size = found[0].Value, found[0].N
		}
		values = append(values, value)
	}
	s.mean, s.sd = stats.MeanSD(values)
	return s
}

// word says why a score has no figure, and is empty if it has one.
func (s score) word() string {
	if math.IsNaN(s.mean) {
		return cmp.Or(s.state, table.Undefined)
	}
	return ""
}

// notes returns the cautions, after the number of seeds if there are several.
func (s score) notes() []string {
	if s.seeds < 2 || s.state != "" {
		return s.cautions
	}
	return slices.Concat([]string{fmt.Sprintf("Mean of %d seeds.", s.seeds)}, s.cautions)
}

// A categorySet sums the counts of all systems on a split, to tell a score that
// is undefined for one of them from one that does not apply.
type categorySet struct {
	names  []string
	counts map[string]metrics.Counts
}

func (r *Report) indexRuns() {
	var places []place
	var points []*store.Run
	runs := map[place][]*store.Run{}
	for i := range r.results.Runs {
		run := &r.results.Runs[i]
		r.sample = r.sample || slices.ContainsFunc(run.Sources, func(s store.Source) bool { return s.Sample })
		switch p := placeOf(run); {
		case run.Superseded:
		case run.Point != "":
			points = append(points, run)
		default:
			if runs[p] == nil {
				places = append(places, p)
			}
			runs[p] = append(runs[p], run)
		}
	}
	r.groups, r.scored = map[place]*group{}, map[[2]string]*categorySet{}
	for _, p := range places {
		g := newGroup(p, runs[p], r.CrossValidation.Folds)
		r.groups[p], r.ordered = g, append(r.ordered, g)
		r.indexCategories(g)
	}
	r.indexSearches(points)
}

func placeOf(run *store.Run) place { return place{run.Split, run.Setup, run.System, run.Variant} }

func (r *Report) indexCategories(g *group) {
	key := [2]string{g.place[bySetup], g.place[bySplit]}
	if r.scored[key] == nil && g.done() {
		r.scored[key] = &categorySet{counts: map[string]metrics.Counts{}}
	}
	for _, t := range slices.Concat(g.tallies...) {
		s := r.scored[key]
		sum, seen := s.counts[t.Category]
		if !seen {
			s.names = append(s.names, t.Category)
		}
		sum.Add(t.Counts)
		s.counts[t.Category] = sum
	}
}

// applies reports whether the category and the metric mean anything on the
// address's setup and split. Token accuracy, for one, has no chunk types.
func (r *Report) applies(a address) bool {
	base := r.metric(a[byMetric])
	s := r.scored[[2]string{a[bySetup], a[bySplit]}]
	if s == nil || base.Summary != "" {
		return a[byCategory] == metrics.All
	}
	counts := s.counts[a[byCategory]]
	if base == metrics.Precision {
		base = metrics.F1 // it applies although nothing was predicted
	}
	_, denominator := base.Ratio(counts)
	return denominator > 0 || a[byCategory] == metrics.All && a[byMetric] == r.Metrics[0].Name
}

// score returns what an address holds, if a figure is due there.
func (r *Report) score(a address) (score, bool) {
	if !r.applies(a) {
		return score{}, false
	}
	if g := r.groups[a.place()]; g != nil {
		return r.scoreOf(g, a[byCategory], r.metric(a[byMetric])), true
	}
	due := r.system(a[bySystem]) != nil && a[byVariant] == experiments.Base && slices.Contains(r.Splits, a[bySplit])
	return score{mean: math.NaN(), state: missing}, due
}

// scoreOf gives a category of a two-label task the size of all its items, and
// not just of its positives.
func (r *Report) scoreOf(g *group, category string, m metrics.Metric) score {
	s := g.score(category, m)
	if r.Positive != "" {
		s.size = g.score(category, metrics.Accuracy).size
	}
	return s
}

// categories returns those of some setups and splits: the task's in its order,
// the rest by size, and the total last.
func (r *Report) categories(setups, splits []string) []string {
	var found set
	sizes := map[string]float64{}
	for _, setup := range setups {
		for _, split := range splits {
			if s := r.scored[[2]string{setup, split}]; s != nil {
				found.add(s.names...)
				for name, c := range s.counts {
					sizes[name] += max(c.Gold, c.Items)
				}
			}
		}
	}
	names := slices.DeleteFunc(distinct(r.Categories, bySize(found.list, sizes)), func(name string) bool { return name == metrics.All || !found.seen[name] })
	return append(names, metrics.All)
}

func bySize(categories []string, sizes map[string]float64) []string {
	return slices.SortedFunc(slices.Values(categories), func(a, b string) int {
		return cmp.Or(cmp.Compare(sizes[b], sizes[a]), cmp.Compare(a, b))
	})
}

// leading keeps the first n categories and the total.
func leading(categories []string, n int) []string {
	if len(categories) <= n+1 {
		return categories
	}
	return append(slices.Clone(categories[:n]), metrics.All)
}
