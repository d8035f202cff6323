package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"strings"
)

// A tx is a write transaction that keeps its first error, after which it does nothing.
type tx struct {
	*sql.Tx
	conn    *sql.Conn
	loaders map[string]*loader
	sources map[Source]bool // those that it has stored
	err     error
}

// write runs f in one transaction, so that a kill or a full disk leaves either
// all of its changes or none.
func (s *Store) write(f func(*tx) error) error {
	conn, err := s.db.Conn(context.Background())
	if err != nil {
		return s.wrap(err)
	}
	defer conn.Close()
	begun, err := conn.BeginTx(context.Background(), nil)
	if err != nil {
		return s.wrap(err)
	}
	defer begun.Rollback() //nolint:errcheck // it fails only after Commit
	t := &tx{Tx: begun, conn: conn, loaders: map[string]*loader{}, sources: map[Source]bool{}}
	if err := f(t); err != nil {
		return s.wrap(err)
	}
	for _, l := range t.loaders {
		l.flush()
	}
	if t.err != nil {
		return s.wrap(t.err)
	}
	return s.wrap(begun.Commit())
}

// exec runs a statement. It returns the ID of the row that it added, if it added
// one to a table with IDs, and whether it changed any row.
func (t *tx) exec(query string, args ...any) (id int64, changed bool) {
	if t.err != nil {
		return 0, false
	}
	var result sql.Result
	if result, t.err = t.Exec(query, args...); t.err != nil {
		return 0, false
	}
	id, _ = result.LastInsertId()
	n, _ := result.RowsAffected()
	return id, n > 0
}

// id runs a query for one integer.
func (t *tx) id(query string, args ...any) (id int64) {
	if t.err == nil {
		t.err = t.QueryRow(query, args...).Scan(&id)
	}
	return id
}

// A loader inserts rows many to a statement, since a call into SQLite costs more
// than a row. They are in the table once it is flushed, as it is before a commit.
type loader struct {
	*tx
	insert  string
	pending []driver.NamedValue
	rows    int
	full    string // the statement for a whole batch
}

const batch = 32

// into returns the loader for the start of an INSERT statement. With OR FAIL,
// SQLite keeps no journal by which to undo a statement; the transaction's serves.
func (t *tx) into(insert string) *loader {
	if t.loaders[insert] == nil {
		t.loaders[insert] = &loader{tx: t, insert: insert}
	}
	return t.loaders[insert]
}

// add takes a row of nil, bool, int64, float64 and string values. They go to the
// driver as they are: the conversions of database/sql would take a third of the time.
func (l *loader) add(row ...driver.Value) {
	for _, value := range row {
		l.pending = append(l.pending, driver.NamedValue{Ordinal: len(l.pending) + 1, Value: value})
	}
	if l.rows++; l.rows == batch {
		l.flush()
	}
}

func (l *loader) flush() {
	if l.rows > 0 && l.err == nil {
		query := l.full
		if l.rows < batch || query == "" {
			row := ",(?" + strings.Repeat(",?", len(l.pending)/l.rows-1) + ")"
			if query = l.insert + " VALUES " + strings.Repeat(row, l.rows)[1:]; l.rows == batch {
				l.full = query
			}
		}
		l.err = l.conn.Raw(func(conn any) error {
			_, err := conn.(driver.ExecerContext).ExecContext(context.Background(), query, l.pending)
			return err
		})
	}
	l.pending, l.rows = l.pending[:0], 0
}
