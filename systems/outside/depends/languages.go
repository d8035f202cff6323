package depends

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// languages lists the extensions of each language's source files.
var languages = [][]string{
	{".py"}, {".sh", ".bash", ".zsh"}, {".r"}, {".jl"}, {".rb"}, {".pl", ".pm"}, {".lua"}, {".php"},
	{".js", ".mjs", ".cjs", ".ts"}, {".go"}, {".rs"}, {".c", ".cc", ".cpp", ".cu", ".h", ".hpp"},
	{".java", ".kt", ".kts", ".scala", ".groovy", ".clj"}, {".cs", ".fsx"}, {".hs"}, {".ml"}, {".m"},
	{".lisp", ".scm", ".rkt"}, {".ex", ".exs"}, {".swift"}, {".tcl"}, {".awk"}, {".ps1", ".bat"},
}

// interpreters gives the extension that goes with the program in a #! line.
var interpreters = map[string]string{
	"python": ".py", "uv": ".py", "sh": ".sh", "bash": ".sh", "zsh": ".sh",
	"Rscript": ".r", "julia": ".jl", "ruby": ".rb", "perl": ".pl", "node": ".js",
}

func extensionOf(path string) string { return strings.ToLower(filepath.Ext(path)) }

// languageOf returns the extensions of a file's language, or nil if it is no source file.
func languageOf(path string) []string {
	for _, extensions := range languages {
		if slices.Contains(extensions, extensionOf(path)) {
			return extensions
		}
	}
	return nil
}

var shebang = regexp.MustCompile(`^#!\s*\S*/(?:env\s+(?:-S\s+)?)?([A-Za-z]+)[0-9.]*\s`)

// interpreterOf is languageOf for a script whose #! line tells its language.
func interpreterOf(path string) []string {
	f, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer f.Close()
	start, _ := io.ReadAll(io.LimitReader(f, 256))
	match := shebang.FindSubmatch(start)
	if match == nil {
		return nil
	}
	return languageOf(interpreters[string(match[1])])
}
