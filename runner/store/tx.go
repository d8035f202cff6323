package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"
)

const (
	// readPatience is how long a query waits while another process writes.
	readPatience = 10 * time.Minute
	// quietWait is how long a write waits before it says so, or heeds an interruption.
	quietWait = time.Second
	// retryPause is the time between two attempts to lock the file.
	retryPause = 20 * time.Millisecond
)

// A tx is a write transaction that keeps its first error, after which it does nothing.
type tx struct {
	*sql.Tx
	err error

	// The driver's own cache keeps no statement that writes, so long as foreign keys are on.
	prepared map[string]*sql.Stmt
}

// write runs change in one transaction, so that a kill or a full disk leaves either
// all of its changes or none. It waits for as long as another program uses the file.
func (s *Store) write(change func(*tx) error) error {
	if s.readOnly {
		return s.wrap(errors.New("the database was opened for reading only"))
	}
	start, announced := time.Now(), false
	for {
		began, err := s.tryWrite(change)
		if began || !isBusy(err) {
			return s.wrap(err)
		}
		if time.Since(start) > quietWait {
			if s.interruption.Err() != nil {
				return s.wrap(context.Cause(s.interruption))
			}
			if !announced {
				s.waiting()
				announced = true
			}
		}
		time.Sleep(retryPause)
	}
}

// tryWrite does not wait for the file. While SQLite itself waits to write, it shuts out
// all new readers and cannot be interrupted.
func (s *Store) tryWrite(change func(*tx) error) (began bool, err error) {
	ctx := context.Background()
	conn, err := s.db.Conn(ctx)
	if err != nil {
		return false, err
	}
	defer conn.Close()
	if _, err := conn.ExecContext(ctx, "PRAGMA busy_timeout = 0"); err != nil {
		return false, err
	}
	transaction, err := conn.BeginTx(ctx, nil)
	if err == nil {
		defer transaction.Rollback() //nolint:errcheck // it fails only after Commit
	}
	_, resetErr := conn.ExecContext(ctx, fmt.Sprintf("PRAGMA busy_timeout = %d", readPatience.Milliseconds()))
	if err := errors.Join(err, resetErr); err != nil {
		return false, err
	}
	t := &tx{Tx: transaction, prepared: map[string]*sql.Stmt{}}
	if err := change(t); err != nil {
		return true, err
	}
	if t.err != nil {
		return true, t.err
	}
	return true, transaction.Commit()
}

// exec runs a single statement. It returns the ID of the row that it added, if it added
// one to a table with IDs, and whether it changed any row.
func (t *tx) exec(query string, args ...any) (id int64, changed bool) {
	if t.err == nil && t.prepared[query] == nil {
		t.prepared[query], t.err = t.Prepare(query)
	}
	if t.err != nil {
		return 0, false
	}
	var result sql.Result
	result, t.err = t.prepared[query].Exec(args...)
	if t.err != nil {
		return 0, false
	}
	id, _ = result.LastInsertId()
	n, _ := result.RowsAffected()
	return id, n > 0
}

// integer runs a query for one integer.
func (t *tx) integer(query string, args ...any) (n int64) {
	if t.err == nil {
		t.err = t.QueryRow(query, args...).Scan(&n)
	}
	return n
}

// rowsPerInsert rows share a statement, since a call into SQLite costs more than a row.
const rowsPerInsert = 32

// insertAll inserts a row for each element. The statement is an INSERT up to its VALUES.
// With OR FAIL, SQLite keeps no journal by which to undo it; the transaction's serves.
func (t *tx) insertAll[T any](statement string, elements []T, row func(i int, element T) []any) {
	var values []any
	for start := 0; start < len(elements); start += rowsPerInsert {
		rows := min(rowsPerInsert, len(elements)-start)
		values = values[:0]
		for i := start; i < start+rows; i++ {
			values = append(values, row(i, elements[i])...)
		}
		marks := "(?" + strings.Repeat(",?", len(values)/rows-1) + ")"
		t.exec(statement+" VALUES "+marks+strings.Repeat(","+marks, rows-1), values...)
	}
}
