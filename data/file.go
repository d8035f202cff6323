package data

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"hash"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits on input, set far above what corpora hold.
const (
	MaxLineBytes      = 16 << 20
	MaxSentenceTokens = 10_000
)

// A File is a user's file or a file of a corpus. As the type of a setting, it
// is a path that the runner has resolved and digested; the zero File is a
// setting that was left out. Where the file lies enters no step's key.
type File struct {
	Digest   string // of the file, or of the corpus that holds it
	Name     string // within FS; empty for a user's file
	Encoding string // a WHATWG label; empty means UTF-8

	Path string `key:"-"`
	FS   fs.FS  `key:"-"` // nil for a user's file, which is opened by Path
}

// NewFile digests a user's file.
func NewFile(path string) (File, error) {
	f, err := os.Open(path)
	if err != nil {
		return File{}, err
	}
	defer f.Close()
	h := sha256.New()
	if _, err := io.Copy(h, f); err != nil {
		return File{}, err
	}
	return File{Path: path, Digest: hex.EncodeToString(h.Sum(nil))}, nil
}

// IsSet reports whether f names a file.
func (f File) IsSet() bool { return f.Path != "" }

type readCloser struct {
	io.Reader
	io.Closer
}

// Open returns the file's bytes, unpacked if they are gzipped.
func (f File) Open() (io.ReadCloser, error) {
	raw, err := f.openRaw()
	if err != nil {
		return nil, f.Errorf(0, "%v", err)
	}
	r := bufio.NewReaderSize(raw, 64<<10)
	if magic, _ := r.Peek(2); !bytes.Equal(magic, []byte{0x1f, 0x8b}) {
		return readCloser{r, raw}, nil
	}
	unpacked, err := gzip.NewReader(r)
	if err != nil {
		raw.Close()
		return nil, f.Errorf(0, "damaged gzip file: %v", err)
	}
	return readCloser{unpacked, raw}, nil
}

func (f File) openRaw() (io.ReadCloser, error) {
	if f.FS != nil {
		return f.FS.Open(f.Name)
	}
	raw, err := os.Open(f.Path)
	if err != nil || f.Digest == "" {
		return raw, err
	}
	info, err := raw.Stat()
	if err != nil {
		raw.Close()
		return nil, err
	}
	return readCloser{&checkedReader{file: f, raw: raw, hash: sha256.New(), left: info.Size()}, raw}, nil
}

// A checkedReader fails in place of giving a file's last bytes, if the bytes are not those
// of the digest. A result is therefore never stored under the digest of other bytes.
type checkedReader struct {
	file File
	raw  io.Reader
	hash hash.Hash
	left int64
}

func (r *checkedReader) Read(p []byte) (int, error) {
	n, err := r.raw.Read(p)
	r.hash.Write(p[:n])
	r.left -= int64(n)
	if (r.left <= 0 || errors.Is(err, io.EOF)) && hex.EncodeToString(r.hash.Sum(nil)) != r.file.Digest {
		return 0, r.file.Errorf(0, "the file changed while reprise was running; run the command again")
	}
	return n, err
}

// Lines calls each with every line of the file and its number, from 1, and
// stops at the first error. A line comes decoded, and without its line end or
// a byte-order mark.
func (f File) Lines(each func(number int, line string) error) error {
	return f.LinesWithEnds(func(number int, line string) error {
		return each(number, strings.TrimRight(line, "\r\n"))
	})
}

// LinesWithEnds is like [File.Lines], but leaves each line its LF, CRLF or CR.
func (f File) LinesWithEnds(each func(number int, line string) error) error {
	return f.scan(true, each)
}

// UncheckedLines is like [File.Lines], but also gives lines that are not valid UTF-8.
func (f File) UncheckedLines(each func(number int, line string) error) error {
	return f.scan(false, func(number int, line string) error {
		return each(number, strings.TrimRight(line, "\r\n"))
	})
}

func (f File) scan(checkUTF8 bool, each func(number int, line string) error) error {
	decoder := encoding.Nop.NewDecoder()
	converted := false
	if f.Encoding != "" {
		e, err := htmlindex.Get(f.Encoding)
		if err != nil {
			return f.Errorf(0, "unknown encoding %q; use a name such as utf-8, latin1, windows-1252 or utf-16le", f.Encoding)
		}
		if converted = e != unicode.UTF8; converted {
			decoder = e.NewDecoder()
		}
	}
	r, err := f.Open()
	if err != nil {
		return err
	}
	defer r.Close()

	scanner := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(decoder)))
	scanner.Buffer(make([]byte, 64<<10), MaxLineBytes)
	scanner.Split(scanLines)
	number := 0
	for scanner.Scan() {
		number++
		// Files that were joined with cat keep a mark at each seam.
		line := strings.TrimPrefix(scanner.Text(), "\ufeff")
		if checkUTF8 && !utf8.ValidString(line) || strings.IndexByte(line, 0) >= 0 ||
			converted && strings.ContainsRune(line, utf8.RuneError) {
			return f.Errorf(number, "these bytes are not %s text; save the file as UTF-8 or name its encoding, as in encoding = \"windows-1252\"", f.encodingName())
		}
		if err := each(number, line); err != nil {
			return err
		}
	}
	switch err := scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return f.Errorf(number+1, "the line is longer than the limit of %d MiB", MaxLineBytes>>20)
	case errors.As(err, new(*Error)):
		return err
	case err != nil:
		return f.Errorf(number+1, "the file is cut off or damaged: %v", err)
	}
	return nil
}

func (f File) encodingName() string {
	if f.Encoding == "" {
		return "UTF-8"
	}
	return f.Encoding
}

// scanLines splits after LF, CRLF and a lone CR.
func scanLines(b []byte, atEOF bool) (advance int, line []byte, err error) {
	end := bytes.IndexByte(b, '\n')
	complete := end >= 0
	if !complete {
		end = len(b)
	}
	if i := bytes.IndexByte(b[:end], '\r'); i >= 0 && i < end-1 {
		return i + 1, b[:i+1], nil
	}
	switch {
	case complete:
		return end + 1, b[:end+1], nil
	case atEOF && len(b) > 0:
		return len(b), b, nil
	}
	return 0, nil, nil
}
