package catalogue

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	"github.com/google/renameio/v2/maybe"
	"golang.org/x/sync/errgroup"

	"reprise/data"
)

// digest is what `sha256sum FILES | sha256sum` prints in the corpus's folder.
func (h *holding) digest() (string, error) {
	sums := make([][]byte, len(h.files))
	var group errgroup.Group
	workers := runtime.GOMAXPROCS(0)
	for w := range workers {
		group.Go(func() (err error) {
			buffer := make([]byte, 64<<10)
			for i := w; i < len(h.files); i += workers {
				if sums[i], err = sum(h.fs, h.files[i], buffer); err != nil {
					return &data.Error{
						Path:    filepath.Join(h.path(), filepath.FromSlash(h.files[i])),
						Message: fmt.Sprintf("cannot be read (%v); get the corpus again", err),
					}
				}
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return "", err
	}
	all := sha256.New()
	for i, name := range h.files {
		fmt.Fprintf(all, "%x  %s\n", sums[i], name)
	}
	return hex.EncodeToString(all.Sum(nil)), nil
}

func sum(fsys fs.FS, name string, buffer []byte) ([]byte, error) {
	f, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	h := sha256.New()
	// Hiding os.File's WriteTo keeps it from allocating a buffer for each file.
	_, err = io.CopyBuffer(h, struct{ io.Reader }{f}, buffer)
	return h.Sum(nil), err
}

// digests is the memo of this process, by the same keys as the one on disk.
var digests sync.Map

// memoised returns the digest without reading the files if none of them has
// been touched since it was last computed.
func (f Finder) memoised(h *holding) (string, error) {
	paths := []string{h.place}
	if !h.zipped {
		paths = make([]string, len(h.files))
		for i, name := range h.files {
			paths[i] = filepath.Join(h.path(), filepath.FromSlash(name))
		}
	}
	stamp, settled, err := stampOf(paths)
	if err != nil {
		return "", err
	}
	if !settled {
		return h.digest()
	}
	key := fmt.Sprintf("%x", sha256.Sum256(fmt.Appendln(nil, stamp, h.root, h.files)))
	if digest, ok := digests.Load(key); ok {
		return digest.(string), nil
	}
	memo := filepath.Join(f.MemoDir, key)
	if f.MemoDir != "" {
		if digest, err := os.ReadFile(memo); err == nil && len(digest) == 2*sha256.Size {
			return string(digest), nil
		}
	}
	digest, err := h.digest()
	if err != nil {
		return "", err
	}
	digests.Store(key, digest)
	// A memo that cannot be written costs time, and nothing else.
	if f.MemoDir != "" && os.MkdirAll(f.MemoDir, 0o777) == nil {
		_ = maybe.WriteFile(memo, []byte(digest), 0o666)
	}
	return digest, nil
}

// settling is the coarsest clock of a file system. A file that changed more
// recently could change again without a new time stamp.
var settling = 2 * time.Second

// stampOf digests what the file system knows of the files. If they have settled,
// any later change to them changes the stamp.
func stampOf(paths []string) (stamp string, settled bool, err error) {
	h := sha256.New()
	settled = true
	horizon := time.Now().Add(-settling)
	for _, path := range paths {
		identity, changed, err := status(path)
		if err != nil {
			return "", false, &data.Error{Path: path, Message: err.Error()}
		}
		fmt.Fprintln(h, identity, changed.UnixNano())
		settled = settled && changed.Before(horizon)
	}
	return hex.EncodeToString(h.Sum(nil)), settled, nil
}
