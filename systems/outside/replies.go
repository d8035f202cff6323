package outside

import (
	"regexp"
	"slices"
	"strings"

	"reprise/data"
	"reprise/data/records"
)

// A reply is an answer as a file gives it, before it is checked.
type reply struct {
	ID         records.Scalar `json:"id"`
	Label      labelJSON      `json:"label"`
	Head       records.Scalar `json:"head"`
	Arguments  []argumentJSON `json:"arguments"`
	Confidence records.Scalar `json:"confidence"`
	Items      []reply        `json:"items"` // if the line is a whole sentence

	line int
}

// readReplies reads a file of JSON Lines, a table with ids, or a tagger's column file.
func readReplies(f data.File, splits [][]data.Sentence, scheme Scheme) ([]reply, error) {
	isJSON, err := records.IsJSON(f)
	if err != nil {
		return nil, err
	}
	if isJSON {
		return readObjects(f)
	}
	if slices.ContainsFunc(splits, asksEachToken) && !hasIDColumn(f) {
		return readColumnFile(f, splits, scheme)
	}
	return readRows(f, scheme)
}

func readObjects(f data.File) ([]reply, error) {
	var replies []reply
	err := f.Lines(func(number int, line string) error {
		if strings.TrimSpace(line) == "" {
			return nil
		}
		r, err := records.DecodeLine[reply](f, number, line)
		if r.Items == nil {
			r.Items = []reply{r}
		}
		for _, item := range r.Items {
			item.line = number
			replies = append(replies, item)
		}
		return err
	})
	return replies, err
}

var (
	idCell    = regexp.MustCompile(`(?i)(^|[,;|\t])[ "]*id[ "]*($|[,;|\t])`)
	labelCell = regexp.MustCompile(`(?i)(^|[,;|\t])[ "]*label[ "]*($|[,;|\t])`)
)

// hasIDColumn reports whether a line is the header of a table of answers.
func hasIDColumn(f data.File) (found bool) {
	// The file has just been read without a fault.
	_ = f.Lines(func(_ int, line string) error {
		found = found || idCell.MatchString(line) && labelCell.MatchString(line)
		return nil
	})
	return found
}

func readRows(f data.File, scheme Scheme) ([]reply, error) {
	rows, err := records.Read(f,
		records.Column{Name: "id"},
		records.Column{Name: "label", List: true, Sparse: scheme.Several},
		records.Column{Name: "head", Optional: true, Sparse: true},
		records.Column{Name: "confidence", Optional: true, Sparse: true},
	)
	if err != nil {
		return nil, err
	}
	replies := make([]reply, len(rows))
	for i, row := range rows {
		cell := func(k int) records.Scalar { return records.Scalar(row.Values[k]) }
		replies[i] = reply{ID: cell(0), Label: labelJSON{one: cell(1)}, Head: cell(2), Confidence: cell(3), line: row.Line}
		// An empty cell is an empty list, and a label may itself look like a list.
		if list := row.Lists[1]; cell(1) == "" || list != nil && !scheme.Labels[row.Values[1]] {
			replies[i].Label = listOf(list)
		}
	}
	return replies, nil
}
