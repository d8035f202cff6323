package encoder

import (
	"cmp"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/exp/mmap"
)

// A file of vectors is a series of records, one for each sentence and layer. All numbers
// are little-endian.
//
//	32 bytes          the sentence's id, as text
//	3 × int32         the layer, the number of tokens, and the width of a vector
//	tokens × width    half-precision numbers, token after token
//
// What the program writes is checked and then moved into the store, where it never changes.
const (
	idLength     = 32
	headerLength = idLength + 3*4
	maxWidth     = 1 << 16
	keptSuffix   = ".vectors"
)

type recordKey struct {
	id    string
	layer int
}

// A record says where the vectors of one sentence and layer lie.
type record struct {
	recordKey
	tokens, width int
	file          *mmap.ReaderAt
	offset        int64
}

func (r record) size() int64 { return 2 * int64(r.tokens) * int64(r.width) }

// halves returns the record's numbers as they are stored.
func (r record) halves() []byte {
	halves := make([]byte, r.size())
	_, _ = r.file.ReadAt(halves, r.offset) // readRecords has checked the bounds
	return halves
}

// A store finds the records of a folder. Its files stay mapped until it is garbage.
type store struct{ records map[recordKey]record }

func openStore(folder string) (*store, error) {
	names, err := keptFiles(folder)
	if err != nil {
		return nil, err
	}
	s := &store{records: map[recordKey]record{}}
	for _, name := range names {
		// What follows damage is missing, and is encoded again.
		records, err := readRecords(filepath.Join(folder, name))
		if err != nil && !errors.Is(err, errNoRecord) {
			return nil, err
		}
		for _, r := range records {
			// The first record stands, so that a sentence's vectors never change.
			if s.records[r.recordKey].tokens != r.tokens {
				s.records[r.recordKey] = r
			}
		}
	}
	return s, nil
}

// keptFiles returns the names of the checked files, from the oldest.
func keptFiles(folder string) ([]string, error) {
	names, err := fs.Glob(os.DirFS(folder), strings.Repeat("[0-9]", 8)+keptSuffix)
	slices.Sort(names)
	return names, err
}

var errNoRecord = errors.New("does not start with a sentence's id, a layer, a number of tokens and a width; write it with reprise.write_vectors")

// readRecords maps a file. It leaves out a last record that a kill has cut short.
func readRecords(path string) ([]record, error) {
	file, err := mmap.Open(path)
	if err != nil {
		return nil, err
	}
	// Reading the headers through the mapping would bring the whole file into memory.
	headers, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer headers.Close()
	var records []record
	var header [headerLength]byte
	for offset := int64(0); offset+headerLength <= int64(file.Len()); {
		if _, err := headers.ReadAt(header[:], offset); err != nil {
			return nil, err
		}
		number := func(i int) int { return int(int32(binary.LittleEndian.Uint32(header[idLength+4*i:]))) }
		r := record{recordKey{string(header[:idLength]), number(0)}, number(1), number(2), file, offset + headerLength}
		if _, err := hex.DecodeString(r.id); err != nil || r.tokens < 1 || r.width < 1 || r.width > maxWidth {
			return records, fmt.Errorf("record %d %w", len(records)+1, errNoRecord)
		}
		offset = r.offset + r.size()
		if offset <= int64(file.Len()) {
			records = append(records, r)
		}
	}
	return records, nil
}

// keep moves a checked file into a store's folder.
func keep(folder, path string) error {
	names, err := keptFiles(folder)
	if err != nil {
		return err
	}
	last := 0
	if len(names) > 0 {
		last, _ = strconv.Atoi(strings.TrimSuffix(names[len(names)-1], keptSuffix)) // keptFiles admits only digits
	}
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	if err := cmp.Or(file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(path, filepath.Join(folder, fmt.Sprintf("%08d%s", last+1, keptSuffix)))
}

// check removes what a program has written if it is faulty, and says why. It need not exist.
func check(path string) error {
	records, err := readRecords(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if i := slices.IndexFunc(records, record.overflows); i >= 0 {
		err = fmt.Errorf("a vector of sentence %s holds NaN or a number beyond ±65504, the limit of half precision", records[i].id)
	}
	if err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

// overflows reports whether one of the record's numbers is not finite.
func (r record) overflows() bool {
	const exponent = 0x7c // in the high byte
	halves := r.halves()
	for i := 1; i < len(halves); i += 2 {
		if halves[i]&exponent == exponent {
			return true
		}
	}
	return false
}

// fromHalf converts a finite IEEE 754 half-precision number. The product corrects the
// exponent's bias, and is exact for subnormal numbers too.
func fromHalf(bits uint16) float32 {
	return math.Float32frombits(uint32(bits&0x8000)<<16|uint32(bits&0x7fff)<<13) * 0x1p112
}
