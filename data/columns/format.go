package columns

import (
	"errors"
	"strings"

	"reprise/data"
	"reprise/data/conllu"
	"reprise/data/records"
)

// A Format is a way of writing tokens with their labels.
type Format int

// The formats.
const (
	Plain Format = iota // a column file, or anything that is neither of the others
	CoNLLU
	JSONLines
)

var errDetected = errors.New("the format is known")

// Detect tells the format from the first line that is neither blank nor a comment.
func Detect(f data.File) (Format, error) {
	format := Plain
	err := f.Lines(func(_ int, line string) error {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			return nil
		}
		fields := Fields(line)
		switch {
		case records.OpensJSON(line):
			format = JSONLines
		case len(fields) == conllu.Fields && (fields[0] == "1" || strings.HasPrefix(fields[0], "1-") || fields[0] == "0.1"):
			format = CoNLLU
		}
		return errDetected
	})
	if errors.Is(err, errDetected) {
		return format, nil
	}
	return format, err
}
