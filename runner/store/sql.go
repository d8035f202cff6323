package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"fmt"
	"io"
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

// stream is like [each] for the bulky tables. It takes a row's values from the driver
// into columns, which point to strings, int64s and float64s, at half the cost.
func (s *Store) stream(query string, arg driver.Value, columns []any, visit func() error) error {
	ctx := context.Background()
	conn, err := s.db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	return conn.Raw(func(conn any) error {
		rows, err := conn.(driver.QueryerContext).QueryContext(ctx, query, []driver.NamedValue{{Ordinal: 1, Value: arg}})
		if err != nil {
			return err
		}
		defer rows.Close()
		values := make([]driver.Value, len(columns))
		for {
			if err := rows.Next(values); errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
			if i := assign(columns, values); i >= 0 {
				return fmt.Errorf("the column %s holds %#v, which reprise did not write", rows.Columns()[i], values[i])
			}
			if err := visit(); err != nil {
				return err
			}
		}
	})
}

// assign returns the first column whose value has another type, or -1.
func assign(columns []any, values []driver.Value) int {
	for i, column := range columns {
		var ok bool
		switch to := column.(type) {
		case *string:
			*to, ok = values[i].(string)
		case *int64:
			*to, ok = values[i].(int64)
		case *float64:
			*to, ok = values[i].(float64)
		}
		if !ok {
			return i
		}
	}
	return -1
}

// A list is stored as a JSON array.
type list []string

func (l list) String() string {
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
	if *f = figure(v.Float64); !v.Valid {
		*f = figure(math.NaN())
	}
	return err
}
