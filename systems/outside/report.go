package outside

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"reprise/systems/step"
)

// A report is what a program says of its own work. The program appends lines to the file
// that REPRISE_REPORT names:
//
//	progress 0.4
//	loss 2 0.31
//	size 22700000
//	note Any sentence.
//
// We add a line "seconds 1.5" when the program ends. The file outlives a kill, so a fit
// that resumes has its whole curve and its whole time.
type report struct {
	path string
	read int64 // the bytes of the file that have been taken

	progress float64
	curve    []point
	size     int
	notes    []string
	seconds  float64
}

type point struct {
	epoch int
	loss  float64
}

// update takes the whole lines that the file has gained. A faulty line is no reason to
// throw a model away, so the user is only told.
func (r *report) update(env *step.Env) {
	text := bytesFrom(r.path, r.read)
	text = text[:bytes.LastIndexByte(text, '\n')+1]
	r.read += int64(len(text))
	for line := range strings.Lines(string(text)) {
		if line = strings.TrimSpace(line); line != "" && !r.take(line) {
			kind, _, _ := strings.Cut(line, " ")
			env.Tell(fmt.Sprintf(`a line that starts with %q in the program's report was left out; `+
				`write "progress 0.4", "loss EPOCH VALUE", "size WEIGHTS" or "note TEXT"`, kind))
		}
	}
}

// take reports whether it understood the line.
func (r *report) take(line string) bool {
	words := strings.Fields(line)
	kind, values := words[0], words[1:]
	if kind == "note" {
		r.notes = append(r.notes, strings.ToValidUTF8(strings.Join(values, " "), ""))
		return true
	}
	numbers := make([]float64, len(values))
	for i, value := range values {
		var err error
		if numbers[i], err = strconv.ParseFloat(value, 64); err != nil {
			return false
		}
	}
	isAmount := len(numbers) == 1 && numbers[0] >= 0 && numbers[0] < 1e15
	switch {
	case kind == "progress" && isAmount:
		r.progress = min(1, numbers[0])
	case kind == "size" && isAmount:
		r.size = int(numbers[0])
	case kind == "seconds" && isAmount:
		r.seconds += numbers[0]
	case kind == "loss" && len(numbers) == 2:
		// A program that starts again repeats its epochs.
		epoch := int(numbers[0])
		earlier, _ := slices.BinarySearchFunc(r.curve, epoch, func(p point, epoch int) int { return p.epoch - epoch })
		r.curve = append(r.curve[:earlier], point{epoch, numbers[1]})
	default:
		return false
	}
	return true
}

// addTime starts with a line break, in case the program was killed within a line.
func (r *report) addTime(spent time.Duration) error {
	f, err := openToAppend(r.path)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(f, "\nseconds %g\n", spent.Seconds())
	return errors.Join(err, f.Close())
}

// record adds the report to the step's record.
func (r *report) record(env *step.Env) {
	for _, p := range r.curve {
		env.Record.Curve = append(env.Record.Curve, p.loss)
	}
	env.Record.Features = cmp.Or(r.size, env.Record.Features)
	env.Record.Seconds = r.seconds
	env.Record.Notes = append(env.Record.Notes, r.notes...)
}

func openToAppend(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
}

// bytesFrom returns a file from an offset on, and nothing if there is no such file yet.
func bytesFrom(path string, offset int64) []byte {
	f, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer f.Close()
	text, _ := io.ReadAll(io.NewSectionReader(f, offset, 1<<62))
	return text
}
