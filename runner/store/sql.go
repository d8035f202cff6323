package store

import (
	"database/sql"
	"encoding/json"
	"math"
	"strings"
)

type querier interface {
	Query(query string, args ...any) (*sql.Rows, error)
}

// each calls scan for every row of a query.
func each(q querier, query string, args []any, scan func(*sql.Rows) error) error {
	rows, err := q.Query(query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// A tx is a write transaction that prepares each statement once and keeps its
// first error, after which it does nothing.
type tx struct {
	*sql.Tx
	statements map[string]*sql.Stmt
	err        error
}

// write runs f in one transaction, so that a kill or a full disk leaves either
// all of its changes or none.
func (s *Store) write(f func(*tx) error) error {
	begun, err := s.db.Begin()
	if err != nil {
		return s.wrap(err)
	}
	defer begun.Rollback() //nolint:errcheck // it fails only after Commit
	t := &tx{Tx: begun, statements: map[string]*sql.Stmt{}}
	if err := f(t); err != nil {
		return s.wrap(err)
	}
	if t.err != nil {
		return s.wrap(t.err)
	}
	return s.wrap(begun.Commit())
}

func (t *tx) prepare(query string) *sql.Stmt {
	if t.err == nil && t.statements[query] == nil {
		t.statements[query], t.err = t.Prepare(query)
	}
	return t.statements[query]
}

// exec runs a statement and reports whether it changed a row.
func (t *tx) exec(query string, args ...any) (changed bool) {
	statement := t.prepare(query)
	if t.err != nil {
		return false
	}
	var result sql.Result
	if result, t.err = statement.Exec(args...); t.err != nil {
		return false
	}
	n, _ := result.RowsAffected()
	return n > 0
}

// id runs a query for one integer.
func (t *tx) id(query string, args ...any) (id int64) {
	if statement := t.prepare(query); t.err == nil {
		t.err = statement.QueryRow(args...).Scan(&id)
	}
	return id
}

// insert inserts n rows, many to a statement: the cost of a call into SQLite
// exceeds that of a row.
func (t *tx) insert(into string, n int, row func(i int, args []any) []any) {
	const batch = 32
	var args []any
	for i := 0; i < n; {
		size := batch
		if n-i < batch {
			size = 1
		}
		args = args[:0]
		for range size {
			args = row(i, args)
			i++
		}
		values := ",(?" + strings.Repeat(",?", len(args)/size-1) + ")"
		t.exec(into+" VALUES "+strings.Repeat(values, size)[1:], args...)
	}
}

// A list is stored as a JSON array.
type list []string

func (l list) String() string {
	if len(l) == 0 {
		return "[]"
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.Encode([]string(l)) //nolint:errcheck // strings always encode
	return strings.TrimSuffix(text.String(), "\n")
}

func (l *list) Scan(value any) error {
	text, _ := value.(string)
	if text == "" || text == "[]" {
		*l = nil
		return nil
	}
	return json.Unmarshal([]byte(text), (*[]string)(l))
}

// A figure is a float that SQLite stores as NULL when it is NaN.
type figure float64

func (f *figure) Scan(value any) error {
	var v sql.NullFloat64
	err := v.Scan(value)
	if *f = figure(v.Float64); !v.Valid {
		*f = figure(math.NaN())
	}
	return err
}
