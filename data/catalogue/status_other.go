//go:build !unix

package catalogue

import "time"

// status has no change time to go by here, so every file counts as just changed
// and no digest is memoised.
func status(path string) (identity string, changed time.Time, err error) {
	return path, time.Now(), nil
}
