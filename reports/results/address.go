package results

import (
	"slices"

	"reprise/experiments"
	"reprise/runner/store"
)

// A Dimension is one part of an address.
type Dimension int

// The dimensions, in the order in which they nest unless a table says otherwise.
const (
	ByExperiment Dimension = iota
	BySplit
	BySetup
	BySystem
	ByVariant
	ByCategory
	ByMetric
	Dimensions // their number
)

var dimensionNames = []string{
	experiments.ByExperiment, experiments.BySplit, experiments.BySetup, experiments.BySystem,
	experiments.ByVariant, experiments.ByCategory, experiments.ByMetric,
}

// String returns the dimension's name in experiment files.
func (d Dimension) String() string { return dimensionNames[d] }

// ParseDimensions returns the dimensions that have some names.
func ParseDimensions(names ...string) []Dimension {
	var parsed []Dimension
	for _, name := range names {
		if i := slices.Index(dimensionNames, name); i >= 0 {
			parsed = append(parsed, Dimension(i))
		}
	}
	return parsed
}

// An Address names one figure. The address of a corpus's statistic has no system
// and no variant.
type Address struct {
	Experiment, Split, Setup, System, Variant, Category, Metric string
}

func (a *Address) field(d Dimension) *string {
	return [Dimensions]*string{&a.Experiment, &a.Split, &a.Setup, &a.System, &a.Variant, &a.Category, &a.Metric}[d]
}

// Get returns the value of one dimension.
func (a Address) Get(d Dimension) string { return *a.field(d) }

// With returns the address with one dimension changed.
func (a Address) With(d Dimension, value string) Address {
	*a.field(d) = value
	return a
}

// At returns the address with another category and metric.
func (a Address) At(category, metric string) Address {
	a.Category, a.Metric = category, metric
	return a
}

// Place returns the address without its category and metric, which names a [Group].
func (a Address) Place() Address { return a.At("", "") }

// Overlaid returns the address with the dimensions that b sets.
func (a Address) Overlaid(b Address) Address {
	for d := range Dimensions {
		if value := b.Get(d); value != "" {
			a = a.With(d, value)
		}
	}
	return a
}

func placeOf(run *store.Run) Address {
	return Address{Experiment: run.Experiment, Split: run.Split, Setup: run.Setup, System: run.System, Variant: run.Variant}
}
