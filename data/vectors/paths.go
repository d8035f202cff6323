package vectors

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"reprise/data"
)

// A Path places a word in a tree of Brown clusters.
type Path struct {
	Bits  string // the way from the root to the word's cluster
	Word  string
	Count int // zero if the file has none
}

// ReadPaths reads the paths file of Liang's brown-cluster: on each line a string
// of bits, a word and, if the file has them, its count. The commonest words are
// returned first.
func ReadPaths(file data.File) ([]Path, error) {
	var paths []Path
	err := file.Lines(func(number int, line string) error {
		line = strings.Trim(line, blanks)
		if line == "" {
			return nil
		}
		end := strings.IndexAny(line, blanks)
		if end < 0 || strings.Trim(line[:end], "01") != "" {
			return file.Errorf(number, "found %.40q; a paths file has a string of 0s and 1s, a word and its count on each line, "+
				"with tabs or spaces between them", line)
		}
		p := Path{Bits: line[:end], Word: strings.TrimLeft(line[end:], blanks)}
		if word, last := cutLast(p.Word); word != "" {
			count, err := strconv.Atoi(last)
			switch {
			case err == nil:
				p.Word, p.Count = strings.TrimRight(word, blanks), count
			case line[end] != '\t' || strings.Contains(p.Word, "\t"):
				return file.Errorf(number, "found %.40q where the word's count should be; write it in digits alone, or leave it out", last)
			}
		}
		if strings.Contains(p.Word, "\t") {
			return file.Errorf(number, "found more than three columns; keep only the bits, the word and its count")
		}
		paths = append(paths, p)
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(paths) == 0 {
		return nil, file.Errorf(0, "the file holds no word cluster")
	}
	slices.SortStableFunc(paths, func(a, b Path) int { return cmp.Compare(b.Count, a.Count) })
	return paths, nil
}
