package cache

import (
	"encoding/gob"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/google/renameio/v2/maybe"
)

// neededSuffix follows an experiment's name in the file that lists the keys that it needs.
const neededSuffix = ".reprise-keys"

func (c Cache) needed() string { return filepath.Join(c.Dir, "needed") }

// SetNeeded records the steps on which an experiment's current runs rest.
func (c Cache) SetNeeded(experiment string, keys []string) error {
	path := filepath.Join(c.needed(), experiment+neededSuffix)
	text := strings.Join(keys, "\n")
	if old, err := os.ReadFile(path); err == nil && string(old) == text {
		return nil
	}
	if err := os.MkdirAll(c.needed(), 0o777); err != nil {
		return err
	}
	return maybe.WriteFile(path, []byte(text), 0o666)
}

func (c Cache) neededKeys() (map[string]bool, error) {
	lists, err := readDir(c.needed())
	if err != nil {
		return nil, err
	}
	needed := map[string]bool{}
	for _, list := range lists {
		if !strings.HasSuffix(list.Name(), neededSuffix) {
			continue
		}
		text, err := os.ReadFile(filepath.Join(c.needed(), list.Name()))
		if err != nil {
			return nil, err
		}
		for key := range strings.FieldsSeq(string(text)) {
			needed[key] = true
		}
	}
	return needed, nil
}

// A File is a value in the cache, or a folder that a step keeps there.
type File struct {
	Path   string
	Name   string // of its step
	Size   int64
	Needed bool // a current run rests on it

	lock string // the path of a folder's lock; empty for a value
}

// Remove deletes the value or the folder. That is safe even during a run: for a folder
// that is open, it returns [ErrInUse].
func (f File) Remove() error {
	if f.lock != "" {
		return removeFolder(f.Path, f.lock)
	}
	return os.Remove(f.Path)
}

// abandoned is the age at which a partial file is taken for the remains of a killed run.
const abandoned = time.Hour

// The names that [Cache.Save] gives a step's file, when it is whole and before.
var (
	wholeName   = regexp.MustCompile(`^[0-9a-f]{32,}$`)
	partialName = regexp.MustCompile(`^[0-9a-f]{32,}\.[A-Z2-7]{26,}` + regexp.QuoteMeta(partialSuffix) + `$`)
)

// Files lists the values and folders in the cache. A user's files may lie there too, so it
// lists a file only if both its name and its contents, or a list of needed keys, show
// that it is ours.
func (c Cache) Files() ([]File, error) {
	needed, err := c.neededKeys()
	if err != nil {
		return nil, err
	}
	entries, err := readDir(c.steps())
	if err != nil {
		return nil, err
	}
	files, err := c.keptFolders(needed)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil || !info.Mode().IsRegular() {
			continue
		}
		f := File{Path: c.path(entry.Name()), Name: "damaged", Size: info.Size(), Needed: needed[entry.Name()]}
		name, readable := stepName(f.Path)
		if readable {
			f.Name = name
		}
		whole := wholeName.MatchString(entry.Name()) && (readable || f.Needed)
		remains := partialName.MatchString(entry.Name()) && time.Since(info.ModTime()) > abandoned
		if whole || remains {
			files = append(files, f)
		}
	}
	return files, nil
}

func readDir(dir string) ([]fs.DirEntry, error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return entries, err
}

// stepName reads the name from a file's [Entry], and reports whether it has one.
func stepName(path string) (string, bool) {
	f, err := os.Open(path)
	if err != nil {
		return "", false
	}
	defer f.Close()
	var entry struct{ Name string }
	err = gob.NewDecoder(f).Decode(&entry)
	return entry.Name, err == nil
}
