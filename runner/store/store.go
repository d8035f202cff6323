// Package store keeps results in SQLite, and holds all of the project's SQL.
//
// An [Evaluation] is named by content and never changes. A [Run] gives it a
// place in an experiment. Declaring an experiment marks its planned runs as
// current and all its others as superseded; nothing is ever deleted.
package store

import (
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"

	_ "github.com/mattn/go-sqlite3" // the driver
)

// FileName is the database's name in an output folder.
const FileName = "results.db"

// applicationID marks a SQLite file as ours: "RPRS".
const applicationID = 0x52505253

//go:embed migrations/*.sql
var migrations embed.FS

// A Store is an open results database.
type Store struct {
	db   *sql.DB
	path string

	recent recent
}

// Create opens the database at path, and creates it if there is none.
func Create(path string) (*Store, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	return open(path)
}

// Open opens a database that exists. Its error wraps fs.ErrNotExist otherwise.
func Open(path string) (*Store, error) {
	if _, err := os.Stat(path); err != nil {
		return nil, fmt.Errorf("no results yet; run an experiment first, or name its folder with --out: %w", err)
	}
	return open(path)
}

func open(path string) (*Store, error) {
	if !hasCgo {
		return nil, errors.New("this reprise was built without cgo, which SQLite needs; install a C compiler and build again with CGO_ENABLED=1")
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	// The rollback journal, unlike WAL, works on network file systems. A connection
	// needs no mutex, since database/sql lends it to one goroutine at a time.
	dsn := url.URL{Scheme: "file", Path: filepath.ToSlash(absolute),
		RawQuery: "_txlock=immediate&_busy_timeout=600000&_foreign_keys=on&_mutex=no&_stmt_cache_size=64&_synchronous=FULL&_cache_size=-32000"}
	db, err := sql.Open("sqlite3", dsn.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	s := &Store{db: db, path: path}
	if err := s.migrate(); err != nil {
		db.Close()
		return nil, err
	}
	return s, nil
}

// Close closes the database.
func (s *Store) Close() error { return s.db.Close() }

// migrate brings the schema up to date. The version is the number of migrations applied.
func (s *Store) migrate() error {
	files, err := fs.Glob(migrations, "migrations/*.sql")
	if err != nil {
		return err
	}
	if version, err := schemaVersion(s.db, len(files)); err != nil || version == len(files) {
		return s.wrap(err)
	}
	return s.write(func(t *tx) error {
		// Another process may have migrated while this one waited for the lock.
		version, err := schemaVersion(t.Tx, len(files))
		if err != nil {
			return err
		}
		for _, file := range files[version:] {
			script, err := migrations.ReadFile(file)
			if err != nil {
				return err
			}
			if _, err := t.Exec(string(script)); err != nil {
				return fmt.Errorf("%s: %w", file, err)
			}
		}
		_, err = t.Exec(fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, len(files)))
		return err
	})
}

func schemaVersion(q querier, newest int) (int, error) {
	var id, version, tables int
	err := each(q, `SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`, nil,
		func(rows *sql.Rows) error { return rows.Scan(&id, &version, &tables) })
	switch {
	case err != nil:
		return 0, err
	case id != applicationID && tables > 0:
		return 0, errors.New("this is not a reprise results database, and is left untouched")
	case version > newest:
		return 0, fmt.Errorf("a newer reprise wrote this database (schema %d; this one knows %d), so it is left untouched; upgrade reprise", version, newest)
	}
	return version, nil
}

func (s *Store) wrap(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", s.path, err)
}
