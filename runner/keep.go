package runner

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"reprise/runner/store"
)

// KeptFile is the file in the output folder that lists the kept edits.
const KeptFile = "reprise-kept.json"

// An Edit is a change to a program's file which, as its author declares, changes no result.
type Edit struct {
	File   string `json:"file"`
	Before string `json:"before"` // the digest under which the results are stored
	After  string `json:"after"`
}

// ReadKept reads the kept edits. There are none if the file is missing.
func ReadKept(path string) ([]Edit, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var edits []Edit
	if err == nil {
		err = json.Unmarshal(text, &edits)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return edits, nil
}

// Edits returns the edits that set the plan's wanted runs apart from those of the
// experiment's history, which has the current runs first.
func (p *Plan) Edits(history []store.Run) ([]Edit, error) {
	earlier := map[store.RunID][]*store.Run{}
	for i := range history {
		id := history[i].Identity()
		earlier[id] = append(earlier[id], &history[i])
	}
	var edits []Edit
	for _, run := range p.Runs() {
		stored := earlier[run.Identity()]
		old := lastDifferent(stored, &run.Run)
		if old == nil || !run.Wanted || run.Evaluation != nil || ranUnedited(stored, &run.Run) {
			continue
		}
		before, now := programsOf(old), programsOf(&run.Run)
		if !slices.EqualFunc(before, now, func(a, b store.Source) bool { return a.Name == b.Name }) {
			return nil, fmt.Errorf("the program of %s does not consist of the same files as before, so its results cannot be kept", run.System)
		}
		for i, file := range now {
			edit := Edit{file.Name, cmp.Or(p.runner.planner.Kept[before[i].Digest], before[i].Digest), file.Digest}
			if before[i].Digest != file.Digest && !slices.Contains(edits, edit) {
				edits = append(edits, edit)
			}
		}
	}
	return edits, nil
}

// lastDifferent returns the latest run whose program differs from the planned run's. It need
// not have finished: a program that was edited while it ran may have left a model.
func lastDifferent(history []*store.Run, planned *store.Run) (last *store.Run) {
	for _, old := range history {
		if (last == nil || last.Superseded) && !slices.Equal(programsOf(old), programsOf(planned)) {
			last = old
		}
	}
	return last
}

// ranUnedited reports whether the latest finished run had the planned run's program. The run
// is then due for another reason, and an older version's results must not take its place.
func ranUnedited(history []*store.Run, planned *store.Run) bool {
	var last *store.Run
	for _, old := range history {
		if (last == nil || last.Superseded) && old.Evaluation != nil {
			last = old
		}
	}
	return last != nil && slices.Equal(programsOf(last), programsOf(planned))
}

func programsOf(run *store.Run) []store.Source {
	programs := slices.DeleteFunc(slices.Clone(run.Sources), func(s store.Source) bool { return !s.Program })
	slices.SortFunc(programs, func(a, b store.Source) int { return cmp.Compare(a.Name, b.Name) })
	return programs
}

// keptFiles returns the files of a run's program that count as an earlier version.
func (r *Run) keptFiles() (names []string) {
	for _, program := range r.evaluation.Node().Programs {
		if program.Digest != program.Actual {
			names = append(names, program.Name)
		}
	}
	return names
}
