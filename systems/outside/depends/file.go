package depends

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"reprise/data"
)

// MaxFiles is the most files that one folder may hold.
const MaxFiles = 20_000

// A File is a file or a folder, as it was when it was read.
type File struct {
	Path   string
	Digest string // of the bytes; for a folder, of its files' names and bytes
	Bytes  int64
	Stamp  string // a digest of the sizes and the times of the last change

	untracked []string
}

// Read returns a file or a folder as it is now, without the untracked paths in it.
func Read(path string, untracked ...string) (File, error) {
	return File{Path: path, untracked: untracked}.Again()
}

// Again returns the file as it is now. It reads the bytes only if the stamp has changed.
func (f File) Again() (File, error) {
	if err := f.read(); err != nil {
		return File{}, err
	}
	return f, nil
}

// read takes the stamp before the digest, so that an edit between the two is seen next time.
func (f *File) read() error {
	var members []member
	if err := f.list(".", &members); err != nil {
		return err
	}
	stamp := sha256.Sum256(fmt.Append(nil, members))
	if f.Stamp == string(stamp[:]) {
		return nil
	}
	f.Stamp = string(stamp[:])
	f.Bytes = 0
	digests := sha256.New()
	for _, m := range members {
		f.Bytes += m.size
		file, err := data.NewFile(filepath.Join(f.Path, m.name))
		if err != nil {
			return err
		}
		if m.name == "." {
			f.Digest = file.Digest
			return nil
		}
		fmt.Fprintf(digests, "%q %s\n", filepath.ToSlash(m.name), file.Digest)
	}
	f.Digest = hex.EncodeToString(digests.Sum(nil))
	return nil
}

// A member is a file of a folder, or under the name "." a file by itself.
type member struct {
	name           string
	size, modified int64
}

// list follows symbolic links, of which a folder in Hugging Face's cache consists.
func (f *File) list(name string, members *[]member) error {
	path := filepath.Join(f.Path, name)
	info, err := os.Stat(path)
	switch {
	case len(*members) > MaxFiles:
		return fmt.Errorf("the folder %s holds more than %d files, which is too many to look for changes in; list it under untracked", f.Path, MaxFiles)
	case err != nil && name == ".":
		return err
	case info == nil, isWithin(path, f.untracked...): // a link that leads nowhere has no bytes
		return nil
	case info.Mode().IsRegular():
		*members = append(*members, member{name, info.Size(), info.ModTime().UnixNano()})
		return nil
	case !info.IsDir(), isGenerated(path), f.isLoop(name, info):
		return nil
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if isScratch(entry.Name()) {
			continue
		}
		if err := f.list(filepath.Join(name, entry.Name()), members); err != nil {
			return err
		}
	}
	return nil
}

// isLoop reports whether a folder is a link to one of the folders around it.
func (f *File) isLoop(name string, folder fs.FileInfo) bool {
	for name != "." {
		name = filepath.Dir(name)
		if around, err := os.Stat(filepath.Join(f.Path, name)); err == nil && os.SameFile(around, folder) {
			return true
		}
	}
	return false
}

// isScratch reports whether a name is one that editors, git and Python leave behind.
func isScratch(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") || name == "__pycache__"
}

// isGenerated reports whether a folder holds reprise's results or a Python environment.
func isGenerated(folder string) bool {
	return slices.ContainsFunc([]string{"results.db", "pyvenv.cfg", "conda-meta/history"}, func(sign string) bool {
		return isFile(filepath.Join(folder, sign))
	})
}
