package results

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"reprise/experiments"
	"reprise/metrics"
	"reprise/reports/prose"
	"reprise/runner/store"
)

// A Labeller puts addresses into words.
type Labeller struct {
	labels   [Dimensions]map[string]string
	headings map[string]string
	folds    int

	severalSetups, severalExperiments bool
}

// tidy makes a label of a name that the program chose.
func tidy(name string) string { return prose.Capital(strings.ReplaceAll(name, "_", " ")) }

func newLabeller(e *store.Experiment) *Labeller {
	l := &Labeller{headings: e.Report.Labels.Heading, folds: e.CrossValidation.Folds, severalSetups: len(e.Setups) > 1}
	l.labels = [Dimensions]map[string]string{
		ByExperiment: {e.Name: e.Title},
		BySplit:      {"train": "Train", "dev": "Dev", "test": "Test", "cv": "Cross-validation", WholeCorpus: "All"},
		BySetup:      {},
		BySystem:     {},
		ByVariant:    {experiments.Base: "as declared"},
		ByCategory:   {metrics.All: "All"},
		ByMetric:     {},
	}
	for _, s := range e.Setups {
		l.labels[BySetup][s.Name] = s.Label
	}
	for _, s := range e.Systems {
		l.labels[BySystem][s.Name] = s.Label
	}
	for _, study := range e.Studies {
		for _, v := range study.Variants {
			l.labels[ByVariant][v.Name] = cmp.Or(e.Report.Labels.Variant[v.Label], v.Label)
		}
	}
	for _, category := range e.Categories {
		l.labels[ByCategory][category] = tidy(category)
	}
	for name, c := range costs {
		l.labels[ByMetric][name] = c.label
	}
	for _, m := range e.Metrics {
		l.labels[ByMetric][m.Name] = m.Label
	}
	l.rename(&e.Report.Labels)
	return l
}

// rename applies a [labels] section.
func (l *Labeller) rename(own *experiments.Labels) {
	maps.Copy(l.labels[BySystem], own.Quoted)
	for d, labels := range [Dimensions]map[string]string{
		own.Experiment, own.Split, own.Setup, own.System, own.Variant, own.Category, own.Metric,
	} {
		maps.Copy(l.labels[d], labels)
	}
}

// joinLabellers takes each label from the [labels] of the experiment that declares
// a view, or else from the first of the view's experiments that has one.
func joinLabellers(home *Experiment, all []*Experiment) *Labeller {
	l := &Labeller{headings: home.headings, folds: home.folds, severalExperiments: len(all) != 1 || all[0] != home}
	for d := range l.labels {
		l.labels[d] = maps.Clone(home.labels[d])
	}
	for i, e := range slices.Backward(all) {
		l.severalSetups = l.severalSetups || e.severalSetups
		if i < len(all)-1 && l.folds != e.folds {
			l.folds = 0
		} else {
			l.folds = e.folds
		}
		for d := range l.labels {
			maps.Copy(l.labels[d], e.labels[d])
		}
	}
	l.rename(&home.Report.Labels)
	return l
}

// Label returns a value's display name. Names from the user or the data stay as
// they are, but a label that would pass for the total gets quotes.
func (l *Labeller) Label(d Dimension, value string) string {
	switch label := l.labels[d][value]; {
	case label != "":
		return label
	case d == ByMetric:
		return tidy(value)
	case d == ByCategory && strings.EqualFold(value, l.labels[d][metrics.All]):
		return `"` + value + `"`
	case d < BySystem && value == experiments.Mean:
		return l.Heading(experiments.Mean, "Mean")
	}
	return value
}

// FromData reports whether a value's display name is text from the data.
func (l *Labeller) FromData(d Dimension, value string) bool {
	return d == ByCategory && l.labels[d][value] == ""
}

// Heading returns the user's name for one of the program's own headings, or else
// the usual one.
func (l *Labeller) Heading(key, usual string) string { return cmp.Or(l.headings[key], usual) }

// TitleOf returns the heading of a dimension.
func (l *Labeller) TitleOf(d Dimension) string {
	return l.Heading(d.String(), prose.Capital(d.String()))
}

// Describe joins the display names of some dimensions. Of several, it leaves out
// those that go without saying.
func (l *Labeller) Describe(a Address, over ...Dimension) string {
	var labels []string
	for _, d := range over {
		if a.Get(d) != "" && (len(over) == 1 || !l.Obvious(a, d)) {
			labels = append(labels, l.Label(d, a.Get(d)))
		}
	}
	return strings.Join(labels, ", ")
}

// Obvious reports whether a value goes without saying: the only experiment, the
// only setup, and the variant that changes nothing.
func (l *Labeller) Obvious(a Address, d Dimension) bool {
	switch d {
	case ByExperiment:
		return !l.severalExperiments
	case BySetup:
		return !l.severalSetups
	}
	return d == ByVariant && a.Variant == experiments.Base
}

// Quantity says what is measured at the dimensions that are set: "F1 on test (%)".
func (l *Labeller) Quantity(a Address, percent bool) string {
	text := cmp.Or(l.Describe(a, ByMetric), "Scores") + l.On(a.Split)
	if percent && !IsCost(a.Metric) {
		text += " (%)"
	}
	return text
}

// On names a split after a space: " on test".
func (l *Labeller) On(split string) string {
	switch {
	case split == "":
		return ""
	case split == experiments.Mean:
		return " on average"
	case split == experiments.CV && l.folds == 0:
		return " in cross-validation"
	case split == experiments.CV:
		return fmt.Sprintf(" in %d-fold cross-validation", l.folds)
	case strings.EqualFold(l.Label(BySplit, split), split):
		return " on " + split
	}
	return " on " + l.Label(BySplit, split)
}

// Context names the experiment, system, setup and category that are set, after a colon.
func (l *Labeller) Context(a Address) string {
	if a.Category == metrics.All {
		a.Category = ""
	}
	if text := l.Describe(a, ByExperiment, BySystem, ByVariant, BySetup, ByCategory); text != "" {
		return ": " + text
	}
	return ""
}

// StudyTitle returns a study's label, or else its kind and name.
func StudyTitle(study *store.Study) string {
	if study.Label != "" && study.Label != study.Name {
		return study.Label
	}
	kind := string(study.Kind)
	if study.Kind == experiments.Curve {
		kind = "learning curve"
	}
	return prose.Capital(kind) + " “" + study.Name + "”"
}
