// Package folder keeps generated files up to date in a folder that may also hold
// the user's own.
//
// A list in the folder records the digest of each file that was written. Only a file
// that still has such a digest is ever replaced or removed.
package folder

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"reprise/reports/ordered"
	"reprise/reports/prose"
)

// listName is the list of the files that were written, as sha256sum would print it.
const listName = ".written"

// lockName is an empty file, which is locked during an update.
const lockName = ".written.lock"

// An Update says what a folder should hold.
type Update struct {
	Files map[string][]byte // by slash-separated name
	// Covers reports whether the update decides about a name. A file that is covered
	// and is not among Files is no longer due. If nil, every name is covered.
	Covers func(name string) bool
	// Adopts, if set, recognises a file that was written before there was a list.
	Adopts func(content []byte) bool
}

// A Conflict names the files that were due and were left alone, because they hold
// something that was not written here.
type Conflict struct{ Paths []string }

func (c *Conflict) Error() string {
	return fmt.Sprintf("%s: not written by reprise, or changed since, and so not replaced. "+
		"The figures there may be out of date. Move or delete what is in the way, or choose another --out, and then run: reprise report",
		prose.And(c.Paths))
}

// A list holds the digests that each file may have. A file has two while it is
// being replaced, so that it is still ours if the program is killed then.
type list map[string][]string

func digest(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

// Apply makes an update. After a [Conflict], all the other files are up to date.
func Apply(dir string, u Update) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	// Two programs may report on one experiment at the same time.
	lock := flock.New(filepath.Join(dir, lockName), flock.SetPermissions(0o666))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	root, err := os.OpenRoot(dir) // no name and no link leads out of it
	if err != nil {
		return err
	}
	defer root.Close()
	inTheWay, err := u.apply(root)
	if err != nil {
		return fmt.Errorf("%s: %w", dir, err)
	}
	if inTheWay == nil {
		return nil
	}
	conflict := &Conflict{}
	for _, name := range inTheWay {
		conflict.Paths = append(conflict.Paths, filepath.Join(dir, name))
	}
	return conflict
}

func (u Update) apply(root *os.Root) (inTheWay []string, err error) {
	written, err := readList(root)
	if err != nil {
		return nil, err
	}
	if err := u.removeUndue(root, written); err != nil {
		return nil, err
	}
	var changed []string
	for _, name := range ordered.Keys(u.Files) {
		sum := digest(u.Files[name])
		old, err := root.ReadFile(name)
		switch {
		case err == nil && bytes.Equal(old, u.Files[name]):
			written[name] = []string{sum} // untouched, for the sake of make and latexmk
		case errors.Is(err, fs.ErrNotExist) || err == nil && u.owns(old, written[name]):
			changed = append(changed, name)
			written[name] = ordered.Of(digest(old), sum)
		case !slices.Equal(written[name], []string{sum}): // an edited copy of what is due can stay
			inTheWay = append(inTheWay, name)
		}
	}
	if err := written.save(root); err != nil {
		return nil, err
	}
	for _, name := range changed {
		if err := replace(root, name, u.Files[name]); err != nil {
			return nil, err
		}
		written[name] = []string{digest(u.Files[name])}
	}
	return inTheWay, written.save(root)
}

func (u Update) owns(content []byte, digests []string) bool {
	return slices.Contains(digests, digest(content)) || digests == nil && u.Adopts != nil && u.Adopts(content)
}

// removeUndue removes the files that are no longer due, unless they have been changed.
func (u Update) removeUndue(root *os.Root, written list) error {
	for name, digests := range written {
		if _, due := u.Files[name]; due || u.Covers != nil && !u.Covers(name) {
			continue
		}
		if old, err := root.ReadFile(name); err == nil && u.owns(old, digests) {
			if err := root.Remove(name); err != nil {
				return err
			}
			_ = root.Remove(path.Dir(name)) // only succeeds if it is empty
		}
		delete(written, name)
	}
	return nil
}

// Written reports whether a folder has a list of generated files.
func Written(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, listName))
	return err == nil
}

// Remove removes the generated files that are unchanged, and the folder if it is then empty.
func Remove(dir string) error {
	if !Written(dir) {
		return nil
	}
	if err := cmp.Or(Apply(dir, Update{}), os.Remove(filepath.Join(dir, listName))); err != nil {
		return err
	}
	_ = os.Remove(filepath.Join(dir, lockName))
	_ = os.Remove(dir)
	return nil
}

func readList(root *os.Root) (list, error) {
	text, err := root.ReadFile(listName)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	written := list{}
	for line := range strings.Lines(string(text)) {
		if sum, name, ok := strings.Cut(strings.TrimSpace(line), "  "); ok {
			written[name] = append(written[name], sum)
		}
	}
	return written, nil
}

func (l list) save(root *os.Root) error {
	var text []byte
	for _, name := range ordered.Keys(l) {
		for _, sum := range l[name] {
			text = fmt.Appendf(text, "%s  %s\n", sum, name)
		}
	}
	if old, err := root.ReadFile(listName); err == nil && bytes.Equal(old, text) {
		return nil
	}
	return replace(root, listName, text)
}

// replace swaps a file's content by renaming, so that a reader sees the old or the
// new. It does not sync: a report can be written again.
func replace(root *os.Root, name string, content []byte) error {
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
