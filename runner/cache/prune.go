package cache

import (
	"encoding/gob"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/google/renameio/v2/maybe"
)

func (c Cache) needed() string { return filepath.Join(c.Dir, "needed") }

// SetNeeded records the steps on which an experiment's current runs rest.
func (c Cache) SetNeeded(experiment string, keys []string) error {
	path, text := filepath.Join(c.needed(), experiment), strings.Join(keys, "\n")
	if old, err := os.ReadFile(path); err == nil && string(old) == text {
		return nil
	}
	if err := os.MkdirAll(c.needed(), 0o777); err != nil {
		return err
	}
	return maybe.WriteFile(path, []byte(text), 0o666)
}

// A File is a value in the cache.
type File struct {
	Path   string
	Name   string // of its step
	Size   int64
	Needed bool // a current run rests on it
}

// abandoned is the age at which a partial file is taken for the remains of a killed run.
const abandoned = time.Hour

// Files lists the values in the cache. Removing any of them is safe, even during a run.
func (c Cache) Files() ([]File, error) {
	lists, err := readDir(c.needed())
	if err != nil {
		return nil, err
	}
	needed := map[string]bool{}
	for _, list := range lists {
		text, err := os.ReadFile(filepath.Join(c.needed(), list.Name()))
		if err != nil {
			return nil, err
		}
		for key := range strings.FieldsSeq(string(text)) {
			needed[key] = true
		}
	}
	entries, err := readDir(c.steps())
	var files []File
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil || strings.HasSuffix(entry.Name(), partialSuffix) && time.Since(info.ModTime()) < abandoned {
			continue
		}
		path := c.path(entry.Name())
		files = append(files, File{path, stepName(path), info.Size(), needed[entry.Name()]})
	}
	return files, err
}

func readDir(dir string) ([]fs.DirEntry, error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return entries, err
}

func stepName(path string) string {
	var entry struct{ Name string }
	if f, err := os.Open(path); err == nil {
		defer f.Close()
		if gob.NewDecoder(f).Decode(&entry) == nil {
			return entry.Name
		}
	}
	return "damaged"
}
