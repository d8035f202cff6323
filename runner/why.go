package runner

import (
	"fmt"
	"slices"
	"strings"

	"reprise/data"
	"reprise/experiments"
	"reprise/runner/store"
)

// Differences says how a run's settings, data and code differ from an earlier one's.
func Differences(old, now *store.Run) []string {
	var settings []string
	for _, s := range now.Settings {
		// A key that the earlier run lacks comes with other code or another model.
		i := slices.IndexFunc(old.Settings, func(o store.Setting) bool { return o.Key == s.Key })
		if i >= 0 && !sameValue(old.Settings[i].Value, s.Value) {
			settings = append(settings, describeChange(s.Key, old.Settings[i].Value, s.Value))
		}
	}
	if old.Training != now.Training {
		settings = append(settings, describeChange("training", old.Training, now.Training))
	}
	var files, programs []string
	for _, s := range now.Sources {
		switch {
		case slices.ContainsFunc(old.Sources, func(o store.Source) bool { return o.Name == s.Name && o.Digest == s.Digest }):
		case s.Program:
			programs = append(programs, s.Name)
		case !isOtherTestSet(now, s):
			files = append(files, s.Name)
		}
	}
	var differences []string
	if settings != nil {
		differences = append(differences, "settings changed ("+strings.Join(settings, ", ")+")")
	}
	if files != nil {
		differences = append(differences, "data changed ("+strings.Join(files, ", ")+")")
	}
	switch {
	case old.Code != now.Code && programs != nil:
		differences = append(differences, "code changed ("+strings.Join(programs, ", ")+")")
	case old.Code != now.Code && settings == nil: // other settings may call for other code
		differences = append(differences, "code changed")
	case differences == nil && old.EvaluationKey != now.EvaluationKey:
		differences = append(differences, "data changed (a file gives other sentences, or the test text is an input)")
	}
	return differences
}

// sameValue also takes a text for the list of only that text, which is how an older
// database holds a setting that has since become a list.
func sameValue(old, now string) bool { return old == now || "["+experiments.Quote(old)+"]" == now }

// isOtherTestSet reports whether a file is a test set that the run is not scored on.
func isOtherTestSet(run *store.Run, file store.Source) bool {
	other := false
	for _, s := range run.Settings {
		if s.Value == file.Name && (s.Key == run.Split || !data.IsTest(s.Key)) {
			return false
		}
		other = other || s.Value == file.Name
	}
	return other
}

func describeChange(key, old, now string) string {
	if len(old)+len(now) > 60 {
		return key
	}
	return fmt.Sprintf("%s: %s → %s", key, old, now)
}

// Explainer returns a function that says why a run has to be computed, given the
// experiment's stored runs with the current ones first.
func Explainer(history []store.Run) func(*Run) string {
	latest := map[store.RunID]*store.Run{}
	for i := range history {
		old := &history[i]
		id := old.Identity()
		if known := latest[id]; (old.Evaluation != nil || old.Failure != "") && (known == nil || known.Superseded) {
			latest[id] = old
		}
	}
	return func(run *Run) string {
		switch old := latest[run.Identity()]; {
		case old == nil:
			return "new"
		case old.EvaluationKey == run.EvaluationKey:
			return "failed last time: " + old.Failure
		default:
			return strings.Join(Differences(old, &run.Run), "; ")
		}
	}
}
