package catalogue

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"sync"

	"github.com/klauspost/compress/zip"
)

// MaxUnpackedBytes limits what a zip may hold. FrameNet 1.7, the largest corpus
// of the catalogue, unpacks to less than 1 GiB.
const MaxUnpackedBytes = 16 << 30

// zips holds the archives that are open, by their stamp. A source may be read
// at any time, so they stay open until the program ends.
var zips sync.Map

func openZip(path string) (fs.FS, error) {
	stamp, settled, err := stampOf([]string{path})
	if err != nil {
		return nil, err
	}
	if known, ok := zips.Load(stamp); ok {
		return known.(fs.FS), nil
	}
	archive, err := zip.OpenReader(path)
	if err != nil {
		return nil, fmt.Errorf("%s is cut off or is not a zip (%w)", path, err)
	}
	if err := checkEntries(archive.File); err != nil {
		archive.Close()
		return nil, fmt.Errorf("%s %w", path, err)
	}
	if settled {
		zips.Store(stamp, archive)
	}
	return archive, nil
}

// checkEntries trusts the declared sizes, since reading an entry fails once it
// exceeds its own. A zip is never unpacked here, but one with an entry that
// leads out of it should not be left for someone else to unpack.
func checkEntries(entries []*zip.File) error {
	room := uint64(MaxUnpackedBytes)
	for _, e := range entries {
		if !filepath.IsLocal(strings.ReplaceAll(e.Name, `\`, "/")) {
			return fmt.Errorf("has the entry %q, which leads outside the archive", e.Name)
		}
		if e.UncompressedSize64 > room {
			return fmt.Errorf("unpacks to more than the limit of %d GiB", MaxUnpackedBytes>>30)
		}
		room -= e.UncompressedSize64
	}
	return nil
}
