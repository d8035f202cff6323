package reports

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
)

// manifestName lists the files that a report wrote, as sha256sum would.
const manifestName = ".written"

func digest(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

// inFolder calls do with a root that no name and no link can lead out of.
func inFolder(dir string, do func(*os.Root) error) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	if err := do(root); err != nil {
		return fmt.Errorf("%s: %w", dir, err)
	}
	return nil
}

// updateFolder writes the files, and removes the covered ones that an earlier
// call wrote and that are still as it left them.
func updateFolder(dir string, files []file, contents [][]byte, covered func(name string) bool) error {
	return inFolder(dir, func(root *os.Root) error {
		manifest, err := root.ReadFile(manifestName)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		written := map[string]string{}
		for i, f := range files {
			written[f.name] = digest(contents[i])
		}
		for line := range strings.Lines(string(manifest)) {
			sum, name, _ := strings.Cut(strings.TrimSpace(line), "  ")
			if written[name] != "" {
				continue
			}
			if !covered(name) {
				written[name] = sum
			} else if old, err := root.ReadFile(name); err == nil && digest(old) == sum {
				if err := root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
					return err
				}
			}
		}
		for i, f := range files {
			if err := replace(root, f.name, contents[i]); err != nil {
				return err
			}
		}
		var list []byte
		for _, name := range slices.Sorted(maps.Keys(written)) {
			list = fmt.Appendf(list, "%s  %s\n", written[name], name)
		}
		return replace(root, manifestName, list)
	})
}

// replace swaps a file's content by renaming, so that a reader sees the old or
// the new. It leaves a file that is up to date alone, for the sake of make and
// latexmk. It does not sync: a report can be written again.
func replace(root *os.Root, name string, content []byte) error {
	if old, err := root.ReadFile(name); err == nil && bytes.Equal(old, content) {
		return nil
	}
	if err := root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	temporary := path.Join(path.Dir(name), ".tmp-"+rand.Text())
	err := root.WriteFile(temporary, content, 0o666)
	if err == nil {
		err = root.Rename(temporary, name)
	}
	if err != nil {
		_ = root.Remove(temporary)
	}
	return err
}
