// Package cache keeps the values of steps on disk, one file for each key.
//
// A file is written under another name and renamed when it is whole, and ends in a
// checksum. One that is damaged all the same, by a crash or a bad disk, is taken
// for missing and computed again. Nothing here is a result: the whole folder can
// be deleted at the cost of time alone.
package cache

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"reprise/systems/step"
)

// ErrDamaged says that a file failed its checksum. It has been removed.
var ErrDamaged = errors.New("the cached file is damaged")

// A Cache is a folder.
type Cache struct{ Dir string }

// An Entry says how a value was made.
type Entry struct {
	Name    string
	Record  step.Record
	Seconds float64
	Log     string

	Bytes int64 // of the value in its file; [Cache.Load] and [Cache.Save] set it
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func (c Cache) steps() string          { return filepath.Join(c.Dir, "steps") }
func (c Cache) path(key string) string { return filepath.Join(c.steps(), filepath.Base(key)) }

// MemoDir is where the digests of corpora are remembered.
func (c Cache) MemoDir() string { return filepath.Join(c.Dir, "corpora") }

// Has reports whether there is a file for the key.
func (c Cache) Has(key string) bool {
	_, err := os.Stat(c.path(key))
	return err == nil
}

// Load reads a value. Its error wraps fs.ErrNotExist or [ErrDamaged] if the value
// must be computed.
func (c Cache) Load(key string, decode func(io.Reader) (step.Value, error)) (step.Value, Entry, error) {
	var entry Entry
	content, err := os.ReadFile(c.path(key))
	if err != nil {
		return nil, entry, err
	}
	body := content[:max(0, len(content)-crc32.Size)]
	if bytes.Equal(content[len(body):], binary.BigEndian.AppendUint32(nil, crc32.Update(seed(key), castagnoli, body))) {
		r := bytes.NewReader(body)
		if gob.NewDecoder(r).Decode(&entry) == nil {
			entry.Bytes = int64(r.Len())
			if value, err := decode(r); err == nil {
				return value, entry, nil
			}
		}
	}
	os.Remove(c.path(key))
	return nil, entry, fmt.Errorf("%s: %w", c.path(key), ErrDamaged)
}

// seed starts the checksum, so that a file is valid under its own name only.
func seed(key string) uint32 { return crc32.Checksum([]byte(key), castagnoli) }

type checksum struct {
	sum   uint32
	bytes int64
}

func (c *checksum) Write(p []byte) (int, error) {
	c.sum = crc32.Update(c.sum, castagnoli, p)
	c.bytes += int64(len(p))
	return len(p), nil
}

// Save writes a value.
func (c Cache) Save(key string, value step.Value, entry *Entry) error {
	partial := fmt.Sprintf("%s.%s%s", c.path(key), rand.Text(), partialSuffix)
	f, err := inFolder(c.steps(), func() (*os.File, error) { return os.Create(partial) })
	if err != nil {
		return err
	}
	buffer, sum := bufio.NewWriter(f), checksum{sum: seed(key)}
	w := io.MultiWriter(buffer, &sum)
	err = gob.NewEncoder(w).Encode(entry)
	start := sum.bytes
	if err == nil {
		err = step.Encode(w, value)
	}
	entry.Bytes = sum.bytes - start
	if err = cmp.Or(err, binary.Write(buffer, binary.BigEndian, sum.sum), buffer.Flush(), f.Close()); err == nil {
		err = os.Rename(partial, c.path(key))
	}
	if err != nil {
		os.Remove(partial)
	}
	return err
}

// inFolder calls create, and again after making the folder if that was missing.
func inFolder[T any](dir string, create func() (T, error)) (T, error) {
	created, err := create()
	if errors.Is(err, fs.ErrNotExist) {
		if err = os.MkdirAll(dir, 0o777); err == nil {
			return create()
		}
	}
	return created, err
}

const partialSuffix = ".partial"

func (c Cache) lockPath(key string) string { return filepath.Join(c.Dir, "locks", key) }

func tryLock(path string) (lock *flock.Flock, locked bool, err error) {
	lock = flock.New(path, flock.SetPermissions(0o666))
	locked, err = inFolder(filepath.Dir(path), lock.TryLock)
	return lock, locked, err
}

// Lock waits until no other process works on the key, calling waiting if one does.
// Whoever holds the lock must first look whether the work has been done.
func (c Cache) Lock(ctx context.Context, key string, waiting func()) (unlock func(done bool), err error) {
	lock, locked, err := tryLock(c.lockPath(key))
	if err == nil && !locked {
		waiting()
		_, err = lock.TryLockContext(ctx, 50*time.Millisecond)
	}
	if err != nil {
		return nil, err
	}
	return func(done bool) {
		// Removing the file lets two processes in at once, which is harmless only
		// when both will find the work done.
		if done {
			os.Remove(lock.Path())
		}
		lock.Close()
	}, nil
}
