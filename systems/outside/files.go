package outside

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"reprise/systems/outside/depends"
	"reprise/systems/step"
	"reprise/systems/task"
)

// A File is a file or folder that a program depends on.
type File struct {
	step.Program
	found depends.File `key:"-"` // zero for what is no file, such as a library's version
}

// FindFiles returns the files of a search. Each is read once for all the runs that are
// planned, so that they cannot be planned on different versions of it.
func FindFiles(plan *task.Plan, search depends.Search) ([]File, error) {
	paths, _ := step.Once(plan.Planner, fmt.Sprintf("find %q", search), func() ([]string, error) {
		return depends.Find(search), nil
	})
	files := make([]File, len(paths))
	for i, path := range paths {
		found, err := step.Once(plan.Planner, fmt.Sprintf("read %q %q", path, search.Untracked), func() (depends.File, error) {
			return depends.Read(path, search.Untracked...)
		})
		if err != nil {
			return nil, err
		}
		name, err := filepath.Rel(search.Dir, path)
		if err != nil {
			name = path // on another drive
		}
		files[i] = File{plan.Program(filepath.ToSlash(name), found.Digest), found}
	}
	return files, nil
}

// readAgain returns files as they are now. A file that cannot be read has no digest.
func readAgain(files []File) []File {
	now := make([]File, len(files))
	for i, file := range files {
		now[i] = file
		if file.found.Path == "" {
			continue
		}
		// Again gives the zero File with its error.
		now[i].found, _ = file.found.Again()
		now[i].Actual = now[i].found.Digest
	}
	return now
}

// edited returns the names of the files whose bytes differ between two readings.
func edited(before, after []File) string {
	return namesWhere(before, func(i int) bool { return before[i].Actual != after[i].Actual })
}

// written also names the files that have been written with the same bytes as before. They
// may have had other bytes in between.
func written(before, after []File) string {
	return namesWhere(before, func(i int) bool { return before[i].found.Stamp != after[i].found.Stamp })
}

func namesWhere(files []File, isMeant func(i int) bool) string {
	var names []string
	for i, file := range files {
		if isMeant(i) {
			names = append(names, file.Name)
		}
	}
	return strings.Join(names, ", ")
}

// actualDigests identifies the bytes of some files, whatever the user has declared kept.
func actualDigests(files []File) string {
	var digests strings.Builder
	for _, file := range files {
		digests.WriteString(file.Actual + " ")
	}
	return digests.String()
}

func hasPath(files []File, path string) bool {
	return slices.ContainsFunc(files, func(file File) bool { return file.found.Path == path })
}

// tellOfNewFiles warns of paths that a command names and that have come to be while it
// ran. The next run would take them for inputs that have changed.
func (l Line) tellOfNewFiles(env *step.Env) {
	if len(l.search.Command) == 0 {
		return
	}
	for _, path := range depends.Find(l.search) {
		if !hasPath(l.Files, path) {
			env.Tell(path + " is new; if the program writes it, list it under untracked, or the program will run again")
		}
	}
}
