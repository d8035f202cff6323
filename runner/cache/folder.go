package cache

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"reprise/systems/step"
)

// A step may keep a folder, for work that is no Go value, such as the model of an
// outside program. The step names it by a digest that it computes while it runs, so
// steps with different keys can find the same folder. The folder's file of users has a
// line for each of those steps, with its key and its name.
const usersFile = "reprise-steps"

var folderName = regexp.MustCompile(`^[0-9a-f]{32}$`)

// ErrInUse says that a folder was not removed, because a step is working in it.
var ErrInUse = errors.New("a running step uses the folder")

func (c Cache) folders() string { return filepath.Join(c.Dir, "folders") }

// OpenFolder returns the absolute path of a folder, which it creates if need be. Nobody
// else can open or prune the folder until it is released. If somebody has it open now,
// OpenFolder calls waiting, and waits.
func (c Cache) OpenFolder(ctx context.Context, digest string, user *step.Node, waiting func()) (step.Folder, error) {
	if !folderName.MatchString(digest) {
		return step.Folder{}, fmt.Errorf("a folder in the cache is named by 32 hexadecimal digits, and not by %q", digest)
	}
	path, err := filepath.Abs(filepath.Join(c.folders(), digest))
	if err != nil {
		return step.Folder{}, err
	}
	unlock, err := c.Lock(ctx, digest+folderLock, waiting)
	if err != nil {
		return step.Folder{}, err
	}
	folder := step.Folder{Path: path, Release: func() { unlock(false) }}
	if err := addUser(path, user); err != nil {
		folder.Release()
		return step.Folder{}, err
	}
	return folder, nil
}

// folderLock ends the name of a folder's lock, which must differ from every step's key.
const folderLock = "-folder"

func addUser(folder string, user *step.Node) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	line := user.Key + " " + user.Name + "\n"
	if slices.Contains(usersOf(folder), line) {
		return nil
	}
	f, err := os.OpenFile(filepath.Join(folder, usersFile), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	_, err = f.WriteString(line)
	return errors.Join(err, f.Close())
}

// usersOf returns no line for a folder that is not ours.
func usersOf(folder string) []string {
	text, _ := os.ReadFile(filepath.Join(folder, usersFile))
	return slices.Collect(strings.Lines(string(text)))
}

// FolderUsers returns the keys of the steps that have a folder, be it finished or not.
func (c Cache) FolderUsers() (map[string]bool, error) {
	entries, err := readDir(c.folders())
	keys := map[string]bool{}
	for _, entry := range entries {
		for _, line := range usersOf(filepath.Join(c.folders(), entry.Name())) {
			key, _, _ := strings.Cut(line, " ")
			keys[key] = true
		}
	}
	return keys, err
}

// keptFolders lists the steps' folders. A folder is needed if one of its users is.
func (c Cache) keptFolders(needed map[string]bool) ([]File, error) {
	entries, err := readDir(c.folders())
	var folders []File
	for _, entry := range entries {
		path := filepath.Join(c.folders(), entry.Name())
		users := usersOf(path)
		if !entry.IsDir() || !folderName.MatchString(entry.Name()) || len(users) == 0 {
			continue
		}
		folder := File{Path: path, Size: sizeOf(path), lock: c.lockPath(entry.Name() + folderLock)}
		for _, line := range slices.Backward(users) {
			key, name, _ := strings.Cut(strings.TrimSpace(line), " ")
			folder.Name = "files of " + name
			folder.Needed = folder.Needed || needed[key]
		}
		folders = append(folders, folder)
	}
	return folders, err
}

// sizeOf leaves out the files that vanish while it counts.
func sizeOf(folder string) (size int64) {
	_ = filepath.WalkDir(folder, func(path string, _ fs.DirEntry, _ error) error {
		if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() {
			size += info.Size()
		}
		return nil
	})
	return size
}

// removeFolder renames the folder first, so that no step finds half of it. The file of
// users goes last, so that a later prune can finish a removal that was interrupted.
func removeFolder(path, lockPath string) error {
	lock, locked, err := tryLock(lockPath)
	if err != nil {
		return err
	}
	if !locked {
		return ErrInUse
	}
	defer lock.Close()
	renamed := filepath.Join(filepath.Dir(path), step.Digest(rand.Text()))
	if err := os.Rename(path, renamed); err != nil {
		return err
	}
	entries, _ := os.ReadDir(renamed)
	for _, entry := range entries {
		if entry.Name() != usersFile {
			err = errors.Join(err, os.RemoveAll(filepath.Join(renamed, entry.Name())))
		}
	}
	if err != nil {
		return err
	}
	return os.RemoveAll(renamed)
}
