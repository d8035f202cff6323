//go:build unix

package catalogue

import (
	"fmt"
	"time"

	"golang.org/x/sys/unix"
)

// status identifies a file and says when it last changed. That is the inode's
// change time, which no program can set back, as unzip and cp -p do with the
// modification time.
func status(path string) (identity string, changed time.Time, err error) {
	var s unix.Stat_t
	if err := unix.Stat(path, &s); err != nil {
		return "", changed, err
	}
	return fmt.Sprint(s.Dev, s.Ino, s.Size, s.Mtim.Nano()), time.Unix(s.Ctim.Unix()), nil
}
