package results

import (
	"math"
	"slices"

	"reprise/experiments"
	"reprise/metrics"
	"reprise/metrics/stats"
	"reprise/runner/store"
)

// A Kind says what sort of number a figure is, and so how it is written.
type Kind int

// The kinds of figure.
const (
	Score  Kind = iota // a fraction, of which more is better
	Share              // a fraction of a corpus
	Count              // a whole number
	Amount             // any other number, such as seconds
)

// A Figure is what an address holds.
type Figure struct {
	Address
	Kind     Kind
	Value    float64 // the mean over the seeds; NaN if any seed's value is undefined, or there is a State
	SD       float64 // over the seeds; NaN unless there are several
	Size     float64 // of the category
	Seeds    int
	State    State
	Cautions []string // must go wherever the figure does
	Gold     string   // names the data that it was scored against
	Group    *Group   // nil for a mean, a statistic of the corpus, and a system without runs

	bySeed []float64
	seeds  []int // nil for a deterministic system
}

func noFigure(a Address, state State, cautions ...string) Figure {
	return Figure{Address: a, Value: math.NaN(), SD: math.NaN(), State: state, Cautions: cautions}
}

// Defined reports whether the figure has a value.
func (f Figure) Defined() bool { return !math.IsNaN(f.Value) }

// Figure returns what an address holds. It reports false if no figure is due
// there, as for a category that a setup lacks.
func (e *Experiment) Figure(a Address) (f Figure, due bool) {
	if a.System == "" {
		return e.statistic(a)
	}
	m, known := metrics.Named(e.Metrics, a.Metric)
	if known {
		due = e.applies(m, a.Category, dataset{a.Setup, a.Split})
	} else {
		due = IsCost(a.Metric) && a.Category == metrics.All
	}
	if g := e.Group(a); g != nil && due {
		return g.Figure(a.Category, a.Metric), true
	}
	declared := e.System(a.System) != nil && a.Variant == experiments.Base &&
		slices.Contains(e.Splits, a.Split) && slices.Contains(e.SetupNames(), a.Setup)
	if due && declared {
		return noFigure(a, Missing), true
	}
	return noFigure(a, ""), false
}

// Figure returns a metric or a cost of the group, in a category.
func (g *Group) Figure(category, metric string) Figure {
	f := noFigure(g.Place.At(category, metric), g.State, g.Cautions...)
	f.Group, f.Seeds = g, len(g.Seeds)
	if !g.Done() {
		return f
	}
	f.Gold = g.Gold()
	for _, folds := range g.Seeds {
		if folds[0].Seeded {
			f.seeds = append(f.seeds, folds[0].Seed)
		}
	}
	if m, ok := metrics.Named(g.Experiment.Metrics, metric); ok {
		g.score(&f, m)
	} else if c, ok := costs[metric]; ok {
		g.cost(&f, c)
	}
	f.Value, f.SD = stats.MeanSD(f.bySeed)
	return f
}

func (g *Group) score(f *Figure, m metrics.Metric) {
	for _, seed := range g.tallies {
		t := seed.byCategory[f.Category]
		value := m.Of(t.Counts)
		switch {
		case !m.ExistsIn(t):
			value = math.NaN()
		case m.Summary != "":
			value = m.OfClasses(seed.classes)
		}
		f.bySeed = append(f.bySeed, value)
		f.Size = m.Size(t.Counts)
		if g.Experiment.Positive != "" {
			f.Size = t.Counts.Items // all the items, and not just the positives
		}
	}
}

// A cost is measured for each run, and is asked for like a metric.
type cost struct {
	label string
	of    func(*store.Evaluation) (value float64, known bool)
}

var costs = map[string]cost{
	experiments.TrainingTime: {"Training time (s)", func(e *store.Evaluation) (float64, bool) {
		return e.Fit.Seconds, true
	}},
	experiments.PredictionTime: {"Prediction time (s)", func(e *store.Evaluation) (float64, bool) {
		return e.PredictSeconds, e.PredictSeconds > 0
	}},
	experiments.ModelSize: {"Model size (MB)", func(e *store.Evaluation) (float64, bool) {
		return float64(e.Fit.Bytes) / 1e6, e.Fit.Bytes > 0
	}},
}

// IsCost reports whether a metric's name is that of a time or a size.
func IsCost(metric string) bool { return costs[metric].of != nil }

// cost gives each seed the mean of its folds.
func (g *Group) cost(f *Figure, c cost) {
	f.Kind = Amount
	for _, folds := range g.Seeds {
		sum := 0.0
		for _, run := range folds {
			value, known := c.of(run.Evaluation)
			if !known {
				value, f.State = math.NaN(), Unknown
			}
			sum += value
		}
		f.bySeed = append(f.bySeed, sum/float64(len(folds)))
	}
}
