package vectors

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"strings"

	"golang.org/x/text/encoding"
)

// readBinary reads word2vec's binary format: after the header, each word, a space
// and little-endian floats. word2vec then writes a newline, and gensim does not.
func (r *reader) readBinary(in *bufio.Reader) error {
	header, _ := in.ReadString('\n') // isBinary has seen it
	entries, dimensions, _ := parseHeader(header)
	r.promised = entries
	if err := r.setDimensions(1, dimensions); err != nil {
		return err
	}
	decoder := encoding.Nop.NewDecoder()
	if r.encoding.named != nil {
		decoder = r.encoding.named.NewDecoder()
	}
	damaged := func(err error) error {
		return r.file.Errorf(0, "the binary file is cut off or damaged after %d of its %d vectors: %v", r.Entries, entries, err)
	}
	numbers := make([]byte, 4*dimensions)
	for r.ctx.Err() == nil {
		raw, err := in.ReadSlice(' ')
		word := strings.TrimLeft(string(raw), "\r\n")
		if errors.Is(err, io.EOF) && word == "" {
			return nil
		}
		if err != nil {
			return damaged(err)
		}
		if word, err = decoder.String(word[:len(word)-1]); err != nil {
			return damaged(err)
		}
		if _, err := io.ReadFull(in, numbers); err != nil {
			return damaged(err)
		}
		if !r.admit(0, word) {
			continue
		}
		for i := range dimensions {
			x := math.Float32frombits(binary.LittleEndian.Uint32(numbers[4*i:]))
			if math.IsNaN(float64(x)) || math.IsInf(float64(x), 0) {
				return r.file.Errorf(0, "vector %d, of %.40q, holds %v; the file is damaged, or its training diverged", r.Entries, word, x)
			}
			r.Values = append(r.Values, x)
		}
	}
	return r.ctx.Err()
}
