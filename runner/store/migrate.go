package store

import (
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
)

// applicationID marks a SQLite file as ours: "RPRS".
const applicationID = 0x52505253

//go:embed migrations/*.sql
var migrations embed.FS

// A migration is a script that takes the schema to a version.
type migration struct {
	file    string
	version int
}

// migrate brings the schema up to date, in one transaction.
func (s *Store) migrate() error {
	if pending, err := pendingMigrations(s.db); err != nil || len(pending) == 0 {
		return s.wrap(err)
	}
	return s.write(func(t *tx) error {
		// Another process may have migrated while this one waited for the lock.
		pending, err := pendingMigrations(t.Tx)
		if err != nil {
			return err
		}
		for _, m := range pending {
			script, err := migrations.ReadFile(m.file)
			if err != nil {
				return err
			}
			script = fmt.Appendf(script, "\nPRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, m.version)
			if _, err := t.Exec(string(script)); err != nil {
				return fmt.Errorf("%s: %w", m.file, err)
			}
		}
		return nil
	})
}

// pendingMigrations returns the migrations that a database lacks. Its version is the number that it has.
func pendingMigrations(q querier) ([]migration, error) {
	files, err := fs.Glob(migrations, "migrations/*.sql")
	if err != nil {
		return nil, err
	}
	var id, version, tables int
	err = each(q, `SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`, nil,
		func(rows *sql.Rows) error { return rows.Scan(&id, &version, &tables) })
	switch {
	case err != nil:
		return nil, err
	case id != applicationID && tables > 0 || version < 0:
		return nil, errors.New("this is not a reprise results database, and is left untouched")
	case version > len(files):
		return nil, fmt.Errorf("a newer reprise wrote this database (schema %d; this one knows %d), "+
			"so it is left untouched; upgrade reprise", version, len(files))
	}
	var pending []migration
	for i := version; i < len(files); i++ {
		pending = append(pending, migration{file: files[i], version: i + 1})
	}
	return pending, nil
}
