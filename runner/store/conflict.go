package store

import (
	"slices"

	"reprise/experiments"
)

// A Conflict is a pair of results that cannot both stand in one experiment.
type Conflict struct {
	Kind         ConflictKind
	Ours, Theirs *Run // nil for [OtherTask]
}

// A ConflictKind says what the two sides disagree on.
type ConflictKind int

// The kinds of conflict.
const (
	OtherTask        ConflictKind = iota
	OtherPredictions              // for the same system, split, seed and fold
	OtherSettings                 // or data or code, between the seeds or folds of one system
	OtherFile                     // two systems read different contents under one file name
	OtherHeldOut                  // two systems would share a column, but were scored on different items
)

// A conflictFinder indexes our current results, to hold each of theirs against.
type conflictFinder struct {
	stored   map[string]*Evaluation // ours, by key
	byID     map[RunID]*Run
	bySystem map[Place]*Run
	byFile   map[string][]*Run
	byColumn map[column][]*Run
	agreed   map[column]bool // some system of theirs was scored on the same items as one of ours
}

// A column is where a table sets systems side by side.
type column struct {
	setup, split string
	fold         int
}

// column returns false for the variants of a study and the points of a search.
func (r *Run) column() (column, bool) {
	return column{r.Setup, r.Split, r.Fold}, r.Variant == experiments.Base && r.Point == ""
}

// system is what the seeds and folds of a system share.
func (r *Run) system() Place {
	p := r.Place
	p.Seed, p.Fold, p.OuterFold = 0, 0, 0
	return p
}

func (r *Run) isCurrentResult() bool { return !r.Superseded && r.Evaluation != nil }

// findConflicts returns at most one conflict for each run of theirs.
func findConflicts(ours, theirs []Run, stored map[string]*Evaluation) []Conflict {
	f := conflictFinder{
		stored: stored, byID: map[RunID]*Run{}, bySystem: map[Place]*Run{},
		byFile: map[string][]*Run{}, byColumn: map[column][]*Run{}, agreed: map[column]bool{},
	}
	for i := range ours {
		if ours[i].isCurrentResult() {
			f.index(&ours[i])
		}
	}
	for i := range theirs {
		r := &theirs[i]
		sameGold := func(our *Run) bool { return our.Evaluation.Gold == r.Evaluation.Gold }
		if c, ok := r.column(); ok && r.isCurrentResult() && slices.ContainsFunc(f.byColumn[c], sameGold) {
			f.agreed[c] = true
		}
	}
	var conflicts []Conflict
	for i := range theirs {
		if kind, our := f.find(&theirs[i]); our != nil {
			conflicts = append(conflicts, Conflict{kind, our, &theirs[i]})
		}
	}
	return conflicts
}

func (f *conflictFinder) index(our *Run) {
	f.byID[our.mergeID()] = our
	f.bySystem[our.system()] = our
	for _, s := range our.Sources {
		f.byFile[s.Name] = append(f.byFile[s.Name], our)
	}
	if c, ok := our.column(); ok {
		f.byColumn[c] = append(f.byColumn[c], our)
	}
}

// find returns the run of ours that conflicts with one of theirs, or nil.
func (f *conflictFinder) find(their *Run) (ConflictKind, *Run) {
	if their.Evaluation == nil {
		return 0, nil
	}
	if twin := f.stored[their.EvaluationKey]; twin != nil && twin.Predictions != their.Evaluation.Predictions {
		our := *their
		our.Evaluation = twin
		return OtherPredictions, &our
	}
	if their.Superseded {
		return 0, nil
	}
	if our := f.byID[their.mergeID()]; our != nil {
		if our.Evaluation.Predictions == their.Evaluation.Predictions && our.Evaluation.Gold == their.Evaluation.Gold {
			return 0, nil
		}
		return OtherPredictions, our
	}
	if our := f.bySystem[their.system()]; our != nil && our.Basis != their.Basis {
		return OtherSettings, our
	}
	for _, s := range their.Sources {
		readers := f.byFile[s.Name]
		if len(readers) > 0 && !slices.ContainsFunc(readers, func(our *Run) bool { return our.Read(s) }) {
			return OtherFile, readers[0]
		}
	}
	if c, ok := their.column(); ok && len(f.byColumn[c]) > 0 && !f.agreed[c] {
		return OtherHeldOut, f.byColumn[c][0]
	}
	return 0, nil
}
