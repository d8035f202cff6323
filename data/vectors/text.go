package vectors

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// blanks separate fields. Other white space, such as a no-break space, is part
// of a word.
const blanks = " \t"

func (r *reader) readLine(number int, line string) error {
	line = strings.TrimRight(line, blanks)
	if line == "" {
		return nil
	}
	if r.Dimensions == 0 {
		if entries, dimensions, ok := parseHeader(line); ok {
			r.promised = entries
			return r.setDimensions(number, dimensions)
		}
		dimensions := trailingNumbers(line)
		if dimensions == 0 {
			return r.file.Errorf(number, "found %.40q; a vector file has a word and its numbers on each line, "+
				"with spaces or tabs between them and decimal points", line)
		}
		if err := r.setDimensions(number, dimensions); err != nil {
			return err
		}
	}
	word, numbers, err := r.split(number, line)
	if err != nil {
		return err
	}
	if r.admit(number, word) {
		start := len(r.Values)
		r.Values = slices.Grow(r.Values, r.Dimensions)[:start+r.Dimensions]
		for i := r.Dimensions - 1; i >= 0; i-- {
			var field string
			numbers, field = cutLast(numbers)
			x, err := strconv.ParseFloat(field, 32)
			if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
				return r.file.Errorf(number, "found %.40q in the vector of %.40q, which should be %d finite numbers", field, word, r.Dimensions)
			}
			r.Values[start+i] = float32(x)
		}
	}
	return r.ctx.Err()
}

// split takes the numbers off the end of a line, since a word may hold spaces or
// be one.
func (r *reader) split(number int, line string) (word, numbers string, err error) {
	for _, blank := range []string{" ", "\t"} {
		word, numbers, _ = strings.Cut(line, blank)
		plainWord := word != "" && !strings.ContainsAny(word, blanks)
		numberFollows := numbers != "" && strings.IndexByte("-0123456789", numbers[0]) >= 0
		if plainWord && numberFollows && strings.Count(line, blank) == r.Dimensions {
			return word, numbers, nil // the usual line, at the speed of a scan
		}
	}
	word = line
	var field string
	for range r.Dimensions {
		word, field = cutLast(word)
	}
	numbers = line[len(word):]
	if word == "" || !isNumber(field) {
		return "", "", r.file.Errorf(number, "found %d numbers after the word, but the vectors have %d; "+
			"the file is cut off or damaged here, or line 1 is no vector", trailingNumbers(line), r.Dimensions)
	}
	// "Windows 7" is a word, but "the 0.25" is a line with a number too many.
	rest, last := cutLast(word)
	endsInNumber := strings.Trim(rest, blanks) != "" && isNumber(last)
	firstMayBeTitle := r.promised < 0 && r.Entries == 1
	if endsInNumber && (strings.ContainsAny(last, ".-") || firstMayBeTitle) {
		return "", "", r.file.Errorf(number, "found %d numbers after the word, but the vectors before have %d; "+
			"all must be as long, with no title above them", trailingNumbers(line), r.Dimensions)
	}
	if trimmed := strings.Trim(word, blanks); trimmed != "" {
		return trimmed, numbers, nil
	}
	return " ", numbers, nil
}

// cutLast takes the last field off s. What is left keeps its trailing blanks.
func cutLast(s string) (rest, field string) {
	end := len(s)
	for end > 0 && isBlank(s[end-1]) {
		end--
	}
	start := end
	for start > 0 && !isBlank(s[start-1]) {
		start--
	}
	return s[:start], s[start:end]
}

func isBlank(b byte) bool { return b == ' ' || b == '\t' }

func isNumber(field string) bool {
	_, err := strconv.ParseFloat(field, 64)
	return err == nil
}

// trailingNumbers counts the numbers that end a line, leaving something for a word.
func trailingNumbers(line string) int {
	for n := 0; ; n++ {
		var field string
		line, field = cutLast(line)
		if line == "" || !isNumber(field) {
			return n
		}
	}
}
