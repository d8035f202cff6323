package results

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"sync"

	"reprise/experiments"
	"reprise/metrics"
	"reprise/metrics/stats"
	"reprise/reports/ordered"
	"reprise/reports/prose"
	"reprise/runner/store"
)

// A State says why there is no figure. It is empty if every run is done.
type State string

// The states.
const (
	Missing State = "missing"
	Failed  State = "failed"
	Mixed   State = "mixed"   // the runs differ in more than seed and fold
	Unknown State = "unknown" // a cost that was not recorded
)

// A Group is the runs at one place.
type Group struct {
	Experiment *Experiment
	Place      Address
	Runs       []*store.Run   // by seed, and then by fold
	Seeds      [][]*store.Run // each seed's folds
	State      State
	Cautions   []string // must go wherever its figures do; the last is the reason for a State

	tallies []seedTallies // none unless every run is done

	units   func() units
	samples map[Unit]func() *stats.Sample
}

// seedTallies are the counts of one seed, with its folds pooled.
type seedTallies struct {
	byCategory map[string]metrics.Tally
	classes    []metrics.Counts
}

// newGroup takes runs of one place. Under cross-validation each seed must have the
// given number of folds, unless that is zero.
func (e *Experiment) newGroup(runs []*store.Run, folds int) *Group {
	g := &Group{Experiment: e, Place: placeOf(runs[0]), Runs: slices.Clone(runs)}
	slices.SortStableFunc(g.Runs, func(a, b *store.Run) int { return cmp.Or(a.Seed-b.Seed, a.Fold-b.Fold) })
	g.Seeds = partition(g.Runs, func(run *store.Run) int { return run.Seed })
	state, why := g.diagnose(folds)
	g.State, g.Cautions = state, ordered.Union(cautionsOf(g.Runs), []string{why})
	if !g.Done() {
		return g
	}
	for _, folds := range g.Seeds {
		g.tallies = append(g.tallies, pool(folds))
	}
	g.units = e.units.reader(g.Gold(), g.readUnits)
	g.samples = map[Unit]func() *stats.Sample{}
	outcomes := g.outcomesKey()
	for _, unit := range []Unit{Sentences, Documents} {
		g.samples[unit] = e.samples.reader(string(unit)+outcomes, func() *stats.Sample { return g.readSample(unit) })
	}
	return g
}

// A shared value is read once for all the groups that have its key.
type shared[T any] struct{ readers sync.Map }

func (s *shared[T]) reader(key string, read func() T) func() T {
	reader, _ := s.readers.LoadOrStore(key, sync.OnceValue(read))
	return reader.(func() T)
}

// outcomesKey is equal for groups that gave the same answers on the same data, and were
// scored alike. The points of a learning curve often are such groups.
func (g *Group) outcomesKey() string {
	key := sha256.New()
	fmt.Fprintln(key, g.Place.Setup, g.Place.Split, len(g.Seeds))
	for _, run := range g.Runs {
		e := run.Evaluation
		fmt.Fprintln(key, e.CorpusStep, e.Gold, e.Predictions, e.Tallies)
	}
	return string(key.Sum(nil))
}

func pool(folds []*store.Run) seedTallies {
	var each [][]metrics.Tally
	for _, run := range folds {
		each = append(each, run.Evaluation.Tallies)
	}
	tallies := metrics.Pool(each...)
	pooled := seedTallies{byCategory: make(map[string]metrics.Tally, len(tallies)), classes: metrics.Classes(tallies)}
	for _, t := range tallies {
		pooled.byCategory[t.Category] = t
	}
	return pooled
}

// diagnose refuses to average the seeds that happen to have finished, and runs
// that differ in more than seed and fold.
func (g *Group) diagnose(folds int) (state State, why string) {
	failures, absent := Unfinished(g.Runs)
	all := prose.Plural(len(g.Runs), "run")
	switch {
	case len(failures) > 0:
		message, _, _ := strings.Cut(failures[0], "\n")
		return Failed, prose.Sentence(fmt.Sprintf("%d of %s failed: %.300s", len(failures), all, message))
	case absent > 0:
		return Missing, fmt.Sprintf("%d of %s not finished; run the experiment again.", absent, all)
	case g.Place.Split == experiments.CV && len(g.Seeds[0]) < folds:
		// A fold has no run while its search is unsettled.
		return Missing, fmt.Sprintf("%d of %d folds not finished; run the experiment again.", folds-len(g.Seeds[0]), folds)
	case !g.uniform():
		return Mixed, "These runs differ in more than seed and fold, and so are not averaged."
	}
	return "", ""
}

// Unfinished returns the message of each run that failed, and the number of the
// others that have no result.
func Unfinished(runs []*store.Run) (failures []string, absent int) {
	for _, run := range runs {
		switch {
		case run.Evaluation != nil:
		case run.Failure != "":
			failures = append(failures, run.Failure)
		default:
			absent++
		}
	}
	return failures, absent
}

// uniform reports whether all runs have one basis, and all seeds the same folds, each once.
func (g *Group) uniform() bool {
	first := g.Seeds[0]
	for _, folds := range g.Seeds {
		if len(folds) != len(first) {
			return false
		}
		for k, run := range folds {
			repeated := k > 0 && run.Fold == folds[k-1].Fold
			if repeated || run.Basis != first[0].Basis || run.Evaluation.Gold != first[k].Evaluation.Gold {
				return false
			}
		}
	}
	return true
}

// Done reports whether the group has figures. It may be nil.
func (g *Group) Done() bool { return g != nil && g.State == "" }

// Gold names the gold data of a group that is done, fold by fold.
func (g *Group) Gold() string {
	var digests []string
	for _, run := range g.Seeds[0] {
		digests = append(digests, run.Evaluation.Gold)
	}
	return strings.Join(digests, " ")
}

// CategoriesOf returns the wanted category or, if that is empty, all that some
// groups have, with the total first.
func CategoriesOf(wanted string, groups ...*Group) ([]string, error) {
	sizes := map[string]float64{}
	for _, g := range groups {
		for _, seed := range g.tallies {
			addSizes(sizes, seed.byCategory)
		}
	}
	all := append([]string{metrics.All}, groups[0].Experiment.sortCategories(sizes)...)
	switch {
	case wanted == "":
		return all, nil
	case !slices.Contains(all, wanted):
		return nil, fmt.Errorf("there is no category %q%s", wanted, experiments.Suggest(wanted, all))
	}
	return []string{wanted}, nil
}

// Scored returns the sentences in which the task says what it scored, for a caption.
func (g *Group) Scored() []string {
	if !g.Done() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(g.Runs[0].Evaluation.Notes), func(note string) bool {
		return !strings.HasPrefix(note, metrics.ScoredNote)
	})
}
