package depends

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Imports are found in the text, without running Python. Where the text leaves doubt, too
// many modules count rather than too few: that costs time, but gives no stale result.
var (
	importStatement = regexp.MustCompile(`(?m)(?:^|[;:])[ \t]*import[ \t]+([^\n;#]+)`)
	fromStatement   = regexp.MustCompile(`(?m)(?:^|[;:])[ \t]*from[ \t]+([\pL\pN_.]+)[ \t]+import[ \t]*(\([^)]*\)|[^\n;#]+)`)
	importCall      = regexp.MustCompile(`\b(?:import_module|__import__|run_module|run_path|spec_from_file_location)` +
		`\(\s*(?:["']([\pL_][\pL\pN_.]*)["']\s*\))?`)
	pathChange    = regexp.MustCompile(`(?m)^.*\b(?:sys\.path|addsitedir|__file__)\b.*$`)
	stringLiteral = regexp.MustCompile(`["']([^"'\n]+)["']`)
	comment       = regexp.MustCompile(`(?m)#[^\n"']*$|^[ \t]*#.*$`)
	identifier    = regexp.MustCompile(`[\pL_][\pL\pN_.]*`)
	alias         = regexp.MustCompile(`\sas\s+\S+`)
	plainLines    = strings.NewReplacer("\\\r\n", " ", "\\\n", " ", "\r", "\n", "\ufeff", "")
)

// addImports adds the user's modules that the source of a Python file imports.
func (f *finder) addImports(source, path string) {
	source = comment.ReplaceAllString(plainLines.Replace(source), "")
	folder := filepath.Dir(path)
	if real, err := filepath.EvalSymlinks(path); err == nil {
		folder = filepath.Dir(real)
	}
	if !isFile(filepath.Join(folder, "__init__.py")) || len(f.roots) == 0 {
		f.addRoots(folder)
	}
	if strings.Contains(source, "sys.path") || strings.Contains(source, "addsitedir") {
		f.addLikelyRoots(source, folder)
	}
	for _, match := range importStatement.FindAllStringSubmatch(source, -1) {
		for _, module := range namesIn(match[1]) {
			f.addModule(f.searchPath(), module)
		}
	}
	for _, match := range fromStatement.FindAllStringSubmatch(source, -1) {
		f.addFrom(folder, match[1], match[2])
	}
	for _, match := range importCall.FindAllStringSubmatch(source, -1) {
		if match[1] != "" {
			f.addModule(f.searchPath(), match[1])
		} else {
			f.addTree(folder) // the name is computed, and may be that of any module
		}
	}
}

func namesIn(list string) []string {
	var names []string
	for part := range strings.SplitSeq(list, ",") {
		names = append(names, identifier.FindAllString(alias.ReplaceAllString(part, ""), -1)...)
	}
	return names
}

// addFrom handles "from MODULE import NAMES", where each name may be a module too.
func (f *finder) addFrom(folder, module, names string) {
	roots := f.searchPath()
	name := strings.TrimLeft(module, ".")
	if dots := len(module) - len(name); dots > 0 {
		roots = []string{filepath.Join(folder, strings.Repeat("../", dots-1))}
		f.add(filepath.Join(roots[0], "__init__.py"))
	}
	f.addModule(roots, name)
	for _, member := range namesIn(names) {
		f.addModule(roots, name+"."+member)
	}
	if strings.TrimSpace(names) == "*" && name != "" {
		for _, root := range roots {
			f.addBeside(filepath.Join(root, strings.ReplaceAll(name, ".", "/")), []string{".py"})
		}
	}
}

// addMainModule adds what "python -m MODULE" runs.
func (f *finder) addMainModule(module string) {
	if identifier.FindString(module) == module {
		f.addModule(f.searchPath(), module+".__main__")
	}
}

// isPackage reports whether a word names a folder that "python -m" can run.
func (f *finder) isPackage(word string) bool {
	return isFile(filepath.Join(f.Dir, word, "__main__.py"))
}

// addModule adds a module such as a.b.c, and the packages a and a.b around it.
func (f *finder) addModule(roots []string, module string) {
	for _, path := range roots {
		for part := range strings.FieldsFuncSeq(module, func(r rune) bool { return r == '.' }) {
			path = filepath.Join(path, part)
			f.add(filepath.Join(path, "__init__.py"))
			f.add(path + ".py")
		}
	}
}

// searchPath returns the folders in which the user's modules may lie. The folder src is
// where "pip install -e ." usually finds them.
func (f *finder) searchPath() []string {
	roots := append(slices.Clone(f.roots), f.Dir, filepath.Join(f.Dir, "src"))
	for _, entry := range filepath.SplitList(os.Getenv("PYTHONPATH")) {
		roots = append(roots, Resolve(f.Dir, entry))
	}
	return slices.DeleteFunc(roots, isInstalled)
}

// isInstalled reports whether a folder holds libraries, and not the user's own modules.
func isInstalled(folder string) bool {
	return strings.Contains(folder, "site-packages") || strings.Contains(folder, "dist-packages")
}

// addRoots takes a list of folders in the form of PYTHONPATH.
func (f *finder) addRoots(list string) {
	for _, entry := range filepath.SplitList(list) {
		if root := Resolve(f.Dir, entry); !slices.Contains(f.roots, root) {
			f.roots = append(f.roots, root)
		}
	}
}

// addLikelyRoots guesses what a file adds to sys.path: one of the folders above it, or a
// folder that the strings on such a line name.
func (f *finder) addLikelyRoots(source, folder string) {
	bases := []string{folder, filepath.Dir(folder), filepath.Dir(filepath.Dir(folder)), f.Dir}
	names := []string{"."}
	for _, line := range pathChange.FindAllString(source, -1) {
		var parts []string
		for _, match := range stringLiteral.FindAllStringSubmatch(line, -1) {
			parts = append(parts, match[1])
		}
		// A string may also be glued to a folder's path, as in here + "/lib".
		names = append(names, filepath.Join(parts...), filepath.Join(".", filepath.Join(parts...)))
	}
	for _, match := range stringLiteral.FindAllStringSubmatch(source, -1) {
		names = append(names, match[1])
	}
	for _, base := range bases {
		for _, name := range names {
			if root := Resolve(base, name); isFolder(root) {
				f.addRoots(root)
			}
		}
	}
}

// addTree adds every Python file in a folder and beneath it.
func (f *finder) addTree(folder string) {
	f.addBeside(folder, []string{".py"})
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if entry.IsDir() && !isScratch(entry.Name()) && !isGenerated(path) {
			f.addTree(path)
		}
	}
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
