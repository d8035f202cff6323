//go:build cgo

package store

import (
	"errors"

	"github.com/mattn/go-sqlite3"
)

const hasCgo = true

// isBusy reports whether another connection holds the file.
func isBusy(err error) bool {
	e, ok := errors.AsType[sqlite3.Error](err)
	return ok && e.Code == sqlite3.ErrBusy
}
