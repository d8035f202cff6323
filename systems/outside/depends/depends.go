// Package depends finds the files that an outside program depends on, so that a change
// to any of them runs the program again.
//
// They are the files and folders that the program is told of, and the source files that
// those bring in: the user's modules that a Python script imports, or, in any other
// language, the source files of the same kind in the script's folder. Programs on PATH
// and installed libraries belong to the machine, and do not count.
package depends

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Search says where to start looking.
type Search struct {
	Dir       string   // the folder that the program runs in, as an absolute path
	Command   []string // the program and its arguments
	Texts     []string // further texts that may be paths, such as the values of options
	Declared  []string // the absolute paths of files and folders that the program reads
	Untracked []string // the absolute paths of files and folders that never count
}

// Find returns the paths of a search's files and folders, in an order that does not depend
// on where they lie.
func Find(s Search) []string {
	f := finder{Search: s}
	// A module may add a folder to Python's path, in which an earlier import is then found.
	for known := -1; known != len(f.roots); {
		known = len(f.roots)
		f.search()
	}
	return f.paths
}

// Resolve reads a path as a program that runs in dir would.
func Resolve(dir, path string) string {
	path = ExpandHome(path)
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// ExpandHome replaces a leading ~/ by the user's home folder.
func ExpandHome(word string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(word, "~/") {
		return filepath.Join(home, word[2:])
	}
	return word
}

type finder struct {
	Search
	paths []string
	seen  map[string]bool
	roots []string // the folders that Python's sys.path has gained
}

func (f *finder) search() {
	f.paths, f.seen = nil, map[string]bool{}
	words := f.Command
	if filepath.Base(words[0]) == words[0] {
		words = words[1:] // a bare name is found on PATH
	}
	f.addWords(words)
	for _, text := range f.Texts {
		f.addNamed(text)
	}
	for _, path := range f.Declared {
		f.add(path)
	}
}

// addNamed adds what a text names, if it is a path.
func (f *finder) addNamed(text string) {
	if text != "" {
		f.add(Resolve(f.Dir, text))
	}
}

// addWords adds what the words of a command name. A word may be a path, a flag with a
// path as in --config=a.yaml, a module after -m, or a whole line for a shell or Python.
func (f *finder) addWords(words []string) {
	for i, word := range words {
		_, value, isAssignment := strings.Cut(word, "=")
		switch {
		case i > 0 && isPythonFlag(words[i-1], 'm'):
			f.addMainModule(word)
			if f.isPackage(word) {
				continue // only the modules that it imports count, and not the whole folder
			}
		case i > 0 && isPythonFlag(words[i-1], 'c'):
			f.addImports(word, filepath.Join(f.Dir, "-c"))
			f.addSourcesIn(word)
		case isAssignment && strings.HasPrefix(word, "PYTHONPATH="):
			f.addRoots(value)
		case isAssignment:
			f.addNamed(value)
		}
		f.addNamed(word)
	}
}

// isPythonFlag also knows the flag at the end of several, as in -um.
func isPythonFlag(word string, flag byte) bool {
	return len(word) >= 2 && word[0] == '-' && word[1] != '-' && word[len(word)-1] == flag
}

// addSourcesIn adds the scripts and modules that a shell's text starts. It leaves out the
// other files that the text names, since a shell writes files as often as it reads them.
func (f *finder) addSourcesIn(script string) {
	words := strings.FieldsFunc(script, func(r rune) bool { return strings.ContainsRune(" \t\r\n;&|()\"'", r) })
	for i, word := range words {
		if list, ok := strings.CutPrefix(word, "PYTHONPATH="); ok {
			f.addRoots(list)
		}
		if i > 0 && isPythonFlag(words[i-1], 'm') {
			f.addMainModule(word)
		}
		if languageOf(word) != nil {
			f.addNamed(word)
		}
	}
}

// add adds a path, if there is such a file or folder, with the sources that it brings in.
func (f *finder) add(path string) {
	if f.seen[path] || isWithin(path, f.Untracked...) {
		return
	}
	f.seen[path] = true
	info, err := os.Stat(path)
	switch {
	case err != nil:
	case info.IsDir() && isWithin(f.Dir, path):
		// The experiment's own folder, as in "go run .", also holds the results.
		f.addBeside(path, slices.Concat(languages...))
	case info.IsDir():
		f.paths = append(f.paths, path)
	case info.Mode().IsRegular():
		f.paths = append(f.paths, path)
		f.addBroughtIn(path)
	}
}

func (f *finder) addBroughtIn(path string) {
	language := languageOf(path)
	if language == nil {
		language = interpreterOf(path)
	}
	switch {
	case slices.Contains(language, ".py"):
		f.addImports(textOf(path), path)
	case slices.Contains(language, ".sh"):
		f.addBeside(filepath.Dir(path), language)
		f.addSourcesIn(textOf(path))
	case language != nil:
		f.addBeside(filepath.Dir(path), language)
	}
}

// addBeside adds the files of a folder that have one of the extensions.
func (f *finder) addBeside(folder string, extensions []string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if !isScratch(entry.Name()) && slices.Contains(extensions, extensionOf(entry.Name())) {
			f.add(filepath.Join(folder, entry.Name()))
		}
	}
}

// textOf is empty for a file that cannot be read, which [Read] then reports.
func textOf(path string) string {
	text, _ := os.ReadFile(path)
	return string(text)
}

// isWithin reports whether a path is one of the others, or lies beneath one.
func isWithin(path string, others ...string) bool {
	return slices.ContainsFunc(others, func(other string) bool {
		relative, err := filepath.Rel(other, path)
		return err == nil && filepath.IsLocal(relative)
	})
}
