package lock

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"reprise/runner"
	"reprise/runner/store"
)

// An Agreement says how a run that was computed again compares with the locked one.
type Agreement string

// The agreements, as they are printed.
const (
	Identical Agreement = "identical" // the same answers and confidences, on the same gold data
	Close     Agreement = "close"     // no score moved by more than the tolerance
	Differs   Agreement = "DIFFERS"
)

// A Verdict is what came of computing one run again.
type Verdict struct {
	Name, Split string
	Agreement   Agreement
	Remarks     []string // how far the results moved, and then what has changed, whether or not it mattered
}

const unexplained = "data, settings and code are the same, " +
	"so the system is not deterministic or reads something that it does not declare"

// judge compares a locked run with the same run computed again, which is nil if there is none.
func (v Verifier) judge(e Experiment, locked Run, id store.RunID, again *store.Run) (Verdict, error) {
	verdict := Verdict{Name: fmt.Sprintf("%s seed %d", id.Place, id.Seed), Split: id.Split, Agreement: Differs}
	if again == nil {
		verdict.Remarks = []string{"settings changed: the experiment file does not declare this run"}
		return verdict, nil
	}
	verdict.Name = again.Name()
	if again.Evaluation == nil {
		verdict.Remarks = []string{"it failed: " + cmp.Or(again.Failure, "a run of its search has no score")}
		return verdict, nil
	}
	changes := e.changes(locked, again, v.Runner.Version)
	sameGold := again.Evaluation.Gold == locked.Gold
	if sameGold && vectorsDigest(again) != locked.Vectors {
		changes = append(changes, "the encoder gave other vectors, as it may on another processor or GPU")
	}
	if sameGold && again.Evaluation.Predictions == locked.Predictions {
		verdict.Agreement, verdict.Remarks = Identical, changes
		return verdict, nil
	}

	now, answered, err := summarise(v.Scratch, again)
	if err != nil {
		return verdict, err
	}
	moved := largestMove(locked.Scores, now.Scores)
	switch {
	case !sameGold:
		verdict.Remarks = []string{"it is scored on other items"}
	case locked.Sketch == nil:
		verdict.Remarks = []string{"the predictions differ, and this older lock file cannot say by how much"}
	default:
		differing, err := e.describeDiffering(locked, now, answered)
		if err != nil {
			return verdict, err
		}
		verdict.Remarks = []string{differing}
		if changes == nil {
			changes = []string{unexplained}
		}
	}
	if moved != nil {
		verdict.Remarks = append(verdict.Remarks, moved.String())
		if sameGold && v.Tolerance != nil && moved.within(*v.Tolerance) {
			verdict.Agreement = Close
		}
	}
	verdict.Remarks = append(verdict.Remarks, changes...)
	return verdict, nil
}

// changes names what differs in the settings, data and code of the run that was computed
// again by the given version of reprise.
func (e Experiment) changes(locked Run, again *store.Run, version string) []string {
	if locked.stored != nil {
		changes := runner.Differences(locked.stored, again)
		// Differences puts other code down to other settings, but here the program differs too.
		namesCode := slices.ContainsFunc(changes, func(change string) bool { return strings.HasPrefix(change, "code changed") })
		if !namesCode && locked.stored.Code != again.Code && locked.stored.Evaluation.Version != version {
			changes = append(changes, "code changed")
		}
		return changes
	}
	// A lock file has the sources and the code, but only a digest of the settings.
	now := *again
	now.Code = codeDigest(again)
	old := now
	old.Code, old.Sources = locked.Code, nil
	for _, s := range e.Data {
		old.Sources = append(old.Sources, store.Source{Name: s.Name, Digest: s.Digest})
	}
	changes := runner.Differences(&old, &now)
	switch {
	case settingsDigest(again) == locked.Settings:
		return changes
	case locked.Sketch != nil && slices.Contains(e.Versions, version): // only older releases write no sketch
		return slices.Insert(changes, 0, "settings changed")
	}
	return slices.Insert(changes, 0, "settings changed, or this version of reprise has other settings")
}

// describeDiffering counts the changed answers if the database has the old ones, and
// otherwise estimates their number.
func (e Experiment) describeDiffering(locked, now Run, answered answers) (string, error) {
	n, about := locked.Sketch.differing(*now.Sketch), "about "
	if locked.stored != nil {
		outcomes, err := e.db.Outcomes(locked.stored.Evaluation)
		if err != nil {
			return "", err
		}
		n, about = answersOf(outcomes).differing(answered), ""
	}
	items := max(len(answered), locked.Answers)
	switch n {
	case 0:
		return "no prediction differs, except in its confidence", nil
	case 1:
		return fmt.Sprintf("%s1 of %d predictions differs", about, items), nil
	}
	return fmt.Sprintf("%s%d of %d predictions differ", about, min(n, items), items), nil
}

// A move is the change of one score, as a fraction. NaN is an undefined score.
type move struct {
	metric   string
	from, to float64
}

// largestMove compares the metrics that both sides have. It is nil if there are none.
func largestMove(from, to map[string]float64) *move {
	var largest *move
	for _, metric := range slices.Sorted(maps.Keys(from)) {
		value, ok := to[metric]
		m := move{metric, from[metric], value}
		if ok && (largest == nil || m.points() > largest.points()) {
			largest = &m
		}
	}
	return largest
}

// points is infinite if the score is undefined on one side only.
func (m move) points() float64 {
	switch {
	case math.IsNaN(m.from) && math.IsNaN(m.to):
		return 0
	case math.IsNaN(m.from) || math.IsNaN(m.to):
		return math.Inf(1)
	}
	return 100 * math.Abs(m.to-m.from)
}

func (m move) within(tolerance float64) bool {
	const rounding = 1e-9 // so that a move from 80.0 to 80.5 is within 0.5
	return m.points() <= tolerance+rounding
}

func (m move) String() string {
	switch points := m.points(); {
	case points == 0:
		return "no score moved"
	case math.IsInf(points, 0):
		return m.metric + " is undefined in one of the two runs"
	}
	return fmt.Sprintf("%s moved most, by %.3g points (%.2f → %.2f)", m.metric, m.points(), 100*m.from, 100*m.to)
}
