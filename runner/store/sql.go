package store

import (
	"database/sql"
	"encoding/json"
	"math"
	"strings"

	"reprise/experiments"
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

// all returns what scan makes of each row of a query.
func all[T any](q querier, query string, args []any, scan func(*sql.Rows, *T) error) ([]T, error) {
	var values []T
	err := each(q, query, args, func(rows *sql.Rows) error {
		var zero T
		values = append(values, zero)
		return scan(rows, &values[len(values)-1])
	})
	return values, err
}

// A list is stored as a JSON array.
type list []string

func (l list) String() string {
	if len(l) == 0 {
		return "[]"
	}
	quoted := make([]string, len(l))
	for i, text := range l {
		quoted[i] = experiments.Quote(text)
	}
	return "[" + strings.Join(quoted, ",") + "]"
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
	*f = figure(v.Float64)
	if !v.Valid {
		*f = figure(math.NaN())
	}
	return err
}
