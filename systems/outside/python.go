package outside

import (
	_ "embed"
	"io/fs"
	"os"
	"path/filepath"
)

// pythonModule is what a program gets by "import reprise".
//
//go:embed python/reprise.py
var pythonModule []byte

// writePython fills the folder that a program has on its PYTHONPATH. The scripts may be nil.
func writePython(folder string, scripts fs.FS) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	if scripts != nil {
		if err := os.CopyFS(folder, scripts); err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(folder, "reprise.py"), pythonModule, 0o666)
}

// Starter is a Python program to start from, for a task whose answers are labels.
//
//go:embed python/starter.py
var Starter string
