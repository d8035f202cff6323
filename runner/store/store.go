// Package store keeps results in SQLite, and holds all of the project's SQL.
//
// An [Evaluation] is named by content and never changes. A [Run] gives it a
// place in an experiment. Declaring an experiment marks its planned runs as
// current and all its others as superseded; nothing is ever deleted.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	_ "github.com/mattn/go-sqlite3" // the driver
)

// FileName is the database's name in an output folder.
const FileName = "results.db"

// A Store is an open results database.
type Store struct {
	db   *sql.DB
	path string // for messages

	readOnly bool
	scratch  string // the folder of a temporary copy, which Close removes

	interruption context.Context // ends a wait for another program
	waiting      func()          // is called when such a wait grows long
}

// Create opens the database at path for writing. It creates the database if there
// is none, and upgrades one that an earlier release wrote.
func Create(path string) (*Store, error) {
	return CreateContext(context.Background(), path, func() {})
}

// CreateContext is like [Create]. A write that has to wait for another program calls
// waiting, and gives up once the context is done. Other writes ignore the context, so
// that finished work is still stored after Ctrl-C.
func CreateContext(ctx context.Context, path string, waiting func()) (*Store, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	// SQLite would give no other user the right to write, whatever the umask.
	if f, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o666); err == nil {
		f.Close()
	} else if !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	s, err := connect(path)
	if err != nil {
		return nil, err
	}
	s.interruption, s.waiting = ctx, waiting
	if err := s.migrate(); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Exists returns an error that wraps fs.ErrNotExist if there is no database at path.
func Exists(path string) error {
	if _, err := os.Stat(path); err != nil {
		return fmt.Errorf("no results yet; run an experiment first, or name its folder with --out: %w", err)
	}
	return nil
}

// Open opens a database for reading. If an earlier release wrote it, Open reads an
// upgraded copy, because the file may be read-only or someone else's. The error wraps
// fs.ErrNotExist if there is no database.
func Open(path string) (*Store, error) {
	if err := Exists(path); err != nil {
		return nil, err
	}
	s, err := connect(path)
	if err != nil {
		return nil, err
	}
	s.readOnly = true
	pending, err := pendingMigrations(s.db)
	if err == nil && len(pending) == 0 {
		return s, nil
	}
	defer s.Close()
	if err != nil {
		return nil, s.wrap(err)
	}
	return s.upgradedCopy()
}

func (s *Store) upgradedCopy() (*Store, error) {
	scratch, err := os.MkdirTemp("", "reprise-")
	if err != nil {
		return nil, err
	}
	path := filepath.Join(scratch, FileName)
	if _, err := s.db.Exec(`VACUUM INTO ?`, path); err != nil {
		return nil, errors.Join(s.wrap(err), os.RemoveAll(scratch))
	}
	upgraded, err := Create(path)
	if err != nil {
		return nil, errors.Join(s.wrap(err), os.RemoveAll(scratch))
	}
	upgraded.path, upgraded.scratch, upgraded.readOnly = s.path, scratch, true
	return upgraded, nil
}

func connect(path string) (*Store, error) {
	if !hasCgo {
		return nil, errors.New("this reprise was built without cgo, which SQLite needs; " +
			"install a C compiler and build again with CGO_ENABLED=1")
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	db, err := sql.Open("sqlite3", address(filepath.ToSlash(absolute)))
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	return &Store{db: db, path: path}, nil
}

// address returns the URI of an absolute path with forward slashes. A Windows path
// needs a slash before its drive letter, which would otherwise be read as a host.
//
// The default rollback journal, unlike WAL, works on network file systems. A connection
// needs no mutex, since database/sql lends it to one goroutine at a time.
func address(path string) string {
	uri := url.URL{
		Scheme: "file",
		Path:   "/" + strings.TrimPrefix(path, "/"),
		RawQuery: fmt.Sprintf("_txlock=exclusive&_busy_timeout=%d&_foreign_keys=on&_mutex=no", readPatience.Milliseconds()) +
			"&_stmt_cache_size=64&_synchronous=FULL&_cache_size=-32000",
	}
	return uri.String()
}

// Close closes the database.
func (s *Store) Close() error {
	err := s.db.Close()
	if s.scratch != "" {
		err = errors.Join(err, os.RemoveAll(s.scratch))
	}
	return err
}

func (s *Store) wrap(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", s.path, err)
}
