package runner

import (
	"fmt"
	"slices"
	"strings"

	"reprise/runner/store"
)

// Differences says how a run's settings, data and code differ from an earlier one's.
func Differences(old, now *store.Run) []string {
	var settings []string
	for _, s := range now.Settings {
		// A key that the earlier run lacks comes with other code or another model.
		if i := slices.IndexFunc(old.Settings, func(o store.Setting) bool { return o.Key == s.Key }); i >= 0 && old.Settings[i].Value != s.Value {
			settings = append(settings, describeChange(s.Key, old.Settings[i].Value, s.Value))
		}
	}
	if old.Training != now.Training {
		settings = append(settings, describeChange("training", old.Training, now.Training))
	}
	var sources []string
	for _, s := range now.Sources {
		if !slices.ContainsFunc(old.Sources, func(o store.Source) bool { return o.Name == s.Name && o.Digest == s.Digest }) {
			sources = append(sources, s.Name)
		}
	}
	var differences []string
	if settings != nil {
		differences = append(differences, "settings changed ("+strings.Join(settings, ", ")+")")
	}
	if sources != nil {
		differences = append(differences, "data changed ("+strings.Join(sources, ", ")+")")
	}
	// Other settings may call for other steps, and so for other code.
	if old.Code != now.Code && settings == nil {
		differences = append(differences, "code changed")
	}
	if differences == nil && old.EvaluationKey != now.EvaluationKey {
		differences = append(differences, "settings changed (the folds or the seed of the subsets)")
	}
	return differences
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
