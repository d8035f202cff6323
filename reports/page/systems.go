package page

import (
	"cmp"
	"fmt"
	"slices"

	"reprise/experiments"
	"reprise/reports/ordered"
	"reprise/reports/prose"
	"reprise/reports/results"
	"reprise/runner/store"
)

// A systemView is what the methods section says of a system.
type systemView struct {
	Description string
	Settings    []*settingList
}

// A settingList holds the settings that a system reads under some setups.
type settingList struct {
	Setups   string // empty if the list holds for all
	Notable  []setting
	Defaults []setting

	setups []string
}

type setting struct{ Key, Value, Remark string }

func describeSystems(e *results.Experiment) []systemView {
	var views []systemView
	for _, s := range e.Systems[:min(len(e.Systems), listedRows)] {
		views = append(views, systemView{describeSystem(e, &s), settingLists(e, &s)})
	}
	return views
}

func describeSystem(e *results.Experiment, s *store.System) string {
	var training ordered.Set
	for _, g := range e.Groups {
		if a := g.Place; a.System == s.Name && a.Variant == experiments.Base && a.Split != experiments.CV {
			training.Add(fmt.Sprintf("on %s to score %s", g.Runs[0].Training, a.Split))
		}
	}
	text := fmt.Sprintf("%s is the model %s", e.Label(results.BySystem, s.Name), s.Model)
	if s.Help != "" {
		text += ": " + s.Help
	}
	if training.List == nil {
		return prose.Sentence(text)
	}
	return prose.Paragraph(text, "It was fitted "+prose.And(training.List))
}

// settingLists returns one list for the setups under which a system has the same settings.
func settingLists(e *results.Experiment, s *store.System) []*settingList {
	var lists []*settingList
	for _, setup := range e.SetupNames() {
		g := e.Group(e.Address(s.Name).With(results.BySetup, setup))
		if g == nil {
			continue
		}
		list := newSettingList(e, s, g)
		i := slices.IndexFunc(lists, func(other *settingList) bool {
			return slices.Equal(other.Notable, list.Notable) && slices.Equal(other.Defaults, list.Defaults)
		})
		if i < 0 {
			i, lists = len(lists), append(lists, list)
		}
		lists[i].setups = append(lists[i].setups, e.Label(results.BySetup, setup))
	}
	for _, list := range lists {
		if len(list.setups) < len(e.SetupNames()) {
			list.Setups = prose.And(list.setups)
		}
	}
	return lists
}

// newSettingList puts first the settings that a search chose, and then those that the
// experiment changed. It leaves out those that are unset or that no step reads.
func newSettingList(e *results.Experiment, s *store.System, g *results.Group) *settingList {
	run := g.Runs[0]
	values, defaults := map[string]string{}, map[string]string{}
	for _, recorded := range run.Settings {
		values[recorded.Key] = recorded.Value
	}
	var order []string
	for _, usual := range s.Defaults {
		defaults[usual.Key] = usual.Value
		order = append(order, usual.Key)
	}
	var chosen, changed, others []setting
	for _, key := range ordered.Without(ordered.Keys(values, order...), "model") {
		value := values[key]
		usual, hasDefault := defaults[key]
		switch {
		case slices.Contains(s.Unread[g.Place.Setup], key):
		case wasSearched(e, g, key) && run.Fold > 0:
			chosen = append(chosen, setting{key, value, "chosen by the search, in the first fold"})
		case wasSearched(e, g, key):
			chosen = append(chosen, setting{key, value, "chosen by the search"})
		case s.Defaults != nil && (!hasDefault || value != usual):
			changed = append(changed, setting{key, cmp.Or(value, `""`), remarkOnDefault(usual)})
		case !isUnset(value):
			others = append(others, setting{key, value, ""})
		}
	}
	return &settingList{Notable: slices.Concat(chosen, changed), Defaults: others}
}

// wasSearched reports whether a key has several values among the points of a group's search.
// A setup can fix a key that is searched under the others.
func wasSearched(e *results.Experiment, g *results.Group, key string) bool {
	for _, s := range e.Searches {
		a := s.Criterion
		if a.System == g.Place.System && a.Setup == g.Place.Setup && a.Variant == experiments.Base && slices.Contains(s.Keys, key) {
			first := s.Points[0].Runs[0].Setting(key)
			return slices.ContainsFunc(s.Points, func(point *results.Group) bool { return point.Runs[0].Setting(key) != first })
		}
	}
	return false
}

func isUnset(value string) bool { return value == "" || value == "[]" }

func remarkOnDefault(usual string) string {
	const longest = 60
	switch {
	case isUnset(usual):
		return ""
	case len(usual) > longest:
		return "not the default"
	}
	return "default " + usual
}
