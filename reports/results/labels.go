package results

import (
	"cmp"
	"fmt"
	"maps"
	"strings"

	"reprise/experiments"
	"reprise/metrics"
	"reprise/reports/ordered"
	"reprise/reports/prose"
	"reprise/runner/store"
)

// A Labeller puts addresses into words.
type Labeller struct {
	labels   [Dimensions]map[string]string
	headings map[string]string
	folds    int
	parts    map[string]*Labeller // of each experiment of a view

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
		ByVariant:    {experiments.Base: "unchanged"},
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
			l.labels[ByVariant][v.Name] = cmp.Or(e.Report.Labels.Variant[v.Label], v.Display, v.Label)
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

// joinLabellers labels a view of several experiments. The [labels] of the experiment
// that declares the view come first. A name that the experiments label differently
// stands bare, except in an address that names the experiment.
func joinLabellers(home *Experiment, all []*Experiment) *Labeller {
	l := &Labeller{headings: home.headings, parts: map[string]*Labeller{}, severalExperiments: len(all) != 1 || all[0] != home}
	for d := range l.labels {
		l.labels[d] = map[string]string{}
	}
	for i, e := range all {
		l.severalSetups = l.severalSetups || e.severalSetups
		if i > 0 && l.folds != e.folds {
			l.folds = 0
		} else {
			l.folds = e.folds
		}
		part := &Labeller{headings: home.headings}
		for d := range Dimensions {
			part.labels[d] = maps.Clone(e.labels[d])
			l.join(d, e.labels[d])
		}
		part.rename(&home.Report.Labels)
		l.parts[e.Name] = part
	}
	l.rename(&home.Report.Labels)
	return l
}

func (l *Labeller) join(d Dimension, labels map[string]string) {
	for name, label := range labels {
		switch earlier := l.labels[d][name]; {
		case label == "" || label == name:
		case earlier == "":
			l.labels[d][name] = label
		case earlier != label:
			l.labels[d][name] = name
		}
	}
}

// LabelAt returns the display name of one dimension of an address, as the address's
// experiment has it.
func (l *Labeller) LabelAt(a Address, d Dimension) string {
	return cmp.Or(l.parts[a.Experiment], l).Label(d, a.Get(d))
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
			labels = append(labels, l.LabelAt(a, d))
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
		return ", averaged over the splits"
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
	var means []string
	for _, d := range []Dimension{ByExperiment, BySetup} {
		if a.Get(d) == experiments.Mean {
			a, means = a.With(d, ""), append(means, "mean over the "+d.String()+"s")
		}
	}
	if parts := ordered.Union([]string{l.Describe(a, ByExperiment, BySystem, ByVariant, BySetup, ByCategory)}, means); parts != nil {
		return ": " + strings.Join(parts, ", ")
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
